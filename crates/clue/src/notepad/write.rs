//! Writes a notepad's JSON in its plainest form: the deck listed, and every name in full.

use std::fmt;

use serde_json::{Value, json};

use super::entry::Asking;
use super::{Entry, Notepad, Source, VERSION};
use crate::sets::CardSet;

impl Notepad {
    fn card_names(&self, cards: CardSet) -> Vec<&str> {
        cards.iter().map(|card| self.cards[card].as_str()).collect()
    }

    fn cards_at(&self, source: Source) -> Vec<&str> {
        match self.entry(source) {
            Some(&Entry::HasAll { cards, .. }) => self.card_names(cards),
            _ => Vec::new(),
        }
    }

    fn write_event(&self, entry: &Entry) -> Value {
        let name = |holder: usize| self.holders[holder].as_str();
        match *entry {
            // Only the hand and the face-up cards have several cards in one entry, and they are no events.
            Entry::HasAll { holder, cards } => {
                json!({"type": "has", "player": name(holder), "card": self.card_names(cards)[0]})
            }
            Entry::Lacks { holder, card } => {
                json!({"type": "lacks", "player": name(holder), "card": self.cards[card]})
            }
            Entry::HasOneOf { holder, cards } => {
                json!({"type": "has_one_of", "player": name(holder), "cards": self.card_names(cards)})
            }
            Entry::WrongAccusation { by, cards } => {
                json!({"type": "wrong_accusation", "by": name(by), "cards": self.card_names(cards)})
            }
            Entry::Suggestion(Asking { by, cards, ref skipped, ref showings, all_show, .. }) => {
                let mut event =
                    json!({"type": "suggestion", "by": name(by), "cards": self.card_names(cards)});
                let mut showed = showings.iter().map(|showing| {
                    (name(showing.player), showing.card.map(|card| self.cards[card].as_str()))
                });
                if all_show {
                    event["shown_by"] = showed.collect();
                } else {
                    let (player, card) = showed.next().unzip();
                    event["refuted_by"] = player.into();
                    if let Some(card) = card.flatten() {
                        event["shown"] = card.into();
                    }
                }
                if !skipped.is_empty() {
                    event["skipped"] = skipped.iter().map(|&player| name(player)).collect();
                }
                event
            }
        }
    }
}

impl fmt::Display for Notepad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut file = json!({"version": VERSION});
        file["categories"] =
            self.categories.iter().map(|(name, cards)| (name, &self.cards[cards.clone()])).collect();
        if let Some(place) = self.place {
            file["place"] = self.categories[place].0.as_str().into();
        }
        if let Some(all_show) = self.all_show {
            file["all_show"] = all_show.into();
        }
        let player = |seat: usize| match self.sizes[seat] {
            Some(size) => json!({"name": self.holders[seat], "cards": size}),
            None => json!({"name": self.holders[seat]}),
        };
        file["players"] = (0..self.players).map(player).collect();
        if let Some(Some(size)) = self.sizes.get(self.players) {
            let face_up = self.cards_at(Source::FaceUp);
            file["leftovers"] = json!({"face_up": face_up, "face_down": size - face_up.len()});
        }
        if let Some(me) = self.me {
            file["me"] = self.holders[me].as_str().into();
            file["hand"] = self.cards_at(Source::Hand).into();
        }
        let events = self.entries.iter().filter(|(source, _)| matches!(source, Source::Event(_)));
        file["events"] = events.map(|(_, entry)| self.write_event(entry)).collect();
        file.fmt(f)
    }
}
