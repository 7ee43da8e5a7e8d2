//! `champion` in the room race: it plays for the chance of finishing first, and blocks doors on the way.

use super::chances::{HORIZON, Unfinished};
use super::race::least_cost;
use crate::map::{ROOMS, Spot};
use crate::{Action, Moves, Prompt, Roll, View};

/// The turns that a rival loses by missing a room, as tuned on paired games.
const DELAY: f32 = 1.5;

struct Race<'a> {
    view: &'a View<'a>,
    /// Each rival still in the race, and its chance of being unfinished.
    rivals: Vec<(usize, Unfinished)>,
}

/// The chance that nobody has finished by each turn.
fn all_unfinished(rivals: impl Iterator<Item = Unfinished>) -> Unfinished {
    rivals.fold([1.0; HORIZON], |all, rival| std::array::from_fn(|turn| all[turn] * rival[turn]))
}

impl Race<'_> {
    /// The chance of losing from `spot`. Expected turns break ties where it is near 0 or 1.
    fn risk(&self, spot: Spot, open: &Unfinished) -> f32 {
        let (board, visited) = (self.view.board(), self.view.visited());
        let mine = board.chances().hurried(visited, spot);
        let wins: f32 = (1..HORIZON).map(|turn| (mine[turn - 1] - mine[turn]) * open[turn]).sum();
        mine[0] - wins + 0.001 * board.plan().after_move(visited, spot)
    }

    /// The chance that `rival` can enter a new room on its next turn, with our token on `spot`.
    fn entry_chance(&self, rival: usize, spot: Spot) -> f32 {
        let (board, mut state) = (self.view.board(), self.view.state());
        state.0[self.view.seat()] = board.place(spot);
        let moves = Moves::new(board, &state, rival, Roll::NONE);
        let enters =
            |roll| moves.with_roll(roll).rooms(|room| !self.view.scene.visited[rival].contains(room)).0 != 0;
        match enters(Roll::NONE) {
            true => 1.0,
            // A room in reach of one roll is in reach of every higher one.
            false => Roll::odds().skip_while(|&(roll, _)| !enters(roll)).map(|(_, odds)| odds as f32).sum(),
        }
    }

    /// The rivals' outlook with our token on the door cell `spot`.
    fn hindered(&self, spot: Spot, room: Spot) -> Unfinished {
        let board = self.view.board();
        all_unfinished(self.rivals.iter().map(|&(rival, free)| {
            let from = board.spot_of(self.view.state()[rival]);
            let affected = from == room
                || (!self.view.scene.visited[rival].contains(room) && board.distances(room)[from] <= 12);
            if !affected {
                return free;
            }
            let delay = (DELAY * (self.entry_chance(rival, room) - self.entry_chance(rival, spot))).min(1.0);
            std::array::from_fn(|turn| free[turn] + delay * (free[turn.saturating_sub(1)] - free[turn]))
        }))
    }
}

pub(super) fn champion(view: &View<'_>, prompt: Prompt) -> Action {
    if prompt == Prompt::Declare && !view.can_go_without_roll() {
        return Action::Roll;
    }
    let board = view.board();
    let outlook = |rival: usize| {
        let visited = view.scene.visited[rival];
        let spot = board.spot_of(view.state()[rival]);
        (rival, *board.chances().wandering(visited, spot))
    };
    let race = Race { view, rivals: (0..6).filter(|&seat| seat != view.seat()).map(outlook).collect() };
    let open = all_unfinished(race.rivals.iter().map(|&(_, unfinished)| unfinished));
    let Prompt::Move(roll) = prompt else { return least_cost(view, prompt, |spot| race.risk(spot, &open)) };
    let moves = view.moves(roll);
    let mut best = moves.cheapest(|spot| race.risk(spot, &open));
    // A block delays rivals by a turn at most, which rules out most doors unseen.
    let delayed = std::array::from_fn(|turn| open[turn.saturating_sub(1)]);
    for (room, &door) in (0..ROOMS).flat_map(|room| board.steps(room).iter().map(move |door| (room, door))) {
        if board.distances(door)[board.spot_of(view.state()[view.seat()])] <= roll.0.into()
            && race.risk(door, &delayed) < best.1
            && moves.check(board.place(door)).is_ok()
        {
            let risk = race.risk(door, &race.hindered(door, room));
            best = if risk < best.1 { (door, risk) } else { best };
        }
    }
    view.move_to(best.0)
}
