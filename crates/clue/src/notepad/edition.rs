//! The published decks that a notepad can name.

use serde_json::{Map, Value};

/// Each edition's deck as a notepad would list it, by name.
pub(super) fn decks() -> Map<String, Value> {
    serde_json::from_str(include_str!("../../data/editions.json")).expect("the editions are sound")
}

/// A published deck.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edition {
    /// What a notepad's `edition` calls it.
    pub name: String,
    /// Each category's name, and its cards.
    pub categories: Vec<(String, Vec<String>)>,
}

impl Edition {
    /// Every edition, the classic one first.
    pub fn all() -> Vec<Self> {
        fn read<T: serde::de::DeserializeOwned>(value: Value) -> T {
            serde_json::from_value(value).expect("the editions are sound")
        }
        let edition = |(name, deck)| {
            let categories = read::<Map<_, _>>(deck).into_iter().map(|(name, cards)| (name, read(cards)));
            Self { name, categories: categories.collect() }
        };
        decks().into_iter().map(edition).collect()
    }
}
