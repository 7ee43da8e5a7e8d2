//! A notepad for a real table: what was seen, and what follows from it.
//!
//! A [`sheet::Sheet`] is a notepad as it is written down, in a file or by a page. Checking one gives a [`Notepad`].

mod analysis;
pub(crate) mod check;
mod edition;
#[allow(missing_docs, reason = "each message is the documentation")]
pub(crate) mod flaw;
mod json;
mod ladder;
mod line;
mod names;
pub(crate) mod puzzle;
mod read;
pub(crate) mod reason;
pub(crate) mod review;
mod seen;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
pub(crate) mod sheet;
#[allow(missing_docs, reason = "the English of each is the documentation")]
pub(crate) mod statement;
mod write;

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

pub use self::analysis::{Advice, Analysis, Reason, Suggestion};
pub use self::edition::Edition;
pub use self::line::Source;
use self::line::{Asking, Line};
use self::sheet::Sheet;
use crate::knowledge::{Facts, Limits};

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
    /// How many cards each holder but the envelope has, where the file says so.
    sizes: Vec<Option<usize>>,
    players: usize,
    me: Option<usize>,
    /// These two are as the file gives them, if it does.
    place: Option<usize>,
    all_show: Option<bool>,
    entries: Vec<(Source, Line)>,
    /// Each with its position among the events, in order.
    uncounted: Vec<(usize, sheet::Entry)>,
    limits: Limits,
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
    #[error(
        "this table is too large and tangled for its odds to be worked out; nothing wrong was found in it"
    )]
    TooHard,
}

fn invalid(flaw: impl ToString) -> NotepadError {
    NotepadError::Invalid(flaw.to_string())
}

impl FromStr for Notepad {
    type Err = NotepadError;

    fn from_str(text: &str) -> Result<Self, NotepadError> {
        Sheet::from_json(text).and_then(|sheet| sheet.notepad()).map_err(invalid)
    }
}

impl Notepad {
    /// The same notepad, with all that is asked of it kept to `limits`.
    #[must_use]
    pub fn within(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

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
        self.find_card(name).map_err(invalid)
    }

    /// The holder with this name, or the only one that it can stand for. Letter case, accents and
    /// punctuation do not matter, and each word may be cut short.
    pub fn holder(&self, name: &str) -> Result<usize, NotepadError> {
        self.find_holder(name).map_err(invalid)
    }

    /// How many cards `holder` has. Players whose number is not given share the cards that remain as evenly
    /// as they go, so each of them may have one of two numbers.
    ///
    /// # Panics
    /// If there is no such holder.
    pub fn hand_size(&self, holder: usize) -> RangeInclusive<usize> {
        let is_envelope = holder == self.sizes.len();
        if let Some(size) = if is_envelope { Some(self.categories.len()) } else { self.sizes[holder] } {
            return size..=size;
        }
        let remaining = self.cards.len() - self.categories.len() - self.sizes.iter().flatten().sum::<usize>();
        let sharers = self.sizes.iter().filter(|size| size.is_none()).count();
        remaining / sharers..=remaining.div_ceil(sharers)
    }

    /// The category whose card a suggestion cannot choose. Unless the file names one, that is the one called
    /// `room`, or else the third, or else the last.
    pub fn place(&self) -> usize {
        let rooms = || self.categories.iter().position(|(name, _)| names::fold(name).starts_with("room"));
        self.place.or_else(rooms).unwrap_or(self.categories.len().min(3) - 1)
    }

    /// Whether every holder shows a card, and not only the first. Unless the file says, its suggestions tell,
    /// and before the first of those, whether the deck is Master Detective's.
    pub fn all_show(&self) -> bool {
        let by_suggestions = || self.askings().map(|asking| asking.all_show).max();
        self.all_show.or_else(by_suggestions).unwrap_or_else(|| edition::is_master_detective(&self.cards))
    }

    fn askings(&self) -> impl Iterator<Item = &Asking> {
        self.entries.iter().filter_map(|(_, entry)| match entry {
            Line::Suggestion(asking) => Some(asking),
            _ => None,
        })
    }

    fn entry(&self, source: Source) -> Option<&Line> {
        self.entries.iter().find(|(found, _)| *found == source).map(|(_, entry)| entry)
    }

    fn facts<'a>(&self, entries: impl Iterator<Item = &'a (Source, Line)>) -> Facts {
        let mut facts = Facts::new(
            self.categories.iter().map(|(_, cards)| cards.clone().collect()).collect(),
            (0..self.sizes.len()).map(|holder| self.hand_size(holder)),
        );
        entries.flat_map(|(_, entry)| entry.facts(self.holders.len() - 1)).for_each(|fact| facts.add(fact));
        facts
    }
}
