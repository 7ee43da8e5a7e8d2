//! `mastermind verify`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::lengths::report;
use crate::cli::Threads;
use crate::terminal::progress::doing;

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
        let strategy = doing("Reading the strategy", || deduce_files::load_strategy(&self.file))?;
        report(strategy.rules(), &doing("Playing every secret", || strategy.verify())?, None, self.json);
        Ok(())
    }
}
