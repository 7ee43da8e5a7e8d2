//! What the arenas of both games share: the flags for programs and for a class, and seeing a run through.

mod again;
mod class;
pub mod drills;
mod grades;
pub mod run;

use clap::Args;
use deduce_grading::class::{Competitor, CompetitorKind};
use deduce_referee::Program;

pub use self::again::Again;
pub use self::class::{Class, NO_CLASS_TO_DETECT, Run};
pub use self::grades::Grades;
use super::quantity;

#[derive(Args)]
pub struct Memory {
    /// The most memory for each process of a program, and for all of a submission's together, in MiB or with a unit, such as 4G (Linux only)
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = quantity::bytes)]
    memory: usize,
}

impl Memory {
    pub fn bytes(&self) -> u64 {
        self.memory as u64
    }

    pub fn limit(&self, program: Program) -> Program {
        program.with_memory(self.bytes())
    }

    pub fn limit_player<T: Clone>(&self, player: &Competitor<T>) -> Competitor<T> {
        let kind = match player.kind.clone() {
            CompetitorKind::Program(program) => CompetitorKind::Program(self.limit(program)),
            built_in => built_in,
        };
        Competitor { name: player.name.clone(), kind }
    }
}
