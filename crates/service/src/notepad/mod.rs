//! The notepad for the pages, which keep it and send it whole with each question.

pub(super) mod deck;
pub(super) mod hints;
pub(super) mod review;

use deduce_answers::notepad::OddsJson;
use deduce_answers::statement::{Voice, phrases};
use deduce_answers::steps::{self, StepJson};
use deduce_clue::Notepad;
use deduce_clue::notepad::{Deck, Edition, Fix, Flaw, Reading, Reason, Salvaged, Sheet, Source};
use deduce_json::Kind;
use deduce_words::Phrase;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Context, Refusal};

/// The published decks, by name.
pub type Editions = IndexMap<String, Deck>;

pub(super) fn editions(_: Context<'_>, (): ()) -> Answer<Editions> {
    let named = |edition: Edition| (edition.name, edition.categories.into_iter().collect());
    Ok(Edition::all().into_iter().map(named).collect())
}

pub(super) fn import(_: Context<'_>, text: String) -> Answer<Sheet> {
    let sheet = Sheet::from_json(&text).map_err(|flaw| match Kind::of(text.as_bytes()) {
        Some(Kind::Notepad) | None => flaw.into(),
        Some(Kind::Log) => Refusal::LogAsNotepad,
        Some(Kind::Backup) => Refusal::BackupAsNotepad,
        Some(_) => Refusal::NotANotepad,
    });
    Ok(sheet?.spelt_out()?)
}

pub(super) fn export(_: Context<'_>, sheet: Sheet) -> Answer<String> {
    Ok(format!("{:#}", sheet.as_counted()?))
}

pub(super) fn fixes(Context { limits, .. }: Context<'_>, sheet: Sheet) -> Answer<Vec<Fix>> {
    Ok(sheet.fixes(limits)?)
}

impl Context<'_> {
    /// With the entries that count.
    fn notepad(self, sheet: &Sheet) -> Answer<Notepad> {
        Ok(sheet.read_leniently()?.notepad.within(self.limits))
    }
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
    /// For each card of a classic edition, its name in games, which gives it a picture.
    pub classic_cards: IndexMap<String, String>,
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

/// What an entry says, in the two ways that the pages tell it.
#[derive(Debug, Serialize, TS)]
pub struct Wording {
    pub by_name: Vec<Phrase>,
    pub to_owner: Vec<Phrase>,
}

impl Wording {
    fn of(notepad: &Notepad, source: Source) -> Option<Self> {
        let told = |voice| phrases(notepad, source, voice);
        Some(Self { by_name: told(Voice::ByName)?, to_owner: told(Voice::ToOwner)? })
    }
}

/// What an entry says, or else why it is not counted.
#[derive(Debug, Serialize, TS)]
pub struct EntryOutline {
    pub statement: Option<Wording>,
    pub fault: Option<Phrase>,
    /// Every holder shows, and it was made when only the first did.
    pub tells_only_the_first: bool,
}

pub(super) fn outline(_: Context<'_>, file: Sheet) -> Answer<Outline> {
    let Reading { notepad, faults } = file.read_leniently()?;
    let entry = |(index, fault): (usize, Option<Flaw>)| EntryOutline {
        statement: Wording::of(&notepad, Source::Event(index)),
        fault: fault.as_ref().map(Flaw::phrase),
        tells_only_the_first: file.tells_only_the_first_holder(&file.events[index]),
    };
    let classic = |card: &String| Some((card.clone(), Edition::classic_card(card)?.into()));
    Ok(Outline {
        classic_cards: notepad.cards().iter().filter_map(classic).collect(),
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

pub(super) fn first_certain(context: Context<'_>, file: Sheet) -> Answer<Option<usize>> {
    Ok(context.notepad(&file)?.events_to_prove())
}

/// What follows from a notepad. A contradiction does not end that: the entries in doubt are left out.
#[derive(Debug, Serialize, TS)]
pub struct Findings {
    /// The first entries that cannot all be right.
    pub clash: Option<Grounds>,
    /// The numbers of all entries that are left out.
    pub doubted: Vec<usize>,
    /// The notepad that the odds are of.
    pub counted: Sheet,
    /// There are none if they are too hard to work out.
    pub report: Option<OddsJson>,
}

fn entry_number(source: &Source) -> Option<usize> {
    if let Source::Event(index) = source { Some(index + 1) } else { None }
}

pub(super) fn analyse(context: Context<'_>, file: Sheet) -> Answer<Findings> {
    let notepad = context.notepad(&file)?;
    let Salvaged { clashes, analysis } = notepad.salvage();
    let doubted: Vec<usize> =
        clashes.iter().flat_map(|clash| &clash.entries).filter_map(entry_number).collect();
    Ok(Findings {
        clash: clashes.first().map(|clash| Grounds::of(&notepad, clash)),
        counted: file.without(doubted.clone()),
        doubted,
        report: analysis.map(|analysis| OddsJson::of(&notepad, &analysis)),
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct CellQuestion {
    pub notepad: Sheet,
    pub holder: String,
    pub card: String,
}

/// The entries that together force something.
#[derive(Debug, Serialize, TS)]
pub struct Grounds {
    pub entries: Vec<Ground>,
    /// By holder.
    pub sizes: Vec<HandSize>,
    pub minimal: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Ground {
    /// From 1. The hand and the face-up cards have no number.
    pub entry: Option<usize>,
    pub statement: Wording,
}

impl Grounds {
    fn of(notepad: &Notepad, reason: &Reason) -> Self {
        let ground =
            |source| Some(Ground { entry: entry_number(source), statement: Wording::of(notepad, *source)? });
        Self {
            entries: reason.entries.iter().filter_map(ground).collect(),
            sizes: hand_sizes(notepad),
            minimal: reason.minimal,
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct CellAnswer {
    pub odds: f64,
    pub holds: Option<bool>,
    pub reason: Option<Grounds>,
    /// None for a cell in doubt, or if they are too many to read.
    pub steps: Option<Vec<StepJson>>,
}

pub(super) fn why(
    context: Context<'_>,
    CellQuestion { notepad, holder, card }: CellQuestion,
) -> Answer<CellAnswer> {
    let notepad = context.notepad(&notepad)?;
    let (holder, card) = (notepad.holder(&holder)?, notepad.card(&card)?);
    let analysis = notepad.analyse()?;
    let (reason, steps) = steps::to_cell(&notepad, &analysis, holder, card);
    let reason = reason.map(|reason| Grounds::of(&notepad, &reason));
    Ok(CellAnswer { odds: analysis.odds(holder, card), holds: analysis.holds(holder, card), reason, steps })
}
