//! The vocabulary of a turn: what a seat is asked, what it answers, and what then happened.

use std::fmt;

use crate::{Place, Roll};

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prompt {
    /// [`Action::Roll`] or [`Action::NoRoll`].
    Declare,
    /// [`Action::Move`], with this roll.
    Move(Roll),
}

/// A seat's answer to a [`Prompt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Roll the dice.
    Roll,
    /// Take the secret passage, or stay after being summoned.
    NoRoll,
    /// End the move here.
    Move(Place),
}

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A token moved, or reported that it could not.
    Moved {
        /// Whose turn it was.
        seat: usize,
        /// What it rolled.
        roll: Roll,
        /// Where it ended.
        to: Place,
    },
    /// A seat was put out of the game.
    Forfeited {
        /// Which one.
        seat: usize,
    },
}

/// The rule that an action breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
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
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::NoRoll => f.write_str("no-roll"),
            Self::Move(place) => place.fmt(f),
        }
    }
}
