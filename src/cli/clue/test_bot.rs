//! `clue test-bot`.

use anyhow::{Result, bail};
use clap::Args;
use deduce_table::{Cause, Drill, Program};
use serde_json::json;

use super::{Map, Timeout};
use crate::cli::wrong_call;
use crate::interrupt;

#[derive(Args)]
pub struct TestBot {
    /// How to start your program, in quotes, such as "python3 bot.py {host} {port}"
    command: String,
    #[arg(hide = true)]
    unquoted: Vec<String>,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    map: Map,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl TestBot {
    pub fn run(self) -> Result<()> {
        if !self.unquoted.is_empty() {
            return Err(wrong_call("put the whole command in quotes: \"python3 bot.py {host} {port}\""));
        }
        let program = Program::new(self.command.trim_start_matches("exec:")).map_err(wrong_call)?;
        let drills = Drill::all(&self.map.load()?);
        let stop = interrupt::catch()?;
        let (mut results, mut failed) = (Vec::new(), 0);
        for drill in &drills {
            let foul = drill.run(&program, self.timeout.timeout, &stop)?;
            interrupt::check()?;
            match &foul {
                _ if self.json => {}
                None => say!("pass  {}", drill.title()),
                Some(foul) => say!("FAIL  {}\n      {}", drill.title(), foul.explanation),
            }
            failed += usize::from(foul.is_some());
            let explanation = foul.as_ref().map(|foul| &foul.explanation);
            results
                .push(json!({"title": drill.title(), "passed": foul.is_none(), "explanation": explanation}));
            if results.len() == 1 && !self.json && foul.is_some_and(|foul| foul.cause == Cause::Disconnected)
            {
                bail!(
                    "the program stops in the very first position; run it by hand against \
                     `deduce clue serve -p PORT` to see why"
                );
            }
        }
        let passed = drills.len() - failed;
        match self.json {
            true => say!("{}", json!({"passed": passed, "failed": failed, "drills": results})),
            false => say!("{passed} of {} positions passed.", drills.len()),
        }
        if failed > 0 {
            bail!(
                "the program fouls in {failed} of the positions; \
                 `deduce clue moves` lists the legal moves of any other"
            );
        }
        Ok(())
    }
}
