//! A match as one line of JSON, with all that is needed to play it again. `docs/formats.md` has the keys.
//!
//! There are two forms, which share a [`header::Header`]. A line of a log is a finished game, told by its
//! events. A saved match may stop anywhere, so it is told by its actions.

mod events;
mod header;
mod saved;

use deduce_json::AnyCase;
use serde::de::DeserializeOwned;

pub use self::events::LogReader;

pub(crate) const VERSION: u64 = 1;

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

pub(crate) fn invalid(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> LogError {
    LogError::Invalid(format!("{place}: {cause}"))
}

/// It comes before all else, as another version may have other keys.
pub(crate) fn check_version(text: &str) -> Result<(), LogError> {
    match deduce_json::version(&mut serde_json::Deserializer::from_str(text)) {
        Some(other) if other != VERSION => Err(LogError::Version(other)),
        _ => Ok(()),
    }
}

/// Reads the keys that `T` has, and passes over the others.
pub(crate) fn read_keys<T: DeserializeOwned>(text: &str) -> Result<T, LogError> {
    match serde_json::from_str(text) {
        Ok(AnyCase(keys)) => Ok(keys),
        Err(error) if error.is_eof() => Err(LogError::CutOff),
        Err(error) => Err(LogError::Invalid(error.to_string().replace("at line 1 column", "at column"))),
    }
}
