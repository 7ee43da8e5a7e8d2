//! Logs of games: adding to one with `--log`, and reading one.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use clap::Args;
use deduce_table::{LogError, LogReader, Match};

use crate::files::{self, cannot_write};

const LONGEST_LINE: u64 = 4 << 20;

#[derive(Args)]
pub struct LogFlag {
    /// Add each finished game to this file, for `clue replay`
    #[arg(long, value_name = "FILE", value_parser = files::lasting_path())]
    log: Option<PathBuf>,
}

#[derive(Default)]
pub struct Log {
    file: Option<(PathBuf, Mutex<File>)>,
    pub first_new_line: u64,
}

impl LogFlag {
    pub fn path(&self) -> Option<&Path> {
        self.log.as_deref()
    }

    pub fn open(&self) -> Result<Log> {
        let Some(path) = &self.log else { return Ok(Log::default()) };
        let (file, first_new_line) = open_to_add(path).with_context(|| cannot_write(path))?;
        Ok(Log { file: Some((path.clone(), file.into())), first_new_line })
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

/// Gives the file, and the number of the line that comes next.
fn open_to_add(path: &Path) -> Result<(File, u64)> {
    let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    let mut lines = 0;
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
        let mut whole = BufReader::new(&file);
        while whole.skip_until(b'\n')? > 0 {
            lines += 1;
        }
        note!("Adding to {}, from line {}.", files::name(path), lines + 1);
    }
    Ok((file, lines + 1))
}

impl Log {
    /// One write for each game, so that a crash cuts off at most the last.
    pub fn add(&self, table: &Match) -> io::Result<()> {
        let Some((path, file)) = &self.file else { return Ok(()) };
        let line = table.log_line();
        let written = file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        written.map_err(|error| io::Error::other(format!("{}: {error}", cannot_write(path))))
    }
}

/// Reads a log from its start, a line at a time.
pub struct LogLines<'a> {
    path: &'a Path,
    input: Box<dyn BufRead + 'a>,
    reader: LogReader,
    /// The line that was read last, and its number from 1.
    pub text: String,
    pub number: u64,
    pub cut_off: u64,
}

impl<'a> LogLines<'a> {
    pub fn open(path: &'a Path) -> Result<Self> {
        let input = Box::new(BufReader::new(files::open(path)?));
        Ok(Self { path, input, reader: LogReader::default(), text: String::new(), number: 0, cut_off: 0 })
    }

    fn place(&self) -> String {
        format!("{}, line {}", files::name(self.path), self.number)
    }

    /// Moves to the next line that is not blank. Returns false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.number += 1;
            let mut bytes = Vec::new();
            let read = self.input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
            match read.with_context(|| self.place())? as u64 {
                0 => return Ok(false),
                LONGEST_LINE => bail!("{}: a line is at most {} MiB long", self.place(), LONGEST_LINE >> 20),
                _ => self.text = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into(),
            }
            if !self.text.trim().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Checks every move of the current line. A game that a crash cut off is reported, and gives `None`.
    pub fn game(&mut self) -> Result<Option<Match>> {
        match self.reader.replay(&self.text, &mut |_| {}) {
            Err(LogError::CutOff) => {
                note!("{}: this game is cut off, and is left out.", self.place());
                self.cut_off += 1;
                Ok(None)
            }
            game => game.map(Some).with_context(|| self.place() + " is not a game of a log"),
        }
    }

    pub fn next_game(&mut self) -> Result<Option<Match>> {
        while self.advance()? {
            if let Some(game) = self.game()? {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}
