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
use deduce_words::Phrase;
use serde::de::DeserializeOwned;

pub use self::events::LogReader;
pub use self::forfeit::Forfeit;

const VERSION: u64 = 1;

/// Why a line of a log, or a saved match, does not give a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogError {
    #[error("{}", self.phrase())]
    CutOff,
    #[error("{}", self.phrase())]
    Version(u64),
    #[error("it is a game of Clue or of another kind, and one of Mastermind was expected")]
    NotMastermind,
    #[error("a log has one whole game on each line, and lines end in LF or CRLF")]
    NotOneLine,
    /// It is not JSON of the right shape.
    #[error("{0}")]
    Json(String),
    /// `rule` is the cause, if that is a rule of the game.
    #[error("{place}: {cause}")]
    At { place: LogPlace, cause: String, rule: Option<Illegal> },
}

/// Where a line is wrong. Events, actions and guesses count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum LogPlace {
    #[error("{0}")]
    Key(&'static str),
    #[error("event {0}")]
    Event(usize),
    #[error("action {0}")]
    Action(usize),
    #[error("guess {0}")]
    Guess(usize),
}

impl LogError {
    /// What to tell a person of it, in any language. Its English message has more detail, for whoever wrote the file.
    pub fn phrase(&self) -> Phrase {
        match *self {
            Self::CutOff => Phrase::new("refusal.log_cut_off"),
            Self::Version(version) => Phrase::new("flaw.other_version")
                .text("version", version.to_string())
                .number("known", VERSION as usize),
            Self::NotOneLine | Self::NotMastermind | Self::Json(_) => Phrase::new("refusal.not_a_log"),
            Self::At { place: LogPlace::Key(key), .. } => Phrase::new("refusal.log_key").text("key", key),
            Self::At {
                place: LogPlace::Event(number) | LogPlace::Action(number) | LogPlace::Guess(number),
                rule,
                ..
            } => {
                let with_rule = |rule: Illegal| Phrase::new("refusal.log_rule").because(rule.phrase());
                rule.map_or(Phrase::new("refusal.log_event"), with_rule).number("number", number)
            }
        }
    }

    /// What is at `place` cannot be played.
    pub fn at(place: LogPlace, cause: Box<dyn Error>) -> Self {
        Self::At { place, rule: cause.downcast_ref().copied(), cause: cause.to_string() }
    }

    /// The value of `key` cannot be.
    pub fn of_key(key: &'static str, cause: impl Display) -> Self {
        Self::At { place: LogPlace::Key(key), cause: cause.to_string(), rule: None }
    }
}

/// Refuses a line of another version. That comes before all else, as another version may have other keys.
pub fn check_version(text: &str) -> Result<(), LogError> {
    match deduce_json::version(&mut serde_json::Deserializer::from_str(text)) {
        Some(other) if other != VERSION => Err(LogError::Version(other)),
        _ => Ok(()),
    }
}

/// Reads the keys that `T` has, and passes over the others.
pub fn read_keys<T: DeserializeOwned>(text: &str) -> Result<T, LogError> {
    match serde_json::from_str(text) {
        Ok(AnyCase(keys)) => Ok(keys),
        Err(error) if error.is_eof() => Err(LogError::CutOff),
        Err(error) => {
            Err(LogError::Json(deduce_json::fault_in_words(&error).replace("at line 1 column", "at column")))
        }
    }
}
