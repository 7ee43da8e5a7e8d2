//! Writes a notepad down in its plainest form: the deck listed, and every name in full.

use std::fmt;

use serde_json::Value;

use super::line::{Asking, Line};
use super::sheet::{Entry, Leftovers, Player, Sheet, Suggested};
use super::{Notepad, Source, VERSION};

impl Notepad {
    fn cards_at(&self, source: Source) -> Vec<String> {
        match self.entry(source) {
            Some(&Line::HasAll { cards, .. }) => self.card_names(cards),
            _ => Vec::new(),
        }
    }

    fn write_event(&self, line: &Line) -> Entry {
        let name = |holder: usize| self.holders[holder].clone();
        match *line {
            // Only the hand and the face-up cards have several cards in one line, and they are no events.
            Line::HasAll { holder, cards } => {
                Entry::Has { player: name(holder), card: self.card_names(cards).remove(0) }
            }
            Line::Lacks { holder, card } => {
                Entry::Lacks { player: name(holder), card: self.cards[card].clone() }
            }
            Line::HasOneOf { holder, cards } => {
                Entry::HasOneOf { player: name(holder), cards: self.card_names(cards) }
            }
            Line::WrongAccusation { by, cards } => {
                Entry::WrongAccusation { by: name(by), cards: self.card_names(cards) }
            }
            Line::Suggestion(Asking { by, cards, ref skipped, ref showings, all_show, .. }) => {
                let showed = showings
                    .iter()
                    .map(|showing| self.shown_card(showing))
                    .map(|shown| (shown.player, shown.card));
                let (refuted_by, shown) = showed.clone().next().filter(|_| !all_show).unzip();
                Entry::Suggestion(Suggested {
                    by: name(by),
                    cards: self.card_names(cards),
                    refuted_by,
                    shown: shown.flatten(),
                    shown_by: all_show.then(|| showed.collect()),
                    skipped: (!skipped.is_empty()).then(|| skipped.iter().copied().map(name).collect()),
                })
            }
        }
    }

    /// The notepad as it is written down.
    pub fn sheet(&self) -> Sheet {
        let leftovers = |&size: &usize| {
            let face_up = self.cards_at(Source::FaceUp);
            Leftovers { face_down: Some(size - face_up.len()), face_up: Some(face_up) }
        };
        let categories =
            self.categories.iter().map(|(name, cards)| (name.clone(), self.cards[cards.clone()].to_vec()));
        let player = |seat: usize| Player { name: self.holders[seat].clone(), cards: self.sizes[seat] };
        let events = self.entries.iter().filter(|(source, _)| matches!(source, Source::Event(_)));
        let mut events: Vec<Entry> = events.map(|(_, line)| self.write_event(line)).collect();
        self.uncounted
            .iter()
            .for_each(|(index, entry)| events.insert(events.len().min(*index), entry.clone()));
        let uncounted: Vec<usize> = self.uncounted.iter().map(|(index, _)| index + 1).collect();
        Sheet {
            version: VERSION,
            categories: categories.collect(),
            place: self.place.map(|place| self.categories[place].0.clone()),
            all_show: self.all_show,
            players: (0..self.players).map(player).collect(),
            leftovers: self.sizes.get(self.players).and_then(Option::as_ref).map(leftovers),
            me: self.me.map(|me| self.holders[me].clone()),
            hand: self.me.map(|_| self.cards_at(Source::Hand)),
            events,
            uncounted: (!uncounted.is_empty()).then_some(uncounted),
        }
    }
}

impl fmt::Display for Notepad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sheet().fmt(f)
    }
}

/// As the text of its file.
impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut file = serde_json::to_value(self).expect("plain data");
        let events = file["events"].as_array_mut().into_iter().flatten().filter_map(Value::as_object_mut);
        // Beside `shown_by`, a null would read as if nobody had shown a card.
        for event in events.filter(|event| event.contains_key("shown_by")) {
            event.shift_remove("refuted_by");
        }
        file.fmt(f)
    }
}
