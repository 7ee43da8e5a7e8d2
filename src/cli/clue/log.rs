//! `--log`: adding games to a file.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use clap::Args;
use deduce_table::{LogError, LogReader, Match};

use crate::files::{self, cannot_write};

pub const LONGEST_LINE: u64 = 4 << 20;

#[derive(Args)]
pub struct LogFlag {
    /// Add each finished game to this file, for `clue replay`
    #[arg(long, value_name = "FILE", value_parser = files::lasting_path())]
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

/// Whether the line is a game, or what a crash left of one.
fn check(line: &[u8]) -> Result<(), LogError> {
    const START: &str = r#"{"version":1,"game""#;
    let line = String::from_utf8_lossy(line);
    let line = line.trim_start_matches('\u{feff}').trim();
    match LogReader::default().replay(line, &mut |_| {}) {
        Err(LogError::CutOff) if line.starts_with(START) || START.starts_with(line) => Ok(()),
        result => result.map(drop),
    }
}

fn open_to_add(path: &Path) -> Result<File> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    if length > 0 {
        let mut first = Vec::new();
        let mut end = Vec::new();
        BufReader::new(&file).take(LONGEST_LINE).read_until(b'\n', &mut first)?;
        if encoding_rs::Encoding::for_bom(&first).is_some_and(|(encoding, _)| encoding != encoding_rs::UTF_8)
        {
            bail!(
                "it is saved as UTF-16, and games are added as UTF-8; save it as UTF-8, or name another file"
            );
        }
        file.seek(SeekFrom::Start(length.saturating_sub(LONGEST_LINE)))?;
        file.read_to_end(&mut end)?;
        // A later release may have added to a log that this one began.
        let last = end.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        check(&first)
            .and_then(|()| check(last))
            .context("it exists, and is not a log that can be added to")?;
        if !end.ends_with(b"\n") {
            file.write_all(b"\n")?;
        }
        file.rewind()?;
        let (mut whole, mut lines) = (BufReader::new(&file), 0u64);
        while whole.skip_until(b'\n')? > 0 {
            lines += 1;
        }
        note!("Adding to {}, from line {}.", files::name(path), lines + 1);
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
