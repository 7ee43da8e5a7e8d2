//! What is known of a set's total, and how two such things can contradict each other.

use crate::Code;

/// What is known of a set's total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bound {
    /// The total is at least this.
    pub(crate) total: u32,
    /// Present if the total is exact: a guess that achieves it, for this set or for a relabelling of it.
    pub(crate) guess: Option<Code>,
}

impl Bound {
    pub(crate) fn at_least(total: u32) -> Self {
        Self { total: total.min(super::IMPOSSIBLE), guess: None }
    }

    pub(super) fn exact(total: u32, guess: Code) -> Self {
        Self { total, guess: Some(guess) }
    }

    pub(crate) fn is_exact(self) -> bool {
        self.guess.is_some()
    }

    pub(super) fn pack(self) -> u64 {
        u64::from(self.total) << 32 | self.guess.map_or(0, |guess| u64::from(guess.0))
    }

    pub(crate) fn unpack(data: u64) -> Self {
        Self {
            total: ((data >> 32) as u32).min(super::IMPOSSIBLE),
            guess: (data as u32 != 0).then_some(Code(data as u32)),
        }
    }
}

/// Two things that a proof holds true, and that cannot both be.
///
/// It comes from a false checkpoint, a collision of hashes or a fault in the search, and it ends the proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Contradiction {
    #[error("a set has the lower bound {bound}, and a strategy with the total {total}")]
    BoundAboveTotal { bound: u32, total: u32 },
    #[error("a set has the total {total}, and no strategy reaches it")]
    NoTree { total: u32 },
    #[error("a set can be finished within {guesses} guesses, and no strategy does so")]
    NoFit { guesses: u8 },
}

impl Contradiction {
    /// Checks two bounds of one set against each other.
    pub(super) fn between(one: Bound, other: Bound) -> Result<(), Self> {
        let (low, high) = if one.total < other.total { (one, other) } else { (other, one) };
        match low.is_exact() && low.total < high.total {
            true => Err(Self::BoundAboveTotal { bound: high.total, total: low.total }),
            false => Ok(()),
        }
    }
}

/// How far the sum of a guess's bounds is under the limit. The guess has failed once none is left.
pub(crate) struct Slack(pub(crate) u32);

impl Slack {
    pub(super) fn between(sum: u64, limit: u32) -> Option<Self> {
        (sum < limit.into()).then(|| Self(limit - sum as u32))
    }

    /// What falls to a part of this `size`, which is then no longer among the `codes_to_come`.
    pub(crate) fn share(&self, size: usize, codes_to_come: &mut u64) -> u32 {
        let share = (u64::from(self.0) * size as u64).div_ceil(*codes_to_come);
        *codes_to_come -= size as u64;
        share as u32
    }

    pub(super) fn less(&self, rise: u32) -> Option<Self> {
        Self::between(rise.into(), self.0)
    }
}
