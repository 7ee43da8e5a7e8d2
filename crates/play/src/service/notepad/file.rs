//! A notepad as the pages edit and store it: the format of the file, with the deck listed and names in full.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::service::Answer;

/// Each category's cards, in order.
pub type Deck = IndexMap<String, Vec<String>>;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Notepad {
    pub version: u32,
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
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Player {
    pub name: String,
    #[ts(optional)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Leftovers {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_up: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face_down: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Entry {
    Suggestion {
        by: String,
        cards: Vec<String>,
        #[ts(optional = nullable)]
        refuted_by: Option<String>,
        #[ts(optional)]
        #[serde(skip_serializing_if = "Option::is_none")]
        shown: Option<String>,
        /// In place of the two above, where every holder shows.
        #[ts(optional)]
        #[serde(skip_serializing_if = "Option::is_none")]
        shown_by: Option<IndexMap<String, Option<String>>>,
        #[ts(optional)]
        #[serde(skip_serializing_if = "Option::is_none")]
        skipped: Option<Vec<String>>,
    },
    WrongAccusation {
        by: String,
        cards: Vec<String>,
    },
    Has {
        player: String,
        card: String,
    },
    Lacks {
        player: String,
        card: String,
    },
    HasOneOf {
        player: String,
        cards: Vec<String>,
    },
}

impl Entry {
    /// Whose turn it tells of, if it tells of one.
    fn turn_of(&self) -> Option<&String> {
        match self {
            Self::Suggestion { by, .. } | Self::WrongAccusation { by, .. } => Some(by),
            _ => None,
        }
    }
}

impl Notepad {
    pub(super) fn of(checked: &deduce_clue::Notepad) -> Answer<Self> {
        let written: Self = serde_json::from_str(&checked.to_string())?;
        // The pages take this key at its word, and infer nothing.
        Ok(Self { all_show: checked.all_show().then_some(true).or(written.all_show), ..written })
    }

    pub(super) fn without_entries(&self) -> Self {
        Self {
            version: self.version,
            categories: self.categories.clone(),
            place: self.place.clone(),
            all_show: self.all_show,
            players: self.players.clone(),
            leftovers: self.leftovers.clone(),
            me: self.me.clone(),
            hand: self.hand.clone(),
            events: Vec::new(),
        }
    }

    pub(in crate::service) fn is_larger_than_any_edition(&self) -> bool {
        const MASTER_DETECTIVE: usize = 30;
        self.categories.values().map(Vec::len).sum::<usize>() > MASTER_DETECTIVE
    }

    /// The first player after the last turn's who has not accused wrongly.
    pub(super) fn next_asker(&self) -> Option<&String> {
        let names = self.players.iter().map(|player| &player.name);
        let last = self.events.iter().rev().find_map(Entry::turn_of);
        let after_last = names.clone().position(|name| Some(name) == last).map_or(0, |seat| seat + 1);
        let is_out = |name: &String| {
            self.events.iter().any(|entry| matches!(entry, Entry::WrongAccusation { by, .. } if by == name))
        };
        names.clone().skip(after_last).chain(names).find(|name| !is_out(name))
    }
}
