//! All that a report's page and sheets are made from. It is kept in the report, so that one row can be replaced.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use deduce_answers::english::join;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{EVIDENCE, FEEDBACK, Games};
use crate::class::Submission;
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
    pub entries: Vec<BookEntry>,
}

#[derive(Serialize, Deserialize)]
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
        }
    }

    fn stem(&self) -> String {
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

    /// By id, where there is one: a name changes when a namesake joins the class.
    fn is_same_entrant(&self, other: &Self) -> bool {
        let id = |entry: &Self| entry.submission.as_ref().map(|submission| submission.student.id.clone());
        id(self) == id(other) && (id(self).flatten().is_some() || self.placing.name == other.placing.name)
    }
}

impl Book {
    pub fn new(conditions: &Games, seed: u64, is_whole: bool) -> Self {
        Self { version: VERSION, conditions: conditions.clone(), seed, is_whole, entries: Vec::new() }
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
        book.entries
            .iter()
            .all(|entry| entry.placing.row.is_object())
            .then_some(Some(book))
            .with_context(damaged)
    }

    /// Whether it is of the same games as `other`, and has all of its entrants.
    pub fn covers(&self, other: &Self) -> bool {
        let has = |entry: &BookEntry| self.entries.iter().any(|own| own.is_same_entrant(entry));
        (&self.conditions, self.seed) == (&other.conditions, other.seed) && other.entries.iter().all(has)
    }

    /// Adds an entry, or if it `replaces`, puts it in place of that entrant's.
    pub fn put(&mut self, entry: BookEntry, replaces: bool) -> &BookEntry {
        let old = self.entries.iter().position(|old| replaces && old.is_same_entrant(&entry));
        let place = old.unwrap_or(self.entries.len());
        self.entries
            .splice(place..place + usize::from(old.is_some()), [BookEntry { number: place + 1, ..entry }]);
        &self.entries[place]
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
            entry.is_starter.then(|| "the untouched starter".into()),
            (!alike.is_empty())
                .then(|| format!("the same source as {alike}, but for white space and comments")),
        ];
        join(flags.into_iter().flatten(), "; ")
    }

    pub fn rows(&self) -> Vec<Value> {
        let row = |entry: &BookEntry| {
            let mut row = entry.placing.row.clone();
            (row["drills"], row["drills_passed"]) = (entry.drills.into(), entry.drills_passed.into());
            row["id"] = entry
                .submission
                .as_ref()
                .and_then(|submission| submission.student.id.clone())
                .map(|(_, id)| id)
                .into();
            row["flags"] = self.flags(entry).into();
            row
        };
        self.entries.iter().map(row).collect()
    }
}
