//! Checks a page's notepad.
//!
//! Entries are stored before they are checked, and the table can change under them. So a faulty entry does
//! not refuse the notepad: it is marked, and left out of the reasoning until it is mended.

use deduce_clue::Notepad;
use deduce_clue::internal::{Entry, Flaw, PLAYERS, Sheet, Suggested};

use crate::{Answer, Refusal};

pub(super) struct Checked {
    pub(super) notepad: Notepad,
    /// By entry, what is wrong with it.
    pub(super) faults: Vec<Option<Refusal>>,
}

/// The person has never seen a file, so a place in one would tell them nothing.
fn without_place(flaw: Flaw) -> Refusal {
    Flaw::from(flaw.cause).into()
}

pub(super) fn check(sheet: &Sheet) -> Answer<Checked> {
    check_first(sheet, sheet.events.len())
}

/// As if the sheet had only so many `entries`.
pub(super) fn check_first(sheet: &Sheet, entries: usize) -> Answer<Checked> {
    if !PLAYERS.contains(&sheet.players.len()) {
        return Err(Refusal::PlayerCount { fewest: *PLAYERS.start(), most: *PLAYERS.end() });
    }
    let mut face_up = sheet.leftovers.iter().flat_map(|leftovers| &leftovers.face_up).flatten();
    if let Some(card) = face_up.find(|card| sheet.hand.iter().flatten().any(|held| held == *card)) {
        return Err(Refusal::HeldAndFaceUp { card: card.clone() });
    }
    let mut notepad = sheet.notepad_without_entries().map_err(without_place)?;
    let add = |(index, entry)| {
        let fault = stranger_to(&notepad, entry).or((!sheet.counts(index)).then_some(Refusal::Uncounted));
        fault.or_else(|| notepad.add(index, entry).err().map(without_place))
    };
    let faults = sheet.events[..entries].iter().enumerate().map(add).collect();
    Ok(Checked { notepad, faults })
}

/// In a file, a removed "Ann" would be taken for the start of "Anna". Here names must be whole.
fn stranger_to(table: &Notepad, entry: &Entry) -> Option<Refusal> {
    let (holders, cards): (Vec<&String>, Vec<&String>) = match entry {
        Entry::Suggestion(Suggested { by, cards, refuted_by, shown_by, skipped, .. }) => {
            let showers = refuted_by.iter().chain(shown_by.iter().flat_map(|showers| showers.keys()));
            (showers.chain(skipped.iter().flatten()).chain([by]).collect(), cards.iter().collect())
        }
        Entry::WrongAccusation { by: player, cards } | Entry::HasOneOf { player, cards } => {
            (vec![player], cards.iter().collect())
        }
        Entry::Has { player, card } | Entry::Lacks { player, card } => (vec![player], vec![card]),
    };
    if let Some(holder) = holders.into_iter().find(|holder| !table.holders().contains(holder)) {
        return Some(Refusal::NotAtTable { name: holder.clone() });
    } else if cards.is_empty() {
        return Some(Refusal::NoCard);
    }
    let stranger = cards.into_iter().find(|card| !table.cards().contains(card));
    stranger.map(|card| Refusal::NotInDeck { card: card.clone() })
}
