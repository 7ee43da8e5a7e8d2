//! Splits a list of codes by the reply that each gives to a guess.

use crate::kernel::{REPLIES, replies, slot};
use crate::{Code, Reply};

const LOW_BITS: u32 = 0x1111_1111;

/// A guess, prepared for scoring one code at a time on its packed pegs.
pub(crate) struct Scorer {
    guess: Code,
    /// Four bits for each colour: how often the guess has it.
    counts: u64,
}

pub(crate) fn color_counts(code: Code) -> u64 {
    // Missing pegs fall into the lowest four bits, which are shifted out.
    (0..8).map(|peg| 1u64 << (4 * (code.0 >> (4 * peg) & 15))).sum::<u64>() >> 4
}

impl Scorer {
    pub(crate) fn new(guess: Code) -> Self {
        Self { guess, counts: color_counts(guess) }
    }

    pub(crate) fn reply_index(&self, code: Code) -> usize {
        const TOP_BITS: u64 = 0x88_8888_8888;
        let pegs = self.guess.pegs();
        if code == self.guess {
            return slot(pegs, pegs);
        }
        let unlike = code.0 ^ self.guess.0;
        let wrong =
            ((unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & LOW_BITS).wrapping_mul(LOW_BITS) >> 28;
        // Counts are at most 8, and both are 8 only for equal codes, so one side always has a bit to
        // borrow from.
        let counts = color_counts(code);
        let (mut more, mut less) = (counts, self.counts);
        if more & TOP_BITS != 0 {
            (more, less) = (less, more);
        }
        if more & TOP_BITS != 0 {
            return slot(0, 0);
        }
        let surplus = (more | TOP_BITS) - less;
        let kept = surplus & TOP_BITS;
        let unshared = (surplus & (kept - (kept >> 3))).wrapping_mul(0x1111_1111_1111_1111) >> 60;
        slot(pegs - unshared as usize, pegs - wrong as usize)
    }
}

/// Each code's reply to `guess`, by its index, and how many codes give each.
fn score_all(codes: &[Code], guess: Code) -> (Vec<u8>, [usize; REPLIES]) {
    let scorer = Scorer::new(guess);
    let indices: Vec<u8> = codes.iter().map(|&code| scorer.reply_index(code) as u8).collect();
    let mut sizes = [0; REPLIES];
    indices.iter().for_each(|&index| sizes[usize::from(index)] += 1);
    (indices, sizes)
}

/// The parts that a guess leaves, in order of reply, each in the order of the whole. The win is left out.
pub(crate) fn split(codes: &[Code], guess: Code) -> Vec<(Reply, Vec<Code>)> {
    let (indices, sizes) = score_all(codes, guess);
    let mut parts = sizes.map(Vec::with_capacity);
    codes.iter().zip(indices).for_each(|(&code, index)| parts[usize::from(index)].push(code));
    let left =
        replies(guess.pegs()).map(|(_, reply)| reply).zip(parts).take(slot(guess.pegs(), guess.pegs()));
    left.filter(|(_, part)| !part.is_empty()).collect()
}

/// The same parts in one buffer, for the exact search, which cannot afford an allocation for each.
pub(crate) struct Parts {
    codes: Vec<Code>,
    ends: [usize; REPLIES],
}

impl Parts {
    pub(crate) fn new(codes: &[Code], guess: Code) -> Self {
        let (indices, mut ends) = score_all(codes, guess);
        ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
        let mut sorted = codes.to_vec();
        for (&code, index) in codes.iter().zip(indices) {
            sorted[ends[usize::from(index)]] = code;
            ends[usize::from(index)] += 1;
        }
        Self { codes: sorted, ends }
    }

    pub(crate) fn iter(&self, pegs: usize) -> impl Iterator<Item = &[Code]> {
        let starts = [0].into_iter().chain(self.ends);
        let parts = starts.zip(&self.ends[..slot(pegs, pegs)]).map(|(start, &end)| &self.codes[start..end]);
        parts.filter(|part| !part.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::kernel::reply_index;

    #[test]
    fn the_packed_scorer_agrees_with_the_plain_one() {
        for (pegs, colors) in [(1, 10), (4, 6), (7, 2), (8, 2), (8, 3), (8, 10)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let ends = [board.code(0), board.code(board.secrets() - 1)];
            let codes: Vec<Code> = (0..400).map(|game| board.secret(0, game)).chain(ends).collect();
            for &guess in &codes {
                let scorer = Scorer::new(guess);
                codes
                    .iter()
                    .for_each(|&code| assert_eq!(scorer.reply_index(code), reply_index(code.score(guess))));
            }
        }
    }
}
