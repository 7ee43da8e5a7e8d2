//! A notepad for a real table: what was seen, and what follows from it.
//!
//! A [`Sheet`] is a notepad as it is written down, in a file or by a page. Checking one gives a [`Notepad`].

mod analysis;
mod check;
mod edition;
mod fixes;
#[allow(missing_docs, reason = "the names say it")]
mod flaw;
mod json;
mod ladder;
mod lenient;
mod line;
mod names;
mod puzzle;
mod read;
mod reason;
mod review;
mod seen;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
mod sheet;
#[allow(missing_docs, reason = "the names say it")]
mod statement;
mod write;

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use deduce_words::Phrase;

pub use self::analysis::{Advice, Analysis, Reason, Salvaged, Suggestion};
pub use self::check::MOST_CATEGORIES;
pub use self::edition::Edition;
pub use self::fixes::{Change, Fix};
pub use self::flaw::{Flaw, FlawCause, Within};
pub use self::lenient::Reading;
pub use self::line::Source;
use self::line::{Asking, Line};
pub use self::puzzle::Puzzle;
pub use self::reason::{Because, Finding, Inference};
pub use self::review::{Accused, Graded, Moment, Proof, Review, Setting};
pub use self::sheet::{Deck, Entry, Leftovers, Player, Sheet, Suggested};
pub use self::statement::{NamedHolder, ShownCard, Statement};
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
/// # Ok::<(), Box<dyn std::error::Error>>(())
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
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum NotepadError {
    Contradiction(Reason),
    TooHard,
}

impl NotepadError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Contradiction(_) => Phrase::new("refusal.contradiction"),
            Self::TooHard => Phrase::new("refusal.too_hard"),
        }
    }
}

impl FromStr for Notepad {
    type Err = Flaw;

    fn from_str(text: &str) -> Result<Self, Flaw> {
        Sheet::from_json(text)?.notepad()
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

    /// Whose notepad it is, unless it is a spectator's.
    pub fn me(&self) -> Option<usize> {
        self.me
    }

    /// The card with this name, or the only one that it can stand for. Letter case, accents and
    /// punctuation do not matter, and each word may be cut short.
    pub fn card(&self, name: &str) -> Result<usize, Flaw> {
        Ok(self.find_card(name)?)
    }

    /// The holder with this name, or the only one that it can stand for. Letter case, accents and
    /// punctuation do not matter, and each word may be cut short.
    pub fn holder(&self, name: &str) -> Result<usize, Flaw> {
        Ok(self.find_holder(name)?)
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
