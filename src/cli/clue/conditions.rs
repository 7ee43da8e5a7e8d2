//! What `clue arena` and `clue compare` share: their players and flags.

use std::io;

use anyhow::Result;
use clap::Args;
use deduce_answers::english::join;
use deduce_clue::{BotKind, Variant};
use deduce_grading::Failure;
use deduce_grading::class::{Competitor, CompetitorKind};
use deduce_grading::clue::{Arena, Entrant};

use super::{Map, Timeout, game_count, variant};
use crate::cli::grading::{Memory, NO_CLASS_TO_DETECT, Run};
use crate::cli::log::LogFlag;
use crate::cli::{Seed, Threads, wrong_call};
use crate::interrupt;

/// What has to stay the same for a run to be resumed.
pub const SETTINGS: &str = "game, map";

pub fn player(text: &str) -> Result<Competitor<BotKind>, String> {
    Competitor::read(text, |name| {
        BotKind::named(name).map(|kind| (kind, kind.to_string())).ok_or_else(|| {
            let bots = join(BotKind::ALL, ", ");
            format!("a player is one of {bots}, or \"stdio:COMMAND\", or \"exec:COMMAND {{host}} {{port}}\"")
        })
    })
}

#[derive(Args)]
pub struct Conditions {
    /// Which game: the room race, the full game on the board, or Speed Clue
    #[arg(long, default_value = "race", ignore_case = true, value_parser = variant())]
    pub game: Variant,
    /// Games to play
    #[arg(long, value_name = "N", default_value = "600", value_parser = game_count())]
    pub games: u64,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    pub log: LogFlag,
    #[command(flatten)]
    map: Map,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Conditions {
    fn entrant(&self, player: &Competitor<BotKind>) -> Result<Entrant> {
        let Competitor { name, kind } = self.memory.limit_player(player);
        match kind {
            CompetitorKind::BuiltIn(kind) => Ok(Entrant::built_in(kind).named(&name)),
            CompetitorKind::Program(program) => Ok(Entrant::program(&name, program)),
            CompetitorKind::Detect => Err(wrong_call(NO_CLASS_TO_DETECT)),
        }
    }

    pub fn entrants<'a>(
        &self,
        players: impl IntoIterator<Item = &'a Competitor<BotKind>>,
    ) -> Result<Vec<Entrant>> {
        players.into_iter().map(|player| self.entrant(player)).collect()
    }

    pub fn arena(&self, seed: u64) -> Result<Arena> {
        if self.game == Variant::Speed && self.map.is_given() {
            return Err(wrong_call("Speed Clue has no board; leave out --board, or play --game full"));
        }
        let mut arena = Arena::new(self.map.load()?, seed, self.games);
        arena.threads = self.threads.count();
        arena.timeout = self.timeout.timeout;
        arena.stop = interrupt::catch()?;
        arena.variant = self.game;
        Ok(arena)
    }

    pub fn run(&self, arena: &Arena) -> Run<'_> {
        let (timeout, threads) = (arena.timeout, arena.threads);
        Run { trial: arena.trial(), memory: &self.memory, timeout, threads, log: self.log.path() }
    }

    /// The command that shows a failure, if it is in the log.
    pub fn replay_command(&self, failure: &Failure) -> Option<String> {
        let (log, line) = (deduce_files::name(self.log.path()?), failure.log_line?);
        Some(format!("deduce clue replay {} --line {line}", shlex::try_quote(&log).unwrap_or_default()))
    }
}

pub fn refusal(error: io::Error) -> anyhow::Error {
    if error.kind() == io::ErrorKind::InvalidInput { wrong_call(error) } else { error.into() }
}
