//! The deals that fit what one seat has seen: what a search bot starts from.

use crate::bots::notes::facts;
use crate::knowledge::{Odds, Showing, suggestion_facts};
use crate::{Card, Deal, Event, Prompt, Rng, Theory, Variant, View};

/// All of them are taken as equally likely.
///
/// ```
/// use deduce_clue::{Deal, Deals, Game, Rng};
///
/// let game = Game::speed(Deal::shuffled(3, &mut Rng::new(1, 0))?);
/// let deals = Deals::fitting(&game.view(0), game.awaited()).unwrap();
/// assert_eq!(deals.odds(Some(0), game.view(0).hand()[0]), 1.0);
/// assert_eq!(deals.draw(1, &mut Rng::new(2, 0))[0].hands()[0], game.view(0).hand());
/// # Ok::<(), deduce_clue::CardError>(())
/// ```
pub struct Deals(Odds);

impl Deals {
    /// `awaited` is what the game waits for: a suggestion that is still to be answered tells something too.
    /// There are none in a race, or if what the seat was told fits no deal.
    pub fn fitting(view: &View<'_>, awaited: Option<(usize, Prompt)>) -> Option<Self> {
        if view.variant() == Variant::Race {
            return None;
        }
        let mut facts = facts(view);
        if let Some((player, Prompt::Show { to, theory })) =
            awaited.filter(|&(seat, _)| seat < view.players())
        {
            let asked = Event::Suggested { by: to, theory, refuted_by: Some(player), shown: None };
            let showing = Showing { player, card: None };
            suggestion_facts(theory.set(), asked.passed(view.players()), [showing])
                .for_each(|fact| facts.add(fact));
        }
        Odds::new(facts).ok().map(Self)
    }

    /// The odds that `seat`, or with `None` the envelope, has `card`.
    pub fn odds(&self, seat: Option<usize>, card: Card) -> f64 {
        match seat {
            Some(seat) if seat >= self.0.envelope() => 0.0,
            _ => self.0.of(seat.unwrap_or(self.0.envelope()), card.index()),
        }
    }

    /// `count` deals, each drawn on its own.
    pub fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Deal> {
        let deal = |holders: crate::knowledge::Holders| {
            let hand = |holder: usize| {
                Card::all().filter(|card| usize::from(holders[card.index()]) == holder).collect::<Vec<_>>()
            };
            let solution = Theory::new(&hand(self.0.envelope()));
            solution.and_then(|solution| Deal::new(solution, (0..self.0.envelope()).map(hand).collect()))
        };
        self.0
            .draw(count, rng)
            .into_iter()
            .map(|holders| deal(holders).expect("the counter draws whole deals"))
            .collect()
    }
}
