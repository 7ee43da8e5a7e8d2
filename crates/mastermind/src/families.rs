//! The guesses of a board by *family*: all the anagrams of one code.
//!
//! The guesses of a family share the same number of colours with any code, so one floor holds for them all. A board
//! has far fewer families than codes, and for most sets only a few in a hundred are worth a closer look.
//!
//! A part of `s` codes takes at least `2s - 1` guesses. So a guess totals at least three for each code of the set,
//! less what it *saves*: one for each part, and two for a win.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::colors::{ColorCounts, by_colors};
use crate::feedback::{REPLIES, Scorer, slot};
use crate::guesses::Guesses;
use crate::kernel::{
    AlignedBits, BLOCK, Bits, Histogram, Kernel, Planes, Probe, Savings, Shares, bits_between, ones,
};
use crate::rules::{Replies, Rules};
use crate::symmetry::{Symmetry, colors_in};
use crate::{Code, MAX_COLORS, MAX_PEGS};

/// No board of a catalog has more blocks of families.
const MOST_BLOCKS: usize = 6;

pub(crate) struct Family {
    /// A bit for each colour that it has.
    pub(crate) colors: u16,
    /// Where its codes are in [`Families::codes`].
    members: Range<usize>,
    /// For each number of shared colours, how many different replies its guesses can get.
    replies: [u32; MAX_PEGS + 1],
}

/// For each number of shared colours, the sum of `term` over the sizes of the parts that have it.
fn by_shared(sizes: &Histogram, pegs: usize, term: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    (0..=pegs)
        .map(move |shared| sizes[slot(shared, 0)..=slot(shared, shared)].iter().copied().map(&term).sum())
}

impl Family {
    fn most_saved(&self) -> usize {
        self.replies.iter().sum::<u32>() as usize + 1
    }
}

pub(crate) struct Families {
    kernel: Kernel,
    /// Every code, with anagrams side by side.
    pub(crate) codes: Vec<Code>,
    pub(crate) probes: Vec<Probe>,
    planes: Planes,
    /// Those that can save the most come first. A family's *number* is its place here.
    all: Vec<Family>,
    numbers: FxHashMap<ColorCounts, u16>,
    /// For each block of families, the most that any can save, and what the kernel looks up.
    blocks: Vec<(usize, Shares)>,
    /// For each block of families and each colour, those that have it.
    having: Vec<[Bits; MAX_COLORS]>,
    /// A bit for each colour of the board if one unused colour can stand for all, and otherwise none.
    mergeable: u16,
}

impl Families {
    /// `guesses` are all that the rules allow.
    pub(crate) fn new(rules: Rules, guesses: &[Code]) -> Self {
        // Only counted pegs sort the replies by shared colours.
        assert_eq!(rules.replies, Replies::Counts);
        let (kernel, pegs) = (rules.kernel(), rules.pegs());
        let sorted = by_colors(guesses);
        let codes: Vec<Code> = sorted.iter().map(|&(_, code)| code).collect();
        let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), pegs);
        let mut all: Vec<Family> = Vec::new();
        for anagrams in sorted.chunk_by(|one, other| one.0 == other.0) {
            let start = all.last().map_or(0, |last| last.members.end);
            let sizes = kernel.histogram(&planes, &probes[start]);
            let mut counts = by_shared(&sizes, pegs, |size| size.min(1));
            let replies = std::array::from_fn(|_| counts.next().unwrap_or(0));
            all.push(Family {
                colors: colors_in(&codes[start..=start]),
                members: start..start + anagrams.len(),
                replies,
            });
        }
        all.sort_by_key(|family| Reverse(family.most_saved()));
        let firsts: Vec<Code> = all.iter().map(|family| codes[family.members.start]).collect();
        let numbers = firsts.iter().copied().map(ColorCounts::of).zip(0..).collect();
        let blocks = all.chunks(BLOCK).zip(firsts.chunks(BLOCK));
        let blocks =
            blocks.map(|(some, guesses)| (some[0].most_saved(), shares(some, guesses, &firsts))).collect();
        let having = all.chunks(BLOCK).map(having).collect();
        let mergeable = if rules.guesses.repeats() { (1 << rules.guesses.colors()) - 1 } else { 0 };
        Self { kernel, codes, probes, planes, all, numbers, blocks, having, mergeable }
    }

    /// The number of the family of `code`.
    pub(crate) fn of(&self, code: Code) -> u16 {
        self.numbers[&ColorCounts::of(code)]
    }

    /// A floor for any guess on the codes that have these `families`, or `known` if that is no lower.
    pub(crate) fn floor(&self, families: &[u16], known: u32) -> u32 {
        let without_savings = 3 * families.len();
        let mut saved = 0;
        for (most, shares) in &self.blocks {
            if saved >= *most || without_savings <= saved + known as usize {
                break;
            }
            saved = saved.max(self.kernel.most_saved_by_families(shares, families));
        }
        known.max((without_savings - saved) as u32)
    }

    /// A floor for the codes that have these `families` and `probes`, from the most that any one guess saves on them.
    /// It is not raised beyond `wanted`.
    pub(crate) fn floor_by_guesses(&self, families: &[u16], probes: &[Probe], wanted: u32) -> u32 {
        let without_savings = 3 * families.len();
        let live = families.iter().fold(0, |live, &family| live | self.all[usize::from(family)].colors);
        let dead = self.mergeable & !live;
        let mut savings = [Savings::default(); MOST_BLOCKS];
        let mut most = 0;
        for (((_, shares), having), savings) in self.blocks.iter().zip(&self.having).zip(&mut savings) {
            *savings = self.kernel.savings(shares, families);
            ones([u64::from(dead & dead.wrapping_sub(1))]).for_each(|color| savings.clear(having[color]));
            most = most.max(savings.most());
        }
        let mut saved = without_savings.saturating_sub(wanted as usize);
        let mut judged: Bits = [0; 4];
        while most > saved {
            for (number, savings) in savings[..self.blocks.len()].iter().enumerate() {
                for (word, bits) in savings.equal_to(most).into_iter().enumerate() {
                    for bit in ones([bits]) {
                        let members = &self.all[number * BLOCK + word * 64 + bit].members;
                        for block in members.start / BLOCK..members.end.div_ceil(BLOCK) {
                            if judged[block / 64] >> (block % 64) & 1 == 0 {
                                judged[block / 64] |= 1 << (block % 64);
                                saved = saved.max(self.kernel.most_saved(&self.planes.blocks[block], probes));
                                if saved >= most {
                                    return (without_savings - saved) as u32;
                                }
                            }
                        }
                    }
                }
            }
            most -= 1;
        }
        (without_savings - saved) as u32
    }

    /// What each block of families can save on the codes that have these `families`.
    pub(crate) fn savings(&self, families: &[u16]) -> Vec<Savings> {
        self.blocks.iter().map(|(_, shares)| self.kernel.savings(shares, families)).collect()
    }

    /// What each family can save, its number, and the family. Those that can save more come first, from `most` down.
    pub(crate) fn by_savings<'a>(
        &'a self,
        savings: &'a [Savings],
        most: usize,
    ) -> impl Iterator<Item = (usize, u16, &'a Family)> {
        (1..=most).rev().flat_map(move |saved| {
            let places = ones(savings.iter().flat_map(move |savings| savings.equal_to(saved)));
            places.map(move |place| (saved, place as u16, &self.all[place]))
        })
    }

    /// How many of `codes` must, after any guess of `family`, be in a part beyond the `capacity` that two guesses can finish.
    /// Each takes a guess more than the family's floor allows.
    pub(crate) fn crowded(&self, family: &Family, codes: &Planes, capacity: u32) -> u32 {
        let sizes = self.kernel.histogram(codes, &self.probes[family.members.start]);
        let groups = by_shared(&sizes, self.codes[0].pegs(), |size| size);
        groups.zip(family.replies).map(|(size, replies)| size.saturating_sub(replies * capacity)).sum()
    }

    /// The guesses of `family` that the colours' symmetry leaves.
    pub(crate) fn members<'a>(
        &'a self,
        family: &Family,
        symmetry: &'a Symmetry,
    ) -> impl Iterator<Item = Guesses<'a>> {
        let Range { start, end } = family.members;
        (start / BLOCK..end.div_ceil(BLOCK)).filter_map(move |index| {
            let first = index * BLOCK;
            Guesses::new(
                &self.planes,
                index,
                bits_between(start.saturating_sub(first), end - first),
                symmetry,
            )
        })
    }
}

fn having(families: &[Family]) -> [Bits; MAX_COLORS] {
    let mut having = [[0; 4]; MAX_COLORS];
    for (place, family) in families.iter().enumerate() {
        ones([family.colors.into()]).for_each(|color| having[color][place / 64] |= 1 << (place % 64));
    }
    having
}

/// What the kernel looks up for a block of `families`, from one guess of each and one code of every family on the board.
fn shares(families: &[Family], guesses: &[Code], codes: &[Code]) -> Shares {
    let numbers = codes[0].pegs() + 1;
    let mut shares =
        Shares { sharing: vec![AlignedBits([0; 4]); codes.len() * numbers], replies: [[0; 4]; REPLIES] };
    for (place, (family, &guess)) in families.iter().zip(guesses).enumerate() {
        let (word, bit, scorer) = (place / 64, 1 << (place % 64), Scorer::new(Replies::Counts, guess));
        for (sharing, &code) in shares.sharing.chunks_exact_mut(numbers).zip(codes) {
            sharing[scorer.shared(code)].0[word] |= bit;
        }
        for (shared, &count) in family.replies.iter().enumerate() {
            shares.replies[slot(shared, 0)..][..count as usize].iter_mut().for_each(|bits| bits[word] |= bit);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn every_path_finds_the_savings_that_the_plain_scorer_does() {
        for (pegs, colors) in [(1, 10), (2, 10), (3, 5), (4, 8), (5, 4), (6, 3), (7, 3), (8, 3)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let mut families = Families::new(Rules::classic(board), &board.codes().collect::<Vec<_>>());
            for size in [1, 6, 25, 200] {
                let codes: Vec<Code> = (0..size).map(|game| board.secret(size, game)).collect();
                let numbers: Vec<u16> = codes.iter().map(|&code| families.of(code)).collect();
                let plainly = |family: &Family| {
                    let mut sharing = [0; MAX_PEGS + 1];
                    for reply in codes.iter().map(|code| code.score(families.codes[family.members.start])) {
                        sharing[usize::from(reply.correct + reply.misplaced)] += 1;
                    }
                    let parts: u32 =
                        sharing.iter().zip(family.replies).map(|(&codes, replies)| replies.min(codes)).sum();
                    (Reverse((parts + sharing[pegs].min(1)) as usize), family.members.start)
                };
                let mut expected: Vec<_> = families.all.iter().map(plainly).collect();
                expected.sort_by_key(|&(saved, _)| saved);
                let Reverse(most) = expected[0].0;
                for (name, kernel) in Kernel::available(pegs) {
                    families.kernel = kernel;
                    let savings = families.savings(&numbers);
                    let found = families
                        .by_savings(&savings, most)
                        .map(|(saved, _, family)| (Reverse(saved), family.members.start));
                    assert!(found.eq(expected.iter().copied()), "{name}, {board}, {size}");
                    assert_eq!(
                        families.floor(&numbers, 0) as usize,
                        3 * codes.len() - most,
                        "{name}, {board}"
                    );
                }
            }
        }
    }
}
