//! One line of a notepad: a checked entry, and the facts that it gives.

use crate::knowledge::{Fact, Showing, suggestion_facts};
use crate::sets::CardSet;

/// Where in a notepad an entry stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The owner's hand.
    Hand,
    /// The leftover cards that lie face up.
    FaceUp,
    /// This position in `events`, from 0.
    Event(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Line {
    HasAll { holder: usize, cards: CardSet },
    Lacks { holder: usize, card: usize },
    HasOneOf { holder: usize, cards: CardSet },
    WrongAccusation { by: usize, cards: CardSet },
    Suggestion(Asking),
}

/// A suggestion, and how each player answered it.
#[derive(Clone, Debug)]
pub(super) struct Asking {
    pub(super) by: usize,
    pub(super) cards: CardSet,
    pub(super) passed: Vec<usize>,
    /// Those who were left out, and so told nothing.
    pub(super) skipped: Vec<usize>,
    pub(super) showings: Vec<Showing>,
    /// Every holder showed a card, and not only the first.
    pub(super) all_show: bool,
}

impl Line {
    pub(super) fn facts(&self, envelope: usize) -> Vec<Fact> {
        match *self {
            Self::HasAll { holder, cards } => cards.iter().map(|card| Fact::has(holder, card)).collect(),
            Self::Lacks { holder, card } => vec![Fact::lacks(holder, card)],
            Self::HasOneOf { holder, cards } => vec![Fact::HasOneOf { holder, cards }],
            Self::WrongAccusation { cards, .. } => vec![Fact::LacksOneOf { holder: envelope, cards }],
            Self::Suggestion(Asking { cards, ref passed, ref showings, .. }) => {
                suggestion_facts(cards, passed.iter().copied(), showings.iter().copied()).collect()
            }
        }
    }
}
