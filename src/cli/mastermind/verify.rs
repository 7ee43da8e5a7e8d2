//! `mastermind verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::lengths::report;
use crate::cli::Threads;

#[derive(Args)]
pub struct Verify {
    /// A strategy saved by `strategy --out`
    file: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub fn run(self) -> Result<()> {
        self.threads.start()?;
        let strategy = deduce_files::load_strategy(&self.file)?;
        report(strategy.rules(), &strategy.verify()?, None, self.json);
        Ok(())
    }
}
