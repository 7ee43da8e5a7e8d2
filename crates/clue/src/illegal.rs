//! Every rule that an action can break.

/// The rule that an action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(
    feature = "typescript",
    derive(serde::Serialize, ts_rs::TS),
    serde(tag = "kind", rename_all = "snake_case")
)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Illegal {
    #[error("the game is not waiting for that")]
    OutOfTurn,
    #[error("no-roll leaves no move here, and a roll would give one")]
    MustRoll,
    #[error("no roll gives a move here, and no-roll would")]
    MustNotRoll,
    #[error("the map has no such corridor cell or room")]
    NotOnMap,
    #[error("a destination never ends in S: a room is written (X V)")]
    EndsSummoned,
    #[error("a move may not end in the room that it left")]
    SameRoom,
    #[error("only a player with no legal move may stay where it is")]
    MustMove,
    #[error("without a roll, a token can only take its room's passage, or stay after being summoned")]
    NoPassage,
    #[error("another token stands on that cell")]
    Occupied,
    #[error("a start cell is never entered")]
    StartCell,
    #[error("other tokens block every way there")]
    Blocked,
    #[error("that room is further away than the roll")]
    RoomTooFar,
    #[error("no path of exactly that many steps, entering no cell twice, ends there")]
    WrongDistance,
    #[error("a suggestion names the room that the token is in")]
    WrongRoom,
    #[error("a player never repeats a suggestion of its own")]
    Repeated,
    #[error("every turn of Speed Clue has a suggestion")]
    MustSuggest,
    #[error("the card shown must be in the hand and in the suggestion")]
    CannotShow,
    #[error("the deal gives another outcome than the one recorded")]
    OtherOutcome,
}
