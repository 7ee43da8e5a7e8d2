//! A large set of codes: for each first half (a head), a bit set of the second halves (tails) that
//! complete it.
//!
//! Heads that every guess so far has scored alike share one bit set. Poor guesses leave many codes, but
//! tell few heads apart, so the work stays small either way.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::kernel::{Planes, count_plane, ones, peg_plane};
use crate::rules::colors::ColorCounts;
use crate::rules::reply::slot;
use crate::{Board, Code, MAX_COLORS, Mark, Reply, ReplyKind, Row, Rules};

type BitSet = Vec<u64>;

fn both<'a>(one: impl IntoIterator<Item = u64> + 'a, other: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    one.into_iter().zip(other).map(|(one, other)| one & other)
}

fn size(set: impl IntoIterator<Item = u64>) -> usize {
    set.into_iter().map(|word| word.count_ones() as usize).sum()
}

fn joined(head: Code, tail: Code) -> Code {
    Code(head.0 | tail.0 >> (4 * head.pegs()))
}

/// All that a guess's marks can tell of a half.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Looks {
    /// A bit for each peg of the guess.
    correct: u8,
    /// How often the half has each colour, up to the guess's own count.
    shared: [u8; MAX_COLORS],
}

impl Looks {
    /// The half begins at the peg `first`.
    fn new(half: Code, first: usize, guess: Code) -> Self {
        let (mut looks, guessed) = (Self { correct: 0, shared: [0; MAX_COLORS] }, ColorCounts::of(guess));
        for (peg, color) in (first..).zip(half.colors()) {
            looks.correct |= u8::from(guess.color(peg) == color) << peg;
            let shared = &mut looks.shared[usize::from(color)];
            *shared += u8::from(usize::from(*shared) < guessed.count(color.into()));
        }
        looks
    }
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
        let board = rules.secrets;
        let half = |pegs| Board::new(pegs, board.colors(), board.repeats()).ok();
        let codes: Vec<Code> = half(board.pegs().div_ceil(2))?.list();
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

    pub(super) fn narrow(&self, row: Row) -> Self {
        match row.reply.kind() {
            ReplyKind::Counts => self.narrow_by_counts(row.guess, row.reply),
            ReplyKind::Black => {
                let matches = Scoring::new(&self.tails, row.guess).matches;
                let wanted = usize::from(row.reply.correct());
                self.restricted(
                    |head| HeadScore::new(head, row.guess).correct,
                    |correct, set| {
                        Some(both(set.iter().copied(), matches.get(wanted.checked_sub(correct)?)?).collect())
                    },
                )
            }
            ReplyKind::Positions => self.narrow_by_marks(row),
        }
    }

    fn narrow_by_marks(&self, row: Row) -> Self {
        let marks: Vec<Mark> = row.reply.marks().collect();
        let fits = |looks: &Looks, half: Code, first: usize| {
            (first..first + half.pegs())
                .all(|peg| (looks.correct >> peg & 1 == 1) == (marks[peg] == Mark::Correct))
        };
        let tails = self.tails_by_looks(row.guess);
        let first = row.guess.pegs() / 2;
        let mut allowed = FxHashMap::default();
        let heads: FxHashMap<Looks, Code> =
            self.heads.iter().map(|&(head, _)| (Looks::new(head, 0, row.guess), head)).collect();
        for (looks, head) in heads.into_iter().filter(|(looks, head)| fits(looks, *head, 0)) {
            let mut set = vec![0; 4 * self.tails.planes.blocks.len()];
            for (other, places) in &tails {
                let tail = self.tails.codes[places[0]];
                if fits(other, tail, first) && row.allows(joined(head, tail)) {
                    places.iter().for_each(|place| set[place / 64] |= 1 << (place % 64));
                }
            }
            allowed.insert(looks, set);
        }
        self.restricted(
            |head| Looks::new(head, 0, row.guess),
            |looks, set| Some(both(set.iter().copied(), allowed.get(&looks)?).collect()),
        )
    }

    /// The places of the tails.
    fn tails_by_looks(&self, guess: Code) -> Vec<(Looks, Vec<usize>)> {
        let mut tails = FxHashMap::<_, Vec<usize>>::default();
        for (place, &tail) in self.tails.codes.iter().enumerate() {
            tails.entry(Looks::new(tail, guess.pegs() / 2, guess)).or_default().push(place);
        }
        tails.into_iter().collect()
    }

    fn narrow_by_counts(&self, guess: Code, reply: Reply) -> Self {
        let mut scoring = Scoring::new(&self.tails, guess);
        let correct = usize::from(reply.correct());
        let shared = correct + usize::from(reply.misplaced());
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

    pub(super) fn histogram(&self, rules: Rules, guess: Code) -> Vec<u32> {
        let mut histogram = vec![0; rules.win() + 1];
        match rules.replies {
            ReplyKind::Counts => {
                self.count_pegs(guess, |shared, correct, codes| histogram[slot(shared, correct)] += codes)
            }
            ReplyKind::Black => {
                self.count_pegs(guess, |_, correct, codes| histogram[slot(correct, correct)] += codes)
            }
            ReplyKind::Positions => {
                let scorer = rules.scorer(guess);
                self.each_by_looks(guess, |code, codes| histogram[scorer.reply_index(code)] += codes);
            }
        }
        histogram
    }

    /// Calls `add` with a code and how many it stands for, all of which get the same marks.
    fn each_by_looks(&self, guess: Code, mut add: impl FnMut(Code, u32)) {
        let mut heads = vec![FxHashMap::<Looks, (Code, u32)>::default(); self.sets.len()];
        for &(head, set) in &self.heads {
            heads[set].entry(Looks::new(head, 0, guess)).or_insert((head, 0)).1 += 1;
        }
        let tails = self.tails_by_looks(guess);
        for ((set, _), heads) in self.sets.iter().zip(heads) {
            for (_, places) in &tails {
                let count =
                    places.iter().filter(|&place| set[place / 64] >> (place % 64) & 1 == 1).count() as u32;
                for &(head, alike) in heads.values().filter(|_| count > 0) {
                    add(joined(head, self.tails.codes[places[0]]), alike * count);
                }
            }
        }
    }

    /// Calls `add` with a number of shared colours, one of correct pegs, and how many more codes have those.
    fn count_pegs(&self, guess: Code, mut add: impl FnMut(usize, usize, u32)) {
        let mut alike = FxHashMap::<_, u32>::default();
        self.heads
            .iter()
            .for_each(|&(head, set)| *alike.entry((HeadScore::new(head, guess), set)).or_default() += 1);
        let mut scoring = Scoring::new(&self.tails, guess);
        for ((score, set), heads) in alike {
            let (matches, shares) = scoring.tails(score);
            for (shared, shares) in (score.shared..=guess.pegs()).zip(shares) {
                for (correct, matches) in (score.correct..=shared).zip(matches) {
                    let tails = size(both(both(self.sets[set].0.iter().copied(), matches), shares));
                    add(shared, correct, heads * tails as u32);
                }
            }
        }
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
                    codes.extend(tail.map(|tail| joined(head, tail)));
                    next = position + 1;
                }
            }
        }
        codes
    }
}
