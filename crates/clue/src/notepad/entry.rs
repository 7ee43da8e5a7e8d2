//! One line of a notepad: the facts that it gives, and its plain words.

use super::Notepad;
use crate::cards::members;
use crate::knowledge::{Fact, suggestion_facts};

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
    Has(usize, u64),
    Lacks(usize, u64),
    HasOneOf(usize, u64),
    WrongAccusation(usize, u64),
    Suggestion {
        by: usize,
        cards: u64,
        passed: Vec<usize>,
        skipped: Vec<usize>,
        showed: Vec<(usize, Option<usize>)>,
        all_show: bool,
    },
}

impl Entry {
    pub(super) fn facts(&self, envelope: usize) -> Vec<Fact> {
        match *self {
            Self::Has(holder, cards) => {
                members(cards).map(|card| Fact::HasOneOf(holder, 1 << card)).collect()
            }
            Self::Lacks(holder, cards) => vec![Fact::Lacks(holder, cards)],
            Self::HasOneOf(holder, cards) => vec![Fact::HasOneOf(holder, cards)],
            Self::WrongAccusation(_, cards) => vec![Fact::LacksOneOf(envelope, cards)],
            Self::Suggestion { cards, ref passed, ref showed, .. } => {
                suggestion_facts(cards, passed.iter().copied(), showed.iter().copied()).collect()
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
        let named = |cards: u64| list(members(cards).map(|card| &self.cards[card]));
        let subject = |holder: usize| match holder {
            _ if holder < self.players => self.holders[holder].clone(),
            _ if holder + 1 == self.holders.len() => "The envelope".into(),
            _ => "The leftover pile".into(),
        };
        match *entry {
            Entry::Has(holder, cards) => format!("{} holds {}.", subject(holder), named(cards)),
            Entry::Lacks(holder, cards) => format!("{} does not hold {}.", subject(holder), named(cards)),
            Entry::HasOneOf(holder, cards) => {
                format!("{} holds at least one of {}.", subject(holder), named(cards))
            }
            Entry::WrongAccusation(by, cards) => {
                format!("{} accused {}, and was wrong.", subject(by), named(cards))
            }
            Entry::Suggestion { by, cards, ref passed, ref showed, .. } => {
                let mut parts = vec![format!("{} asked for {}", subject(by), named(cards))];
                parts.extend(
                    (!passed.is_empty())
                        .then(|| list(passed.iter().map(|&player| &self.holders[player])) + " passed"),
                );
                let shown = |card: Option<usize>| card.map_or("a card", |card| &self.cards[card]);
                parts.extend(
                    showed
                        .iter()
                        .map(|&(player, card)| format!("{} showed {}", subject(player), shown(card))),
                );
                parts.join("; ") + "."
            }
        }
    }
}
