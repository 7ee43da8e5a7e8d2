//! How the built-in players move in the room race.

use super::charts::RaceCharts;
use crate::map::Spot;
use crate::{Action, Prompt, Rng, Roll, View};

pub(super) fn random(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    match prompt {
        Prompt::Move(roll) => view.move_to(view.moves(roll).random(rng)),
        _ => rng.pick(view.declarations()).unwrap_or(Action::Roll),
    }
}

pub(super) fn sensible(view: &View<'_>, prompt: Prompt, rng: &mut Rng) -> Action {
    let is_new = |room| !view.visited().contains(room);
    match prompt {
        Prompt::Move(roll) => {
            let moves = view.moves(roll);
            view.move_to(rng.pick(moves.rooms(is_new).iter()).unwrap_or_else(|| moves.random(rng)))
        }
        _ if view.can_go_without_roll() && !view.moves(Roll::NONE).rooms(is_new).is_empty() => Action::NoRoll,
        _ => roll_if_allowed(view),
    }
}

pub(super) fn roll_if_allowed(view: &View<'_>) -> Action {
    if view.check(Prompt::Declare, Action::Roll).is_ok() { Action::Roll } else { Action::NoRoll }
}

/// Follows the exact one-player plan, among the moves that the other tokens leave.
pub(super) fn planner(view: &View<'_>, prompt: Prompt) -> Action {
    let plan = RaceCharts::of(view.board()).plan();
    least_cost(view, prompt, |spot| plan.after_move(view.visited(), spot))
}

/// The declaration or move that leads to the least expected `cost`.
pub(super) fn least_cost(view: &View<'_>, prompt: Prompt, cost: impl Fn(Spot) -> f32) -> Action {
    match prompt {
        Prompt::Move(roll) => view.move_to(view.moves(roll).cheapest(cost).spot),
        _ if !view.can_go_without_roll() => Action::Roll,
        _ => {
            let moves = view.moves(Roll::NONE);
            let rolling: f32 = Roll::odds()
                .map(|(roll, odds)| odds as f32 * moves.with_roll(roll).cheapest(&cost).cost)
                .sum();
            if moves.cheapest(&cost).cost <= rolling { Action::NoRoll } else { roll_if_allowed(view) }
        }
    }
}
