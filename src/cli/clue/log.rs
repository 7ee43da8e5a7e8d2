//! `--log`: adding games to a file.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::Args;
use deduce_table::{LogError, LogReader, Match};

use crate::files::cannot_write;

pub const LONGEST_LINE: u64 = 4 << 20;

#[derive(Args)]
pub struct LogFlag {
    /// Add each finished game to this file, for `clue replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

#[derive(Default)]
pub struct Log(Option<(PathBuf, Mutex<File>)>);

impl LogFlag {
    pub fn open(&self) -> Result<Log> {
        let Some(path) = &self.log else { return Ok(Log::default()) };
        Ok(Log(Some((path.clone(), open_to_add(path).with_context(|| cannot_write(path))?.into()))))
    }
}

fn open_to_add(path: &Path) -> Result<File> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    if file.metadata()?.len() > 0 {
        let (mut first, mut last) = (Vec::new(), [0]);
        BufReader::new(&file).take(LONGEST_LINE).read_until(b'\n', &mut first)?;
        let first = String::from_utf8_lossy(&first);
        match LogReader::default().replay(first.trim_start_matches('\u{feff}'), &mut |_| {}) {
            Err(LogError::CutOff) if first.starts_with(r#"{"version":1,"game""#) => {}
            result => drop(result.context("it exists, and is not a log that can be added to")?),
        }
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            file.write_all(b"\n")?;
        }
    }
    Ok(file)
}

impl Log {
    /// One write for each game, so that a crash cuts off at most the last.
    pub fn add(&self, table: &Match) -> io::Result<()> {
        let Some((path, file)) = &self.0 else { return Ok(()) };
        let line = table.log_line();
        let written = file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        written.map_err(|error| io::Error::other(format!("{}: {error}", cannot_write(path))))
    }
}
