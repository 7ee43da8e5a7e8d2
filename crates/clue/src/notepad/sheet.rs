//! A notepad as it is written down: names and numbers that nothing has checked yet. It has the keys of the file.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// Each category's cards, in order.
pub type Deck = IndexMap<String, Vec<String>>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields, rename = "Notepad"))]
pub struct Sheet {
    pub version: u64,
    pub categories: Deck,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub all_show: Option<bool>,
    pub players: Vec<Player>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leftovers: Option<Leftovers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub me: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Vec<String>>,
    pub events: Vec<Entry>,
    /// The numbers, from 1, of entries that are kept but do not count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uncounted: Option<Vec<usize>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Player {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Leftovers {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_up: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_down: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Suggestion(Suggested),
    WrongAccusation { by: String, cards: Vec<String> },
    Has { player: String, card: String },
    Lacks { player: String, card: String },
    HasOneOf { player: String, cards: Vec<String> },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Suggested {
    pub by: String,
    pub cards: Vec<String>,
    /// Nothing if nobody showed a card.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub refuted_by: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    /// In place of the two above, where every holder shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown_by: Option<IndexMap<String, Option<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<Vec<String>>,
}

impl Sheet {
    /// A table with no hand and no entries.
    pub fn new(categories: Deck, players: Vec<Player>) -> Self {
        Self {
            version: super::VERSION,
            categories,
            place: None,
            all_show: None,
            players,
            leftovers: None,
            me: None,
            hand: None,
            events: Vec::new(),
            uncounted: None,
        }
    }

    /// Whether the entry at `index` is to count.
    pub fn counts(&self, index: usize) -> bool {
        !self.uncounted.iter().flatten().any(|&number| number == index + 1)
    }
}
