//! What `test-bot` takes and prints, for any game.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use deduce_grading::Drilled;
use deduce_grading::class::{self, CannotConfine, Class, Member, Terms, Trial};
use deduce_referee::Program;
use serde_json::json;

use super::{Memory, Run};
use crate::cli::{Timeout, wrong_call};
use crate::interrupt;

#[derive(Args)]
pub struct Tested {
    /// How to start your program, in quotes: "stdio:python3 bot.py", or for Clue over TCP "python3 bot.py {host} {port}".
    /// With --submission it may be detect
    command: String,
    #[arg(hide = true)]
    unquoted: Vec<String>,
    /// The file or folder that you will hand in. It is unpacked, built and confined just as your teacher's run will do it
    #[arg(long, value_name = "PATH", required_if_eq("command", "detect"))]
    submission: Option<PathBuf>,
    /// Let the submission read this file or folder too. It may be repeated
    #[arg(long, value_name = "PATH", requires = "submission")]
    allow: Vec<PathBuf>,
    #[command(flatten)]
    pub timeout: Timeout,
    #[command(flatten)]
    memory: Memory,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Tested {
    /// `plain` reads a command that names no protocol. A submission's program needs its class for as long as it runs.
    pub fn program(
        &self,
        plain: fn(&str) -> std::io::Result<Program>,
        trial: Trial,
    ) -> Result<(Program, Option<Class>)> {
        if !self.unquoted.is_empty() {
            return Err(wrong_call("put the whole command in quotes, as in \"stdio:python3 bot.py\""));
        }
        let command =
            || class::program(&self.command).unwrap_or_else(|| plain(&self.command)).map_err(wrong_call);
        let Some(path) = &self.submission else { return Ok((self.memory.limit(command()?), None)) };
        let run = Run { trial, memory: &self.memory, timeout: self.timeout.timeout, threads: 1, log: None };
        let command = (self.command != "detect").then(command).transpose()?;
        let terms = Terms { command, ..run.terms(&self.allow, Vec::new())? };
        let class = match Class::of_upload(path, &terms) {
            // It is the student's own program.
            Err(error) if error.is::<CannotConfine>() => {
                note!(
                    "This check is less strict than your teacher's run, because {error}. There, your program can use only its own files."
                );
                Class::of_upload(path, &Terms { confinement: None, ..terms })
            }
            class => class,
        }?;
        interrupt::check()?;
        let Member { submission, program, plan, trouble } = &class.members[0];
        if let Some(trouble) = trouble {
            bail!("we could not run it, so it would get no mark: {trouble}");
        }
        note!("Found: {plan}");
        submission
            .doubt
            .as_ref()
            .inspect(|doubt| note!("Ambiguous: {doubt}. Hand in only the files that you want marked."));
        submission.provenance().iter().for_each(|fact| note!("{fact}"));
        Ok((program.clone(), Some(class)))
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
