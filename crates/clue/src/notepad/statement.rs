//! What a line of a notepad says, by name, and that in English.

use std::fmt;

use serde::Serialize;

use super::line::{Asking, Line};
use super::{Notepad, Source};
use crate::knowledge::Showing;
use crate::sets::CardSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Statement {
    Holds { holder: Holder, cards: Vec<String> },
    Lacks { holder: Holder, card: String },
    HoldsOneOf { holder: Holder, cards: Vec<String> },
    WrongAccusation { by: String, cards: Vec<String> },
    Suggestion { by: String, cards: Vec<String>, passed: Vec<String>, showings: Vec<ShownCard> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Holder {
    Player { name: String },
    Leftovers,
    Envelope,
}

/// A player who showed a card, and the card if it was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ShownCard {
    pub player: String,
    pub card: Option<String>,
}

impl Notepad {
    /// The entry at `source` in plain words, if there is one.
    pub fn describe(&self, source: Source) -> Option<String> {
        self.statement(source).map(|statement| statement.to_string())
    }

    pub(super) fn card_names(&self, cards: CardSet) -> Vec<String> {
        cards.iter().map(|card| self.cards[card].clone()).collect()
    }

    pub(super) fn shown_card(&self, &Showing { player, card }: &Showing) -> ShownCard {
        ShownCard { player: self.holders[player].clone(), card: card.map(|card| self.cards[card].clone()) }
    }

    /// As [`Self::describe`], as a value. For Deduce's own front ends.
    #[doc(hidden)]
    pub fn statement(&self, source: Source) -> Option<Statement> {
        let name = |holder: usize| self.holders[holder].clone();
        let who = |holder: usize| match holder {
            _ if holder < self.players => Holder::Player { name: name(holder) },
            _ if holder + 1 == self.holders.len() => Holder::Envelope,
            _ => Holder::Leftovers,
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

/// `a, b and c`.
fn list(names: &[String]) -> String {
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Player { name } => name,
            Self::Leftovers => "The leftover pile",
            Self::Envelope => "The envelope",
        })
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds { holder, cards } => write!(f, "{holder} holds {}.", list(cards)),
            Self::Lacks { holder, card } => write!(f, "{holder} does not hold {card}."),
            Self::HoldsOneOf { holder, cards } => {
                write!(f, "{holder} holds at least one of {}.", list(cards))
            }
            Self::WrongAccusation { by, cards } => write!(f, "{by} accused {}, and was wrong.", list(cards)),
            Self::Suggestion { by, cards, passed, showings } => {
                write!(f, "{by} asked for {}", list(cards))?;
                if !passed.is_empty() {
                    write!(f, "; {} passed", list(passed))?;
                }
                for ShownCard { player, card } in showings {
                    write!(f, "; {player} showed {}", card.as_deref().unwrap_or("a card"))?;
                }
                f.write_str(".")
            }
        }
    }
}
