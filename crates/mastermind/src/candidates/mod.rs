//! The secrets that fit the replies so far, counted and sampled without listing them all.

mod halves;

use self::halves::Halves;
use crate::kernel::{Histogram, REPLIES, reply_index};
use crate::split::Scorer;
use crate::{Board, Code, Row};

/// Up to this many, a plain list is quicker than bit sets.
const LISTED: usize = 50_000;

/// The codes that can still be the secret, lowest first.
#[derive(Clone)]
pub(crate) enum Candidates {
    List(Vec<Code>),
    Halves(Halves),
}

impl Candidates {
    pub(crate) fn all(board: Board) -> Self {
        let halves = (board.secrets() > LISTED as u64).then(|| Halves::all(board)).flatten();
        halves.map_or_else(|| Self::List(board.codes().collect()), Self::Halves)
    }

    pub(crate) fn after(&self, rows: impl IntoIterator<Item = Row>) -> Self {
        rows.into_iter().fold(self.clone(), |left, row| left.narrow(row))
    }

    pub(crate) fn len(&self) -> usize {
        match self {
            Self::List(codes) => codes.len(),
            Self::Halves(halves) => halves.len(),
        }
    }

    pub(crate) fn narrow(&self, row: Row) -> Self {
        match self {
            Self::List(codes) => {
                let scorer = Scorer::new(row.guess);
                let wanted = reply_index(row.reply);
                Self::List(codes.iter().copied().filter(|&code| scorer.reply_index(code) == wanted).collect())
            }
            Self::Halves(halves) => {
                let left = Self::Halves(halves.narrow(row));
                if left.len() > LISTED { left } else { Self::List(left.list()) }
            }
        }
    }

    /// The exact size of each part that `guess` leaves.
    pub(crate) fn histogram(&self, guess: Code) -> Histogram {
        match self {
            Self::List(codes) => {
                let (scorer, mut histogram) = (Scorer::new(guess), [0; REPLIES]);
                codes.iter().for_each(|&code| histogram[scorer.reply_index(code)] += 1);
                histogram
            }
            Self::Halves(halves) => halves.histogram(guess),
        }
    }

    pub(crate) fn list(&self) -> Vec<Code> {
        self.pick(0..self.len())
    }

    /// The codes at these rising positions.
    pub(crate) fn pick(&self, positions: impl Iterator<Item = usize>) -> Vec<Code> {
        match self {
            Self::List(codes) => positions.map(|position| codes[position]).collect(),
            Self::Halves(halves) => halves.pick(positions),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_agree_with_a_plain_scan() {
        for (pegs, colors, repeats) in [(6, 9, true), (7, 6, true), (8, 5, true), (7, 10, false)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            let mut candidates = Candidates::all(board);
            let mut codes = board.codes().collect::<Vec<_>>();
            for turn in 0..4 {
                let guess = if turn == 0 { board.code(0) } else { board.secret(1, turn) };
                let mut histogram = [0; REPLIES];
                codes.iter().for_each(|code| histogram[reply_index(code.score(guess))] += 1);
                assert_eq!(candidates.histogram(guess), histogram);
                assert!(candidates.list() == codes);
                assert!(candidates.pick((0..codes.len()).step_by(7)).iter().eq(codes.iter().step_by(7)));
                let row = Row { guess, reply: board.secret(2, 0).score(guess) };
                candidates = candidates.narrow(row);
                codes.retain(|&code| row.allows(code));
            }
        }
    }
}
