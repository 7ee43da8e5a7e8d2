//! Why a request was not carried out, as a value. The pages put it in words: each kind has a message in their catalogues.

use deduce_clue::notepad::{Flaw, NotepadError};
use deduce_clue::{CardError, Illegal};
use deduce_mastermind::{
    BoardError, CodeError, GameCodeError, GuessError, PaletteError, RulesError, SolveError,
};
use deduce_play::{LogError, Refused};
use deduce_words::Phrase;
use serde::Serialize;
use ts_rs::TS;

pub(crate) type Answer<T> = Result<T, Refusal>;

/// Lines count from 1. A `detail` is another program's own text, such as the system's.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum Refusal {
    /// An engine's error. For a guess, `row` is the earlier one that forbids it, from 1.
    Rule { phrase: Phrase, row: Option<usize> },

    // Mastermind.
    GameNotOver,
    TooManyRows { most: usize },

    // The notepad.
    LogAsNotepad,
    BackupAsNotepad,
    NotANotepad,
    TwoColons { line: usize },
    NoCategoryName { line: usize },
    EmptyCategory { category: String },

    // Tables of Clue.
    NoSuchGame,
    NoSuchBot,
    NoSuchChair,
    BadKey,
    BadName { most: usize },
    NameTaken { name: String },
    NameIsYou,
    NoHost,
    NotHost,
    NotYourChair,
    NotAPerson,
    TokenTaken,
    TableFull,
    LastPerson,
    GameBegun,
    GameUnderWay,
    TableClosed,
    DamagedTable,
    NotInvited,
    TooManyTables { most: usize },
    NoSuchClaim,

    // A public server.
    NotOnThisServer,
    ServerFull,
    OpenedTooMany,

    // Our own trouble.
    NotStored { detail: String },
    TooMuchWork,
    /// The page is of another release than the server.
    OtherBuild,
    NoWebAssembly,
    Unforeseen { detail: String },
}

impl Refusal {
    /// For what no page can cause.
    pub fn unforeseen(error: impl ToString) -> Self {
        Self::Unforeseen { detail: error.to_string() }
    }
}

impl From<Phrase> for Refusal {
    fn from(phrase: Phrase) -> Self {
        Self::Rule { phrase, row: None }
    }
}

macro_rules! refuse_by_phrase {
    ($($error:ty),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                error.phrase().into()
            }
        }
    )*};
}

refuse_by_phrase!(BoardError, CodeError, GameCodeError, PaletteError, RulesError);
refuse_by_phrase!(CardError, Flaw, Illegal, LogError, NotepadError, Refused);

impl From<GuessError> for Refusal {
    fn from(error: GuessError) -> Self {
        let row = match error {
            GuessError::Repeated { row } | GuessError::NotHard { row } => Some(row + 1),
            _ => None,
        };
        Self::Rule { phrase: error.phrase(), row }
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        error.phrase().map_or_else(|| Self::unforeseen(error), Self::from)
    }
}
