//! The chance of finishing the race within each number of turns, on the empty board.

use super::plan::{LANES, Lanes, Options};
use crate::Board;
use crate::map::{ROOMS, RoomSet, Spot};

/// Turns looked ahead.
pub(super) const HORIZON: usize = 16;

/// The chance of being unfinished after 0, 1, 2… more turns.
pub(super) type Unfinished = [f32; HORIZON];

pub(super) struct Chances {
    spots: usize,
    /// For a player that does its best for each deadline.
    hurried: Vec<Unfinished>,
    /// For `sensible`.
    wandering: Vec<Unfinished>,
}

/// One more turn of `sensible`: a passage to a new room, else any new room in reach, else anywhere.
fn wander(options: &Options, values: &[Lanes], sets: [RoomSet; LANES]) -> Lanes {
    /// The destinations of one roll: the sum of their values, their number, and the rooms among them.
    #[derive(Clone, Copy, Default)]
    struct Tally {
        sum: Lanes,
        ends: f64,
        rooms: RoomSet,
    }
    let among_new = |rooms: u16, lane: usize| {
        let new = rooms & !sets[lane].0;
        (new != 0).then(|| {
            RoomSet(new).iter().map(|room| values[room][lane]).sum::<f64>() / f64::from(new.count_ones())
        })
    };
    let mut by_parity = [Tally::default(); 2];
    let mut expected = [0.0; LANES];
    for (index, roll) in options.rolls.iter().enumerate() {
        let mut tally = if roll.extends { by_parity[index % 2] } else { Tally::default() };
        for &end in &roll.ends {
            tally.sum = std::array::from_fn(|lane| tally.sum[lane] + values[end][lane]);
            tally.ends += 1.0;
            tally.rooms = tally.rooms.with(end);
        }
        by_parity[index % 2] = tally;
        for (lane, expected) in expected.iter_mut().enumerate() {
            *expected += roll.odds * among_new(tally.rooms.0, lane).unwrap_or(tally.sum[lane] / tally.ends);
        }
    }
    let passages = options.passages.iter().fold(RoomSet::default(), |set, &room| set.with(room));
    std::array::from_fn(|lane| among_new(passages.0, lane).unwrap_or(expected[lane]))
}

/// By set of rooms and then by spot. `turn` gives the values one turn further from the deadline.
fn chart(
    options: &[Options],
    turn: impl Fn(&Options, &[Lanes], [RoomSet; LANES]) -> Lanes,
) -> Vec<Unfinished> {
    let spots = options.len();
    let at = |set: RoomSet, spot: Spot| usize::from(set.with(spot).0) * spots + spot;
    let mut chart = vec![[1.0; HORIZON]; spots << ROOMS];
    chart[usize::from(RoomSet::ALL.0) * spots..].fill([0.0; HORIZON]);
    for sets in super::plan::batches() {
        // It takes a turn for each room that is left.
        for turns in ROOMS - sets[0].iter().count()..HORIZON {
            let values: Vec<Lanes> =
                (0..spots).map(|spot| sets.map(|set| chart[at(set, spot)][turns - 1].into())).collect();
            for (spot, options) in options.iter().enumerate() {
                for (set, value) in sets.into_iter().zip(turn(options, &values, sets)) {
                    if set.with(spot) == set {
                        chart[at(set, spot)][turns] = value as f32;
                    }
                }
            }
        }
    }
    chart
}

impl Chances {
    pub(super) fn solve(board: &Board) -> Self {
        let options: Vec<Options> = (0..board.spots()).map(|spot| Options::from(board, spot)).collect();
        let hurried = chart(&options, |options, values, _| options.best(values));
        Self { spots: options.len(), hurried, wandering: chart(&options, wander) }
    }

    pub(super) fn hurried(&self, visited: RoomSet, spot: Spot) -> &Unfinished {
        &self.hurried[usize::from(visited.with(spot).0) * self.spots + spot]
    }

    pub(super) fn wandering(&self, visited: RoomSet, spot: Spot) -> &Unfinished {
        &self.wandering[usize::from(visited.with(spot).0) * self.spots + spot]
    }
}
