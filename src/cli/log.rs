//! `--log`: a file to which finished games are added.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use deduce_files::log::{Log, Logged};

use super::paths::lasting_path;

#[derive(Args)]
pub struct LogFlag {
    /// Add each finished game to this file
    #[arg(long, value_name = "FILE", value_parser = lasting_path())]
    log: Option<PathBuf>,
}

impl LogFlag {
    pub fn path(&self) -> Option<&Path> {
        self.log.as_deref()
    }

    pub fn open<G: Logged>(&self) -> Result<Option<Log<G>>> {
        let Some(path) = &self.log else { return Ok(None) };
        let log = Log::open(path)?;
        if log.earlier_lines > 0 {
            note!("Adding to {}, from line {}.", deduce_files::name(path), log.earlier_lines + 1);
        }
        Ok(Some(log))
    }
}

pub fn note_cut_off(place: &str) {
    note!("{place}: this game is cut off, and is left out.");
}
