//! What a seat has seen of the cards.

use crate::cards::{CATEGORIES, hand_size, members, set_of};
use crate::knowledge::{Fact, Facts, Odds, suggestion_facts};
use crate::{Card, Event, Theory, View};

/// The cards that the seat holds or has been shown.
pub(super) fn crossed_off(view: &View<'_>) -> u64 {
    let shown = view.events().filter_map(|event| match event {
        Event::Suggested { shown, .. } => shown,
        _ => None,
    });
    set_of(view.hand().iter().copied().chain(shown).map(Card::index))
}

/// The one solution that `open` leaves, if it leaves one.
pub(super) fn only_solution(open: u64) -> Option<Theory> {
    let solved = CATEGORIES.into_iter().all(|category| (set_of(category) & open).is_power_of_two());
    solved.then(|| Theory::of(&members(open).collect::<Vec<_>>()))
}

/// The cards that the seat has shown, each with whom to.
pub(super) fn shown_so_far(view: &View<'_>) -> Vec<(usize, usize)> {
    let shown = |event| match event {
        Event::Suggested { by, refuted_by, shown: Some(card), .. } if refuted_by == Some(view.seat()) => {
            Some((by, Card::index(card)))
        }
        _ => None,
    };
    view.events().filter_map(shown).collect()
}

fn facts(view: &View<'_>) -> Facts {
    let players = view.players();
    let mut facts =
        Facts::new(CATEGORIES.map(set_of).to_vec(), (0..players).map(|seat| hand_size(players, seat)));
    view.hand().iter().for_each(|card| facts.add(Fact::HasOneOf(view.seat(), 1 << card.index())));
    for event in view.events() {
        match event {
            Event::Suggested { theory, refuted_by, shown, .. } => {
                let passed = event.passed(players).into_iter();
                let showed = refuted_by.map(|seat| (seat, shown.map(Card::index)));
                suggestion_facts(theory.set(), passed, showed.into_iter()).for_each(|fact| facts.add(fact));
            }
            Event::Accused { theory, correct: false, .. } => {
                facts.add(Fact::LacksOneOf(players, theory.set()))
            }
            _ => {}
        }
    }
    facts
}

/// Complete logic, worked out again only when there is news.
#[derive(Default)]
pub(super) struct Logic(Option<(Facts, Option<Odds>)>);

impl Logic {
    /// `None` if what the referee said fits no deal. `adjust` is applied to fresh odds.
    pub(super) fn odds(&mut self, view: &View<'_>, adjust: impl FnOnce(&mut Odds)) -> Option<&Odds> {
        let facts = facts(view);
        if self.0.as_ref().is_none_or(|(known, _)| *known != facts) {
            let mut odds = Odds::new(facts.clone()).ok();
            odds.as_mut().map(adjust);
            self.0 = Some((facts, odds));
        }
        self.0.as_ref()?.1.as_ref()
    }
}
