//! Splits a list of codes by the reply that each gives to a guess.
//!
//! The kernel only counts replies. To sort codes by reply, each is scored here on its own, with all of its
//! pegs or colours side by side in one word.

use crate::colors::{ColorCounts, LOW_BITS};
use crate::kernel::{REPLIES, replies, slot};
use crate::{Code, Reply};

fn differing_pegs(one: Code, other: Code) -> usize {
    let unlike = one.0 ^ other.0;
    let bit_for_each = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & LOW_BITS as u32;
    (bit_for_each.wrapping_mul(LOW_BITS as u32) >> 28) as usize
}

/// A guess, prepared for scoring one code at a time.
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
    for (&code, index) in codes.iter().zip(indices) {
        parts[usize::from(index)].push(code);
    }
    let pegs = guess.pegs();
    let without_the_win = replies(pegs).map(|(_, reply)| reply).zip(parts).take(slot(pegs, pegs));
    without_the_win.filter(|(_, part)| !part.is_empty()).collect()
}

/// The same parts in one buffer, for the exact search, which cannot afford an allocation for each.
pub(crate) struct Parts {
    /// Sorted by reply.
    codes: Vec<Code>,
    /// Where each reply's part ends.
    ends: [usize; REPLIES],
}

impl Parts {
    /// A counting sort: each part begins empty at its start, and grows to its end.
    pub(crate) fn new(codes: &[Code], guess: Code) -> Self {
        let (indices, sizes) = score_all(codes, guess);
        let mut ends = [0; REPLIES];
        let mut start = 0;
        for (end, size) in ends.iter_mut().zip(sizes) {
            *end = start;
            start += size;
        }
        let mut sorted = codes.to_vec();
        for (&code, index) in codes.iter().zip(indices) {
            let end = &mut ends[usize::from(index)];
            sorted[*end] = code;
            *end += 1;
        }
        Self { codes: sorted, ends }
    }

    /// The index of each reply that has a part, and that part.
    pub(crate) fn iter(&self, pegs: usize) -> impl Iterator<Item = (usize, &[Code])> {
        let starts = [0].into_iter().chain(self.ends);
        let ends_without_the_win = &self.ends[..slot(pegs, pegs)];
        let parts = starts.zip(ends_without_the_win).map(|(start, &end)| &self.codes[start..end]);
        parts.enumerate().filter(|(_, part)| !part.is_empty())
    }
}

/// Which codes of a small set a guess puts together, and which it finds. Guesses with one pattern have one total.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Pattern(u128);

impl Pattern {
    /// For the number of a code's part. Parts are numbered from 1 as they appear, and the win is 0.
    const BITS: usize = 5;

    /// There is none for a set that is too large.
    pub(crate) fn of(codes: &[Code], guess: Code) -> Option<Self> {
        if codes.len() > u128::BITS as usize / Self::BITS {
            return None;
        }
        let scorer = Scorer::new(guess);
        let (mut numbers, mut parts, mut pattern) = ([0u8; REPLIES], 0, 0);
        for &code in codes {
            let number = &mut numbers[scorer.reply_index(code)];
            let is_new = u8::from(*number == 0 && code != guess);
            parts += is_new;
            *number += is_new * parts;
            pattern = pattern << Self::BITS | u128::from(*number);
        }
        Some(Self(pattern))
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
