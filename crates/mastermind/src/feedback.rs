//! Replies as numbers, which is how the searches hold them, and the scorer for one code at a time.

use crate::colors::{ColorCounts, LOW_BITS};
use crate::{Code, Reply, Row};

/// The most replies of any rules. It includes one that cannot be given, which keeps the numbering simple.
pub(crate) const REPLIES: usize = 45;

/// Numbers the classic replies by shared colours, then by correct pegs. The winning reply is a board's last.
pub(crate) const fn slot(shared: usize, correct: usize) -> usize {
    shared * (shared + 1) / 2 + correct
}

/// What a guess is told, by its number among the replies that the rules allow. A [`Reply`] is the classic kind alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Feedback(u16);

impl Feedback {
    /// Stands for the reply before a tree's first guess.
    pub(crate) const NONE: Self = Self(u16::MAX);

    pub(crate) fn numbered(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    /// Under the classic rules. A reply that counts more pegs than any board has is no other's equal.
    pub(crate) fn of(Reply { correct, misplaced }: Reply) -> Self {
        Self::numbered(slot(usize::from(correct) + usize::from(misplaced), correct.into()).min(REPLIES))
    }

    /// The inverse of [`Self::of`].
    pub(crate) fn counts(self) -> Reply {
        let shared = (1..).take_while(|&shared| slot(shared, 0) <= self.index()).count();
        let correct = self.index() - slot(shared, 0);
        Reply { correct: correct as u8, misplaced: (shared - correct) as u8 }
    }
}

/// A guess and what it was told, under any rules. A [`Row`] is the classic kind alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) guess: Code,
    pub(crate) feedback: Feedback,
}

impl From<Row> for Turn {
    fn from(Row { guess, reply }: Row) -> Self {
        Self { guess, feedback: Feedback::of(reply) }
    }
}

fn differing_pegs(one: Code, other: Code) -> usize {
    let unlike = one.0 ^ other.0;
    let bit_for_each = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & LOW_BITS as u32;
    (bit_for_each.wrapping_mul(LOW_BITS as u32) >> 28) as usize
}

/// A guess, prepared for counting the pegs of one code at a time, with all of them side by side in one word.
pub(crate) struct Scorer {
    guess: Code,
    counts: ColorCounts,
}

impl Scorer {
    pub(crate) fn new(guess: Code) -> Self {
        Self { guess, counts: ColorCounts::of(guess) }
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

    #[inline]
    pub(crate) fn reply_index(&self, code: Code) -> usize {
        slot(self.shared(code), self.guess.pegs() - differing_pegs(code, self.guess))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn every_number_stands_for_one_reply() {
        for feedback in (0..REPLIES).map(Feedback::numbered) {
            assert_eq!(Feedback::of(feedback.counts()), feedback);
        }
    }

    #[test]
    fn the_packed_scorer_agrees_with_the_plain_one() {
        for (pegs, colors) in [(1, 10), (4, 6), (7, 2), (8, 2), (8, 3), (8, 10)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let ends = [board.code(0), board.code(board.secrets() - 1)];
            let codes: Vec<Code> = (0..400).map(|game| board.secret(0, game)).chain(ends).collect();
            for &guess in &codes {
                let scorer = Scorer::new(guess);
                codes.iter().for_each(|&code| {
                    assert_eq!(scorer.reply_index(code), Feedback::of(code.score(guess)).index())
                });
            }
        }
    }
}
