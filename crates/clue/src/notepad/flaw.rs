//! What is wrong with a notepad, and where, as a value. Its `Display` is the English of the command.

use std::fmt;

use serde::Serialize;

use super::VERSION;

/// Why a sheet is not a notepad.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Flaw {
    /// From the outside in. It is empty for the file as a whole.
    pub place: Vec<Within>,
    pub cause: FlawCause,
}

/// One step into a file. Items count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Within {
    #[error("{key:?}")]
    Key { key: String },
    #[error("card {number}")]
    Card { number: usize },
    #[error("player {number}")]
    Player { number: usize },
    #[error("entry {number}")]
    Entry { number: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FlawCause {
    /// `detail` is the JSON reader's own.
    #[error("the JSON cannot be read: {detail}")]
    NotJson { detail: String },
    #[error("expected an object in {{ }}")]
    NotAnObject,
    #[error("expected a list in [ ]")]
    NotAList,
    #[error("expected text in quotes")]
    NotText,
    #[error("expected true or false, without quotes")]
    NotYesOrNo,
    #[error("expected a whole number from 0 to {most}")]
    NotACount { most: usize },
    #[error("unknown key {key:?}; the keys here are {}", .known.join(", "))]
    UnknownKey { key: String, known: Vec<String> },
    #[error("{key:?} is missing")]
    MissingKey { key: String },
    #[error(r#"a notepad begins with "version": 1"#)]
    NoVersion,
    #[error("expected a whole number, without quotes or a point")]
    NotAVersion,
    #[error("it has version {version}, and this release reads version {VERSION}")]
    OtherVersion { version: u64 },
    #[error(r#"give either "edition" or "categories""#)]
    EditionOrCategories,
    #[error("unknown type {found:?}; the types are {}", .known.join(", "))]
    UnknownType { found: String, known: Vec<String> },
    #[error(r#"say who showed a card with "refuted_by", or give it as null if nobody did"#)]
    WhoShowed,
    #[error(r#""shown_by" stands in place of "refuted_by" and "shown""#)]
    ShownTwoWays,

    #[error("expected from {fewest} to {most} items, not {found}")]
    ItemCount { fewest: usize, most: usize, found: usize },
    #[error("a deck has 1 to {most} categories")]
    CategoryCount { most: usize },
    #[error("a deck has at most {most} cards")]
    TooManyCards { most: usize },
    #[error("a name has 1 to {most} characters, and no control characters")]
    BadName { most: usize },
    #[error("the name {name:?} is taken")]
    NameTaken { name: String },
    #[error("there is no card {name:?}; there are {}", .known.join(", "))]
    NoSuchCard { name: String, known: Vec<String> },
    #[error("there is no player {name:?}; there are {}", .known.join(", "))]
    NoSuchPlayer { name: String, known: Vec<String> },
    #[error("there is no category {name:?}; there are {}", .known.join(", "))]
    NoSuchCategory { name: String, known: Vec<String> },
    #[error("there is no edition {name:?}; there are {}", .known.join(", "))]
    NoSuchEdition { name: String, known: Vec<String> },
    #[error("{name:?} could be {first} or {second}; write more of the name")]
    AmbiguousName { name: String, first: String, second: String },
    #[error("{name} is named twice")]
    NamedTwice { name: String },
    #[error("the hands and any leftovers add up to {held} cards, and {dealt} are outside the envelope")]
    HandsDoNotAddUp { held: usize, dealt: usize },
    #[error(r#"say whose hand it is, with "me""#)]
    HandWithoutOwner,
    #[error("the hand has {count} cards, and {player} was dealt no more than {most}")]
    HandTooLarge { count: usize, player: String, most: usize },
    #[error("two of the cards are of the category {category:?}")]
    TwoOfACategory { category: String },
    #[error("{player} cannot show a card when asking or skipped")]
    CannotShow { player: String },
    #[error("{card} was not one of the cards asked for")]
    NotAskedFor { card: String },
}

pub(super) type Checked<T> = Result<T, Flaw>;

impl From<FlawCause> for Flaw {
    fn from(cause: FlawCause) -> Self {
        Self { place: Vec::new(), cause }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.place.iter().enumerate() {
            write!(f, "{step}{}", if index + 1 < self.place.len() { ", " } else { ": " })?;
        }
        self.cause.fmt(f)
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
