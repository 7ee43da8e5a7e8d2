//! Splits a list of codes by the reply that each gives to a guess.
//!
//! The kernel only counts replies. To sort codes by reply, each is scored on its own.

use crate::Code;
use crate::feedback::{Feedback, REPLIES};
use crate::rules::Rules;

/// Each code's reply to `guess`, by its index, and how many codes give each.
fn score_all(rules: Rules, codes: &[Code], guess: Code) -> (Vec<u8>, [usize; REPLIES]) {
    let scorer = rules.scorer(guess);
    let indices: Vec<u8> = codes.iter().map(|&code| scorer.reply_index(code) as u8).collect();
    let mut sizes = [0; REPLIES];
    indices.iter().for_each(|&index| sizes[usize::from(index)] += 1);
    (indices, sizes)
}

/// The parts that a guess leaves, in order of reply, each in the order of the whole. The win is left out.
pub(crate) fn split(rules: Rules, codes: &[Code], guess: Code) -> Vec<(Feedback, Vec<Code>)> {
    let (indices, sizes) = score_all(rules, codes, guess);
    let mut parts = sizes.map(Vec::with_capacity);
    for (&code, index) in codes.iter().zip(indices) {
        parts[usize::from(index)].push(code);
    }
    let without_the_win = (0..rules.win()).map(Feedback::numbered).zip(parts);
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
    pub(crate) fn new(rules: Rules, codes: &[Code], guess: Code) -> Self {
        let (indices, sizes) = score_all(rules, codes, guess);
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
    pub(crate) fn iter(&self, rules: Rules) -> impl Iterator<Item = (usize, &[Code])> {
        let starts = [0].into_iter().chain(self.ends);
        let ends_without_the_win = &self.ends[..rules.win()];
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
    pub(crate) fn of(rules: Rules, codes: &[Code], guess: Code) -> Option<Self> {
        if codes.len() > u128::BITS as usize / Self::BITS {
            return None;
        }
        let scorer = rules.scorer(guess);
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
