//! Where `champion` goes on the board.

use crate::map::{ROOMS, Roll, Spot};
use crate::view::View;

/// What ending a move on `spot` is worth: the suggestion there, the best that the next turn offers, and
/// being near a good room.
pub(super) fn worth_of_spot(view: &View<'_>, worth_of_room: impl Fn(Spot) -> f64 + Copy, spot: Spot) -> f64 {
    const NEXT_TURN_WEIGHT: f64 = 0.6;
    const NEARNESS_WEIGHT: f64 = 4.0;
    /// A room so many steps away counts half as much as one that is no steps away.
    const HALVING_DISTANCE: f64 = 12.0;

    let board = view.board();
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
