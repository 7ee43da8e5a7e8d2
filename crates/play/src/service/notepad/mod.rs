//! The notepad for the pages, which keep it and send it whole with each question.

mod check;
pub(super) mod deck;
mod file;
mod report;

use std::io::Read;

use deduce_clue::{Edition, NotepadError, Source};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::check::Checked;
pub use self::file::{Deck, Entry, Notepad, Player};
pub use self::report::{CellReport, Reason, Report};
use super::{Answer, Service};
use crate::decode;

/// The published decks, by name.
pub type Editions = IndexMap<String, Deck>;

pub(super) fn editions(_: &Service, (): ()) -> Answer<Editions> {
    let named = |edition: Edition| (edition.name, edition.categories.into_iter().collect());
    Ok(Edition::all().into_iter().map(named).collect())
}

pub(super) fn import(_: &Service, file: Vec<u8>) -> Answer<Notepad> {
    let mut bytes = Vec::new();
    decode::as_utf8(&file[..]).read_to_end(&mut bytes)?;
    Notepad::of(&decode::text(bytes)?.parse()?)
}

/// What can be said of a notepad at once, without counting deals.
#[derive(Debug, Serialize, TS)]
pub struct Outline {
    /// By seat.
    pub sizes: Vec<HandSize>,
    pub own_hand: Option<OwnHand>,
    /// The category that is the place.
    pub place: String,
    pub all_show: bool,
    pub entries: Vec<EntryOutline>,
    /// Whose turn it most likely is.
    pub next_asker: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct HandSize {
    pub fewest: usize,
    pub most: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct OwnHand {
    pub marked: usize,
    pub size: HandSize,
}

/// An entry in words, or else why it is not counted.
#[derive(Debug, Serialize, TS)]
pub struct EntryOutline {
    pub text: Option<String>,
    pub fault: Option<String>,
}

pub(super) fn outline(_: &Service, file: Notepad) -> Answer<Outline> {
    let Checked { notepad, faults } = file.check()?;
    let size = |seat| {
        let (fewest, most) = notepad.hand_size(seat).into_inner();
        HandSize { fewest, most }
    };
    let entry = |(index, fault): (usize, Option<String>)| EntryOutline {
        text: notepad.describe(Source::Event(index)).filter(|_| fault.is_none()),
        fault,
    };
    Ok(Outline {
        sizes: (0..file.players.len()).map(size).collect(),
        own_hand: notepad
            .me()
            .map(|me| OwnHand { marked: file.hand.as_ref().map_or(0, Vec::len), size: size(me) }),
        place: notepad.categories()[notepad.place()].0.clone(),
        all_show: notepad.all_show(),
        entries: faults.into_iter().enumerate().map(entry).collect(),
        next_asker: file.next_asker().cloned(),
    })
}

pub(super) fn first_certain(_: &Service, file: Notepad) -> Answer<Option<usize>> {
    let is_certain = |&entries: &usize| {
        let so_far = Notepad { events: file.events[..entries].to_vec(), ..file.without_entries() };
        let is_solved =
            |checked: Checked| checked.notepad.analyse().is_ok_and(|found| !found.solution().contains(&None));
        so_far.check().is_ok_and(is_solved)
    };
    // What is proven stays proven, so a binary search finds the turn.
    let counts: Vec<usize> = (0..=file.events.len()).collect();
    Ok(counts.get(counts.partition_point(|entries| !is_certain(entries))).copied())
}

#[derive(Debug, Serialize, TS)]
pub struct Analysis {
    /// The players, then any leftovers, then the envelope.
    pub holders: Vec<String>,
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
    let notepad = file.check()?.notepad;
    let findings = match notepad.analyse() {
        Ok(analysis) => Findings::Odds(Box::new(Report::of(&notepad, &analysis))),
        Err(NotepadError::Contradiction(reason)) => Findings::Contradiction(Reason::of(&notepad, &reason)),
        Err(error) => Findings::Unknown { why: error.to_string() },
    };
    Ok(Analysis { holders: notepad.holders().to_vec(), findings })
}

#[derive(Debug, Deserialize, TS)]
pub struct CellQuestion {
    pub notepad: Notepad,
    pub holder: String,
    pub card: String,
}

pub(super) fn why(_: &Service, CellQuestion { notepad, holder, card }: CellQuestion) -> Answer<CellReport> {
    let notepad = notepad.check()?.notepad;
    Ok(CellReport::of(&notepad, &notepad.analyse()?, notepad.holder(&holder)?, notepad.card(&card)?))
}
