//! `--part` and `--merge`: a proof on many machines.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use deduce_files as files;
use deduce_mastermind::{Board, CheckpointError, Optimizer, Part, Plan};

use super::optimize::load;

#[derive(Args)]
#[command(next_help_heading = "For a proof on a cluster")]
pub struct Parts {
    /// Do share K of N of the proof, from 1, and keep it in --checkpoint. It needs no other part
    #[arg(long, value_name = "K/N", requires = "checkpoint", conflicts_with_all = ["merge", "out"])]
    pub part: Option<Part>,
    /// Finish the proof from the checkpoints of all its parts. They also give the board
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub merge: Vec<PathBuf>,
}

fn cannot_merge(file: &std::path::Path) -> String {
    format!("cannot merge {}", files::name(file))
}

impl Parts {
    pub fn is_given(&self) -> bool {
        self.part.is_some() || !self.merge.is_empty()
    }

    /// What the parts to be merged are a proof of.
    pub fn job(&self) -> Result<Option<(Board, Plan)>> {
        let job = |file: &PathBuf| {
            let job = load(file).and_then(|checkpoint| checkpoint.job().context(CheckpointError::Damaged));
            job.with_context(|| cannot_merge(file))
        };
        self.merge.first().map(job).transpose()
    }

    pub fn merge_into(&self, optimizer: &Optimizer) -> Result<()> {
        if self.merge.is_empty() {
            return Ok(());
        }
        let mut unreadable = Ok(());
        let read = |file: &PathBuf| {
            load(file).with_context(|| cannot_merge(file)).map_err(|error| unreadable = Err(error)).ok()
        };
        let merged = optimizer.merge(self.merge.iter().map_while(read));
        unreadable?;
        merged.map_err(|error| match error.file() {
            Some(file) => anyhow!(error).context(cannot_merge(&self.merge[file])),
            None => anyhow!(error).context("cannot merge"),
        })
    }
}
