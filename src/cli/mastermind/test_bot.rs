//! `mastermind test-bot`.

use anyhow::Result;
use clap::Args;
use deduce_grading::{Drilled, mastermind};
use deduce_referee::Program;

use super::arena::{GameFlags, check_protocol};
use crate::cli::grading::drills::Tested;

#[derive(Args)]
pub struct TestBot {
    #[command(flatten)]
    tested: Tested,
    #[command(flatten)]
    game: GameFlags,
}

impl TestBot {
    pub fn run(self) -> Result<()> {
        let conditions = self.game.conditions(0, 1, &self.tested.timeout)?;
        let (program, _class) = self.tested.program(Program::stdio, conditions.trial())?;
        check_protocol(&program)?;
        let drills = mastermind::drills(&conditions, &program).map(|(title, run)| {
            let foul = run();
            foul.iter().try_for_each(|foul| foul.fault.check_blame())?;
            Ok(Drilled::new(title, foul))
        });
        self.tested.report(drills, "`deduce starter mastermind` prints a solver that passes")
    }
}
