//! The vocabulary of a turn: what a seat is asked, what it answers, and what then happened.

use std::fmt;

use crate::{Card, Place, Roll, Theory};

/// The three games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// The first to visit all nine rooms wins.
    Race,
    /// The full game on the board.
    Full,
    /// The full game without a board.
    Speed,
}

impl Variant {
    /// Every game.
    pub const ALL: &[Self] = &[Self::Race, Self::Full, Self::Speed];

    /// The name that commands and logs know it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Full => "full",
            Self::Speed => "speed",
        }
    }

    /// Looks a game up by its name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.name().eq_ignore_ascii_case(name))
    }
}

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// [`Action::Roll`] or [`Action::NoRoll`].
    Declare,
    /// [`Action::Move`], with this roll.
    Move(Roll),
    /// [`Action::Suggest`]. On the board it must name this room, and may be [`Action::Pass`] instead.
    Suggest(Option<Card>),
    /// [`Action::Show`]. It is asked only of a seat that holds more than one of the cards.
    Show {
        /// Who made the suggestion.
        to: usize,
        /// The suggestion.
        theory: Theory,
    },
    /// [`Action::Accuse`] or [`Action::Pass`].
    Accuse,
}

/// A seat's answer to a [`Prompt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Roll the dice.
    Roll,
    /// Take the secret passage, or stay after being summoned.
    NoRoll,
    /// End the move here.
    Move(Place),
    /// Ask the others about these cards.
    Suggest(Theory),
    /// Show this card to the suggester.
    Show(Card),
    /// Win with these cards, or be out.
    Accuse(Theory),
    /// Make no suggestion, or no accusation.
    Pass,
}

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// A suggestion was made and answered.
    Suggested {
        /// Who made it.
        by: usize,
        /// The cards asked for.
        theory: Theory,
        /// Who showed a card. Those seated in between passed.
        refuted_by: Option<usize>,
        /// The card, for those who may see it.
        shown: Option<Card>,
    },
    /// An accusation was made.
    Accused {
        /// Who made it.
        by: usize,
        /// The cards named.
        theory: Theory,
        /// Whether it won.
        correct: bool,
    },
    /// A seat was put out of the game.
    Forfeited {
        /// Which one.
        seat: usize,
    },
}

/// The others at a table of `players`, in the order in which they answer a suggestion by `by`.
pub(crate) fn asked_in_turn(by: usize, players: usize) -> impl Iterator<Item = usize> {
    (1..players).map(move |step| (by % players + step) % players)
}

impl Event {
    /// For a suggestion at a table of `players`, the seats that were asked and hold none of its cards.
    pub fn passed(self, players: usize) -> Vec<usize> {
        let Self::Suggested { by, refuted_by, .. } = self else { return Vec::new() };
        asked_in_turn(by, players).take_while(|&seat| Some(seat) != refuted_by).collect()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::NoRoll => f.write_str("no-roll"),
            Self::Move(place) => place.fmt(f),
            Self::Suggest(theory) => write!(f, "suggest {theory}"),
            Self::Show(card) => write!(f, "show {card}"),
            Self::Accuse(theory) => write!(f, "accuse {theory}"),
            Self::Pass => f.write_str("pass"),
        }
    }
}
