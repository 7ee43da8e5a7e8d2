//! The replies of up to 64 codes to one guess, kept up to date while the guess changes a peg at a time,
//! and the weight of a split, which for so few codes is read off them.

use super::generic::{Digits, by_number, each_reply, sum, up_to_eight};
use super::{Block, Histogram, Planes, Probe, Weight, count_plane, peg_plane, slot};
use crate::rules::colors::ColorCounts;
use crate::{Code, MAX_PEGS};

/// Of the first [`Self::CODES`] codes of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scores {
    pub(super) correct: Digits,
    pub(super) shared: Digits,
}

/// Counts down the codes that are in `lost`, and up those in `gained`.
#[inline]
fn exchange(digits: &mut Digits, lost: u64, gained: u64) {
    let mut changing = lost ^ gained;
    for digit in digits {
        // A carry passes through a 1, and a borrow through a 0.
        (*digit, changing) = (*digit ^ changing, changing & (*digit ^ lost));
    }
}

impl Scores {
    pub(crate) const CODES: usize = 64;

    pub(crate) fn new(codes: &Block, guess: Code) -> Self {
        let probe = Probe::new(guess);
        let by_pegs = [
            Self::of::<1>,
            Self::of::<2>,
            Self::of::<3>,
            Self::of::<4>,
            Self::of::<5>,
            Self::of::<6>,
            Self::of::<7>,
            Self::of::<MAX_PEGS>,
        ];
        by_pegs[guess.pegs() - 1](codes, &probe)
    }

    #[inline(always)]
    pub(super) fn of<const P: usize>(codes: &Block, guess: &Probe) -> Self {
        Self { correct: sum::<u64, P>(codes, &guess.pegs, 0), shared: sum::<u64, P>(codes, &guess.counts, 0) }
    }

    /// From the scores of `guess`, those that it has with another colour at `peg`.
    #[inline]
    pub(crate) fn recolored(mut self, codes: &Block, guess: Code, peg: usize, color: u8) -> Self {
        let counts = ColorCounts::of(guess);
        let (old, new) = (usize::from(guess.color(peg)), usize::from(color));
        let [lost, gained] = [count_plane(counts.count(old) - 1, old), count_plane(counts.count(new), new)];
        exchange(&mut self.shared, codes.0[lost][0], codes.0[gained][0]);
        self.with_peg(codes, guess, peg, color)
    }

    /// The same for two pegs that change places.
    #[inline]
    pub(crate) fn swapped(self, codes: &Block, guess: Code, one: usize, other: usize) -> Self {
        self.with_peg(codes, guess, one, guess.color(other)).with_peg(codes, guess, other, guess.color(one))
    }

    #[inline]
    fn with_peg(mut self, codes: &Block, guess: Code, peg: usize, color: u8) -> Self {
        let having = |color: u8| codes.0[peg_plane(peg, color.into())][0];
        exchange(&mut self.correct, having(guess.color(peg)), having(color));
        self
    }
}

/// As [`weigh`], on the first `codes` of `scores`.
#[inline(always)]
pub(super) fn weigh_scores<const P: usize>(scores: &Scores, codes: usize, weights: &[u64]) -> Weight {
    assert!((1..=Scores::CODES).contains(&codes) && codes < weights.len());
    let filled = u64::MAX >> (Scores::CODES - codes);
    let (shares, matches) = (by_number::<_, P>(scores.shared), by_number::<_, P>(scores.correct));
    let mut value = 0;
    up_to_eight!(shared, {
        let sharing = shares[shared] & filled;
        // Codes of many pegs that fit several replies have nearly the same colours, so most numbers are shared by none.
        if shared <= P && (P < 7 || sharing != 0) {
            up_to_eight!(correct, {
                if correct <= shared && (shared < P || correct + 1 < P) {
                    // SAFETY: no part is larger than the whole, which was checked above.
                    value +=
                        unsafe { weights.get_unchecked((sharing & matches[correct]).count_ones() as usize) };
                }
            });
        }
    });
    Weight { value, wins: matches[P] != 0 }
}

#[inline(always)]
pub(super) fn weigh<const P: usize>(
    codes: &Planes,
    probe: &Probe,
    weights: &[u64],
    count: impl Fn() -> Histogram,
) -> Weight {
    if codes.len <= Scores::CODES {
        return weigh_scores::<P>(&Scores::of::<P>(&codes.blocks[0], probe), codes.len, weights);
    }
    assert!(codes.len < weights.len());
    let histogram = count();
    let mut value = 0;
    each_reply!(shared, correct, {
        if correct < P {
            // SAFETY: no part is larger than the whole, which was checked above.
            value += unsafe { weights.get_unchecked(histogram[slot(shared, correct)] as usize) };
        }
    });
    Weight { value, wins: histogram[slot(P, P)] > 0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::kernel::Planes;

    #[test]
    fn changed_scores_are_those_of_the_changed_guess() {
        for (pegs, colors) in [(1, 10), (4, 6), (8, 2), (8, 10)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let codes: Vec<Code> = (0..63).map(|game| board.secret(0, game)).chain([board.code(0)]).collect();
            let block = &Planes::new(&codes).blocks[0];
            for &guess in &codes {
                let scores = Scores::new(block, guess);
                for peg in 0..pegs {
                    for color in (0..colors as u8).filter(|&color| color != guess.color(peg)) {
                        let expected = Scores::new(block, guess.with(peg, color));
                        assert_eq!(scores.recolored(block, guess, peg, color), expected);
                    }
                    let expected =
                        Scores::new(block, guess.with(0, guess.color(peg)).with(peg, guess.color(0)));
                    assert_eq!(scores.swapped(block, guess, 0, peg), expected);
                }
            }
        }
    }
}
