//! `champion` in the full game and in Speed Clue. Its constants are tuned on paired games.
//!
//! It starts from the exact odds, and tilts them by what rivals ask for. At the start of a turn it finds
//! its best suggestion for each room. On the board it then heads for the rooms whose suggestions are worth
//! most. It accuses before it is sure if a rival seems about to win.

use super::notes::{Logic, shown_so_far};
use super::{baselines, race};
use crate::cards::{Card, ROOM_CARDS, Theory, categories};
use crate::knowledge::{Asker, Odds, QuestionWeights, Questions, show_order};
use crate::map::{ROOMS, Roll, Spot};
use crate::rng::Rng;
use crate::turn::{Action, Event, Prompt, Variant};
use crate::view::View;

/// The deals on which suggestions are judged.
const DEALS: usize = 400;
/// No accusation is made at lower odds, so no solution that is less likely is looked for.
const LEAST_ODDS_TO_ACCUSE: f64 = 0.2;

#[derive(Default)]
pub(super) struct Sleuth {
    logic: Logic,
    /// For the turn being played, in the order of the rooms' cards. Empty between turns.
    plans: Vec<Plan>,
}

/// The best suggestion for one room.
struct Plan {
    theory: Theory,
    worth: f64,
}

impl Sleuth {
    pub(super) fn act(&mut self, view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
        if let Prompt::Show { to, theory } = prompt {
            return show(view, to, theory);
        }
        let Some(odds) = self.logic.odds(view, |odds| read_questions(view, odds)) else {
            return baselines::sensible(view, prompt, rng);
        };
        if prompt == Prompt::Accuse {
            // That is the last prompt of a turn.
            self.plans.clear();
            return accuse_or_pass(view, odds);
        }
        if self.plans.is_empty() {
            self.plans = plan_each_room(view, odds, rng);
        }
        if matches!(prompt, Prompt::Declare | Prompt::Move(_)) {
            return race::least_cost(view, prompt, |spot| -worth_of_spot(view, &self.plans, spot) as f32);
        }
        let legal = self.plans.iter().filter(|plan| view.check(prompt, Action::Suggest(plan.theory)).is_ok());
        match legal.max_by(|a, b| a.worth.total_cmp(&b.worth)) {
            Some(best) => Action::Suggest(best.theory),
            None => baselines::sensible(view, prompt, rng),
        }
    }
}

fn show(view: &View<'_>, asker: usize, theory: Theory) -> Action {
    let held = view.matching(theory).map(Card::index).collect();
    let order = show_order(held, &categories(), asker, &shown_so_far(view));
    order.first().map_or(Action::Pass, |&card| Action::Show(Card::at(card)))
}

fn plan_each_room(view: &View<'_>, odds: &Odds, rng: &mut Rng) -> Vec<Plan> {
    let asker = Asker { seat: view.seat(), players: view.players(), all_show: false };
    let questions = Questions::new(odds, asker, QuestionWeights::TUNED, DEALS, rng);
    let spent = view.spent_suggestions();
    let plan = |room| {
        let best = questions.best_with(room, |cards| !spent.contains(&Theory::of(cards)));
        Plan { theory: Theory::of(&best.cards), worth: best.worth }
    };
    let [_, _, rooms] = categories();
    rooms.iter().map(plan).collect()
}

struct Suggestion {
    theory: Theory,
    refuted_by: Option<usize>,
}

fn suggestions_by(view: &View<'_>, rival: usize) -> Vec<Suggestion> {
    let suggestion = |event| match event {
        Event::Suggested { by, theory, refuted_by, .. } if by == rival => {
            Some(Suggestion { theory, refuted_by })
        }
        _ => None,
    };
    view.events().filter_map(suggestion).collect()
}

/// Tilts the odds by two habits: most players ask for what they lack, and keep asking until they are shown it.
fn read_questions(view: &View<'_>, odds: &mut Odds) {
    // Each multiplies the weight of the deals in which that player holds a card that was named.
    const ASKER: f64 = 0.02;
    const REFUTER_IF_NAMED_AGAIN: f64 = 0.4;
    const REFUTER_IF_NEVER_NAMED_AGAIN: f64 = 2.0;

    // On the board the room is no choice, and tells nothing.
    let freely_chosen = if view.variant() == Variant::Full { 2 } else { 3 };
    let chosen_cards =
        |asked: &Suggestion| asked.theory.cards().into_iter().take(freely_chosen).map(Card::index);
    let mut tilts = Vec::new();
    for rival in view.rivals() {
        let suggestions = suggestions_by(view, rival);
        let has_bluffed =
            suggestions.iter().flat_map(chosen_cards).any(|card| odds.holder(card) == Some(rival));
        if has_bluffed {
            continue;
        }
        for (index, asked) in suggestions.iter().enumerate() {
            let later = &suggestions[index + 1..];
            for card in chosen_cards(asked) {
                tilts.push((rival, card, ASKER));
                if let Some(refuter) = asked.refuted_by
                    && !later.is_empty()
                {
                    let is_named_again = later.iter().any(|later| later.theory.set().contains(card));
                    let factor =
                        if is_named_again { REFUTER_IF_NAMED_AGAIN } else { REFUTER_IF_NEVER_NAMED_AGAIN };
                    tilts.push((refuter, card, factor));
                }
            }
        }
    }
    odds.tilt(tilts);
}

fn accuse_or_pass(view: &View<'_>, odds: &Odds) -> Action {
    let Some(likeliest) = odds.likeliest(LEAST_ODDS_TO_ACCUSE) else { return Action::Pass };
    let solution = Theory::of(&likeliest.cards);
    if likeliest.odds >= accusation_threshold(view, solution) {
        Action::Accuse(solution)
    } else {
        Action::Pass
    }
}

/// The chance of winning by waiting, which the odds of an accusation must reach.
fn accusation_threshold(view: &View<'_>, solution: Theory) -> f64 {
    // The chance that a rival wins before our next turn, by how near its last suggestion came to `solution`.
    const DANGER_IF_FAR: f64 = 0.03;
    const DANGER_IF_NEAR: f64 = 0.35;
    const CHANCE_IF_NO_RIVAL_WINS_FIRST: f64 = 0.85;

    let danger = |rival| {
        let is_near = |last: &Suggestion| (last.theory.set() & solution.set()).len() >= 2;
        if suggestions_by(view, rival).last().is_some_and(is_near) { DANGER_IF_NEAR } else { DANGER_IF_FAR }
    };
    let still_in = view.rivals().filter(|&rival| !view.is_out(rival));
    still_in.map(|rival| 1.0 - danger(rival)).product::<f64>() * CHANCE_IF_NO_RIVAL_WINS_FIRST
}

/// What ending a move on `spot` is worth: the suggestion there, the best that the next turn offers, and
/// being near a good room.
fn worth_of_spot(view: &View<'_>, plans: &[Plan], spot: Spot) -> f64 {
    const NEXT_TURN_WEIGHT: f64 = 0.8;
    const NEARNESS_WEIGHT: f64 = 4.0;
    /// A room so many steps away counts half as much as one that is no steps away.
    const HALVING_DISTANCE: f64 = 12.0;

    let board = view.board();
    let worth_of_room = |room: Spot| plans[ROOM_CARDS[room].position_among_rooms()].worth;
    let enters_a_room = spot < ROOMS && board.place(spot) != view.state()[view.seat()];
    let this_turn = if enters_a_room { worth_of_room(spot) } else { 0.0 };

    let best_in_reach = |roll: Roll| {
        let ends = board.routes(spot, roll, false).iter().map(|route| route.to());
        ends.take_while(|&end| end < ROOMS).map(worth_of_room).fold(0.0, f64::max)
    };
    let by_rolling: f64 = Roll::odds().map(|(roll, odds)| odds * best_in_reach(roll)).sum();
    let next_turn = by_rolling.max(best_in_reach(Roll::NONE));

    let discounted = |room| worth_of_room(room) / (HALVING_DISTANCE + f64::from(board.distances(room)[spot]));
    let nearness = (0..ROOMS).map(discounted).fold(0.0, f64::max);
    this_turn + NEXT_TURN_WEIGHT * next_turn + NEARNESS_WEIGHT * nearness
}
