//! `mastermind verify`.

use std::io::BufReader;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use deduce_mastermind::SavedStrategy;

use super::lengths::report;
use crate::cli::Threads;
use crate::files;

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
        let strategy: SavedStrategy = serde_json::from_reader(BufReader::new(files::open(&self.file)?))
            .with_context(|| format!("{} cannot be read as a strategy", self.file.display()))?;
        report(strategy.board(), &strategy.verify()?, None, self.json);
        Ok(())
    }
}
