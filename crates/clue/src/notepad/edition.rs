//! The published decks that a notepad can name.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::names::Alias;
use super::sheet::Deck;

/// An edition, a card as notepads spell it, and as it is printed in some boxes.
const PRINTED: [(&str, &str, &str); 7] = [
    ("master-detective", "Sergeant Grey", "Sergeant Gray"),
    ("master-detective", "Sergeant Grey", "Sgt. Gray"),
    ("master-detective", "Ms. Peach", "Miss Peach"),
    ("master-detective", "Ms. Scarlet", "Miss Scarlet"),
    ("orchid", "Miss Scarlet", "Miss Scarlett"),
    ("orchid", "Knife", "Dagger"),
    ("2023", "Dagger", "Knife"),
];

/// The edition that has just these cards. The pages list a deck in place of naming it.
fn edition_of(cards: &[String]) -> Option<&'static Edition> {
    static EDITIONS: LazyLock<Vec<Edition>> = LazyLock::new(Edition::all);
    EDITIONS.iter().find(|edition| edition.categories.iter().flat_map(|(_, cards)| cards).eq(cards))
}

pub(super) fn is_master_detective(cards: &[String]) -> bool {
    edition_of(cards).is_some_and(|edition| edition.name == "master-detective")
}

/// The printed names, if `cards` are an edition's.
pub(super) fn aliases(cards: &[String]) -> Vec<Alias> {
    let Some(edition) = edition_of(cards) else { return Vec::new() };
    let ours = PRINTED.into_iter().filter(|&(name, ..)| name == edition.name);
    ours.filter_map(|(_, card, printed)| Some((cards.iter().position(|name| name == card)?, printed)))
        .collect()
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
        let decks: IndexMap<String, Deck> =
            serde_json::from_str(include_str!("../../data/editions.json")).expect("the editions are sound");
        decks.into_iter().map(|(name, deck)| Self { name, categories: deck.into_iter().collect() }).collect()
    }
}
