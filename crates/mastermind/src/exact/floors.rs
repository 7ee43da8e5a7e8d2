//! Lower bounds from the size of a set.
//!
//! A set's *capacity* is one less than the most that a guess can save on it, in the sense of [`crate::families`]. So a
//! subset of `s` codes takes at least `2s - 1` guesses, and one more for each code beyond the capacity.

use std::sync::OnceLock;

use super::IMPOSSIBLE;
use crate::Rules;

/// With more guesses left than this, the limit is too far off to raise a floor.
const NEAR_LIMIT: usize = 5;

/// The least total of any set of each size.
pub(super) struct Floors {
    branches: usize,
    largest: usize,
    /// By capacity, and then by the guesses left.
    by_capacity: Vec<[OnceLock<Vec<u64>>; NEAR_LIMIT + 2]>,
}

impl Floors {
    pub(super) fn new(rules: Rules, largest: usize) -> Self {
        let branches = rules.branches();
        Self { branches, largest, by_capacity: (0..=branches + 1).map(|_| Default::default()).collect() }
    }

    /// No set has more capacity than this.
    pub(super) fn most_capacity(&self) -> usize {
        self.branches + 1
    }

    /// The floors by size, for the subsets of a set with so much `capacity`.
    ///
    /// One secret is found by the first guess, and each guess opens at most `branches` more. That charges for the codes
    /// beyond [`Self::most_capacity`], and those between the two capacities are charged here.
    pub(super) fn within(&self, capacity: usize, left: u8) -> &[u64] {
        let capacity = capacity.min(self.most_capacity());
        self.by_capacity[capacity][usize::from(left).min(NEAR_LIMIT + 1)].get_or_init(|| {
            let deepest = if usize::from(left) > NEAR_LIMIT { u32::MAX } else { left.into() };
            let depths = (1..=deepest).flat_map(|depth| {
                std::iter::repeat_n(u64::from(depth), self.branches.saturating_pow(depth - 1))
            });
            let mut floors = vec![0];
            let mut total = 0;
            for (place, depth) in depths.take(self.largest).enumerate() {
                total += depth + u64::from((capacity..self.most_capacity()).contains(&place));
                floors.push(total.min(IMPOSSIBLE.into()));
            }
            floors.resize(self.largest + 1, IMPOSSIBLE.into());
            floors
        })
    }

    pub(super) fn of(&self, size: usize, left: u8) -> u32 {
        // Sets beyond `largest` occur only in a search without proof.
        self.within(self.most_capacity(), left).get(size).map_or(2 * size as u32 - 1, |&floor| floor as u32)
    }
}
