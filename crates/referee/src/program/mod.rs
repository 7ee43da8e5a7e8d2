//! Another author's program as a player: its command, and its processes.

mod ending;
mod folder;
mod process;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use self::folder::WorkFolder;
pub(crate) use self::process::{Process, Talk, our_trouble};
use crate::{Fault, Sandbox};

/// What came of trying whether a program speaks its protocol.
pub enum Heard {
    /// It connected, or gave an answer.
    Clearly,
    /// It waits for asks, and what it printed is no answer.
    Badly,
    /// Why not.
    Nothing(Fault),
}

const USUAL_MEMORY: u64 = 2 << 30;

/// How to start a player. The command is split as a shell would split it, and run without one.
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<String>,
    is_stdio: bool,
    folder: Option<PathBuf>,
    memory: u64,
    variables: Vec<(String, OsString)>,
    sandbox: Option<Arc<Sandbox>>,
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
        Ok(Self { is_stdio, ..Self::of_words(words) })
    }

    /// A command that is split already. It connects over TCP if it has a `{port}`.
    pub fn of_words(words: Vec<String>) -> Self {
        let program = Self {
            words,
            is_stdio: true,
            folder: None,
            memory: USUAL_MEMORY,
            variables: Vec::new(),
            sandbox: None,
            absence: None,
        };
        Self { is_stdio: !program.needs_port(), ..program }
    }

    /// One that forfeits every game for `reason`.
    pub fn absent(reason: String) -> Self {
        Self { absence: Some(reason), ..Self::of_words(Vec::new()) }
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

    /// The same program with more arguments. It connects over TCP if it then has a `{port}`.
    pub fn with_arguments(mut self, arguments: &[&str]) -> Self {
        self.words.extend(arguments.iter().map(|&argument| argument.into()));
        Self { is_stdio: !self.needs_port(), ..self }
    }

    /// The same program, with one more variable in its environment.
    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// The same program, in `sandbox`. Of our environment it then gets nothing.
    pub fn confined(self, sandbox: &Arc<Sandbox>) -> Self {
        Self { sandbox: Some(sandbox.clone()), ..self }
    }

    /// Runs a command that is no player, such as a compiler, and gives the end of all that it prints. If it does not
    /// succeed within `time`, the fault has the line that best says why.
    pub fn run_to_end(&self, time: Duration, stop: &AtomicBool) -> Result<Vec<String>, Fault> {
        Process::run_to_end(self, time, stop)
    }

    /// The command, as a shell would take it.
    pub fn command(&self) -> String {
        let quoted = |word: &String| match shlex::try_quote(word) {
            Ok(quoted) if !["{host}", "{port}", "{name}"].contains(&word.as_str()) => quoted.into_owned(),
            _ => word.clone(),
        };
        self.words.iter().map(quoted).collect::<Vec<_>>().join(" ")
    }

    /// Whether it answers on its standard output, and not over TCP.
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
