//! The notepad for the pages, which keep it and send it whole with each question.

mod check;
pub(super) mod deck;
pub(super) mod mends;
pub(super) mod review;

use std::io::Read;

use deduce_answers::notepad::Report;
use deduce_answers::steps::{self, Step};
use deduce_clue::internal::{Deck, Flaw, Sheet, Statement};
use deduce_clue::{Edition, Notepad, NotepadError, Source};
use deduce_json::{Kind, decode};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::check::{Checked, check, check_first};
pub use self::mends::Mend;
use crate::{Answer, Context, Refusal};

/// The published decks, by name.
pub type Editions = IndexMap<String, Deck>;

pub(super) fn editions(_: Context<'_>, (): ()) -> Answer<Editions> {
    let named = |edition: Edition| (edition.name, edition.categories.into_iter().collect());
    Ok(Edition::all().into_iter().map(named).collect())
}

pub(super) fn import(_: Context<'_>, file: Vec<u8>) -> Answer<Sheet> {
    let mut bytes = Vec::new();
    decode::as_utf8(&file[..]).read_to_end(&mut bytes).map_err(Refusal::unforeseen)?;
    let text = decode::text(bytes).map_err(|error| Refusal::NotUtf8 { line: error.line })?;
    let sheet = Sheet::from_json(&text).map_err(|flaw| match Kind::of(text.as_bytes()) {
        Some(Kind::Notepad) | None => flaw.into(),
        Some(Kind::Log) => Refusal::LogAsNotepad,
        Some(Kind::Backup) => Refusal::BackupAsNotepad,
        Some(_) => Refusal::NotANotepad,
    });
    let sheet = sheet?;
    let mut notepad = sheet.notepad_without_entries()?;
    // A faulty entry does not refuse the file: the page marks it.
    for (index, entry) in sheet.events.iter().enumerate() {
        if !sheet.counts(index) || notepad.add(index, entry).is_err() {
            notepad.keep_uncounted(index, entry);
        }
    }
    // The pages take this key at its word, and infer nothing.
    let all_show = sheet.all_show.or(notepad.all_show().then_some(true));
    let mut sheet = Sheet { all_show, ..notepad.sheet() };
    // An entry with a fault needs no mark, and counts again once the table is mended.
    let marked = sheet.uncounted.take().unwrap_or_default();
    let faults = check(&sheet)?.faults;
    let marked: Vec<usize> = marked.into_iter().filter(|number| faults[number - 1].is_none()).collect();
    Ok(Sheet { uncounted: (!marked.is_empty()).then_some(marked), ..sheet })
}

/// Whether it is no larger than the notepad of a long game with a published deck.
pub(super) fn is_of_an_ordinary_game(sheet: &Sheet) -> bool {
    const MASTER_DETECTIVE: usize = 30;
    const LONG_GAME: usize = 200;
    sheet.categories.values().map(Vec::len).sum::<usize>() <= MASTER_DETECTIVE
        && sheet.events.len() <= LONG_GAME
}

/// What can be said of a notepad at once, without counting deals.
#[derive(Debug, Serialize, TS)]
pub struct Outline {
    /// By holder.
    pub sizes: Vec<HandSize>,
    pub own_hand: Option<OwnHand>,
    /// The category that is the place.
    pub place: String,
    pub all_show: bool,
    pub entries: Vec<EntryOutline>,
}

#[derive(Debug, Serialize, TS)]
pub struct HandSize {
    pub fewest: usize,
    pub most: usize,
}

impl HandSize {
    fn of(notepad: &Notepad, holder: usize) -> Self {
        let (fewest, most) = notepad.hand_size(holder).into_inner();
        Self { fewest, most }
    }
}

/// By holder.
fn hand_sizes(notepad: &Notepad) -> Vec<HandSize> {
    (0..notepad.holders().len()).map(|holder| HandSize::of(notepad, holder)).collect()
}

#[derive(Debug, Serialize, TS)]
pub struct OwnHand {
    pub marked: usize,
    pub size: HandSize,
}

/// What an entry says, or else why it is not counted.
#[derive(Debug, Serialize, TS)]
pub struct EntryOutline {
    pub statement: Option<Statement>,
    pub fault: Option<Refusal>,
}

pub(super) fn outline(_: Context<'_>, file: Sheet) -> Answer<Outline> {
    let Checked { notepad, faults } = check(&file)?;
    let entry = |(index, fault): (usize, Option<Refusal>)| EntryOutline {
        statement: notepad.statement(Source::Event(index)),
        fault,
    };
    Ok(Outline {
        sizes: hand_sizes(&notepad),
        own_hand: notepad.me().map(|me| OwnHand {
            marked: file.hand.as_ref().map_or(0, Vec::len),
            size: HandSize::of(&notepad, me),
        }),
        place: notepad.categories()[notepad.place()].0.clone(),
        all_show: notepad.all_show(),
        entries: faults.into_iter().enumerate().map(entry).collect(),
    })
}

pub(super) fn first_certain(Context { limits, .. }: Context<'_>, file: Sheet) -> Answer<Option<usize>> {
    let is_certain = |&entries: &usize| {
        let is_solved = |checked: Checked| {
            checked.notepad.within(limits).analyse().is_ok_and(|found| !found.solution().contains(&None))
        };
        check_first(&file, entries).is_ok_and(is_solved)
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
    TooHard,
}

pub(super) fn analyse(Context { limits, .. }: Context<'_>, file: Sheet) -> Answer<Analysis> {
    let notepad = check(&file)?.notepad.within(limits);
    let findings = match notepad.analyse() {
        Ok(analysis) => Findings::Odds(Box::new(Report::of(&notepad, &analysis))),
        Err(NotepadError::Contradiction(reason)) => Findings::Contradiction(Reason::of(&notepad, &reason)),
        Err(_) => Findings::TooHard,
    };
    Ok(Analysis { holders: notepad.holders().to_vec(), findings })
}

#[derive(Debug, Deserialize, TS)]
pub struct CellQuestion {
    pub notepad: Sheet,
    pub holder: String,
    pub card: String,
}

/// The entries that together force something.
#[derive(Debug, Serialize, TS)]
pub struct Reason {
    pub entries: Vec<Evidence>,
    /// By holder.
    pub sizes: Vec<HandSize>,
    pub minimal: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Evidence {
    /// From 1. The hand and the face-up cards have no number.
    pub entry: Option<usize>,
    pub statement: Statement,
}

impl Reason {
    fn of(notepad: &Notepad, reason: &deduce_clue::Reason) -> Self {
        let evidence = |&source: &Source| {
            let entry = if let Source::Event(index) = source { Some(index + 1) } else { None };
            Some(Evidence { entry, statement: notepad.statement(source)? })
        };
        Self {
            entries: reason.entries.iter().filter_map(evidence).collect(),
            sizes: hand_sizes(notepad),
            minimal: reason.minimal,
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct CellReport {
    pub odds: f64,
    pub holds: Option<bool>,
    pub reason: Option<Reason>,
    /// None for a cell in doubt, or if they are too many to read.
    pub steps: Option<Vec<Step>>,
}

pub(super) fn why(
    Context { limits, .. }: Context<'_>,
    CellQuestion { notepad, holder, card }: CellQuestion,
) -> Answer<CellReport> {
    let notepad = check(&notepad)?.notepad.within(limits);
    let (holder, card) =
        (notepad.find_holder(&holder).map_err(Flaw::from)?, notepad.find_card(&card).map_err(Flaw::from)?);
    let analysis = notepad.analyse().map_err(unanalysed)?;
    let (holds, reason) = (analysis.holds(holder, card), analysis.reason(holder, card));
    Ok(CellReport {
        odds: analysis.odds(holder, card),
        holds,
        steps: holds
            .zip(reason.as_ref())
            .and_then(|(has, reason)| steps::to_cell(&notepad, (holder, card), has, reason)),
        reason: reason.map(|reason| Reason::of(&notepad, &reason)),
    })
}

fn unanalysed(error: NotepadError) -> Refusal {
    match error {
        NotepadError::Contradiction(_) => Refusal::Contradiction,
        _ => Refusal::TooHard,
    }
}
