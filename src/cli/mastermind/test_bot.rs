//! `mastermind test-bot`.

use anyhow::Result;
use clap::Args;
use deduce_table::Program;

use super::arena::{Rules, check_protocol};
use crate::cli::class::drills::Tested;

#[derive(Args)]
pub struct TestBot {
    #[command(flatten)]
    tested: Tested,
    #[command(flatten)]
    rules: Rules,
}

impl TestBot {
    pub fn run(self) -> Result<()> {
        let program = self.tested.program(Program::stdio)?;
        check_protocol(&program)?;
        let contest = self.rules.contest(0, 1, &self.tested.timeout)?;
        let drills = contest.drill(&program, true).into_iter().map(Ok);
        self.tested.report(drills, "`deduce starter mastermind` prints a solver that passes")
    }
}
