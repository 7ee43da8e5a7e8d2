//! Why a request was not carried out, as a value. The pages put it in words: each kind has a message in `web/locales`.

use deduce_clue::internal::Flaw;
use deduce_clue::{CardError, Illegal};
use deduce_mastermind::internal::GameCodeError;
use deduce_mastermind::{BoardError, CodeError, GuessError, MAX_COLORS, MAX_PEGS, PaletteError, SolveError};
use deduce_play::Refused;
use deduce_play::internal::{LogFlaw, LogPlace};
use serde::Serialize;
use ts_rs::TS;

pub(crate) type Answer<T> = Result<T, Refusal>;

/// Rows, pegs, lines and events count from 1. A `detail` is another program's own text, such as the system's.
#[derive(Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Refusal {
    // Mastermind.
    PegCount {
        most: usize,
    },
    ColorCount {
        most: usize,
    },
    TooFewColors {
        pegs: usize,
        colors: usize,
    },
    CodeLength {
        count: usize,
        wanted: usize,
    },
    UnknownColor {
        name: String,
    },
    AmbiguousColor {
        name: String,
    },
    ColorNotInPlay {
        peg: usize,
        count: usize,
    },
    RepeatedColor {
        peg: usize,
    },
    BlankPeg {
        peg: usize,
    },
    ColorName {
        name: String,
    },
    ColorNamedTwice {
        name: String,
    },
    RepeatedGuess {
        row: usize,
    },
    NotHard {
        row: usize,
    },
    FreeGuesses,
    GameOver,
    GameNotOver,
    BadGuess {
        row: usize,
        cause: Box<Refusal>,
    },
    BadReply {
        row: usize,
        count: usize,
    },
    TooManyRows {
        most: usize,
    },
    GameCodeForm {
        cause: Option<Box<Refusal>>,
    },
    GameCodeMistyped,

    // The notepad.
    Flaw {
        flaw: Flaw,
    },
    NotUtf8 {
        line: usize,
    },
    PlayerCount {
        fewest: usize,
        most: usize,
    },
    HeldAndFaceUp {
        card: String,
    },
    NotAtTable {
        name: String,
    },
    NotInDeck {
        card: String,
    },
    NoCard,
    Uncounted,
    LogAsNotepad,
    BackupAsNotepad,
    NotANotepad,
    Contradiction,
    TooHard,
    TwoColons {
        line: usize,
    },
    NoCategoryName {
        line: usize,
    },
    EmptyCategory {
        category: String,
    },

    // Tables of Clue.
    Illegal {
        rule: Illegal,
    },
    NotACard {
        name: String,
    },
    NotATheory,
    OldPrompt,
    NoSuchGame,
    NoSuchBot,
    NoSuchChair,
    ChairCount,
    BadKey,
    BadName {
        most: usize,
    },
    NameTaken {
        name: String,
    },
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
    TooManyTables {
        most: usize,
    },

    // Logs.
    LogCutOff,
    LogVersion {
        version: u64,
    },
    NotALog {
        detail: Option<String>,
    },
    LogKey {
        key: &'static str,
    },
    LogEvent {
        number: usize,
        cause: Option<Box<Refusal>>,
    },

    // Our own trouble.
    NotStored {
        detail: String,
    },
    TooMuchWork,
    /// The page is of another release than the server.
    OtherBuild,
    NoWebAssembly,
    Unforeseen {
        detail: String,
    },
}

impl Refusal {
    /// For what the engines may add to their errors, and for what no page can cause.
    pub fn unforeseen(error: impl ToString) -> Self {
        Self::Unforeseen { detail: error.to_string() }
    }

    fn cause(error: impl Into<Self>) -> Box<Self> {
        Box::new(error.into())
    }
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::Pegs(_) => Self::PegCount { most: MAX_PEGS },
            BoardError::Colors(_) => Self::ColorCount { most: MAX_COLORS },
            BoardError::TooFewColors { pegs, colors } => Self::TooFewColors { pegs, colors },
            other => Self::unforeseen(other),
        }
    }
}

impl From<CodeError> for Refusal {
    fn from(error: CodeError) -> Self {
        match error {
            CodeError::Size(_) => Self::PegCount { most: MAX_PEGS },
            CodeError::Length { found, wanted } => Self::CodeLength { count: found, wanted },
            CodeError::Unknown(name) => Self::UnknownColor { name },
            CodeError::Ambiguous(name) => Self::AmbiguousColor { name },
            CodeError::NotInPlay { peg, colors } => Self::ColorNotInPlay { peg: peg + 1, count: colors },
            CodeError::Repeated { peg } => Self::RepeatedColor { peg: peg + 1 },
            CodeError::Blank { peg } => Self::BlankPeg { peg: peg + 1 },
            other => Self::unforeseen(other),
        }
    }
}

impl From<PaletteError> for Refusal {
    fn from(error: PaletteError) -> Self {
        match error {
            PaletteError::Size(_) => Self::ColorCount { most: MAX_COLORS },
            PaletteError::Name(name) => Self::ColorName { name },
            PaletteError::Twice(name) => Self::ColorNamedTwice { name },
            other => Self::unforeseen(other),
        }
    }
}

impl From<GuessError> for Refusal {
    fn from(error: GuessError) -> Self {
        match error {
            GuessError::Code(error) => error.into(),
            GuessError::Repeated { row } => Self::RepeatedGuess { row: row + 1 },
            GuessError::NotHard { row } => Self::NotHard { row: row + 1 },
            GuessError::Over => Self::GameOver,
            other => Self::unforeseen(other),
        }
    }
}

impl From<SolveError> for Refusal {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::BadGuess { row, cause } => Self::BadGuess { row: row + 1, cause: Self::cause(cause) },
            SolveError::BadSecret(cause) => cause.into(),
            SolveError::BadReply { row, pegs, .. } => Self::BadReply { row: row + 1, count: pegs },
            other => Self::unforeseen(other),
        }
    }
}

impl From<GameCodeError> for Refusal {
    fn from(error: GameCodeError) -> Self {
        match error {
            GameCodeError::Form => Self::GameCodeForm { cause: None },
            GameCodeError::Size(cause) => Self::GameCodeForm { cause: Some(Self::cause(cause)) },
            GameCodeError::Shift | GameCodeError::Rules | GameCodeError::Check => Self::GameCodeMistyped,
        }
    }
}

impl From<Flaw> for Refusal {
    fn from(flaw: Flaw) -> Self {
        Self::Flaw { flaw }
    }
}

impl From<Illegal> for Refusal {
    fn from(rule: Illegal) -> Self {
        Self::Illegal { rule }
    }
}

impl From<CardError> for Refusal {
    fn from(error: CardError) -> Self {
        match error {
            CardError::Unknown(name) => Self::NotACard { name },
            CardError::NotATheory => Self::NotATheory,
            CardError::Players => Self::ChairCount,
            other => Self::unforeseen(other),
        }
    }
}

impl From<Refused> for Refusal {
    fn from(error: Refused) -> Self {
        match error {
            Refused::OldPrompt => Self::OldPrompt,
            Refused::Illegal(rule) => rule.into(),
            other => Self::unforeseen(other),
        }
    }
}

impl From<LogFlaw> for Refusal {
    fn from(flaw: LogFlaw) -> Self {
        match flaw {
            LogFlaw::CutOff => Self::LogCutOff,
            LogFlaw::Version(version) => Self::LogVersion { version },
            LogFlaw::NotOneLine => Self::NotALog { detail: None },
            LogFlaw::Json(detail) => Self::NotALog { detail: Some(detail) },
            LogFlaw::At { place: LogPlace::Key(key), .. } => Self::LogKey { key },
            LogFlaw::At { place: LogPlace::Event(number) | LogPlace::Action(number), rule, .. } => {
                Self::LogEvent { number, cause: rule.map(Self::cause) }
            }
        }
    }
}
