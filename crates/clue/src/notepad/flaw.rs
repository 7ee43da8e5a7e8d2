//! What is wrong with a notepad, and where, as a value.

use deduce_words::{Phrase, Value};
use serde::Serialize;

/// Why a sheet is not a notepad.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct Flaw {
    /// From the outside in. It is empty for the file as a whole.
    pub place: Vec<Within>,
    pub cause: FlawCause,
}

/// One step into a file. Items count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Within {
    Key { key: String },
    Card { number: usize },
    Player { number: usize },
    Entry { number: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum FlawCause {
    /// `detail` is the JSON reader's own.
    NotJson { detail: String },
    NotAnObject,
    NotAList,
    NotText,
    NotYesOrNo,
    NotACount { most: usize },
    UnknownKey { key: String, known: Vec<String> },
    MissingKey { key: String },
    NoVersion,
    NotAVersion,
    OtherVersion { version: u64, known: u64 },
    EditionOrCategories,
    UnknownType { found: String, known: Vec<String> },
    WhoShowed,
    ShownTwoWays,

    ItemCount { fewest: usize, most: usize, found: usize },
    CategoryCount { most: usize },
    TooManyCards { most: usize },
    BadName { most: usize },
    NameTaken { name: String },
    NoSuchCard { name: String, known: Vec<String> },
    NoSuchPlayer { name: String, known: Vec<String> },
    NoSuchCategory { name: String, known: Vec<String> },
    NoSuchEdition { name: String, known: Vec<String> },
    AmbiguousName { name: String, first: String, second: String },
    NamedTwice { name: String },
    HandsDoNotAddUp { held: usize, dealt: usize },
    HandWithoutOwner,
    HandTooLarge { count: usize, player: String, most: usize },
    TwoOfACategory { category: String },
    CannotShow { player: String },
    NotAskedFor { card: String },

    // Only from `Sheet::read_leniently`.
    PlayerCount { fewest: usize, most: usize },
    HeldAndFaceUp { card: String },
    NotAtTable { name: String },
    NotInDeck { card: String },
    NoCard,
    Uncounted,
    SeveralShowed,
}

pub(super) type Checked<T> = Result<T, Flaw>;

impl From<FlawCause> for Flaw {
    fn from(cause: FlawCause) -> Self {
        Self { place: Vec::new(), cause }
    }
}

impl Flaw {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        let cause = Phrase::of_kind("flaw", &self.cause);
        let inside = |outer, inner| {
            Phrase::new("flaw.inside")
                .with("outer", Value::Clauses(vec![outer]))
                .with("inner", Value::Clauses(vec![inner]))
        };
        match self.place.iter().map(|step| Phrase::of_kind("within", step)).reduce(inside) {
            Some(place) => Phrase::new("flaw.at").with("place", Value::Clauses(vec![place])).because(cause),
            None => cause,
        }
    }
}

/// A flaw learns its place on the way out: each caller says what it was looking into.
pub(super) trait Placed<T>: Sized {
    fn within(self, step: Within) -> Checked<T>;

    fn at(self, key: &str) -> Checked<T> {
        self.within(Within::Key { key: key.into() })
    }
}

impl<T, E: Into<Flaw>> Placed<T> for Result<T, E> {
    fn within(self, step: Within) -> Checked<T> {
        self.map_err(|flaw| {
            let mut flaw = flaw.into();
            flaw.place.insert(0, step);
            flaw
        })
    }
}
