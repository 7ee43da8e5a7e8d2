//! What the arenas of both games share: the flags for programs and for a class, and seeing a run through.

mod again;
pub mod drills;
pub mod run;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use deduce_answers::english::count;
use deduce_grading::class::{self, ClassError, Kind, Player};
use deduce_referee::Program;

pub use self::again::Again;
use super::{quantity, wrong_call};

#[derive(Args)]
pub struct Memory {
    /// The most memory for each process of a program, in MiB or with a unit, such as 4G (Linux only)
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = quantity::bytes)]
    memory: usize,
}

impl Memory {
    pub fn limit(&self, program: Program) -> Program {
        program.with_memory(self.memory as u64)
    }

    pub fn limit_player<T: Clone>(&self, player: &Player<T>) -> Player<T> {
        let kind = match player.kind.clone() {
            Kind::Program(program) => Kind::Program(self.limit(program)),
            built_in => built_in,
        };
        Player { name: player.name.clone(), kind }
    }
}

#[derive(Args)]
#[command(next_help_heading = "For a class")]
pub struct Class {
    /// Enter the first PLAYER, a program, once for each subfolder: named after it, and run in it
    #[arg(long, value_name = "FOLDER")]
    class: Option<PathBuf>,
    /// Write index.html, results.csv and each entrant's evidence to this folder
    #[arg(long, value_name = "FOLDER")]
    pub report: Option<PathBuf>,
    /// Play only the game with this number, from 0, and show programs' stderr and fouls in full. It needs the run's --seed
    #[arg(long, value_name = "N", requires = "seed")]
    pub only: Option<u64>,
    /// Enter only this one of the class
    #[arg(long, value_name = "NAME", requires = "class")]
    pub entrant: Option<String>,
}

impl Class {
    pub fn is_given(&self) -> bool {
        self.class.is_some()
    }

    /// Fails unless the game that `--only` names is one of so many.
    pub fn check_only(&self, games: u64) -> Result<()> {
        match self.only {
            Some(number) if number >= games => {
                Err(wrong_call(format!("--only counts from 0, and the run has {}", count(games, "game"))))
            }
            _ => Ok(()),
        }
    }

    /// The class, or `first` alone if there is none.
    pub fn members<T>(&self, first: Player<T>) -> Result<Vec<Player<T>>> {
        let Some(class) = &self.class else { return Ok(vec![first]) };
        class::members(class, first, self.entrant.as_deref()).map_err(|error| match error {
            ClassError::Unreadable { .. } => error.into(),
            _ => wrong_call(error),
        })
    }
}
