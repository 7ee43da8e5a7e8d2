//! Logs of games, one on each line: adding to one, and reading one.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use deduce_json::Kind;
use deduce_play::{LogError, LogReader, Match};

use crate::cannot_write;
use crate::stored::mistaken;

const LONGEST_LINE: u64 = 4 << 20;

/// A finished game, as a line of a log.
pub trait Logged: Sized {
    /// What is worth keeping from one line to the next.
    type Reader: Default;

    /// Checks every move again.
    fn read(reader: &mut Self::Reader, line: &str) -> Result<Self, LogError>;

    /// With its newline.
    fn line(&self) -> String;

    /// That of the run that it is from.
    fn seed(&self) -> u64;
}

impl Logged for Match {
    type Reader = LogReader;

    fn read(reader: &mut LogReader, line: &str) -> Result<Self, LogError> {
        reader.replay(line, &mut |_| {})
    }

    fn line(&self) -> String {
        self.log_line()
    }

    fn seed(&self) -> u64 {
        self.seed()
    }
}

/// A log that is open for more games.
pub struct Log<G> {
    path: PathBuf,
    file: Mutex<File>,
    /// How many lines it had when it was opened.
    pub earlier_lines: u64,
    games: PhantomData<fn(&G)>,
}

/// Whether the line is a game, or what a crash left of one.
fn check<G: Logged>(line: &[u8]) -> Result<(), LogError> {
    const STARTS: [&str; 2] = [r#"{"version":1,"game""#, r#"{"version":2,"game":"mastermind""#];
    let line = String::from_utf8_lossy(line);
    let line = line.trim_start_matches('\u{feff}').trim();
    match G::read(&mut G::Reader::default(), line) {
        Err(LogError::CutOff)
            if STARTS.iter().any(|start| line.starts_with(start) || start.starts_with(line)) =>
        {
            Ok(())
        }
        result => result.map(drop),
    }
}

/// Gives the file, and how many lines it has.
fn open_to_add<G: Logged>(path: &Path) -> Result<(File, u64)> {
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
        check::<G>(&first)
            .and_then(|()| check::<G>(last))
            .context("it exists, and is not a log that can be added to")?;
        if !end.ends_with(b"\n") {
            file.write_all(b"\n")?;
        }
        file.rewind()?;
        let mut whole = BufReader::new(&file);
        while whole.skip_until(b'\n')? > 0 {
            lines += 1;
        }
    }
    Ok((file, lines))
}

impl<G: Logged> Log<G> {
    /// Makes the file, or checks that it is a log of such games.
    pub fn open(path: &Path) -> Result<Self> {
        let (file, earlier_lines) = open_to_add::<G>(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), file: file.into(), earlier_lines, games: PhantomData })
    }

    /// One write for each game, so that a crash cuts off at most the last.
    pub fn add(&self, game: &G) -> io::Result<()> {
        self.add_of(game, "")
    }

    /// `submissions` tells the contents of those of a class who played, unless it is empty.
    pub fn add_of(&self, game: &G, submissions: &str) -> io::Result<()> {
        let mut line = game.line();
        if let Some(end) = line.rfind('}').filter(|_| !submissions.is_empty()) {
            line.insert_str(end, &format!(r#","submissions":{}"#, serde_json::Value::from(submissions)));
        }
        let written = self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        written.map_err(|error| io::Error::other(format!("{}: {error}", cannot_write(&self.path))))
    }
}

/// Reads a log from its start, a line at a time.
pub struct LogLines<'a, G: Logged> {
    path: &'a Path,
    input: Box<dyn BufRead + 'a>,
    reader: G::Reader,
    on_cut_off: fn(&str),
    /// The line that was read last.
    pub text: String,
    /// Its number, from 1.
    pub number: u64,
    /// How many games a crash had cut off.
    pub cut_off: u64,
}

impl<'a, G: Logged> LogLines<'a, G> {
    /// `on_cut_off` is told the file and the line of each game that is left out.
    pub fn open(path: &'a Path, on_cut_off: fn(&str)) -> Result<Self> {
        let (input, reader) = (Box::new(BufReader::new(crate::open(path)?)), G::Reader::default());
        Ok(Self { path, input, reader, on_cut_off, text: String::new(), number: 0, cut_off: 0 })
    }

    fn place(&self) -> String {
        format!("{}, line {}", crate::name(self.path), self.number)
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
    pub fn game(&mut self) -> Result<Option<G>> {
        match G::read(&mut self.reader, self.text.trim()) {
            Err(LogError::CutOff) => {
                (self.on_cut_off)(&self.place());
                self.cut_off += 1;
                Ok(None)
            }
            Err(error) => {
                let cause = mistaken(self.path, Kind::Log).unwrap_or_else(|| error.into());
                Err(cause.context(self.place() + " is not a game of a log"))
            }
            Ok(game) => Ok(Some(game)),
        }
    }

    /// What [`Log::add_of`] was given with the current line.
    pub fn submissions(&self) -> Option<String> {
        #[derive(serde::Deserialize)]
        struct Key {
            submissions: Option<String>,
        }
        deduce_play::read_keys::<Key>(self.text.trim()).ok()?.submissions
    }

    /// The next whole game, or `None` at the end.
    pub fn next_game(&mut self) -> Result<Option<G>> {
        while self.advance()? {
            if let Some(game) = self.game()? {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}
