//! The best of a list of guesses that several threads try at once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// A guess, by its place in the list, and its total.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) total: u32,
    pub(super) place: usize,
}

/// Of equal totals the earlier place wins, whichever thread ends first, so every run picks the same guess.
pub(super) struct SharedBest(
    /// The total above the place, so that the lower word is the better guess.
    AtomicU64,
);

impl SharedBest {
    /// Only totals under `limit` will be taken. Until one is, the best total is `limit`.
    pub(super) fn under(limit: u32) -> Self {
        Self(AtomicU64::new(Self::pack(Best { total: limit, place: 0 })))
    }

    fn pack(best: Best) -> u64 {
        u64::from(best.total) << 32 | best.place as u64
    }

    pub(super) fn get(&self) -> Best {
        let word = self.0.load(Relaxed);
        Best { total: (word >> 32) as u32, place: word as u32 as usize }
    }

    pub(super) fn offer(&self, best: Best) {
        self.0.fetch_min(Self::pack(best), Relaxed);
    }

    /// What the guess at `place` must stay under to become the best.
    pub(super) fn limit_for(&self, place: usize) -> u32 {
        let best = self.get();
        let wins_a_tie = place < best.place;
        best.total + u32::from(wins_a_tie)
    }
}
