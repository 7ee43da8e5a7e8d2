//! A game of the classic deck, as one seat would have written it down.

use super::sheet::{Entry, Player, Sheet, Suggested};
use crate::{Board, Card, Event, View};

fn names(cards: &[Card]) -> Vec<String> {
    cards.iter().map(ToString::to_string).collect()
}

impl Sheet {
    /// The table and the hand, with no entries. Players have the names of their tokens.
    pub fn blank_for(view: &View<'_>) -> Self {
        let deck = ["suspect", "weapon", "room"]
            .map(String::from)
            .into_iter()
            .zip(Card::by_category().map(|cards| names(&cards)));
        let player = |seat: usize| Player {
            name: view.board().token_name(seat).into(),
            cards: Some(view.hand_size(seat)),
        };
        let blank = Self::new(deck.collect(), (0..view.players()).map(player).collect());
        Self {
            me: Some(view.board().token_name(view.seat()).into()),
            hand: Some(names(view.hand())),
            ..blank
        }
    }
}

impl Entry {
    /// The line that a person would write for an event of a game on `board`, if any.
    pub fn of(event: Event, board: &Board) -> Option<Self> {
        match event {
            Event::Suggested { by, theory, refuted_by, shown } => Some(Self::Suggestion(Suggested {
                by: board.token_name(by).into(),
                cards: names(&theory.cards()),
                refuted_by: refuted_by.map(|seat| board.token_name(seat).into()),
                shown: shown.map(|card| card.to_string()),
                ..Suggested::default()
            })),
            Event::Accused { by, theory, correct: false } => {
                Some(Self::WrongAccusation { by: board.token_name(by).into(), cards: names(&theory.cards()) })
            }
            _ => None,
        }
    }
}
