//! A notepad for a real table: what was seen, and what follows from it.

mod analysis;
mod edition;
mod entry;
mod json;
mod names;
mod read;
mod write;

use std::ops::Range;

pub use self::analysis::{Advice, Analysis, Reason, Suggestion};
pub use self::edition::Edition;
use self::entry::Entry;
pub use self::entry::Source;
use crate::knowledge::Facts;

const VERSION: u64 = 1;

/// A checked notepad, read from its JSON text with [`str::parse`] and written with `to_string`. Holders
/// and cards are known by their positions in [`Self::holders`] and [`Self::cards`].
///
/// ```
/// let notepad: deduce_clue::Notepad = r#"{"version": 1, "edition": "classic-us",
///     "players": [{"name": "Ann", "cards": 9}, {"name": "Bob", "cards": 9}],
///     "events": [{"type": "has", "player": "bob", "card": "rope"}]}"#.parse()?;
/// let analysis = notepad.analyse()?;
/// assert_eq!(analysis.odds(notepad.holder("envelope")?, notepad.card("knife")?), 0.2);
/// # Ok::<(), deduce_clue::NotepadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Notepad {
    categories: Vec<(String, Range<usize>)>,
    cards: Vec<String>,
    card_aliases: Vec<names::Alias>,
    holders: Vec<String>,
    /// The cards of each holder but the envelope.
    sizes: Vec<usize>,
    players: usize,
    me: Option<usize>,
    entries: Vec<(Source, Entry)>,
}

/// Why a notepad gives no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum NotepadError {
    #[error("{0}")]
    Invalid(String),
    #[error("no deal fits these entries")]
    Contradiction(Reason),
    #[error("this notepad is too tangled to count or to sample; check its entries for mistakes")]
    TooHard,
}

impl Notepad {
    /// Each category's name, and the positions of its cards.
    pub fn categories(&self) -> &[(String, Range<usize>)] {
        &self.categories
    }

    /// The cards' names, as the file spells them.
    pub fn cards(&self) -> &[String] {
        &self.cards
    }

    /// The players in seat order, then `leftovers` if there are any, then `envelope`.
    pub fn holders(&self) -> &[String] {
        &self.holders
    }

    /// Whose notepad it is, unless it is an onlooker's.
    pub fn me(&self) -> Option<usize> {
        self.me
    }

    /// The card with this name, or the only one that it can stand for. Letter case, accents and
    /// punctuation do not matter, and each word may be cut short.
    pub fn card(&self, name: &str) -> Result<usize, NotepadError> {
        names::find(&self.cards, &self.card_aliases, name, "card").map_err(NotepadError::Invalid)
    }

    /// The holder with this name, or the only one that it can stand for. Letter case, accents and
    /// punctuation do not matter, and each word may be cut short.
    pub fn holder(&self, name: &str) -> Result<usize, NotepadError> {
        names::find(&self.holders, &[], name, "player").map_err(NotepadError::Invalid)
    }

    fn entry(&self, source: Source) -> Option<&Entry> {
        self.entries.iter().find(|(found, _)| *found == source).map(|(_, entry)| entry)
    }

    fn facts<'a>(&self, entries: impl Iterator<Item = &'a (Source, Entry)>) -> Facts {
        let mut facts = Facts::new(
            self.categories.iter().map(|(_, cards)| cards.clone().collect()).collect(),
            self.sizes.iter().copied(),
        );
        entries.flat_map(|(_, entry)| entry.facts(self.holders.len() - 1)).for_each(|fact| facts.add(fact));
        facts
    }
}
