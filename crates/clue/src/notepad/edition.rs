//! The published decks that a notepad can name.

use std::sync::LazyLock;

use indexmap::IndexMap;

use super::names::Alias;
use super::sheet::Deck;

/// By edition, and by card as notepads spell it: how it is printed in some boxes.
static PRINTINGS: LazyLock<IndexMap<String, IndexMap<String, Vec<String>>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/printings.json")).expect("the printings are sound")
});

static EDITIONS: LazyLock<Vec<Edition>> = LazyLock::new(Edition::all);

/// The edition that has just these cards. The pages list a deck in place of naming it.
fn edition_of(cards: &[String]) -> Option<&'static Edition> {
    EDITIONS.iter().find(|edition| edition.cards().eq(cards))
}

pub(super) fn is_master_detective(cards: &[String]) -> bool {
    edition_of(cards).is_some_and(|edition| edition.name == "master-detective")
}

/// The printed names, if `cards` are an edition's.
pub(super) fn aliases(cards: &[String]) -> Vec<Alias> {
    let Some(printings) = edition_of(cards).and_then(|edition| PRINTINGS.get(&edition.name)) else {
        return Vec::new();
    };
    let printed = |(place, card): (usize, &String)| {
        printings.get(card).into_iter().flatten().map(move |name| (place, name.as_str()))
    };
    cards.iter().enumerate().flat_map(printed).collect()
}

/// A published deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    /// What a notepad's `edition` calls it.
    pub name: String,
    /// Each category's name, and its cards.
    pub categories: Vec<(String, Vec<String>)>,
}

impl Edition {
    fn cards(&self) -> impl Iterator<Item = &String> {
        self.categories.iter().flat_map(|(_, cards)| cards)
    }

    /// The card of the first edition that a classic edition calls `name`, such as `Knife` for `Dolch`.
    pub fn classic_card(name: &str) -> Option<&'static str> {
        let classics = EDITIONS.iter().filter(|edition| edition.name.starts_with("classic-"));
        let mut twins = classics.flat_map(|edition| edition.cards().zip(EDITIONS[0].cards()));
        twins.find(|(own, _)| own.to_lowercase() == name.to_lowercase()).map(|(_, first)| first.as_str())
    }

    /// Every edition, the classic one first.
    pub fn all() -> Vec<Self> {
        let decks: IndexMap<String, Deck> =
            serde_json::from_str(include_str!("../../data/editions.json")).expect("the editions are sound");
        decks.into_iter().map(|(name, deck)| Self { name, categories: deck.into_iter().collect() }).collect()
    }
}
