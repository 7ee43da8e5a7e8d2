//! Entering players: one by its name or command, or a whole class from a download of submissions.
//!
//! Each submission is copied into a folder of its own (`copy`), where its program is found (`detect`), built, and tried
//! once. From then on it is a player like any other, confined to that folder (`workshop`).

mod archive;
mod choices;
mod competitor;
mod copy;
mod detect;
mod download;
mod languages;
mod likeness;
mod project;
mod toolchain;
mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use deduce_referee::{Program, WorkFolder};
use deduce_words::printable;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

pub use self::choices::Choice;
pub use self::competitor::{Competitor, CompetitorKind, program};
use self::detect::Detected;
use self::download::Found;
pub use self::download::{Platform, Student};
use self::likeness::Snapshot;
pub use self::likeness::{hash_of_command, likeness_of};
use self::toolchain::Toolchain;
use self::workshop::Workshop;
use crate::workers::{Stint, Workers};

const LARGEST_CLASS: usize = 200;
const LONGEST_NAME: usize = 200;
const LONGEST_PLAN: usize = 600;

/// A class that is wrongly named.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum ClassError {
    #[error("{class} has no subfolder named {wanted}, nor a student of that name or id")]
    NoSuchMember { class: String, wanted: String },
    #[error("{class} has no subfolders, and no files that are submissions")]
    Empty { class: String },
    #[error("{class} has {count} submissions, and a class has at most {LARGEST_CLASS}")]
    TooLarge { class: String, count: usize },
}

/// This machine cannot confine programs, for that reason.
#[derive(Debug, thiserror::Error)]
#[error("programs cannot be confined here: {0}")]
pub struct CannotConfine(pub String);

/// What a confined program may read beside the system, its toolchain and its own copy.
#[derive(Clone, Default)]
pub struct Confinement {
    /// Files and folders.
    pub allowed: Vec<PathBuf>,
    /// These stay out of reach, even inside one of those.
    pub hidden: Vec<PathBuf>,
}

/// How to tell whether a program plays the game.
pub struct Trial {
    /// The keys of an ask that gives nothing away.
    pub question: serde_json::Value,
    /// One of those keys. A source file that has it is tried first.
    pub keyword: &'static str,
    /// Whether the game can be played over TCP too.
    pub has_tcp: bool,
}

/// How submissions are run.
pub struct Terms {
    /// The command for all, or `None` to detect each.
    pub command: Option<Program>,
    /// Exceptions to that. The first that fits counts.
    pub choices: Vec<Choice>,
    /// `None` runs them with the user's own rights.
    pub confinement: Option<Confinement>,
    /// For the game.
    pub trial: Trial,
    /// For each program, in bytes.
    pub memory: u64,
    /// For each reply.
    pub timeout: Duration,
    /// How many are built and tried at once.
    pub threads: usize,
    /// Setting this leaves out the rest.
    pub stop: Arc<AtomicBool>,
}

/// What is known of a submission before it plays.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    /// Whose it is.
    pub student: Student,
    /// A hash of its files, and of its command if that answered. Logged games count only for the same.
    pub contents: String,
    /// A hash of its source without white space and comments, if it has any.
    pub likeness: Option<String>,
    /// A hash of its files alone.
    pub files: Option<String>,
    /// What runs for it, in words.
    pub command: Option<String>,
    /// Why that may be the wrong program.
    pub doubt: Option<String>,
    /// The player that was chosen for this student alone, if one was.
    pub choice: Option<String>,
}

impl Submission {
    /// What is run, and on which files, as lines.
    pub fn provenance(&self) -> Vec<String> {
        let facts = [("Command", &self.command), ("Hash of the files", &self.files)];
        facts.into_iter().filter_map(|(label, fact)| Some(format!("{label}: {}", fact.as_ref()?))).collect()
    }
}

/// One of a class, ready to play.
pub struct Member {
    /// What was handed in.
    pub submission: Submission,
    /// What runs for it.
    pub program: Program,
    /// The file that that starts in.
    pub plan: String,
    /// Why we found no way to run it.
    pub trouble: Option<String>,
}

/// The members, and the folder that holds their copies.
pub struct Class {
    /// In order of name.
    pub members: Vec<Member>,
    /// Files of the download that belong to nobody.
    pub strays: Vec<String>,
    _copies: WorkFolder,
}

fn member(found: &Found, workshop: &Workshop<'_>) -> Result<Member> {
    let Terms { command, choices, .. } = workshop.terms;
    let choice = choices.iter().find(|choice| choice.is_for(found));
    let command = choice.map_or(command, |choice| &choice.command);
    let copied = copy::make(found, &workshop.copy)
        .and_then(|()| project::tidy(&workshop.copy, languages::is_source))
        .and_then(|()| Snapshot::of(&workshop.copy));
    let (snapshot, detected) = match (copied, command) {
        (Err(flaw), _) => (None, Detected::nothing(format!("{flaw:#}"))),
        (Ok(snapshot), Some(command)) => (Some(snapshot), detect::with_command(command, workshop)?),
        (Ok(snapshot), None) => (Some(snapshot), detect::any_program(workshop)?),
    };
    let Detected { program, plan, doubt, trouble } = detected;
    let shown = |text: &str| printable(&workshop.without_its_path(text), LONGEST_PLAN);
    let (plan, trouble) = (plan.as_deref().map(shown), trouble.as_deref().map(shown));
    let submission = Submission {
        student: found.student.clone(),
        contents: snapshot
            .as_ref()
            .unwrap_or(&Snapshot::default())
            .hash_with(program.as_ref().filter(|_| trouble.is_none())),
        files: snapshot.as_ref().map(|snapshot| snapshot.hash_with(None)),
        likeness: snapshot.and_then(|snapshot| snapshot.likeness),
        command: program.as_ref().map(|program| shown(&program.command())),
        doubt: doubt.as_deref().map(shown),
        choice: choice.filter(|choice| choice.command.is_some()).map(|choice| choice.player.clone()),
    };
    Ok(Member {
        submission,
        program: program.unwrap_or_else(|| Program::absent(trouble.clone().unwrap_or_default())),
        plan: plan.unwrap_or_else(|| "nothing".into()),
        trouble,
    })
}

impl Class {
    /// Each submission of a folder or an archive, or only the one that is `wanted`.
    pub fn read(path: &Path, wanted: Option<&str>, terms: &Terms) -> Result<Self> {
        let (class, copies) = (deduce_files::name(path), work_folder(terms)?);
        let (mut found, strays) = download::read(path, &copies.path().join("download"))
            .with_context(|| format!("cannot read the class {class}"))?;
        for choice in &terms.choices {
            choice.check(&found)?;
        }
        found.retain(|found| wanted.is_none_or(|wanted| found.is_called(wanted)));
        match (found.len(), wanted) {
            (0, Some(wanted)) => Err(ClassError::NoSuchMember { class, wanted: wanted.into() }.into()),
            (0, None) => Err(ClassError::Empty { class }.into()),
            (count, _) if count > LARGEST_CLASS => Err(ClassError::TooLarge { class, count }.into()),
            _ => Ok(Self { strays, ..Self::enter(path, &found, copies, terms)? }),
        }
    }

    /// A class of one, who hands in this file or folder.
    pub fn of_upload(path: &Path, terms: &Terms) -> Result<Self> {
        path.metadata().with_context(|| format!("cannot read {}", deduce_files::name(path)))?;
        Self::enter(path, &[Found::upload(path)], work_folder(terms)?, terms)
    }

    fn enter(path: &Path, found: &[Found], copies: WorkFolder, terms: &Terms) -> Result<Self> {
        let toolchain = Toolchain::find(
            languages::LANGUAGES.iter().flat_map(|language| language.tool),
            terms,
            &[path, copies.path()],
        );
        let enter = |place: u64| {
            let workshop = Workshop::new(&copies.path().join(place.to_string()), &toolchain, terms)?;
            member(&found[place as usize], &workshop).map_err(std::io::Error::other)
        };
        let mut members = Vec::new();
        let workers = Workers { threads: terms.threads, stop: &terms.stop };
        workers.run(
            0..found.len() as u64,
            |_| Stint::one_batch(1),
            enter,
            &|_| {},
            |member| {
                members.push(member);
                Ok(())
            },
        )?;
        Ok(Self { members, strays: Vec::new(), _copies: copies })
    }
}

/// Fails if programs are to be confined, and cannot be.
fn work_folder(terms: &Terms) -> Result<WorkFolder> {
    let folder = WorkFolder::new().context("cannot make a temporary folder")?;
    if terms.confinement.is_some() {
        workshop::check_confinement(folder.path(), &terms.stop)?;
    }
    Ok(folder)
}

/// What editors, Python, git and zip programs leave behind.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "venv", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The files and folders under `folder`, by name. Links are not followed.
fn entries_in(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    let walk = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy()))
}

/// The ordinary files among those.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    entries_in(folder).flatten().filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// The text of a source file as it was saved, with line feeds alone. A larger file is data.
fn source(path: &Path) -> String {
    const LARGEST_KIB: u64 = 1024;
    String::from_utf8_lossy(&deduce_files::read_bytes(path, LARGEST_KIB).unwrap_or_default())
        .replace("\r\n", "\n")
}
