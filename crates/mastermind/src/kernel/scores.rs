//! The replies of up to 64 codes to one guess, kept up to date while the guess changes a peg at a time.

use super::generic::sum;
use super::{Block, Probe, count_plane, peg_plane};
use crate::colors::ColorCounts;
use crate::{Code, MAX_PEGS};

/// A number from 0 to 8 for each code: a word for each binary digit, the lowest first.
pub(super) type Digits<L = u64> = [L; 4];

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
