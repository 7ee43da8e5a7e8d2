//! What `test-bot` takes and prints, for any game.

use anyhow::{Result, bail};
use clap::Args;
use deduce_grading::{Drilled, class};
use deduce_referee::Program;
use serde_json::json;

use super::Memory;
use crate::cli::{Timeout, wrong_call};
use crate::interrupt;

#[derive(Args)]
pub struct Tested {
    /// How to start your program, in quotes: "stdio:python3 bot.py", or for Clue over TCP "python3 bot.py {host} {port}"
    command: String,
    #[arg(hide = true)]
    unquoted: Vec<String>,
    #[command(flatten)]
    pub timeout: Timeout,
    #[command(flatten)]
    memory: Memory,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Tested {
    /// `plain` reads a command that names no protocol.
    pub fn program(&self, plain: fn(&str) -> std::io::Result<Program>) -> Result<Program> {
        if !self.unquoted.is_empty() {
            return Err(wrong_call("put the whole command in quotes, as in \"stdio:python3 bot.py\""));
        }
        let program = class::program(&self.command).unwrap_or_else(|| plain(&self.command));
        Ok(self.memory.limit(program.map_err(wrong_call)?))
    }

    /// Prints each result as it comes, and fails with `advice` if any drill did.
    pub fn report(&self, drills: impl Iterator<Item = Result<Drilled>>, advice: &str) -> Result<()> {
        let mut results = Vec::new();
        for drilled in drills {
            interrupt::check()?;
            let drilled = drilled?;
            if !self.json {
                say!("{drilled}");
            }
            results.push(drilled);
        }
        let failed = results.iter().filter(|drilled| drilled.foul.is_some()).count();
        let passed = results.len() - failed;
        if self.json {
            let row = |drilled: Drilled| json!({"title": drilled.title, "passed": drilled.foul.is_none(), "explanation": drilled.foul});
            let drills: Vec<_> = results.into_iter().map(row).collect();
            say!("{}", json!({"passed": passed, "failed": failed, "drills": drills}));
        } else {
            say!("{passed} of {} positions passed.", results.len());
        }
        if failed > 0 {
            bail!("the program fouls in {failed} of the positions; {advice}");
        }
        Ok(())
    }
}
