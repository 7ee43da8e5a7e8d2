//! Lower bounds from the size of a set.
//!
//! A set's *room* is one less than the most that a guess can save on it, in the sense of [`crate::families`]. So a
//! subset of `s` codes takes at least `2s - 1` guesses, and one more for each code beyond the room.

use std::sync::OnceLock;

use super::IMPOSSIBLE;
use crate::Board;
use crate::kernel::slot;

/// With more guesses left than this, the limit is too far off to raise a floor.
const NEAR_LIMIT: usize = 5;

/// The most parts that a guess can leave.
pub(super) fn branches(board: Board) -> usize {
    let (pegs, colors) = (board.pegs(), board.colors());
    // Without repeats, two codes must share the colours that the board has too few to spare.
    let fewest_shared = if board.repeats() { 0 } else { (2 * pegs).saturating_sub(colors) };
    // Every other reply but the win, and but the impossible one of a single misplaced peg and no wrong one.
    (slot(pegs, pegs) - 1).saturating_sub(slot(fewest_shared, 0)).max(1)
}

/// The least total of any set of each size.
pub(super) struct Floors {
    branches: usize,
    largest: usize,
    /// By room, and then by the guesses left.
    tables: Vec<[OnceLock<Vec<u64>>; NEAR_LIMIT + 2]>,
}

impl Floors {
    pub(super) fn new(board: Board, largest: usize) -> Self {
        let branches = branches(board);
        Self { branches, largest, tables: (0..=branches + 1).map(|_| Default::default()).collect() }
    }

    /// No set has more room than this.
    pub(super) fn most_room(&self) -> usize {
        self.branches + 1
    }

    /// The floors by size, for the subsets of a set with so much `room`.
    ///
    /// One secret is found by the first guess, and each guess opens at most `branches` more. That charges for the codes
    /// beyond [`Self::most_room`], and those between the two rooms are charged here.
    pub(super) fn within(&self, room: usize, left: u8) -> &[u64] {
        let room = room.min(self.most_room());
        self.tables[room][usize::from(left).min(NEAR_LIMIT + 1)].get_or_init(|| {
            let deepest = if usize::from(left) > NEAR_LIMIT { u32::MAX } else { left.into() };
            let depths = (1..=deepest).flat_map(|depth| {
                std::iter::repeat_n(u64::from(depth), self.branches.saturating_pow(depth - 1))
            });
            let mut floors = vec![0];
            let mut total = 0;
            for (place, depth) in depths.take(self.largest).enumerate() {
                total += depth + u64::from((room..self.most_room()).contains(&place));
                floors.push(total.min(IMPOSSIBLE.into()));
            }
            floors.resize(self.largest + 1, IMPOSSIBLE.into());
            floors
        })
    }

    pub(super) fn of(&self, size: usize, left: u8) -> u32 {
        // Sets beyond the table occur only in a search without proof.
        self.within(self.most_room(), left).get(size).map_or(2 * size as u32 - 1, |&floor| floor as u32)
    }
}
