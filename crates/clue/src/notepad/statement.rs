//! What a line of a notepad says, by name.

use super::line::{Asking, Line};
use super::{Notepad, Source};
use crate::knowledge::Showing;
use crate::sets::CardSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Statement {
    Holds { holder: NamedHolder, cards: Vec<String> },
    Lacks { holder: NamedHolder, card: String },
    HoldsOneOf { holder: NamedHolder, cards: Vec<String> },
    WrongAccusation { by: String, cards: Vec<String> },
    Suggestion { by: String, cards: Vec<String>, passed: Vec<String>, showings: Vec<ShownCard> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NamedHolder {
    Player { name: String },
    Leftovers,
    Envelope,
}

/// A player who showed a card, and the card if it was seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShownCard {
    pub player: String,
    pub card: Option<String>,
}

impl Notepad {
    pub(super) fn card_names(&self, cards: CardSet) -> Vec<String> {
        cards.iter().map(|card| self.cards[card].clone()).collect()
    }

    pub(super) fn shown_card(&self, &Showing { player, card }: &Showing) -> ShownCard {
        ShownCard { player: self.holders[player].clone(), card: card.map(|card| self.cards[card].clone()) }
    }

    /// What the entry at `source` says, if there is one.
    pub fn statement(&self, source: Source) -> Option<Statement> {
        let name = |holder: usize| self.holders[holder].clone();
        let who = |holder: usize| match holder {
            _ if holder < self.players => NamedHolder::Player { name: name(holder) },
            _ if holder + 1 == self.holders.len() => NamedHolder::Envelope,
            _ => NamedHolder::Leftovers,
        };
        Some(match *self.entry(source)? {
            Line::HasAll { holder, cards } => {
                Statement::Holds { holder: who(holder), cards: self.card_names(cards) }
            }
            Line::Lacks { holder, card } => {
                Statement::Lacks { holder: who(holder), card: self.cards[card].clone() }
            }
            Line::HasOneOf { holder, cards } => {
                Statement::HoldsOneOf { holder: who(holder), cards: self.card_names(cards) }
            }
            Line::WrongAccusation { by, cards } => {
                Statement::WrongAccusation { by: name(by), cards: self.card_names(cards) }
            }
            Line::Suggestion(Asking { by, cards, ref passed, ref showings, .. }) => Statement::Suggestion {
                by: name(by),
                cards: self.card_names(cards),
                passed: passed.iter().copied().map(name).collect(),
                showings: showings.iter().map(|showing| self.shown_card(showing)).collect(),
            },
        })
    }
}
