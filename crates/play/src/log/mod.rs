//! A match as one line of JSON, with all that is needed to play it again. `docs/formats.md` has the keys.
//!
//! There are two forms, which share a [`header::Header`]. A line of a log is a finished game, told by its
//! events. A saved match may stop anywhere, so it is told by its actions.

mod events;
mod forfeit;
mod header;
mod saved;

use std::error::Error;
use std::fmt::Display;

use deduce_clue::Illegal;
use deduce_json::AnyCase;
use serde::de::DeserializeOwned;

pub use self::events::LogReader;
pub use self::forfeit::Forfeit;

const VERSION: u64 = 1;

/// Why a line of a log, or a saved match, does not give a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogError {
    #[error("the line is cut off")]
    CutOff,
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u64),
    #[error("{0}")]
    Invalid(String),
}

/// A [`LogError`] before it is put in words.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogFlaw {
    #[error("{}", LogError::CutOff)]
    CutOff,
    #[error("{}", LogError::Version(*.0))]
    Version(u64),
    #[error("a log has one whole game on each line, and lines end in LF or CRLF")]
    NotOneLine,
    /// It is not JSON of the right shape.
    #[error("{0}")]
    Json(String),
    /// `rule` is the cause, if that is a rule of the game.
    #[error("{place}: {cause}")]
    At { place: LogPlace, cause: String, rule: Option<Illegal> },
}

/// Events and actions count from 1.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogPlace {
    #[error("{0}")]
    Key(&'static str),
    #[error("event {0}")]
    Event(usize),
    #[error("action {0}")]
    Action(usize),
}

impl LogFlaw {
    fn at(place: LogPlace, cause: Box<dyn Error>) -> Self {
        Self::At { place, rule: cause.downcast_ref().copied(), cause: cause.to_string() }
    }

    /// The value of `key` cannot be.
    pub fn of_key(key: &'static str, cause: impl Display) -> Self {
        Self::At { place: LogPlace::Key(key), cause: cause.to_string(), rule: None }
    }
}

impl From<LogFlaw> for LogError {
    fn from(flaw: LogFlaw) -> Self {
        match flaw {
            LogFlaw::CutOff => Self::CutOff,
            LogFlaw::Version(version) => Self::Version(version),
            other => Self::Invalid(other.to_string()),
        }
    }
}

/// It comes before all else, as another version may have other keys.
pub fn check_version(text: &str) -> Result<(), LogFlaw> {
    match deduce_json::version(&mut serde_json::Deserializer::from_str(text)) {
        Some(other) if other != VERSION => Err(LogFlaw::Version(other)),
        _ => Ok(()),
    }
}

/// Reads the keys that `T` has, and passes over the others.
pub fn read_keys<T: DeserializeOwned>(text: &str) -> Result<T, LogFlaw> {
    match serde_json::from_str(text) {
        Ok(AnyCase(keys)) => Ok(keys),
        Err(error) if error.is_eof() => Err(LogFlaw::CutOff),
        Err(error) => {
            Err(LogFlaw::Json(deduce_json::fault_in_words(&error).replace("at line 1 column", "at column")))
        }
    }
}
