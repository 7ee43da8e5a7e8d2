//! A proof from the checkpoints of its shards. Every faulty file is named at once, as there may be thousands.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use deduce_files::{self as files, load_checkpoint};
use deduce_mastermind::{CheckpointError, Optimizer, Plan, Rules};

fn cannot_merge(file: &Path) -> String {
    format!("cannot merge {}", files::name(file))
}

fn all_at_once(faults: &[anyhow::Error]) -> Result<()> {
    ensure!(
        faults.is_empty(),
        faults.iter().map(|fault| format!("{fault:#}")).collect::<Vec<_>>().join("\n")
    );
    Ok(())
}

/// What the shards in these files are a proof of, by the first that says.
pub fn job_of_parts(parts: &[PathBuf]) -> Result<Option<(Rules, Plan)>> {
    let mut faults = Vec::new();
    for file in parts {
        match load_checkpoint(file).and_then(|checkpoint| checkpoint.job().context(CheckpointError::Damaged))
        {
            Ok(job) => return Ok(Some(job)),
            Err(error) => faults.push(error.context(cannot_merge(file))),
        }
    }
    all_at_once(&faults).map(|()| None)
}

pub(crate) fn merge(parts: &[PathBuf], optimizer: &Optimizer) -> Result<()> {
    if parts.is_empty() {
        return Ok(());
    }
    let (mut faults, mut read) = (Vec::new(), Vec::new());
    let checkpoints = parts.iter().filter_map(|file| {
        let loaded = load_checkpoint(file).map_err(|error| faults.push(error.context(cannot_merge(file))));
        loaded.ok().inspect(|_| read.push(file))
    });
    let refused = optimizer.merge(checkpoints).err().into_iter().flatten();
    faults.extend(refused.map(|error| {
        let place = error.file().map_or("cannot merge".into(), |file| cannot_merge(read[file]));
        anyhow!(error).context(place)
    }));
    all_at_once(&faults)
}
