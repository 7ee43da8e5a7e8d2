//! The room race solved exactly for one token: expected turns for every place and set of rooms visited.
//!
//! A visited room stays visited, so the sets are solved from the largest down. Within one set a token can
//! go round in circles, so its values are improved over and over until they settle.

use crate::map::{ROOMS, RoomSet, Spot};
use crate::{Board, Roll};

/// Sets of rooms solved side by side, so that the inner loops vectorise.
pub(super) const LANES: usize = 8;
const TOLERANCE: f64 = 1e-7;
/// The value of a dead end from which no room can be reached.
const HOPELESS: f64 = 1e4;

pub(super) type Lanes = [f64; LANES];

pub(super) struct Plan {
    spots: usize,
    /// Turns left after arriving at a spot, by the rooms visited before it.
    turns: Vec<f32>,
}

/// The moves from one spot on the empty board, arranged for finding the best of each roll.
pub(super) struct Options {
    pub(super) passages: Vec<Spot>,
    pub(super) rolls: Vec<RollOptions>,
}

pub(super) struct RollOptions {
    pub(super) odds: f64,
    /// A roll mostly reaches all that two fewer does. Then `ends` holds only what is new.
    pub(super) extends: bool,
    pub(super) ends: Vec<Spot>,
}

impl Options {
    pub(super) fn from(board: &Board, from: Spot) -> Self {
        let ends = |roll| board.routes(from, roll, false).iter().map(|route| route.to()).collect::<Vec<_>>();
        let rolls = Roll::odds().map(|(roll, odds)| {
            let mut all = ends(roll);
            let lower = if roll.0 >= 4 { ends(Roll(roll.0 - 2)) } else { Vec::new() };
            let extends = !lower.is_empty() && lower.iter().all(|end| all.binary_search(end).is_ok());
            if extends {
                all.retain(|end| lower.binary_search(end).is_err());
            } else if all.is_empty() {
                all.push(from);
            }
            RollOptions { odds, extends, ends: all }
        });
        Self { passages: ends(Roll::NONE), rolls: rolls.collect() }
    }

    /// The least expected value after one turn, in each lane.
    pub(super) fn best(&self, values: &[Lanes]) -> Lanes {
        let lower = |best: &mut Lanes, ends: &[Spot]| {
            for &end in ends {
                for (best, &value) in best.iter_mut().zip(&values[end]) {
                    *best = if value < *best { value } else { *best };
                }
            }
        };
        // Rolls come lowest first, and each may build on the one that is two lower.
        let mut by_parity = [[HOPELESS; LANES]; 2];
        let mut expected = [0.0; LANES];
        for (index, roll) in self.rolls.iter().enumerate() {
            let mut best = if roll.extends { by_parity[index % 2] } else { [HOPELESS; LANES] };
            lower(&mut best, &roll.ends);
            by_parity[index % 2] = best;
            expected = std::array::from_fn(|lane| expected[lane] + roll.odds * best[lane]);
        }
        lower(&mut expected, &self.passages);
        expected
    }
}

impl Plan {
    pub(super) fn after_move(&self, visited: RoomSet, spot: Spot) -> f32 {
        self.turns[usize::from(visited.0) * self.spots + spot]
    }

    /// Value iteration.
    pub(super) fn solve(board: &Board) -> Self {
        let spots = board.spots();
        let options: Vec<Options> = (0..spots).map(|spot| Options::from(board, spot)).collect();
        let connected = board.reachable(0);
        let alive: Vec<Spot> =
            (0..spots).filter(|&spot| board.steps(spot).iter().any(|&next| connected[next])).collect();
        let mut turns = vec![vec![0.0; spots]; 1 << ROOMS];
        for sets in batches() {
            let values = solve_lanes(&options, &alive, sets, &turns);
            for (lane, set) in sets.into_iter().enumerate() {
                turns[usize::from(set.0)] = values.iter().map(|value| value[lane]).collect();
            }
        }
        Self { spots, turns: turns.into_iter().flatten().map(|turns| turns as f32).collect() }
    }
}

/// Every unfinished set of rooms, in batches of one size. Rooms are only ever added, so larger sets
/// come first.
pub(super) fn batches() -> impl Iterator<Item = [RoomSet; LANES]> {
    (0..ROOMS as u32).rev().flat_map(|size| {
        let sets: Vec<RoomSet> =
            (0..RoomSet::ALL.0).filter(|set| set.count_ones() == size).map(RoomSet).collect();
        sets.chunks(LANES)
            .map(|batch| std::array::from_fn(|lane| batch[lane % batch.len()]))
            .collect::<Vec<_>>()
    })
}

fn solve_lanes(
    options: &[Options],
    alive: &[Spot],
    sets: [RoomSet; LANES],
    turns: &[Vec<f64>],
) -> Vec<Lanes> {
    // Entering a new room leads to a larger set, whose value is known.
    let is_settled = |set: RoomSet, spot: Spot| set.with(spot) != set;
    let mut values = vec![[HOPELESS; LANES]; options.len()];
    for &spot in alive {
        // Having one more room behind you never hurts, which gives a close start from below.
        let larger = |set: RoomSet| (0..ROOMS).map(move |room| turns[usize::from(set.with(room).0)][spot]);
        values[spot] = sets.map(|set| match is_settled(set, spot) {
            true => turns[usize::from(set.with(spot).0)][spot],
            false => larger(set).fold(0.0, f64::max),
        });
    }
    loop {
        let mut change = 0.0f64;
        for &spot in alive {
            let best = options[spot].best(&values);
            for lane in (0..LANES).filter(|&lane| !is_settled(sets[lane], spot)) {
                let value = (1.0 + best[lane]).min(HOPELESS);
                change = change.max((value - values[spot][lane]).abs());
                values[spot][lane] = value;
            }
        }
        if change < TOLERANCE {
            return values;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plan_matches_the_known_expected_turns() {
        let board = Board::classic();
        let plan = Plan::solve(&board);
        let known = [10.900630, 10.737826, 10.981594, 11.024343, 10.980728, 11.167192];
        for (start, known) in board.start().0.into_iter().zip(known) {
            let turns = plan.after_move(RoomSet::default(), board.spot_of(start));
            assert!((f64::from(turns) - known).abs() < 1e-5, "{start}: {turns}");
        }
    }
}
