//! `champion` in the full game and in Speed Clue. Its constants are tuned on paired games.

use super::notes::{Logic, shown_so_far};
use super::{baselines, race};
use crate::cards::{CATEGORIES, ROOM_CARDS, set_of};
use crate::knowledge::{Odds, Questions, Taste, show_order};
use crate::map::{ROOMS, Spot};
use crate::{Action, Card, Event, Prompt, Rng, Roll, Theory, Variant, View};

/// What a question does to the odds that the asker holds a card that it named.
const ASKED_FOR: f64 = 0.02;
/// And to the odds that the refuter holds it, if the asker named it again later, or never did.
const ASKED_AGAIN: f64 = 0.4;
const DROPPED: f64 = 2.0;
/// The chance that a rival wins before our next turn, if its last question was far from or near our answer.
const FAR_DANGER: f64 = 0.03;
const NEAR_DANGER: f64 = 0.35;
/// The chance of winning by waiting, if no rival wins first.
const NERVE: f64 = 0.85;
/// In choosing a route: the worth of next turn's suggestion, and of being near a good room.
const NEXT_TURN: f64 = 0.8;
const PULL: f64 = 4.0;
/// The deals on which suggestions are judged.
const DEALS: usize = 400;

#[derive(Default)]
pub(super) struct Sleuth {
    logic: Logic,
    /// The best suggestion for each room card and its worth, for the turn being played.
    plans: Vec<(Theory, f64)>,
}

/// A rival's suggestions, each with who refuted it.
fn asked_by(view: &View<'_>, rival: usize) -> Vec<(Theory, Option<usize>)> {
    let asked = |event| match event {
        Event::Suggested { by, theory, refuted_by, .. } if by == rival => Some((theory, refuted_by)),
        _ => None,
    };
    view.events().filter_map(asked).collect()
}

/// Most players ask for what they lack, and keep asking until they are shown it.
fn read_questions(view: &View<'_>, odds: &mut Odds) {
    // On the board, the room is no choice.
    let chosen = if view.variant() == Variant::Full { 2 } else { 3 };
    let mut leanings = Vec::new();
    for rival in (0..view.players()).filter(|&seat| seat != view.seat()) {
        let asked = asked_by(view, rival);
        let named = |theory: Theory| theory.cards().into_iter().take(chosen).map(Card::index);
        if asked.iter().flat_map(|&(theory, _)| named(theory)).any(|card| odds.holder(card) == Some(rival)) {
            continue;
        }
        for (index, &(theory, refuted_by)) in asked.iter().enumerate() {
            for card in named(theory) {
                leanings.push((rival, card, ASKED_FOR));
                let asked_again = asked[index + 1..].iter().any(|(later, _)| later.set() >> card & 1 == 1);
                if let Some(refuter) = refuted_by.filter(|_| index + 1 < asked.len()) {
                    leanings.push((refuter, card, if asked_again { ASKED_AGAIN } else { DROPPED }));
                }
            }
        }
    }
    odds.lean(leanings.into_iter());
}

/// The odds at which accusing now beats waiting: the lower, the closer rivals' questions are to `solution`.
fn nerve(view: &View<'_>, solution: Theory) -> f64 {
    let rivals = (0..view.players()).filter(|&seat| seat != view.seat() && !view.scene.out[seat]);
    let danger = |rival| match asked_by(view, rival)
        .last()
        .map_or(0, |(theory, _)| (theory.set() & solution.set()).count_ones())
    {
        0 | 1 => FAR_DANGER,
        _ => NEAR_DANGER,
    };
    rivals.map(|rival| 1.0 - danger(rival)).product::<f64>() * NERVE
}

/// What standing on `spot` is worth: the suggestion there, and the best that the next turn offers.
fn prospects(view: &View<'_>, plans: &[(Theory, f64)], spot: Spot) -> f64 {
    let board = view.board();
    let worth = |room: Spot| plans[ROOM_CARDS[room].index() - CATEGORIES[2].start].1;
    let best = |roll: Roll| {
        board
            .routes(spot, roll, false)
            .iter()
            .map(|route| route.to())
            .take_while(|&to| to < ROOMS)
            .map(worth)
            .fold(0.0, f64::max)
    };
    let next = Roll::odds().map(|(roll, odds)| odds * best(roll)).sum::<f64>().max(best(Roll::NONE));
    let pull = (0..ROOMS)
        .map(|room| worth(room) / (12.0 + f64::from(board.distances(room)[spot])))
        .fold(0.0, f64::max);
    let now = if spot < ROOMS && board.place(spot) != view.state()[view.seat()] { worth(spot) } else { 0.0 };
    now + NEXT_TURN * next + PULL * pull
}

impl Sleuth {
    pub(super) fn act(&mut self, view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
        if let Prompt::Show { to, theory } = prompt {
            let held = set_of(view.matching(theory).map(Card::index));
            let order = show_order(held, &CATEGORIES.map(set_of), to, &shown_so_far(view));
            return order.first().map_or(Action::Pass, |&card| Action::Show(Card(card as u8)));
        }
        let Some(odds) = self.logic.odds(view, |odds| read_questions(view, odds)) else {
            return baselines::sensible(view, prompt, rng);
        };
        if prompt == Prompt::Accuse {
            self.plans.clear();
            let likeliest = odds.likeliest(0.2).map(|(cards, odds)| (Theory::of(&cards), odds));
            return likeliest
                .filter(|&(solution, odds)| odds >= nerve(view, solution))
                .map_or(Action::Pass, |(solution, _)| Action::Accuse(solution));
        } else if self.plans.is_empty() {
            let questions = Questions::new(odds, (view.seat(), view.players()), Taste::TUNED, DEALS, rng);
            let spent = view.spent();
            let plan = |room| questions.best_with(room, |cards| !spent.contains(&Theory::of(cards)));
            self.plans =
                CATEGORIES[2].clone().map(plan).map(|(cards, worth)| (Theory::of(&cards), worth)).collect();
        }
        let Prompt::Suggest(room) = prompt else {
            return race::least_cost(view, prompt, |spot| -prospects(view, &self.plans, spot) as f32);
        };
        let legal = self
            .plans
            .iter()
            .filter(|(theory, _)| view.check(Prompt::Suggest(room), Action::Suggest(*theory)).is_ok());
        legal
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or_else(|| baselines::sensible(view, prompt, rng), |&(theory, _)| Action::Suggest(theory))
    }
}
