//! A large set of codes: for each first half (a head), a bit set of the second halves (tails) that
//! complete it.
//!
//! Heads that every guess so far has scored alike share one bit set. Poor guesses leave many codes, but
//! tell few heads apart, so the work stays small either way.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::feedback::{REPLIES, Turn, slot};
use crate::kernel::{Histogram, Planes, count_plane, ones, peg_plane};
use crate::rules::{Replies, Rules};
use crate::{Board, Code, MAX_COLORS};

type BitSet = Vec<u64>;

fn both<'a>(one: impl IntoIterator<Item = u64> + 'a, other: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    one.into_iter().zip(other).map(|(one, other)| one & other)
}

fn size(set: impl IntoIterator<Item = u64>) -> usize {
    set.into_iter().map(|word| word.count_ones() as usize).sum()
}

/// Every tail.
struct Tails {
    codes: Vec<Code>,
    planes: Planes,
}

impl Tails {
    fn all(&self) -> BitSet {
        (0..self.planes.blocks.len()).flat_map(|block| self.planes.filled(block)).collect()
    }

    /// For each `k`, the tails that are in exactly `k` of the planes.
    fn exactly(&self, planes: impl Iterator<Item = usize>) -> Vec<BitSet> {
        let mut sets = vec![vec![0; 4 * self.planes.blocks.len()]; self.codes[0].pegs() + 1];
        sets[0].fill(!0);
        for plane in planes {
            let plane: BitSet = self.planes.blocks.iter().flat_map(|block| block.0[plane]).collect();
            let mut carry = vec![0; plane.len()];
            for set in &mut sets {
                for ((word, carry), plane) in set.iter_mut().zip(&mut carry).zip(&plane) {
                    (*word, *carry) = (*word & !plane | *carry, *word & plane);
                }
            }
        }
        sets
    }
}

/// What a head scores against a guess.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct HeadScore {
    correct: usize,
    shared: usize,
    /// How many of each colour of the guess are left for a tail to share.
    unmatched: [u8; MAX_COLORS],
}

impl HeadScore {
    fn new(head: Code, guess: Code) -> Self {
        let correct = head.colors().zip(guess.colors()).filter(|(a, b)| a == b).count();
        let mut score = Self { correct, shared: 0, unmatched: [0; MAX_COLORS] };
        guess.colors().for_each(|color| score.unmatched[usize::from(color)] += 1);
        for color in head.colors().map(usize::from) {
            score.shared += usize::from(score.unmatched[color] > 0);
            score.unmatched[color] = score.unmatched[color].saturating_sub(1);
        }
        score
    }
}

/// The tails, by what they add to a head's score against one guess.
struct Scoring<'a> {
    tails: &'a Tails,
    matches: Vec<BitSet>,
    shares: FxHashMap<[u8; MAX_COLORS], Vec<BitSet>>,
}

impl<'a> Scoring<'a> {
    fn new(tails: &'a Tails, guess: Code) -> Self {
        let pegs = guess.colors().skip(guess.pegs() - tails.codes[0].pegs()).enumerate();
        let matches = tails.exactly(pegs.map(|(peg, color)| peg_plane(peg, color.into())));
        Self { tails, matches, shares: FxHashMap::default() }
    }

    /// The tails by the correct pegs that they add, and by the shared colours.
    fn tails(&mut self, HeadScore { unmatched, .. }: HeadScore) -> (&[BitSet], &[BitSet]) {
        let planes = (0..MAX_COLORS)
            .flat_map(|color| (0..unmatched[color]).map(move |k| count_plane(k.into(), color)));
        (&self.matches, self.shares.entry(unmatched).or_insert_with(|| self.tails.exactly(planes)))
    }
}

#[derive(Clone)]
pub(crate) struct Halves {
    tails: Rc<Tails>,
    /// Each head, lowest first, with the position of its set.
    heads: Vec<(Code, usize)>,
    /// Each with its size, which is never 0.
    sets: Vec<(BitSet, usize)>,
}

impl Halves {
    /// Every secret, if they have at least two pegs.
    pub(super) fn all(rules: Rules) -> Option<Self> {
        // The counts of two halves add up to those of the code.
        let Replies::Counts = rules.replies;
        let board = rules.secrets;
        let half = |pegs| Board::new(pegs, board.colors(), board.repeats()).ok();
        let codes: Vec<Code> = half(board.pegs().div_ceil(2))?.codes().collect();
        let tails = Rc::new(Tails { planes: Planes::new(&codes), codes });
        let heads = half(board.pegs() / 2)?.codes().map(|head| (head, 0)).collect();
        let any = Self { heads, sets: vec![(tails.all(), tails.codes.len())], tails };
        if board.repeats() {
            return Some(any);
        }
        let used = |head: Code| head.colors().fold(0u16, |used, color| used | 1 << color);
        Some(any.restricted(used, |used, set| {
            let sharing = any.tails.exactly(ones([used.into()]).map(|color| count_plane(0, color)));
            Some(both(set.iter().copied(), &sharing[0]).collect())
        }))
    }

    /// Replaces each head's set by `restrict`, which is called once for all heads of one set and `kind`.
    fn restricted<K: Copy + Eq + std::hash::Hash>(
        &self,
        kind: impl Fn(Code) -> K,
        mut restrict: impl FnMut(K, &[u64]) -> Option<BitSet>,
    ) -> Self {
        let mut heads = Vec::new();
        let mut sets = Vec::new();
        let mut known = FxHashMap::default();
        for &(head, set) in &self.heads {
            let kind = kind(head);
            let kept = known.entry((kind, set)).or_insert_with(|| {
                let set = restrict(kind, &self.sets[set].0)?;
                let size = size(set.iter().copied());
                (size > 0).then(|| {
                    sets.push((set, size));
                    sets.len() - 1
                })
            });
            heads.extend(kept.map(|set| (head, set)));
        }
        Self { tails: self.tails.clone(), heads, sets }
    }

    pub(super) fn len(&self) -> usize {
        self.heads.iter().map(|&(_, set)| self.sets[set].1).sum()
    }

    pub(super) fn narrow(&self, Turn { guess, feedback }: Turn) -> Self {
        let reply = feedback.counts();
        let mut scoring = Scoring::new(&self.tails, guess);
        let correct = usize::from(reply.correct);
        let shared = correct + usize::from(reply.misplaced);
        self.restricted(
            |head| HeadScore::new(head, guess),
            |score, set| {
                let (matches, shares) = scoring.tails(score);
                let matches = matches.get(correct.checked_sub(score.correct)?)?;
                let shares = shares.get(shared.checked_sub(score.shared)?)?;
                Some(both(both(set.iter().copied(), matches), shares).collect())
            },
        )
    }

    pub(super) fn histogram(&self, guess: Code) -> Histogram {
        let mut alike = FxHashMap::<_, u32>::default();
        self.heads
            .iter()
            .for_each(|&(head, set)| *alike.entry((HeadScore::new(head, guess), set)).or_default() += 1);
        let mut scoring = Scoring::new(&self.tails, guess);
        let mut histogram = [0; REPLIES];
        for ((score, set), heads) in alike {
            let (matches, shares) = scoring.tails(score);
            for (shared, shares) in (score.shared..=guess.pegs()).zip(shares) {
                for (correct, matches) in (score.correct..=shared).zip(matches) {
                    let tails = size(both(both(self.sets[set].0.iter().copied(), matches), shares));
                    histogram[slot(shared, correct)] += heads * tails as u32;
                }
            }
        }
        histogram
    }

    /// The codes at these rising positions.
    pub(super) fn pick(&self, positions: impl Iterator<Item = usize>) -> Vec<Code> {
        let mut codes = Vec::with_capacity(positions.size_hint().0);
        let (mut positions, mut end) = (positions.peekable(), 0);
        for &(head, set) in &self.heads {
            let (set, size) = &self.sets[set];
            let (mut words, mut passed) = (set.iter().enumerate(), end);
            end += size;
            while positions.peek().is_some_and(|&position| position < end)
                && let Some((index, &word)) = words.next()
            {
                let (mut bits, mut next) = (ones([word]), passed);
                passed += word.count_ones() as usize;
                while let Some(position) = positions.next_if(|&position| position < passed) {
                    let tail = bits.nth(position - next).map(|bit| self.tails.codes[index * 64 + bit]);
                    codes.extend(tail.map(|tail| Code(head.0 | tail.0 >> (4 * head.pegs()))));
                    next = position + 1;
                }
            }
        }
        codes
    }
}
