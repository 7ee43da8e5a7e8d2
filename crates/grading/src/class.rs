//! Entering players: one by its name or command, or a whole class from a folder of submissions.

use std::io;
use std::path::{Path, PathBuf};

use deduce_play::printable;
use deduce_referee::Program;

use crate::report;

/// Each running program takes four of the usual 1,024 open files.
const LARGEST_CLASS: usize = 200;
const LONGEST_NAME: usize = 200;

/// A player as it is entered. `T` is a game's kind of built-in player.
#[derive(Clone)]
pub struct Player<T> {
    /// Safe to show.
    pub name: String,
    /// Who plays under that name.
    pub kind: Kind<T>,
}

/// Where a player runs.
#[derive(Clone)]
pub enum Kind<T> {
    /// In this process.
    BuiltIn(T),
    /// In processes of its own.
    Program(Program),
}

/// Reads `exec:COMMAND` or `stdio:COMMAND`, and gives `None` for anything else.
pub fn program(text: &str) -> Option<io::Result<Program>> {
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

/// Why a class cannot be entered.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum ClassError {
    #[error("with --class, the first PLAYER is how to run a submission: \"stdio:python3 bot.py\"")]
    NoProgram,
    #[error("cannot read the class {class}")]
    Unreadable { class: String, source: io::Error },
    #[error("{class} has no subfolder named {wanted}")]
    NoSuchMember { class: String, wanted: String },
    #[error("{class} has no subfolders; give each submission one of its own")]
    Empty { class: String },
    #[error("{class} has {count} subfolders, and a class has at most {LARGEST_CLASS}")]
    TooLarge { class: String, count: usize },
}

/// The program `runner` once for each subfolder, or only for the one that is `wanted`.
pub fn members<T>(
    folder: &Path,
    runner: Player<T>,
    wanted: Option<&str>,
) -> Result<Vec<Player<T>>, ClassError> {
    let Kind::Program(program) = runner.kind else { return Err(ClassError::NoProgram) };
    let class = deduce_files::name(folder);
    let member = |folder: PathBuf| Player {
        name: printable(&folder.file_name().unwrap_or_default().to_string_lossy(), LONGEST_NAME),
        kind: Kind::Program(program.clone().in_folder(folder)),
    };
    let folders =
        submissions(folder).map_err(|source| ClassError::Unreadable { class: class.clone(), source })?;
    let mut members: Vec<_> = folders.into_iter().map(member).collect();
    members.retain(|member| wanted.is_none_or(|wanted| wanted == member.name));
    match (members.len(), wanted) {
        (0, Some(wanted)) => Err(ClassError::NoSuchMember { class, wanted: wanted.into() }),
        (0, None) => Err(ClassError::Empty { class }),
        (count, _) if count > LARGEST_CLASS => Err(ClassError::TooLarge { class, count }),
        _ => Ok(members),
    }
}

/// In order of name, without what editors, Python and zip programs leave behind, or our own reports.
fn submissions(class: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(class)?.collect::<io::Result<Vec<_>>>()?;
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
