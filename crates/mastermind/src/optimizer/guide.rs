//! Tells a proof how far to search each set that an opening leaves.
//!
//! To rule an opening out, the bounds of its sets must add up to the best total. A bound that stops 1% short of a set's
//! total is about ten times cheaper than the total itself. So a short search estimates the totals, and each set is
//! spared a share of what the opening is behind. The results go to the memo, where the usual search finds them. A poor
//! estimate costs time, and never soundness.

use crate::Code;
use crate::exact::{IMPOSSIBLE, Position, Search};
use crate::sets::split::split;

pub(super) struct Guide {
    pub(super) estimator: Search,
    /// Summed over the sets that have been solved, which show how far the estimates are too high.
    estimated: u64,
    exact: u64,
}

/// A set with twice the total costs as much as a smaller one, if it is spared so much more of its total.
const SPARED_PER_DOUBLING: f64 = 0.01;

/// What the first of the sets with these `estimates` is spared, if all are spared `behind`, and cost about the same.
fn spared(estimates: &[u32], behind: u64) -> u64 {
    let share = |estimate: u32, level: f64| {
        f64::from(estimate) * (level + SPARED_PER_DOUBLING * libm::log2(estimate.into())).max(0.0)
    };
    let (mut low, mut high) = (-1.0, 1.0);
    for _ in 0..30 {
        let level = (low + high) / 2.0;
        let all: f64 = estimates.iter().map(|&estimate| share(estimate, level)).sum();
        *(if all > behind as f64 { &mut high } else { &mut low }) = level;
    }
    share(estimates[0], high) as u64
}

impl Guide {
    pub(super) fn new(estimator: Search) -> Self {
        Self { estimator, estimated: 1, exact: 1 }
    }

    /// The estimated total after `opening`.
    pub(super) fn estimate(&self, start: Position<'_>, opening: Code) -> u32 {
        self.estimator.total_after(start, opening, IMPOSSIBLE).unwrap_or(IMPOSSIBLE)
    }

    fn corrected(&self, estimate: u64) -> u64 {
        estimate * self.exact / self.estimated
    }

    /// Raises the bounds of the sets that `opening` leaves, until they bring its total to `limit` or are exact.
    pub(super) fn prepare(&mut self, search: &Search, start: Position<'_>, opening: Code, limit: u32) {
        let mut sets: Vec<Vec<Code>> =
            split(search.rules, start.codes, opening).into_iter().map(|(_, set)| set).collect();
        sets.sort_by_key(Vec::len);
        let earlier = [opening];
        let positions = || sets.iter().map(|set| Position::new(set, &earlier, start.left_after()));
        let mut missing = u64::from(limit).saturating_sub(start.codes.len() as u64);
        if positions().map(|set| u64::from(search.quick_bound(set).total)).sum::<u64>() >= missing {
            return;
        }
        let estimates: Vec<u32> =
            positions().map(|set| self.estimator.solve(set, IMPOSSIBLE).total).collect();
        let mut estimated: u64 = estimates.iter().copied().map(u64::from).sum();
        if estimated >= IMPOSSIBLE.into() {
            return;
        }
        for (place, (set, &estimate)) in positions().zip(&estimates).enumerate() {
            let target = match self.corrected(estimated).saturating_sub(missing) {
                0 => missing.min(u64::from(estimate) + 1),
                behind => match spared(&estimates[place..], behind) {
                    0 => u64::from(estimate) + 1,
                    spared => self.corrected(estimate.into()).saturating_sub(spared),
                },
            };
            let bound = search.solve(set, target as u32);
            if bound.is_exact() {
                self.estimated += u64::from(estimate);
                self.exact += u64::from(bound.total);
            }
            missing = missing.saturating_sub(bound.total.into());
            estimated -= u64::from(estimate);
        }
    }
}
