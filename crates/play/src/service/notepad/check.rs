//! Checks a page's notepad, in words that speak of the table.
//!
//! Entries are stored before they are checked, and the table can change under them. So a faulty entry does
//! not refuse the notepad: it is marked, and left out of the reasoning until it is mended.

use deduce_clue::NotepadError;

use super::{Entry, Notepad};
use crate::service::Answer;

pub(super) struct Checked {
    pub(super) notepad: deduce_clue::Notepad,
    /// By entry, what is wrong with it.
    pub(super) faults: Vec<Option<String>>,
}

/// The reader's message, without its place in a file that the person has never seen.
fn cause(error: &NotepadError) -> String {
    let message = error.to_string();
    let has_place = message.starts_with('"') || message.starts_with("entry ");
    message.split_once(": ").filter(|_| has_place).map_or(message.clone(), |(_, cause)| cause.into())
}

impl Notepad {
    /// Goes through the reader of files, so that the pages and the command line agree on what is sound.
    fn read_with(&self, events: Vec<Entry>) -> Result<deduce_clue::Notepad, String> {
        let text = serde_json::to_string(&Self { events, ..self.without_entries() }).expect("plain data");
        text.parse().map_err(|error| cause(&error))
    }

    /// The cards, the players and the hand.
    pub(super) fn check_table(&self) -> Answer<deduce_clue::Notepad> {
        if !(2..=10).contains(&self.players.len()) {
            return Err("a table has 2 to 10 players".into());
        }
        let mut face_up = self.leftovers.iter().flat_map(|leftovers| &leftovers.face_up).flatten();
        if let Some(card) = face_up.find(|card| self.hand.iter().flatten().any(|held| held == *card)) {
            return Err(format!("{card} cannot both be in your hand and lie face up").into());
        }
        Ok(self.read_with(Vec::new())?)
    }

    pub(super) fn check(&self) -> Answer<Checked> {
        let table = self.check_table()?;
        let mut faults: Vec<Option<String>> =
            self.events.iter().map(|entry| entry.stranger_to(&table)).collect();
        let notepad = self.read_without(&faults).or_else(|_| {
            for (fault, entry) in faults.iter_mut().zip(&self.events).filter(|(fault, _)| fault.is_none()) {
                *fault = self.read_with(vec![entry.clone()]).err();
            }
            self.read_without(&faults)
        })?;
        Ok(Checked { notepad, faults })
    }

    /// A faulty entry gives way to one that says nothing, so that the others keep their numbers.
    fn read_without(&self, faults: &[Option<String>]) -> Result<deduce_clue::Notepad, String> {
        let truism = || Entry::HasOneOf { player: "envelope".into(), cards: self.categories[0].clone() };
        let sound = |(entry, fault): (&Entry, &Option<String>)| {
            if fault.is_some() { truism() } else { entry.clone() }
        };
        self.read_with(self.events.iter().zip(faults).map(sound).collect())
    }
}

impl Entry {
    /// The reader of files would take a removed "Ann" for the start of "Anna". Here names must be whole.
    fn stranger_to(&self, table: &deduce_clue::Notepad) -> Option<String> {
        let (holders, cards): (Vec<&String>, Vec<&String>) = match self {
            Self::Suggestion { by, cards, refuted_by, shown_by, skipped, .. } => {
                let showers = refuted_by.iter().chain(shown_by.iter().flat_map(|showers| showers.keys()));
                (showers.chain(skipped.iter().flatten()).chain([by]).collect(), cards.iter().collect())
            }
            Self::WrongAccusation { by: player, cards } | Self::HasOneOf { player, cards } => {
                (vec![player], cards.iter().collect())
            }
            Self::Has { player, card } | Self::Lacks { player, card } => (vec![player], vec![card]),
        };
        if let Some(holder) = holders.into_iter().find(|holder| !table.holders().contains(holder)) {
            return Some(format!("{holder} is not at this table"));
        }
        if cards.is_empty() {
            return Some("it names no card".into());
        }
        cards
            .into_iter()
            .find(|card| !table.cards().contains(card))
            .map(|card| format!("{card} is not in this deck"))
    }
}
