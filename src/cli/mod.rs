//! The command line: one definition for parsing, help, completions and the manual page.

mod clue;
mod grading;
mod log;
mod manual;
mod map;
mod mastermind;
mod menu;
mod paths;
mod puzzles;
mod quantity;
mod starter;
mod web;

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, CommandFactory, Parser, Subcommand};

/// The command line. Under Python, that of the process has more before it.
static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

const CONVENTIONS: &str = "Results go to stdout, and progress and errors to stderr. The exit status is 0 for \
    success, 2 for wrong arguments and 1 for any other failure. Colour follows NO_COLOR.";

/// Mastermind and Clue: play them, solve them, and test your own bots.
///
/// With no command, opens a menu.
#[derive(Parser)]
#[command(name = "deduce", version, max_term_width = 100, after_long_help = CONVENTIONS)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Mastermind, or let the codebreaker solve it
    Mastermind(Box<mastermind::Mastermind>),
    /// Clue: players, the referee, the arena and the notepad
    #[command(subcommand)]
    Clue(Box<clue::Clue>),
    /// Play both games, watch bots and keep a notepad, in the browser
    Web(web::Web),
    /// Print a bot to build on, such as `deduce starter race --out bot.py`
    Starter(starter::Starter),
    /// Print a shell's completions, such as `deduce completions bash >> ~/.bashrc`
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, such as `deduce man | man -l -`
    Man,
}

impl Cli {
    /// Reads the command line, or exits with what is wrong with it.
    pub fn from_arguments(arguments: Vec<OsString>) -> Self {
        let arguments = ARGUMENTS.get_or_init(|| arguments);
        Self::try_parse_from(arguments).unwrap_or_else(|error| {
            // An error quotes arguments as they are, so it is made again from ones that are safe to show.
            let safe = arguments.iter().map(|word| deduce_words::printable(&word.to_string_lossy(), 4096));
            let mut error =
                Self::try_parse_from(safe).err().unwrap_or_else(|| clap::Error::new(error.kind()));
            if error.kind() == ErrorKind::ArgumentConflict
                && error.get(ContextKind::InvalidSubcommand).is_some()
            {
                let tip = "put the flags after the subcommand".into();
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip]));
            }
            error.exit()
        })
    }

    pub fn run(self) -> Result<()> {
        match self.command {
            None => menu::run(),
            Some(Command::Man) => manual::print(Self::command()),
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "deduce", &mut script);
                say!("{}", String::from_utf8_lossy(&script));
                Ok(())
            }
            Some(Command::Starter(command)) => command.run(),
            Some(Command::Web(command)) => command.run(),
            Some(Command::Mastermind(command)) => command.run(),
            Some(Command::Clue(command)) => command.run(),
        }
    }
}

/// A mistake in the command line itself, which exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(String);

fn wrong_call(message: impl Display) -> anyhow::Error {
    WrongCall(message.to_string()).into()
}

#[derive(Args)]
pub struct Seed {
    /// Makes the run repeatable [default: a fresh one each run]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    fn get(&self) -> Result<u64> {
        self.seed.map_or_else(crate::random::seed, Ok)
    }
}

#[derive(Args)]
struct Threads {
    /// Threads to use; the results do not depend on it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn count(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    fn start(&self) -> Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.count()).build_global()?)
    }
}

#[derive(Args)]
struct Timeout {
    /// Seconds that a program has for each reply
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = |text: &str| quantity::seconds(text, 0.001))]
    timeout: Duration,
}
