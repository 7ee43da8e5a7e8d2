//! What a seat has seen of the cards.

use crate::cards::{Card, Theory, categories, hand_size};
use crate::knowledge::{Fact, Facts, Odds, Showing, Shown, suggestion_facts};
use crate::sets::CardSet;
use crate::turn::Event;
use crate::view::View;

/// The cards that the seat holds or has been shown.
pub(super) fn crossed_off(view: &View<'_>) -> CardSet {
    let shown = view.events().filter_map(|event| match event {
        Event::Suggested { shown, .. } => shown,
        _ => None,
    });
    view.hand().iter().copied().chain(shown).map(Card::index).collect()
}

/// The solution, if just one card of each category is `open`.
pub(super) fn only_solution(open: CardSet) -> Option<Theory> {
    let [suspect, weapon, room] = categories().map(|category| (category & open).only());
    Some(Theory::of(&[suspect?, weapon?, room?]))
}

/// The cards that the seat has shown to others.
pub(super) fn shown_so_far(view: &View<'_>) -> Vec<Shown> {
    let shown = |event| match event {
        Event::Suggested { by, refuted_by, shown: Some(card), .. } if refuted_by == Some(view.seat()) => {
            Some(Shown { to: by, card: Card::index(card) })
        }
        _ => None,
    };
    view.events().filter_map(shown).collect()
}

pub(crate) fn facts(view: &View<'_>) -> Facts {
    let players = view.players();
    let mut facts = Facts::new(
        categories().to_vec(),
        (0..players).map(|seat| hand_size(players, seat)).map(|size| size..=size),
    );
    for card in view.hand() {
        facts.add(Fact::has(view.seat(), card.index()));
    }
    for event in view.events() {
        match event {
            Event::Suggested { theory, refuted_by, shown, .. } => {
                let showing = refuted_by.map(|player| Showing { player, card: shown.map(Card::index) });
                suggestion_facts(theory.set(), event.passed(players), showing)
                    .for_each(|fact| facts.add(fact));
            }
            Event::Accused { theory, correct: false, .. } => {
                facts.add(Fact::LacksOneOf { holder: facts.envelope(), cards: theory.set() });
            }
            _ => {}
        }
    }
    facts
}

/// Complete logic, worked out again only when there is news.
#[derive(Default)]
pub(super) struct Logic {
    facts: Option<Facts>,
    odds: Option<Odds>,
}

impl Logic {
    /// `None` if what the referee said fits no deal.
    pub(super) fn odds(&mut self, view: &View<'_>) -> Option<&Odds> {
        let facts = facts(view);
        if self.facts.as_ref() != Some(&facts) {
            self.odds = Odds::new(facts.clone()).ok();
            self.facts = Some(facts);
        }
        self.odds.as_ref()
    }
}
