//! Entering players: one by its name or command, or a whole class from a download of submissions.

mod archive;
mod detect;
mod download;
mod likeness;

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use deduce_referee::Program;
use deduce_words::printable;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use self::archive::Limits;
pub use self::download::{Platform, Student};
pub use self::likeness::likeness_of;

/// Each running program takes four of the usual 1,024 open files.
const LARGEST_CLASS: usize = 200;
const LONGEST_NAME: usize = 200;

/// A player as it is entered. `T` is a game's kind of built-in player.
#[derive(Clone)]
pub struct Competitor<T> {
    /// Safe to show.
    pub name: String,
    /// Who plays under that name.
    pub kind: CompetitorKind<T>,
}

/// Where a player runs.
#[derive(Clone)]
pub enum CompetitorKind<T> {
    /// In this process.
    BuiltIn(T),
    /// In processes of its own.
    Program(Program),
    /// In a class: whatever program each submission has.
    Detect,
}

/// Reads `exec:COMMAND` or `stdio:COMMAND`, and gives `None` for anything else.
pub fn program(text: &str) -> Option<io::Result<Program>> {
    text.strip_prefix("exec:").map(Program::new).or_else(|| text.strip_prefix("stdio:").map(Program::stdio))
}

impl<T> Competitor<T> {
    /// Reads `PLAYER` or `NAME=PLAYER`. `built_in` gives a player and its own name, or the reason why there is none.
    pub fn read(text: &str, built_in: impl Fn(&str) -> Result<(T, String), String>) -> Result<Self, String> {
        let (given, player) = match text.split_once('=').filter(|_| program(text).is_none()) {
            Some(("", _)) => return Err("a name is missing before the =".into()),
            Some((name, player)) => (Some(name), player),
            None => (None, text),
        };
        let (kind, own_name) = match program(player) {
            Some(program) => {
                (CompetitorKind::Program(program.map_err(|error| error.to_string())?), player.into())
            }
            None if player == "detect" => (CompetitorKind::Detect, player.into()),
            None => built_in(player).map(|(kind, name)| (CompetitorKind::BuiltIn(kind), name))?,
        };
        Ok(Self { name: printable(given.unwrap_or(&own_name), LONGEST_NAME), kind })
    }
}

/// A class that is wrongly named.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum ClassError {
    #[error("with --class, the first PLAYER is how to run a submission: detect, or \"stdio:python3 bot.py\"")]
    NoProgram,
    #[error("{class} has no subfolder named {wanted}, nor a student of that name or id")]
    NoSuchMember { class: String, wanted: String },
    #[error("{class} has no subfolders, and no files that are submissions")]
    Empty { class: String },
    #[error("{class} has {count} submissions, and a class has at most {LARGEST_CLASS}")]
    TooLarge { class: String, count: usize },
}

/// What is known of a submission before it plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    /// A hash of its files and its command.
    pub contents: String,
    /// A hash of its source without white space and comments, if it has any.
    pub likeness: Option<String>,
}

/// One of a class, ready to play.
pub struct Member {
    /// What was handed in.
    pub submission: Submission,
    /// What runs for it.
    pub program: Program,
    /// That in words, with anything that is ambiguous.
    pub plan: String,
}

/// The members, and the folder that holds what was unpacked for them.
pub struct Class {
    /// In order of name.
    pub members: Vec<Member>,
    /// Files of the download that belong to nobody.
    pub strays: Vec<String>,
    _unpacked: TempDir,
}

/// `keyword` is a key of the game's asks, which tells a program for it from one for another game.
fn member(found: download::Found, runner: Option<&Program>, keyword: &str, copy: &Path) -> Result<Member> {
    let (program, plan, folder) = match (found.gather(copy, runner.is_none())?, runner) {
        (Err(flaw), _) => (Program::absent(flaw.clone()), format!("nothing: {flaw}"), None),
        (Ok(folder), Some(runner)) => {
            let (inner, plan) = detect::folder_for(runner, &folder);
            (runner.clone().in_folder(inner), plan, Some(folder))
        }
        (Ok(folder), None) => match detect::program_in(&folder, keyword)? {
            Ok((program, plan)) => (program, plan, Some(folder)),
            Err(flaw) => (Program::absent(flaw.clone()), format!("nothing: {flaw}"), Some(folder)),
        },
    };
    let (contents, likeness) = likeness::hashes(folder.as_deref(), &program)?;
    Ok(Member {
        submission: Submission { student: found.student, contents, likeness },
        program,
        plan: printable(&plan, 600),
    })
}

impl Class {
    /// Each submission of a folder or a zip file, or only the one that is `wanted`, to be run as `runner` says.
    pub fn read<T>(
        path: &Path,
        runner: &CompetitorKind<T>,
        keyword: &str,
        wanted: Option<&str>,
    ) -> Result<Self> {
        let runner = match runner {
            CompetitorKind::BuiltIn(_) => return Err(ClassError::NoProgram.into()),
            CompetitorKind::Program(program) => Some(program),
            CompetitorKind::Detect => None,
        };
        let class = deduce_files::name(path);
        let unpacked = tempfile::Builder::new()
            .prefix("deduce-class-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        let unreadable = || format!("cannot read the class {class}");
        let root = if path.is_file() { unpacked.path().join("download") } else { path.into() };
        if path.is_file() {
            archive::unpack(path, &root, &mut Limits::CLASS.clone())?
                .map_err(anyhow::Error::msg)
                .with_context(unreadable)?;
        }
        let (mut found, strays) = download::submissions(&root, path.is_file()).with_context(unreadable)?;
        found.retain(|found| wanted.is_none_or(|wanted| found.is_called(wanted)));
        match (found.len(), wanted) {
            (0, Some(wanted)) => return Err(ClassError::NoSuchMember { class, wanted: wanted.into() }.into()),
            (0, None) => return Err(ClassError::Empty { class }.into()),
            (count, _) if count > LARGEST_CLASS => return Err(ClassError::TooLarge { class, count }.into()),
            _ => {}
        }
        let enter = |(place, found): (usize, download::Found)| {
            let context = format!("cannot prepare the submission of {}", found.student.name);
            member(found, runner, keyword, &unpacked.path().join(place.to_string())).context(context)
        };
        Ok(Self {
            members: found.into_iter().enumerate().map(enter).collect::<Result<_>>()?,
            strays,
            _unpacked: unpacked,
        })
    }
}

/// What is wrong with a submission, inside a `Result` whose error is our own trouble.
type Handed<T> = Result<Result<T, String>>;

/// What editors, Python, git and zip programs leave behind.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The ordinary files under `folder`, by name. Links are not followed.
fn files_in(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()));
    entries.flatten().filter(|entry| entry.file_type().is_file())
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// The text of a source file as it was saved, with line feeds alone. A larger file is data.
fn source(path: &Path) -> String {
    const LARGEST_KIB: u64 = 1024;
    String::from_utf8_lossy(&deduce_files::read_bytes(path, LARGEST_KIB).unwrap_or_default())
        .replace("\r\n", "\n")
}
