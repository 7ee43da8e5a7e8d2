//! The guesses of a board by *family*: all the anagrams of one code.
//!
//! The guesses of a family share the same number of colours with any code, so one floor holds for them all. A board
//! has far fewer families than codes, and for most sets only a few in a hundred are worth a closer look.
//!
//! A part of `s` codes takes at least `2s - 1` guesses. So a guess totals at least three for each code of the set,
//! less what it *saves*: one for each part, and two for a win.

use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use crate::kernel::{
    Anagrams, BLOCK, Bits, FamilyBits, Kernel, Planes, Probe, Savings, Sharers, Shares, bits_between, ones,
};
use crate::rules::colors::{ColorCounts, by_colors, colors_in};
use crate::rules::reply::slot;
use crate::sets::guesses::Guesses;
use crate::sets::symmetry::Symmetry;
use crate::{Code, MAX_COLORS, MAX_PEGS, ReplyKind, Rules};

/// No board of an exact search has more blocks of families.
const MOST_BLOCKS: usize = 3;
/// By the number of parts, in units of 2⁻³². Multiplying by one is exact for any number of codes, and quicker than dividing.
const RECIPROCALS: [u64; MAX_PEGS + 2] = {
    let (mut table, mut parts) = ([0; MAX_PEGS + 2], 1);
    while parts < table.len() {
        table[parts] = (1u64 << 32).div_ceil(parts as u64);
        parts += 1;
    }
    table
};

pub(crate) struct Family {
    /// A bit for each colour that it has.
    pub(crate) colors: u16,
    pub(crate) lowest: Code,
    /// That of one of its codes.
    pub(crate) probe: Probe,
    /// Where its codes are in [`Families::codes`].
    members: Range<usize>,
    /// The same places, as each block that has any, with a bit for each.
    pub(crate) blocks: Vec<(usize, Bits)>,
    /// For each number of shared colours, how many different replies its guesses can get.
    replies: [u32; MAX_PEGS + 1],
}

impl Family {
    pub(crate) fn block_numbers(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().map(|&(block, _)| block)
    }

    /// How many codes must be beyond the first `capacity` of their parts, after any of its guesses that has these `sharers`.
    #[inline]
    pub(crate) fn crowded(&self, sharers: &Sharers, capacity: u32) -> u32 {
        sharers.iter().zip(self.replies).map(|(codes, parts)| codes.saturating_sub(parts * capacity)).sum()
    }

    /// The least sum of `weights[size]` over the parts of any of its guesses that has these `sharers`. The weights must
    /// grow ever faster with the size, so that even parts weigh least.
    #[inline]
    pub(crate) fn least_weight(&self, sharers: &Sharers, weights: &[u64]) -> u64 {
        let if_even = |(codes, parts): (u32, u32)| {
            let size = ((u64::from(codes) * RECIPROCALS[parts as usize]) >> 32) as usize;
            let larger = codes - size as u32 * parts;
            let next = weights[size + usize::from(larger > 0)];
            u64::from(parts - larger) * weights[size] + u64::from(larger) * next
        };
        sharers.iter().copied().zip(self.replies).filter(|&(_, parts)| parts > 0).map(if_even).sum()
    }

    fn most_saved(&self) -> usize {
        self.replies.iter().sum::<u32>() as usize + 1
    }
}

/// What the families of guesses can do to one set of codes.
pub(crate) struct Survey {
    /// The family of each code.
    pub(crate) families: Vec<u16>,
    /// For each block of families.
    pub(crate) savings: Vec<Savings>,
    pub(crate) most_saved: usize,
}

impl Survey {
    pub(crate) fn new(all: &Families, codes: &[Code]) -> Self {
        let families: Vec<u16> = codes.iter().map(|&code| all.of(code)).collect();
        let mut savings = vec![Savings::default(); all.blocks.len()];
        let blocks = all.blocks.iter().zip(&mut savings);
        let most = blocks
            .map(|((_, shares), savings)| all.kernel.savings(shares, &families, &[0; _], savings))
            .max();
        Self { families, savings, most_saved: most.unwrap_or(1) }
    }

    /// Those of the surveyed `codes`, which their families make quicker to find.
    pub(crate) fn probes(&self, all: &Families, codes: &[Code]) -> Vec<Probe> {
        let probe = |(&code, &family): (&Code, &u16)| all.all[usize::from(family)].probe.for_anagram(code);
        codes.iter().zip(&self.families).map(probe).collect()
    }
}

pub(crate) struct Families {
    kernel: Kernel,
    /// Every code, with anagrams side by side.
    pub(crate) codes: Vec<Code>,
    pub(crate) probes: Vec<Probe>,
    pub(crate) planes: Planes,
    /// Those that can save the most come first. A family's *number* is its place here.
    all: Vec<Family>,
    numbers: FxHashMap<ColorCounts, u16>,
    /// For each block of families, the most that any can save, and what the kernel looks up.
    blocks: Vec<(usize, Shares)>,
    /// For each block of families and each colour, those that have it.
    having: Vec<[FamilyBits; MAX_COLORS]>,
    /// A bit for each colour of the board if one unused colour can stand for all, and otherwise none.
    mergeable: u16,
}

impl Families {
    /// `guesses` are all that the rules allow.
    pub(crate) fn new(rules: Rules, guesses: &[Code]) -> Self {
        // Only counted pegs sort the replies by shared colours.
        assert_eq!(rules.replies, ReplyKind::Counts);
        let (kernel, pegs) = (rules.kernel(), rules.pegs());
        let sorted = by_colors(guesses);
        let codes: Vec<Code> = sorted.iter().map(|&(_, code)| code).collect();
        let probes = Probe::of_sorted(&sorted);
        let planes = Planes::of_probes(probes.iter().copied(), pegs);
        let mut all: Vec<Family> = Vec::new();
        let mut replies_by_shape = FxHashMap::default();
        for anagrams in sorted.chunk_by(|one, other| one.0 == other.0) {
            let start = all.last().map_or(0, |last| last.members.end);
            let replies = *replies_by_shape.entry(anagrams[0].0.shape()).or_insert_with(|| {
                let sizes = kernel.histogram(&planes, &probes[start]);
                let given =
                    |shared| sizes[slot(shared, 0)..=slot(shared, shared)].iter().map(|&size| size.min(1));
                std::array::from_fn(|shared| given(shared).sum())
            });
            let end = start + anagrams.len();
            let within =
                |block| (block, bits_between(start.saturating_sub(block * BLOCK), end - block * BLOCK));
            all.push(Family {
                lowest: codes[start],
                probe: probes[start],
                blocks: (start / BLOCK..end.div_ceil(BLOCK)).map(within).collect(),
                colors: colors_in(&codes[start..=start]),
                members: start..end,
                replies,
            });
        }
        all.sort_by_key(|family| Reverse(family.most_saved()));
        let firsts: Vec<Code> = all.iter().map(|family| family.lowest).collect();
        let numbers = firsts.iter().copied().map(ColorCounts::of).zip(0..).collect();
        let blocks = all.chunks(Shares::FAMILIES).zip(firsts.chunks(Shares::FAMILIES));
        let blocks =
            blocks.map(|(some, guesses)| (some[0].most_saved(), shares(some, guesses, &firsts))).collect();
        let having = all.chunks(Shares::FAMILIES).map(having).collect();
        let mergeable = if rules.guesses.repeats() { (1 << rules.guesses.colors()) - 1 } else { 0 };
        Self { kernel, codes, probes, planes, all, numbers, blocks, having, mergeable }
    }

    pub(crate) fn len(&self) -> usize {
        self.all.len()
    }

    /// The number of the family of `code`.
    fn of(&self, code: Code) -> u16 {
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
            let mut left_out = FamilyBits::default();
            for color in ones([u64::from(dead & dead.wrapping_sub(1))]) {
                left_out = std::array::from_fn(|word| left_out[word] | having[color][word]);
            }
            most = most.max(self.kernel.savings(shares, families, &left_out, savings));
        }
        let mut saved = without_savings.saturating_sub(wanted as usize);
        if most <= saved {
            return (without_savings - saved) as u32;
        }
        let handful = self.kernel.for_anagrams.and_then(|kernel| Some((kernel, kernel.handful(probes)?)));
        let mut judged: Bits = [0; 4];
        self.by_savings(&savings[..self.blocks.len()], saved + 1..=most, |could_save, _, family| {
            if let Some((kernel, codes)) = &handful {
                saved =
                    saved.max(kernel.most_saved(&self.codes[family.members.clone()], &family.probe, codes));
            } else {
                for block in family.block_numbers() {
                    if saved < could_save && judged[block / 64] >> (block % 64) & 1 == 0 {
                        judged[block / 64] |= 1 << (block % 64);
                        saved = saved.max(self.kernel.most_saved(&self.planes.blocks[block], probes));
                    }
                }
            }
            saved + 1
        });
        (without_savings - saved) as u32
    }

    /// Calls `visit` with what each family can save, its number, and the family, for those whose savings are `wanted`.
    /// Those that can save more come first. `visit` returns the least savings that are wanted from then on.
    #[inline]
    pub(crate) fn by_savings<'a>(
        &'a self,
        savings: &[Savings],
        wanted: RangeInclusive<usize>,
        mut visit: impl FnMut(usize, u16, &'a Family) -> usize,
    ) {
        let (mut least, mut saved) = (1.max(*wanted.start()), *wanted.end());
        while saved >= least {
            for (block, savings) in savings.iter().enumerate() {
                for (word, mut bits) in savings.equal_to(saved).into_iter().enumerate() {
                    while bits != 0 {
                        let number = block * Shares::FAMILIES + 64 * word + bits.trailing_zeros() as usize;
                        bits &= bits - 1;
                        least = least.max(visit(saved, number as u16, &self.all[number]));
                        if saved < least {
                            return;
                        }
                    }
                }
            }
            saved -= 1;
        }
    }

    /// Some `guesses` of `family`, as the kernel sifts them.
    pub(crate) fn anagrams<'a>(&'a self, family: &'a Family, guesses: &Guesses<'_>) -> Anagrams<'a> {
        let Range { start, end } = family.members;
        let places = start.saturating_sub(guesses.first)..BLOCK.min(end - guesses.first);
        Anagrams { places, codes: &self.codes[guesses.first..], kept: guesses.kept, probe: &family.probe }
    }

    /// The guesses of `family` in one of its blocks that are lower than `code`.
    pub(crate) fn lower_than(&self, code: Code, family: &Family, block: usize) -> Bits {
        let Range { start, end } = family.members;
        let (start, end) = (start.max(block * BLOCK), end.min((block + 1) * BLOCK));
        // A binary search would wait for memory at each step. These are about to be read anyway.
        let lower = self.codes[start..end].iter().filter(|&&member| member < code).count();
        bits_between(start % BLOCK, start % BLOCK + lower)
    }

    pub(crate) fn lowest_in(&self, family: &Family, block: usize) -> Code {
        if block * BLOCK <= family.members.start { family.lowest } else { self.codes[block * BLOCK] }
    }

    /// The guesses of `family` that the colours' symmetry leaves.
    pub(crate) fn members<'a>(
        &'a self,
        family: &'a Family,
        symmetry: &'a Symmetry,
    ) -> impl Iterator<Item = Guesses<'a>> {
        family.blocks.iter().filter_map(|&(index, bits)| Guesses::new(&self.planes, index, bits, symmetry))
    }
}

fn having(families: &[Family]) -> [FamilyBits; MAX_COLORS] {
    let mut having = [FamilyBits::default(); MAX_COLORS];
    for (place, family) in families.iter().enumerate() {
        ones([family.colors.into()]).for_each(|color| having[color][place / 64] |= 1 << (place % 64));
    }
    having
}

/// What the kernel looks up for a block of `families`, from one guess of each and one code of every family on the board.
fn shares(families: &[Family], guesses: &[Code], codes: &[Code]) -> Shares {
    let mut shares = Shares::new(guesses, codes);
    for (place, family) in families.iter().enumerate() {
        let (word, bit) = (place / 64, 1 << (place % 64));
        for (shared, &count) in family.replies.iter().enumerate() {
            shares.replies[slot(shared, 0)..][..count as usize].iter_mut().for_each(|bits| bits[word] |= bit);
        }
    }
    shares
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Board;
    use crate::Reply;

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
                    for reply in
                        codes.iter().map(|&code| Reply::counted(code, families.codes[family.members.start]))
                    {
                        sharing[usize::from(reply.correct() + reply.misplaced())] += 1;
                    }
                    let parts: u32 =
                        sharing.iter().zip(family.replies).map(|(&codes, replies)| replies.min(codes)).sum();
                    (Reverse((parts + sharing[pegs].min(1)) as usize), family.members.start)
                };
                let mut expected: Vec<_> = families.all.iter().map(plainly).collect();
                expected.sort_by_key(|&(saved, _)| saved);
                let Reverse(most) = expected[0].0;
                let saved_by = |guess: Code| {
                    let replies: BTreeSet<_> =
                        codes.iter().map(|&code| Reply::counted(code, guess)).collect();
                    replies.len() + usize::from(codes.contains(&guess))
                };
                let most_by_one = board.codes().map(saved_by).max().unwrap();
                let sorted = families.codes.clone();
                let shares_with = |family: &Family, code: Code| {
                    let reply = Reply::counted(code, sorted[family.members.start]);
                    usize::from(reply.correct() + reply.misplaced())
                };
                for (name, kernel) in Kernel::available(pegs) {
                    families.kernel = kernel;
                    let survey = Survey::new(&families, &codes);
                    let mut found = Vec::new();
                    families.by_savings(&survey.savings, 1..=most, |saved, _, family| {
                        found.push((Reverse(saved), family.members.start));
                        1
                    });
                    assert_eq!(found, expected, "{name}, {board}, {size}");
                    for least in 1..=most + 1 {
                        let reaching: usize =
                            survey.savings.iter().map(|savings| savings.reaching(least)).sum();
                        let plainly = expected.iter().filter(|(saved, _)| saved.0 >= least).count();
                        assert_eq!(reaching, plainly, "{name}, {board}, {size}");
                    }
                    let probes = survey.probes(&families, &codes);
                    let by_guesses = families.floor_by_guesses(&numbers, &probes, u32::MAX);
                    assert_eq!(by_guesses as usize, 3 * codes.len() - most_by_one, "{name}, {board}, {size}");
                    let (planes, family) =
                        (Planes::new(&codes), &families.all[size as usize % families.all.len()]);
                    let room = |shared: usize| 2 * family.replies[shared] as usize;
                    let sharers =
                        |shared| codes.iter().filter(|&&code| shares_with(family, code) == shared).count();
                    let beyond: usize =
                        (0..=pegs).map(|shared| sharers(shared).saturating_sub(room(shared))).sum();
                    assert_eq!(
                        family.crowded(&kernel.sharers(&planes, &family.probe), 2) as usize,
                        beyond,
                        "{name}, {board}, {size}"
                    );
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
