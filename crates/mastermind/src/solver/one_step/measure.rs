//! What a guess costs, and which of two guesses is the better.

use crate::Code;

/// What a split is judged by. Lower is better, and 0 means that every part is a single code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    /// Codes beyond the first in the largest part.
    LargestPart,
    /// Codes beyond the first in each part: the fewer of these, the more parts.
    Collisions,
    Squares,
    Entropy,
}

impl Measure {
    /// What a part of each size under `sizes` adds to it.
    pub(super) fn weights(self, sizes: u64) -> Vec<u64> {
        match self {
            Self::LargestPart | Self::Collisions => (0..sizes).map(|size| size.saturating_sub(1)).collect(),
            Self::Squares => (0..sizes).map(|size| size * size - size).collect(),
            Self::Entropy => entropy_weights(sizes as usize),
        }
    }

    /// No guess of at most so many `parts` costs less on a set of this `size`.
    pub(super) fn least_cost(self, size: usize, parts: usize) -> u64 {
        let parts = parts.max(2);
        match self {
            Self::Collisions => size.saturating_sub(parts) as u64,
            Self::LargestPart => (size - 1).div_ceil(parts) as u64 - 1,
            Self::Squares | Self::Entropy => 0,
        }
    }
}

/// `size * log2(size)` in fixed point. Logarithms are summed over prime factors, so that splits of
/// equal entropy get exactly equal weights.
fn entropy_weights(sizes: usize) -> Vec<u64> {
    const ONE: f64 = (1u64 << 37) as f64;
    let mut logs = vec![0u64; sizes];
    for number in 2..sizes {
        // A sieve: no smaller prime has added to a prime's logarithm.
        let is_prime = logs[number] == 0;
        if !is_prime {
            continue;
        }
        let log = (libm::log2(number as f64) * ONE) as u64;
        let mut power = number;
        while power < sizes {
            for multiple in (power..sizes).step_by(power) {
                logs[multiple] += log;
            }
            power = power.saturating_mul(number);
        }
    }
    (0..).zip(logs).map(|(size, log)| size * log).collect()
}

/// The order of the fields is the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Judged {
    pub(super) cost: u64,
    pub(super) cannot_win: bool,
    pub(super) guess: Code,
}

impl Judged {
    /// The most that a guess which cannot win may cost, to be better than this. With a `lowest`, it is no lower a code.
    pub(super) fn to_beat(self, lowest: Option<Code>) -> Option<u64> {
        let wins_a_tie = self.cannot_win && lowest.is_none_or(|lowest| lowest < self.guess);
        self.cost.checked_sub(u64::from(!wins_a_tie))
    }
}
