//! How a game of Clue ended.

use deduce_answers::review::Reviewed;
use deduce_clue::{Event, Game, View};
use serde::Serialize;
use ts_rs::TS;

use super::question::names;

#[derive(Debug, Serialize, TS)]
pub struct Ending {
    pub winner: Option<usize>,
    /// Nothing unless the winner named the solution.
    pub knew_by: Option<Evidence>,
    pub solution: Option<Vec<String>>,
    /// By seat.
    pub hands: Vec<Vec<String>>,
    /// What the viewer's review is to be of.
    pub to_review: Option<Reviewed>,
}

/// The plainest thing that told the winner the solution.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// Nobody answered their question about those very cards.
    Unanswered,
    /// They had seen every other card.
    SeenAll,
    Reasoning,
    /// Nothing did.
    Guess,
}

impl Evidence {
    fn of(view: &View<'_>) -> Option<Self> {
        let Event::Accused { theory: solution, correct: true, .. } = view.events().last()? else {
            return None;
        };
        let is_unanswered = |event| matches!(event, Event::Suggested { by, theory, refuted_by: None, .. } if (by, theory) == (view.seat(), solution));
        let notepad = Reviewed::of_seat(view)?.notepad.notepad().ok()?;
        let seen: usize =
            notepad.seen().iter().filter(|found| found.has).map(|found| found.cards.len()).sum();
        Some(if view.events().any(is_unanswered) {
            Self::Unanswered
        } else if seen + notepad.categories().len() == notepad.cards().len() {
            Self::SeenAll
        } else if notepad.analyse().ok()?.solution().contains(&None) {
            Self::Guess
        } else {
            Self::Reasoning
        })
    }
}

impl Ending {
    pub(super) fn of(game: &Game, viewer: Option<usize>) -> Self {
        Self {
            winner: game.winner(),
            knew_by: game.winner().and_then(|seat| Evidence::of(&game.view(seat))),
            solution: game.deal().map(|deal| names(&deal.solution().cards())),
            hands: game.deal().iter().flat_map(|deal| deal.hands()).map(|hand| names(hand)).collect(),
            to_review: viewer.and_then(|seat| Reviewed::of_seat(&game.view(seat))),
        }
    }
}
