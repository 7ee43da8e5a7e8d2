//! All that a report's page and sheets are made from. It is kept in the report, so that one row can be replaced.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use deduce_answers::english::join;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{EVIDENCE, FEEDBACK, Games, Gradebook};
use crate::class::{Student, Submission};
use crate::dossier::Dossier;
use crate::ranking::Placing;

pub const FILE: &str = "report.json";
const VERSION: u64 = 2;
const LARGEST_KIB: u64 = 4 << 20;

#[derive(Serialize, Deserialize)]
pub struct Book {
    version: u64,
    pub conditions: Games,
    pub seed: u64,
    pub is_whole: bool,
    /// How the class was run: `detect`, or a command.
    pub player: Option<String>,
    pub gradebook: Option<Gradebook>,
    pub entries: Vec<BookEntry>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BookEntry {
    /// From 1. It keeps apart names that differ only in what a file's name cannot hold.
    pub number: usize,
    pub placing: Placing,
    pub submission: Option<Submission>,
    pub is_starter: bool,
    pub drills: usize,
    pub drills_passed: usize,
    pub verdict: Option<String>,
    /// How to play its first foul again, and the drills that it failed.
    pub details: Vec<String>,
    /// When it was graded, in UTC.
    pub date: Option<String>,
    /// If it was graded by itself: the hashes of the other files that it has taken the place of.
    pub replaces: Option<Vec<String>>,
}

impl BookEntry {
    pub fn new(
        placing: &Placing,
        dossier: &Dossier<'_>,
        submission: Option<&Submission>,
        starters: &[String],
    ) -> Self {
        let failed = dossier.drills.iter().filter(|drilled| drilled.foul.is_some());
        let listed = failed.clone().filter(|_| dossier.record.evidence.has_moved).map(ToString::to_string);
        Self {
            number: 0,
            placing: placing.clone(),
            is_starter: submission
                .and_then(|submission| submission.likeness.as_ref())
                .is_some_and(|own| starters.contains(own)),
            submission: submission.cloned(),
            drills: dossier.drills.len(),
            drills_passed: dossier.drills.len() - failed.count(),
            verdict: dossier.verdict(),
            details: dossier.commands.first().into_iter().flatten().cloned().chain(listed).collect(),
            date: Some(humantime::format_rfc3339_seconds(std::time::SystemTime::now()).to_string()),
            replaces: None,
        }
    }

    pub fn student(&self) -> Option<&Student> {
        Some(&self.submission.as_ref()?.student)
    }

    /// What was graded, and when.
    pub fn provenance(&self) -> Vec<String> {
        let date = self.date.iter().map(|date| format!("Graded: {date}"));
        self.submission.iter().flat_map(Submission::provenance).chain(date).collect()
    }

    /// Whether it was graded by itself in place of `submission`, whose result is therefore out of date.
    pub fn overrules(&self, submission: &Submission) -> bool {
        self.student().is_some_and(|own| own.is_same(&submission.student))
            && self
                .replaces
                .iter()
                .flatten()
                .any(|hash| submission.files.as_ref() == Some(hash) || *hash == submission.contents)
    }

    pub fn stem(&self) -> String {
        let safe: String =
            self.placing.name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        format!("{:03}-{safe}", self.number)
    }

    pub fn evidence_file(&self) -> String {
        format!("{EVIDENCE}/{}.txt", self.stem())
    }

    /// Only students have one.
    pub fn feedback_file(&self) -> Option<String> {
        self.submission.as_ref().map(|_| format!("{FEEDBACK}/{}.html", self.stem()))
    }

    fn likeness(&self) -> Option<&String> {
        self.submission.as_ref()?.likeness.as_ref().filter(|_| !self.is_starter)
    }

    pub fn is_same_entrant(&self, other: &Self) -> bool {
        match (self.student(), other.student()) {
            (Some(own), Some(others)) => own.is_same(others),
            (own, others) => own.is_none() && others.is_none() && self.placing.name == other.placing.name,
        }
    }

    /// The same, as a regrade of `old`.
    pub fn in_place_of(self, old: Option<&Self>) -> Self {
        let hash = |entry: &Self| {
            entry.submission.as_ref().map(|files| files.files.clone().unwrap_or(files.contents.clone()))
        };
        let mut replaces: Vec<String> = old
            .into_iter()
            .flat_map(|old| old.replaces.clone().into_iter().flatten().chain(hash(old)))
            .collect();
        replaces.retain(|replaced| Some(replaced) != hash(&self).as_ref());
        Self { replaces: Some(replaces), ..self }
    }
}

impl Book {
    pub fn new(conditions: &Games, seed: u64, is_whole: bool) -> Self {
        Self {
            version: VERSION,
            conditions: conditions.clone(),
            seed,
            is_whole,
            player: None,
            gradebook: None,
            entries: Vec::new(),
        }
    }

    /// Reports of earlier releases have none.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let text = deduce_files::read_text(&path, LARGEST_KIB)?;
        let version = deduce_json::version(&mut serde_json::Deserializer::from_str(&text)).unwrap_or(VERSION);
        ensure!(
            version <= VERSION,
            "{} has version {version}, from a later release; name another folder",
            path.display()
        );
        let damaged = || format!("{} is damaged; delete it, and grade the whole class", path.display());
        let read = || {
            let mut file: Map<String, Value> = serde_json::from_str(&text)?;
            if let (1, Some(Value::String(sentence))) = (version, file.get("conditions")) {
                file["conditions"] = serde_json::to_value(Games::from_version_1(sentence))?;
                file["version"] = VERSION.into();
            }
            serde_json::from_value::<Self>(file.into())
        };
        let book =
            read().map_err(|error| anyhow!(deduce_json::fault_in_words(&error))).with_context(damaged)?;
        (1..)
            .zip(&book.entries)
            .all(|(number, entry)| entry.number == number && entry.placing.row.is_object())
            .then_some(Some(book))
            .with_context(damaged)
    }

    pub fn is_of(&self, conditions: &Games, seed: u64) -> bool {
        (&self.conditions, self.seed) == (conditions, seed)
    }

    /// Whether it is of the same games as `other`, and has all of its entrants.
    pub fn covers(&self, other: &Self) -> bool {
        let has = |entry: &BookEntry| self.entries.iter().any(|own| own.is_same_entrant(entry));
        self.is_of(&other.conditions, other.seed) && other.entries.iter().all(has)
    }

    /// What a teacher may want to look at. None of it changes a mark.
    pub fn flags(&self, entry: &BookEntry) -> String {
        let is_alike = |other: &&BookEntry| {
            other.number != entry.number && entry.likeness().is_some() && other.likeness() == entry.likeness()
        };
        let alike = join(self.entries.iter().filter(is_alike).map(|other| &other.placing.name), ", ");
        let flags = [
            entry
                .submission
                .as_ref()
                .is_some_and(|submission| submission.student.is_late)
                .then(|| "late".into()),
            entry
                .submission
                .as_ref()
                .and_then(|own| own.doubt.as_ref())
                .map(|doubt| format!("ambiguous: {doubt}")),
            entry.replaces.as_ref().map(|_| "regraded".into()),
            entry.is_starter.then(|| "the untouched starter".into()),
            (!alike.is_empty())
                .then(|| format!("the same source as {alike}, apart from white space and comments")),
        ];
        join(flags.into_iter().flatten(), "; ")
    }

    pub fn rows(&self) -> Vec<Value> {
        let row = |entry: &BookEntry| {
            let mut row = entry.placing.row.clone();
            // All rows get the same keys, whichever release made them.
            let is_wanted = |key: &str| {
                key != "not_run" && !(key.starts_with("mark") && self.conditions.marks.is_empty())
            };
            row.as_object_mut().into_iter().for_each(|row| row.retain(|key, _| is_wanted(key)));
            (row["drills"], row["drills_passed"]) = (entry.drills.into(), entry.drills_passed.into());
            row["id"] = entry
                .submission
                .as_ref()
                .and_then(|submission| submission.student.id.clone())
                .map(|(_, id)| id)
                .into();
            row["flags"] = self.flags(entry).into();
            row["not_run"] = entry.placing.not_run.clone().into();
            row
        };
        self.entries.iter().map(row).collect()
    }
}
