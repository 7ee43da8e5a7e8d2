//! `clue test-bot`.

use std::io::ErrorKind;

use anyhow::Result;
use clap::Args;
use deduce_clue::Variant;
use deduce_grading::Drilled;
use deduce_grading::clue::{Arena, Drill};
use deduce_referee::Program;

use super::{Map, variant};
use crate::cli::grading::drills::Tested;
use crate::cli::wrong_call;
use crate::interrupt;

#[derive(Args)]
pub struct TestBot {
    #[command(flatten)]
    tested: Tested,
    /// Which game the program plays
    #[arg(long, default_value = "race", ignore_case = true, value_parser = variant())]
    game: Variant,
    #[command(flatten)]
    map: Map,
}

impl TestBot {
    pub fn run(self) -> Result<()> {
        let arena = Arena { variant: self.game, ..Arena::new(self.map.load()?, 0, 0) };
        let (program, _class) = self.tested.program(Program::new, arena.trial())?;
        let drills = Drill::for_game(self.game, &arena.board);
        let stop = interrupt::catch()?;
        let run = |drill: &Drill| match drill.run(&program, self.tested.timeout.timeout, &stop) {
            Ok(foul) => Ok(Drilled::new(drill.title(), foul)),
            Err(error) if error.kind() == ErrorKind::InvalidInput => Err(wrong_call(error)),
            Err(error) => Err(error.into()),
        };
        let advice = match self.game {
            Variant::Race => {
                "`deduce clue moves` lists the legal moves of any other. For a bot of another game, add --game"
            }
            _ => "`deduce starter` prints a bot that passes",
        };
        self.tested.report(drills.iter().map(run), advice)
    }
}
