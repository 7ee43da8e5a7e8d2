//! `champion` in the room race: it plays for the chance of finishing first, and blocks doors on the way.
//!
//! It takes its rivals for `sensible` players on an empty board. The chance that all of them are still
//! unfinished after each number of turns is the *field*. A move's *risk* is the chance that we do not
//! finish while the field is still open. Standing on a door delays some rivals, which keeps the field open
//! for longer.

use super::chances::{Chances, HORIZON, Unfinished};
use super::charts::RaceCharts;
use super::plan::Plan;
use super::race::least_cost;
use crate::map::{Destination, Moves, ROOMS, Roll, Spot};
use crate::turn::{Action, Prompt};
use crate::view::View;

/// The turns that a rival loses by missing a room, as tuned on paired games.
const TURNS_LOST: f32 = 1.5;
/// The risk of one more expected turn. It breaks ties where the chance of winning is near 0 or 1.
const TIE_BREAK: f32 = 0.001;
const HIGHEST_ROLL: u16 = 12;

struct Rival {
    seat: usize,
    unfinished: Unfinished,
}

struct Race<'a> {
    view: &'a View<'a>,
    plan: &'a Plan,
    chances: &'a Chances,
    rivals: Vec<Rival>,
}

fn field_of(rivals: impl Iterator<Item = Unfinished>) -> Unfinished {
    rivals.fold([1.0; HORIZON], |all, rival| std::array::from_fn(|turn| all[turn] * rival[turn]))
}

/// `unfinished`, held up by a share of one turn.
fn delayed(unfinished: &Unfinished, turns: f32) -> Unfinished {
    std::array::from_fn(|turn| {
        unfinished[turn] + turns * (unfinished[turn.saturating_sub(1)] - unfinished[turn])
    })
}

impl<'a> Race<'a> {
    fn new(view: &'a View<'a>) -> Self {
        let charts = RaceCharts::of(view.board());
        let chances = charts.chances();
        let rival =
            |seat| Rival { seat, unfinished: *chances.wandering(view.visited_by(seat), view.spot_of(seat)) };
        let rivals = view.rivals().filter(|&seat| !view.is_out(seat)).map(rival).collect();
        Self { view, plan: charts.plan(), chances, rivals }
    }

    fn risk(&self, spot: Spot, field: &Unfinished) -> f32 {
        let visited = self.view.visited();
        let ours = self.chances.hurried(visited, spot);
        let wins_later: f32 = (1..HORIZON).map(|turn| (ours[turn - 1] - ours[turn]) * field[turn]).sum();
        ours[0] - wins_later + TIE_BREAK * self.plan.after_move(visited, spot)
    }

    /// The chance that `rival` can enter a new room on its next turn, with our token on `spot`.
    fn entry_chance(&self, rival: usize, spot: Spot) -> f32 {
        let board = self.view.board();
        let mut state = self.view.state();
        state.0[self.view.seat()] = board.place(spot);
        let moves = Moves::new(board, &state, rival, Roll::NONE);
        let visited = self.view.visited_by(rival);
        let enters = |roll| !moves.with_roll(roll).rooms(|room| !visited.contains(room)).is_empty();
        if enters(Roll::NONE) {
            return 1.0;
        }
        // A room in reach of one roll is in reach of every higher one.
        Roll::odds().skip_while(|&(roll, _)| !enters(roll)).map(|(_, odds)| odds as f32).sum()
    }

    /// The field with our token on `door`, in front of `room`.
    fn field_with_block(&self, door: Spot, room: Spot) -> Unfinished {
        field_of(self.rivals.iter().map(|&Rival { seat, unfinished }| {
            let from = self.view.spot_of(seat);
            let wants_in = !self.view.visited_by(seat).contains(room)
                && self.view.board().distances(room)[from] <= HIGHEST_ROLL;
            if from != room && !wants_in {
                return unfinished;
            }
            // Our token blocks nothing from inside the room.
            let chance_lost = self.entry_chance(seat, room) - self.entry_chance(seat, door);
            delayed(&unfinished, (TURNS_LOST * chance_lost).min(1.0))
        }))
    }

    fn best_move(&self, roll: Roll, field: &Unfinished) -> Spot {
        let board = self.view.board();
        let moves = self.view.moves(roll);
        let from = self.view.spot_of(self.view.seat());
        let mut best = moves.cheapest(|spot| self.risk(spot, field));
        // A block delays rivals by a turn at most, which rules out most doors cheaply.
        let best_case = std::array::from_fn(|turn| field[turn.saturating_sub(1)]);
        for room in 0..ROOMS {
            for &door in board.steps(room) {
                if board.distances(door)[from] <= roll.number().into()
                    && self.risk(door, &best_case) < best.cost
                    && moves.check(board.place(door)).is_ok()
                {
                    let cost = self.risk(door, &self.field_with_block(door, room));
                    if cost < best.cost {
                        best = Destination { spot: door, cost };
                    }
                }
            }
        }
        best.spot
    }
}

pub(super) fn champion(view: &View<'_>, prompt: Prompt) -> Action {
    if prompt == Prompt::Declare && !view.can_go_without_roll() {
        return Action::Roll;
    }
    let race = Race::new(view);
    let field = field_of(race.rivals.iter().map(|rival| rival.unfinished));
    match prompt {
        Prompt::Move(roll) => view.move_to(race.best_move(roll, &field)),
        _ => least_cost(view, prompt, |spot| race.risk(spot, &field)),
    }
}
