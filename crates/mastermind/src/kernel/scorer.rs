//! Scores one code at a time, where a set is too small for bit planes.

use crate::rules::colors::{ColorCounts, LOW_BITS};
use crate::rules::reply::{marks_between, number_of, slot};
use crate::{Code, ReplyKind};

fn differing_pegs(one: Code, other: Code) -> usize {
    let unlike = one.0 ^ other.0;
    let bit_for_each = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & LOW_BITS as u32;
    (bit_for_each.wrapping_mul(LOW_BITS as u32) >> 28) as usize
}

/// A guess, prepared for counting the pegs of one code at a time, with all of them side by side in one word.
pub(crate) struct Scorer {
    kind: ReplyKind,
    guess: Code,
    counts: ColorCounts,
}

impl Scorer {
    pub(crate) fn new(kind: ReplyKind, guess: Code) -> Self {
        Self { kind, guess, counts: ColorCounts::of(guess) }
    }

    /// How many colours `code` shares with the guess, in any place.
    #[inline]
    pub(crate) fn shared(&self, code: Code) -> usize {
        // The codes are equally long, so each has the same surplus over the other.
        let counts = ColorCounts::of(code);
        let (one, other) =
            if counts.has_eight_alike() { (self.counts, counts) } else { (counts, self.counts) };
        if one.has_eight_alike() {
            // Each is all of one colour.
            return if one == other { self.guess.pegs() } else { 0 };
        }
        self.guess.pegs() - one.surplus_over(other)
    }

    #[inline(always)]
    pub(crate) fn reply_index(&self, code: Code) -> usize {
        let correct = self.guess.pegs() - differing_pegs(code, self.guess);
        match self.kind {
            ReplyKind::Counts => slot(self.shared(code), correct),
            ReplyKind::Black => slot(correct, correct),
            ReplyKind::Positions => self.marks_index(code),
        }
    }

    /// Apart, so that [`Self::reply_index`] is small enough to be inlined.
    #[inline(never)]
    fn marks_index(&self, code: Code) -> usize {
        number_of(marks_between(code, self.guess))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Reply};

    #[test]
    fn the_packed_scorer_agrees_with_the_plain_one() {
        for (pegs, colors) in [(1, 10), (4, 6), (7, 2), (8, 2), (8, 3), (8, 10)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let ends = [board.code(0), board.code(board.secrets() - 1)];
            let codes: Vec<Code> = (0..400).map(|game| board.secret(0, game)).chain(ends).collect();
            for &guess in &codes {
                let scorer = Scorer::new(ReplyKind::Counts, guess);
                codes.iter().for_each(|&code| {
                    assert_eq!(scorer.reply_index(code), Reply::counted(code, guess).index())
                });
            }
        }
    }
}
