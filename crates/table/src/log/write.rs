//! Writes a game as a line of a log.

use deduce_clue::{Card, Event, Variant};

use super::{Entry, Line, VERSION};
use crate::{Foul, Match};

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(Card::to_string).collect()
}

impl Match {
    /// The game as a line of a log, with its newline.
    pub fn log_line(&self) -> String {
        let mut fouls = self.fouls.iter().cloned();
        let entry =
            |event: &Event| match *event {
                Event::Moved { seat, roll, to } => {
                    Some(Entry::Move { seat, roll: roll.number(), to: to.to_string() })
                }
                Event::Forfeited { seat } => fouls
                    .next()
                    .map(|Foul { cause, explanation, .. }| Entry::Forfeit { seat, cause, explanation }),
                Event::Suggested { by, theory, refuted_by, shown } => Some(Entry::Suggestion {
                    by,
                    cards: names(&theory.cards()),
                    refuted_by,
                    shown: shown.map(|card| card.to_string()),
                }),
                Event::Accused { by, theory, correct } => {
                    Some(Entry::Accusation { by, cards: names(&theory.cards()), correct })
                }
                _ => None,
            };
        let line = Line {
            version: VERSION,
            game: self.game.variant().name().into(),
            seed: self.seed,
            number: self.number,
            players: self.names.clone(),
            winner: self.game.winner(),
            board: self
                .game
                .board()
                .to_string()
                .lines()
                .filter(|_| self.game.variant() != Variant::Speed)
                .map(str::to_owned)
                .collect(),
            solution: self.game.deal().map_or_else(Vec::new, |deal| names(&deal.solution().cards())),
            hands: self.game.deal().iter().flat_map(|deal| deal.hands()).map(|hand| names(hand)).collect(),
            events: self.game.events().iter().filter_map(entry).collect(),
        };
        serde_json::to_string(&line).expect("plain data") + "\n"
    }
}
