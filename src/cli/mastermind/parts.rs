//! `--part` and `--merge`: a proof on many machines.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use deduce_answers::english::join;
use deduce_files::{self as files, load_checkpoint};
use deduce_mastermind::internal::Rules;
use deduce_mastermind::{CheckpointError, Optimizer, Part, Plan};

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

    /// What the parts to be merged are a proof of, by the first that says.
    pub fn job(&self) -> Result<Option<(Rules, Plan)>> {
        let mut faults = Vec::new();
        for file in &self.merge {
            match load_checkpoint(file)
                .and_then(|checkpoint| checkpoint.job_under_any_rules().context(CheckpointError::Damaged))
            {
                Ok(job) => return Ok(Some(job)),
                Err(error) => faults.push(error.context(cannot_merge(file))),
            }
        }
        all_at_once(faults).map(|()| None)
    }

    pub fn merge_into(&self, optimizer: &Optimizer) -> Result<()> {
        if self.merge.is_empty() {
            return Ok(());
        }
        let (mut faults, mut read) = (Vec::new(), Vec::new());
        let checkpoints = self.merge.iter().filter_map(|file| {
            let loaded =
                load_checkpoint(file).map_err(|error| faults.push(error.context(cannot_merge(file))));
            loaded.ok().inspect(|_| read.push(file))
        });
        let refused = optimizer.merge_or_list_faults(checkpoints).err().into_iter().flatten();
        faults.extend(refused.map(|error| {
            let place = error.file().map_or("cannot merge".into(), |file| cannot_merge(read[file]));
            anyhow!(error).context(place)
        }));
        all_at_once(faults)
    }
}

fn all_at_once(faults: Vec<anyhow::Error>) -> Result<()> {
    if !faults.is_empty() {
        bail!(join(faults.iter().map(|fault| format!("{fault:#}")), "\n"));
    }
    Ok(())
}
