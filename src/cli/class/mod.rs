//! What the arenas of both games share: entering players and a class, and the evidence for grades.

mod again;
pub mod drills;
mod evidence;
mod page;
pub mod report;
pub mod sheet;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use deduce_table::{Program, printable};

pub use self::again::Again;
pub use self::evidence::Dossier;
use super::{quantity, wrong_call};
use crate::files;

/// Each running program takes four of the usual 1,024 open files.
const LARGEST_CLASS: usize = 200;
const LONGEST_NAME: usize = 200;

/// A PLAYER of the command line. `T` is a game's kind of built-in player.
#[derive(Clone)]
pub struct Player<T> {
    pub name: String,
    pub kind: Kind<T>,
}

#[derive(Clone)]
pub enum Kind<T> {
    BuiltIn(T),
    Program(Program),
}

/// Reads `exec:COMMAND` or `stdio:COMMAND`, and gives `None` for anything else.
pub fn program(text: &str) -> Option<std::io::Result<Program>> {
    text.strip_prefix("exec:").map(Program::new).or_else(|| text.strip_prefix("stdio:").map(Program::stdio))
}

impl<T> Player<T> {
    /// Reads `PLAYER` or `NAME=PLAYER`. `built_in` gives a player and its own name, or the reason why there is none.
    pub fn read(text: &str, built_in: impl Fn(&str) -> Result<(T, String), String>) -> Result<Self, String> {
        let (given, player) = match text.split_once('=').filter(|_| program(text).is_none()) {
            Some(("", _)) => return Err("a name is missing before the =".into()),
            Some((name, player)) => (Some(name), player),
            None => (None, text),
        };
        let (kind, own_name) = match program(player) {
            Some(program) => (Kind::Program(program.map_err(|error| error.to_string())?), player.into()),
            None => built_in(player).map(|(kind, name)| (Kind::BuiltIn(kind), name))?,
        };
        Ok(Self { name: printable(given.unwrap_or(&own_name), LONGEST_NAME), kind })
    }
}

#[derive(Args)]
pub struct Memory {
    /// The most memory for each process of a program, in MiB or with a unit, such as 4G (Linux only)
    #[arg(long, value_name = "SIZE", default_value = "2G", value_parser = quantity::bytes)]
    memory: usize,
}

impl Memory {
    pub fn limit(&self, program: Program) -> Program {
        program.with_memory(self.memory as u64)
    }

    pub fn limit_player<T: Clone>(&self, player: &Player<T>) -> Player<T> {
        let kind = match player.kind.clone() {
            Kind::Program(program) => Kind::Program(self.limit(program)),
            built_in => built_in,
        };
        Player { name: player.name.clone(), kind }
    }
}

#[derive(Args)]
#[command(next_help_heading = "For a class")]
pub struct Class {
    /// Enter the first PLAYER, a program, once for each subfolder: named after it, and run in it
    #[arg(long, value_name = "FOLDER")]
    class: Option<PathBuf>,
    /// Write index.html, results.csv and each entrant's evidence to this folder
    #[arg(long, value_name = "FOLDER")]
    pub report: Option<PathBuf>,
    /// Play only the game with this number, from 0, and show programs' stderr and fouls in full. It needs the run's --seed
    #[arg(long, value_name = "N", requires = "seed")]
    pub only: Option<u64>,
    /// Enter only this one of the class
    #[arg(long, value_name = "NAME", requires = "class")]
    pub entrant: Option<String>,
}

impl Class {
    pub fn is_given(&self) -> bool {
        self.class.is_some()
    }

    /// The class, or `first` alone if there is none.
    pub fn members<T>(&self, first: Player<T>) -> Result<Vec<Player<T>>> {
        let Some(class) = &self.class else { return Ok(vec![first]) };
        let Kind::Program(program) = first.kind else {
            return Err(wrong_call(
                "with --class, the first PLAYER is how to run a submission: \"stdio:python3 bot.py\"",
            ));
        };
        let member = |folder: PathBuf| Player {
            name: printable(&folder.file_name().unwrap_or_default().to_string_lossy(), LONGEST_NAME),
            kind: Kind::Program(program.clone().in_folder(folder)),
        };
        let mut members: Vec<_> = self.submissions(class)?.into_iter().map(member).collect();
        members.retain(|member| self.entrant.as_ref().is_none_or(|wanted| *wanted == member.name));
        let class = files::name(class);
        match (members.len(), &self.entrant) {
            (0, Some(wanted)) => Err(wrong_call(format!("{class} has no subfolder named {wanted}"))),
            (0, None) => {
                Err(wrong_call(format!("{class} has no subfolders; give each submission one of its own")))
            }
            (count, _) if count > LARGEST_CLASS => Err(wrong_call(format!(
                "{class} has {count} subfolders, and a class has at most {LARGEST_CLASS}"
            ))),
            _ => Ok(members),
        }
    }

    /// In order of name, without what editors, Python and zip programs leave behind, or our own reports.
    fn submissions(&self, class: &Path) -> Result<Vec<PathBuf>> {
        let entries = std::fs::read_dir(class).and_then(|entries| entries.collect::<Result<Vec<_>, _>>());
        let entries = entries.with_context(|| format!("cannot read the class {}", class.display()))?;
        let is_clutter = |name: &str| name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&name);
        let mut folders: Vec<PathBuf> = entries
            .iter()
            .filter(|entry| !is_clutter(&entry.file_name().to_string_lossy()))
            .map(|entry| entry.path())
            .filter(|path| path.is_dir() && !report::is_report(path))
            .collect();
        folders.sort();
        Ok(folders)
    }
}

/// On a narrow screen, only the end of a command, which is where two programs mostly differ.
pub fn short_name(name: &str) -> String {
    const OTHER_COLUMNS: usize = 66;
    let name = name.trim_start_matches("exec:").trim_start_matches("stdio:").replace(" {host} {port}", "");
    let room = usize::from(console::Term::stdout().size().1).saturating_sub(OTHER_COLUMNS).max(20);
    match name.chars().count().saturating_sub(room) {
        excess @ 1.. if crate::terminal::is_screen() => {
            format!("…{}", name.chars().skip(excess + 1).collect::<String>())
        }
        _ => name,
    }
}
