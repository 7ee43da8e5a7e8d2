//! Every rule that an action can break.

use deduce_words::Phrase;

/// The rule that an action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum Illegal {
    OutOfTurn,
    MustRoll,
    MustNotRoll,
    NotOnMap,
    EndsSummoned,
    SameRoom,
    MustMove,
    NoPassage,
    Occupied,
    StartCell,
    Blocked,
    RoomTooFar,
    WrongDistance,
    WrongRoom,
    Repeated,
    MustSuggest,
    CannotShow,
    OtherOutcome,
}

impl Illegal {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        Phrase::of_kind("illegal", self)
    }
}
