//! A smooth estimate of the guesses that good play needs, from the number of candidates alone.

use crate::{Board, ReplyKind, Rules};

/// Total guesses are weighed in units of one over this.
pub(crate) const UNIT: f64 = 4096.0;

/// The mean number of guesses, the winning one included, to find one of `candidates` codes.
///
/// A few codes take `2 - 1/n`, as one guess tells them all apart. Past a knee that depends on the
/// number of replies, each guess gains a steady number of bits. The constants are fitted to whole trees.
pub(crate) fn guesses(rules: Rules, candidates: usize) -> f64 {
    let size = candidates.max(1) as f64;
    let (replies, pegs) = (rules.win() as f64, rules.pegs() as f64);
    let (knee, bits) = match rules.replies {
        ReplyKind::Counts => (0.28 * replies, 2.0 + 0.365 * libm::log2(replies)),
        ReplyKind::Black => (2.2, 1.25 * bits_of_black_pegs(rules.secrets)),
        ReplyKind::Positions => (libm::pow(pegs, 1.7), 1.35 * pegs),
    };
    2.0 - 1.0 / size + libm::log2(1.0 + (size - 1.0) * (size - 2.0) / (knee * knee)) / (2.0 * bits)
}

/// The estimated total of guesses for a part of each size up to `largest`.
pub(crate) fn weights(rules: Rules, largest: usize) -> Vec<u64> {
    (0..=largest).map(|size| (size as f64 * guesses(rules, size) * UNIT) as u64).collect()
}

/// What the number of correct pegs tells of a random code: the entropy of a binomial count.
fn bits_of_black_pegs(board: Board) -> f64 {
    let (pegs, hit) = (board.pegs() as f64, 1.0 / board.colors().max(2) as f64);
    let (mut chance, mut bits) = (libm::pow(1.0 - hit, pegs), 0.0);
    for correct in (0..=board.pegs()).map(|correct| correct as f64) {
        bits -= chance * libm::log2(chance);
        chance *= (pegs - correct) / (correct + 1.0) * hit / (1.0 - hit);
    }
    bits
}
