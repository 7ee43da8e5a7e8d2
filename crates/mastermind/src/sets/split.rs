//! Splits a list of codes by the reply that each gives to a guess.

use std::collections::BTreeMap;

use crate::kernel::Kernel;
use crate::rules::reply::REPLIES;
use crate::{Code, Reply, ReplyKind, Rules};

/// So few codes are scored before a kernel would be chosen.
const MOST_SCORED_PLAINLY: usize = 32;

/// Each code's reply to `guess`, by its index, and how many codes give each. Marks have too many replies for it.
fn score_all(
    rules: Rules,
    kernel: Option<&Kernel>,
    codes: &[Code],
    guess: Code,
) -> (Vec<u8>, [usize; REPLIES]) {
    let mut indices = vec![0; codes.len()];
    if let Some(kernel) = kernel.filter(|_| rules.replies == ReplyKind::Counts) {
        kernel.replies(codes, guess, &mut indices);
    } else {
        let scorer = rules.scorer(guess);
        indices.iter_mut().zip(codes).for_each(|(index, &code)| *index = scorer.reply_index(code) as u8);
    }
    let mut sizes = [0; REPLIES];
    indices.iter().for_each(|&index| sizes[usize::from(index)] += 1);
    (indices, sizes)
}

/// The parts that a guess leaves, in order of reply, each in the order of the whole. The win is left out.
pub(crate) fn split(rules: Rules, codes: &[Code], guess: Code) -> Vec<(Reply, Vec<Code>)> {
    if rules.replies == ReplyKind::Positions {
        let mut parts = BTreeMap::<Reply, Vec<Code>>::new();
        for &code in codes.iter().filter(|&&code| code != guess) {
            parts.entry(rules.reply(code, guess)).or_default().push(code);
        }
        return parts.into_iter().collect();
    }
    let kernel = (codes.len() > MOST_SCORED_PLAINLY).then(|| rules.kernel());
    let (indices, sizes) = score_all(rules, kernel.as_ref(), codes, guess);
    let (mut parts, mut places) = (Vec::with_capacity(codes.len().min(rules.win())), [usize::MAX; REPLIES]);
    for index in (0..rules.win()).filter(|&index| sizes[index] > 0) {
        places[index] = parts.len();
        parts.push((rules.numbered(index), Vec::with_capacity(sizes[index])));
    }
    for (&code, index) in codes.iter().zip(indices) {
        if let Some((_, part)) = parts.get_mut(places[usize::from(index)]) {
            part.push(code);
        }
    }
    parts
}

/// The same parts in one buffer, for the exact search, which cannot afford an allocation for each.
pub(crate) struct Parts {
    /// Sorted by reply.
    codes: Vec<Code>,
    /// The index of each reply that has a part, and where that part ends. The win is left out.
    ends: Vec<(usize, usize)>,
}

impl Parts {
    pub(crate) fn new(rules: Rules, kernel: &Kernel, codes: &[Code], guess: Code) -> Self {
        if rules.replies == ReplyKind::Positions {
            return Self::by_comparing(rules, codes, guess);
        }
        // A counting sort: each part begins empty at its start, and grows to its end.
        let (indices, sizes) = score_all(rules, Some(kernel), codes, guess);
        let (mut places, mut ends, mut start) = ([0; REPLIES], Vec::with_capacity(rules.win()), 0);
        for (reply, &size) in sizes[..=rules.win()].iter().enumerate() {
            places[reply] = start;
            start += size;
            ends.extend((size > 0 && reply < rules.win()).then_some((reply, start)));
        }
        let mut sorted = codes.to_vec();
        for (&code, index) in codes.iter().zip(indices) {
            let place = &mut places[usize::from(index)];
            sorted[*place] = code;
            *place += 1;
        }
        Self { codes: sorted, ends }
    }

    fn by_comparing(rules: Rules, codes: &[Code], guess: Code) -> Self {
        let scorer = rules.scorer(guess);
        let others = codes.iter().filter(|&&code| code != guess);
        let mut scored: Vec<(usize, Code)> = others.map(|&code| (scorer.reply_index(code), code)).collect();
        scored.sort_unstable();
        let ends = scored.chunk_by(|one, other| one.0 == other.0).scan(0, |end, part| {
            *end += part.len();
            Some((part[0].0, *end))
        });
        Self { ends: ends.collect(), codes: scored.iter().map(|&(_, code)| code).collect() }
    }

    /// The index of each reply that has a part, and that part.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, &[Code])> {
        let starts = [0].into_iter().chain(self.ends.iter().map(|&(_, end)| end));
        starts.zip(&self.ends).map(|(start, &(reply, end))| (reply, &self.codes[start..end]))
    }
}

/// Which codes of a small set a guess puts together, and which it finds. Guesses with one pattern have one total.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Pattern(u128);

impl Pattern {
    /// For the number of a code's part. Parts are numbered from 1 as they appear, and the win is 0.
    const BITS: usize = 5;

    /// There is none for a set that is too large, nor for marks.
    pub(crate) fn of(rules: Rules, codes: &[Code], guess: Code) -> Option<Self> {
        if codes.len() > u128::BITS as usize / Self::BITS || rules.replies == ReplyKind::Positions {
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
