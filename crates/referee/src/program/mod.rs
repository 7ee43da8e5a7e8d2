//! Another author's program as a player: its command, and its processes.

mod ending;
mod family;
mod process;

use std::io;
use std::path::{Path, PathBuf};

pub(crate) use self::process::{Process, our_trouble};

const USUAL_MEMORY: u64 = 2 << 30;

/// How to start a player. The command is split as a shell would split it, and run without one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    words: Vec<String>,
    is_stdio: bool,
    folder: Option<PathBuf>,
    memory: u64,
    /// Why there is nothing to run.
    absence: Option<String>,
}

fn refuse(command: &str, why: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, format!("the command {command:?} {why}"))
}

impl Program {
    /// A program that connects over TCP, with `{host}`, `{port}` and `{name}` to be filled in.
    /// Refuses a command that is empty, has an open quote, or has no `{port}`.
    pub fn new(command: &str) -> io::Result<Self> {
        let program = Self::split(command, false)?;
        if !program.needs_port() {
            let tcp = "needs {port}, as in \"python3 bot.py {host} {port}\"";
            return Err(refuse(
                command,
                &format!("{tcp}; for JSON lines on stdin and stdout, begin with stdio:"),
            ));
        }
        Ok(program)
    }

    /// A program that answers JSON lines on its standard input and output, game after game.
    ///
    /// ```
    /// assert!(deduce_referee::Program::stdio("python3 bot.py").is_ok());
    /// assert!(deduce_referee::Program::stdio("python3 'bot.py").is_err());
    /// ```
    pub fn stdio(command: &str) -> io::Result<Self> {
        let program = Self::split(command, true)?;
        if program.words.is_empty() {
            return Err(refuse(command, "is empty"));
        } else if program.needs_port() {
            return Err(refuse(command, "has {port}, but stdio: gives it none; for TCP, begin with exec:"));
        }
        Ok(program)
    }

    fn split(command: &str, is_stdio: bool) -> io::Result<Self> {
        // A Windows path's backslashes are not escapes.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let words =
            shlex::split(&escaped).ok_or_else(|| refuse(command, "has a quote that is not closed"))?;
        Ok(Self { words, is_stdio, folder: None, memory: USUAL_MEMORY, absence: None })
    }

    /// One that forfeits every game for `reason`.
    pub fn absent(reason: String) -> Self {
        Self { words: Vec::new(), is_stdio: true, folder: None, memory: USUAL_MEMORY, absence: Some(reason) }
    }

    /// The command and its arguments.
    pub fn words(&self) -> &[String] {
        &self.words
    }

    /// The same program, run in `folder`.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The same program, with so many bytes for each of its processes in place of 2 GiB. Only Linux enforces it.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Whether it was made by [`Self::stdio`].
    pub fn is_stdio(&self) -> bool {
        self.is_stdio
    }

    fn needs_port(&self) -> bool {
        self.words.iter().any(|word| word.contains("{port}"))
    }

    /// Systems differ on whether `./bot` is looked for before or after the change of folder.
    fn locate(&self, executable: &str) -> io::Result<PathBuf> {
        match &self.folder {
            Some(folder) if Path::new(executable).components().count() > 1 => {
                std::path::absolute(folder.join(executable))
            }
            _ => Ok(executable.into()),
        }
    }

    /// What the command has that only a shell understands, and what to write in its place.
    fn shell_slip(&self) -> Option<&'static str> {
        let has = |is_slip: fn(&str) -> bool| self.words.iter().any(|word| is_slip(word));
        let is_for_a_shell = self.words.iter().any(|word| word == "-c");
        if is_for_a_shell {
            None
        } else if self.words[0].split_once('=').is_some_and(|(name, _)| !name.contains('/')) {
            Some("No shell runs the command, so NAME=VALUE sets nothing: put `env` before it")
        } else if has(|word| word.starts_with(['~', '$'])) {
            Some("No shell runs the command, so ~ and $NAME are not replaced: write the path in full")
        } else if has(|word| {
            word.starts_with(['|', '&', '<', '>']) || word.starts_with("2>") || word.ends_with(';')
        }) {
            Some("No shell runs the command, so |, >, ; and && do nothing: write sh -c '…' round it")
        } else {
            None
        }
    }
}
