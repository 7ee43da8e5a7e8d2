//! `mastermind check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use deduce_answers::english::count;

use crate::cli::Threads;
use crate::terminal;

#[derive(Args)]
pub struct Check {
    /// A proof written by `strategy optimal --proof`
    file: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Shows how many claims are done, of how many.
pub fn claims_bar() -> impl Fn(usize, usize) {
    let bar = terminal::progress::bar(0, "claims");
    move |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}

impl Check {
    pub fn run(self) -> Result<()> {
        let theorem = deduce_study::check_proof(&self.file, self.threads.count(), claims_bar())?;
        if self.json {
            say!("{}", deduce_answers::mastermind::proven(&theorem));
        } else {
            say!("{theorem}\nChecked: {}.", count(theorem.claims, "claim"));
        }
        Ok(())
    }
}
