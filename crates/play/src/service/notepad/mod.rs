//! The notepad for the pages, which keep it and send it whole with each question.

mod file;
mod report;

use deduce_clue::{Edition, NotepadError, Source};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::file::{Deck, Entry, Notepad, Player};
pub use self::report::{CellReport, Reason, Report};
use super::{Answer, Service};

/// The published decks, by name.
pub type Editions = IndexMap<String, Deck>;

pub(super) fn editions(_: &Service, (): ()) -> Answer<Editions> {
    let named = |edition: Edition| (edition.name, edition.categories.into_iter().collect());
    Ok(Edition::all().into_iter().map(named).collect())
}

#[derive(Debug, Deserialize, TS)]
pub struct Dealing {
    pub categories: Deck,
    pub players: usize,
    /// Whether cards that do not divide evenly are dealt too, or set aside.
    pub deals_leftovers: bool,
}

#[derive(Debug, PartialEq, Eq, Serialize, TS)]
pub struct Hands {
    /// In seat order. The first seats get any extra cards.
    pub sizes: Vec<usize>,
    pub set_aside: usize,
}

pub(super) fn hands(_: &Service, Dealing { categories, players, deals_leftovers }: Dealing) -> Answer<Hands> {
    if !(2..=10).contains(&players) {
        return Err("a notepad has 2 to 10 players".into());
    }
    let outside_envelope: usize = categories.values().map(|cards| cards.len().saturating_sub(1)).sum();
    let set_aside = if deals_leftovers { 0 } else { outside_envelope % players };
    let dealt = outside_envelope - set_aside;
    let sizes = (0..players).map(|seat| dealt / players + usize::from(seat < dealt % players)).collect();
    Ok(Hands { sizes, set_aside })
}

pub(super) fn import(_: &Service, text: String) -> Answer<Notepad> {
    Notepad::of(&text.parse()?)
}

#[derive(Debug, Serialize, TS)]
pub struct Analysis {
    /// The players, then any leftovers, then the envelope.
    pub holders: Vec<String>,
    /// Each entry in words.
    pub entries: Vec<String>,
    /// Whose turn it most likely is.
    pub next_asker: Option<String>,
    pub findings: Findings,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Findings {
    Odds(Box<Report>),
    Contradiction(Reason),
    Unknown { why: String },
}

pub(super) fn analyse(_: &Service, file: Notepad) -> Answer<Analysis> {
    let notepad = file.check()?;
    let findings = match notepad.analyse() {
        Ok(analysis) => Findings::Odds(Box::new(Report::of(&notepad, &analysis))),
        Err(NotepadError::Contradiction(reason)) => Findings::Contradiction(Reason::of(&notepad, &reason)),
        Err(error) => Findings::Unknown { why: error.to_string() },
    };
    Ok(Analysis {
        holders: notepad.holders().to_vec(),
        entries: (0..).map_while(|index| notepad.describe(Source::Event(index))).collect(),
        next_asker: file.next_asker().cloned(),
        findings,
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct CellQuestion {
    pub notepad: Notepad,
    pub holder: String,
    pub card: String,
}

pub(super) fn why(_: &Service, CellQuestion { notepad, holder, card }: CellQuestion) -> Answer<CellReport> {
    let notepad = notepad.check()?;
    Ok(CellReport::of(&notepad, &notepad.analyse()?, notepad.holder(&holder)?, notepad.card(&card)?))
}
