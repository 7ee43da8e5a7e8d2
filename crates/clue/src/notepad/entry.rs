//! One line of a notepad: the facts that it gives, and its plain words.

use super::Notepad;
use crate::knowledge::{Fact, Showing, suggestion_facts};
use crate::sets::CardSet;

/// Where in a notepad an entry stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// The owner's hand.
    Hand,
    /// The leftover cards that lie face up.
    FaceUp,
    /// This position in `events`, from 0.
    Event(usize),
}

#[derive(Clone, Debug)]
pub(super) enum Entry {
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

impl Entry {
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

/// `a, b and c`.
fn list<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let names: Vec<&str> = names.map(String::as_str).collect();
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

impl Notepad {
    /// The entry at `source` in plain words, if there is one.
    pub fn describe(&self, source: Source) -> Option<String> {
        self.entry(source).map(|entry| self.words(entry))
    }

    fn words(&self, entry: &Entry) -> String {
        let named = |cards: CardSet| list(cards.iter().map(|card| &self.cards[card]));
        let subject = |holder: usize| match holder {
            _ if holder < self.players => self.holders[holder].clone(),
            _ if holder + 1 == self.holders.len() => "The envelope".into(),
            _ => "The leftover pile".into(),
        };
        match *entry {
            Entry::HasAll { holder, cards } => format!("{} holds {}.", subject(holder), named(cards)),
            Entry::Lacks { holder, card } => {
                format!("{} does not hold {}.", subject(holder), self.cards[card])
            }
            Entry::HasOneOf { holder, cards } => {
                format!("{} holds at least one of {}.", subject(holder), named(cards))
            }
            Entry::WrongAccusation { by, cards } => {
                format!("{} accused {}, and was wrong.", subject(by), named(cards))
            }
            Entry::Suggestion(Asking { by, cards, ref passed, ref showings, .. }) => {
                let mut parts = vec![format!("{} asked for {}", subject(by), named(cards))];
                if !passed.is_empty() {
                    parts.push(list(passed.iter().map(|&player| &self.holders[player])) + " passed");
                }
                for &Showing { player, card } in showings {
                    let card = card.map_or("a card", |card| &self.cards[card]);
                    parts.push(format!("{} showed {card}", subject(player)));
                }
                parts.join("; ") + "."
            }
        }
    }
}
