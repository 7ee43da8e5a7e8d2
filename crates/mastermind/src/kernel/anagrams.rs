//! What the kernel for anagrams side by side is given: some guesses, and codes in the form that they pick from.
#![cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only AVX2 and AVX-512 have that kernel"))]

use std::ops::Range;

use super::generic::{add_up, by_number};
use super::{Bits, PLANES, Planes, Probe, Sharers, Tangents, peg_plane};
use crate::{Code, MAX_COLORS};

/// Larger sets come early in a game, where symmetry leaves too few anagrams to fill a register.
const MOST_FOR_LARGEST: usize = 16_384;

/// The kernel that judges many anagrams at a time.
#[derive(Clone, Copy)]
pub(crate) struct ForAnagrams {
    pub(super) sift: unsafe fn(&Anagrams<'_>, &Planes, &Columns, Test<'_>) -> Bits,
    pub(super) most_saved: unsafe fn(&[Code], &Probe, &Handful) -> usize,
    pub(super) pegs: usize,
    pub(super) most_codes: usize,
    /// Whether a guess has a byte of a register, and not 32 bits.
    pub(super) has_bytes: bool,
}

// SAFETY, for both calls: it comes only from `Kernel::available`, which has checked the processor.
impl ForAnagrams {
    /// There are none of too many codes for the `test`.
    pub(crate) fn columns(&self, codes: &Planes, test: Test<'_>) -> Option<Columns> {
        let most = if self.is_wide() && matches!(test, Test::Largest(..)) {
            MOST_FOR_LARGEST
        } else {
            self.most_codes
        };
        (codes.len <= most).then(|| Columns::new(codes, self.pegs))
    }

    /// There is none of over 32 codes.
    pub(crate) fn handful(&self, codes: &[Probe]) -> Option<Handful> {
        Handful::new(codes, self)
    }

    /// Whether it is the kernel of AVX-512.
    pub(crate) fn is_wide(&self) -> bool {
        !self.has_bytes
    }

    /// Which of the kept `guesses` pass the `test`. The other bits mean nothing.
    pub(crate) fn sift(
        &self,
        guesses: &Anagrams<'_>,
        codes: &Planes,
        columns: &Columns,
        test: Test<'_>,
    ) -> Bits {
        unsafe { (self.sift)(guesses, codes, columns, test) }
    }

    /// As [`super::Kernel::most_saved`], for `guesses` that are anagrams of `probe`.
    pub(crate) fn most_saved(&self, guesses: &[Code], probe: &Probe, codes: &Handful) -> usize {
        unsafe { (self.most_saved)(guesses, probe, codes) }
    }
}

/// What is asked of the parts that a guess makes.
#[derive(Clone, Copy)]
pub(crate) enum Test<'a> {
    /// The guess totals under `limit`, if a part takes one guess for its first code, two for each other within
    /// `capacity`, and three for the rest.
    Floor { capacity: u32, limit: u32 },
    /// None has more codes than this, where the guesses have these sharers. A few that have a larger one pass too.
    Largest(&'a Sharers, u32),
    /// They weigh at most this much. A few that weigh more pass too.
    Weight(&'a Tangents, u64),
}

/// The guesses of one family that are in one block.
pub(crate) struct Anagrams<'a> {
    /// From the start of the block.
    pub(crate) codes: &'a [Code],
    /// Where they are in it, and those of them that matter.
    pub(crate) places: Range<usize>,
    pub(crate) kept: Bits,
    /// That of any of them.
    pub(crate) probe: &'a Probe,
}

impl Anagrams<'_> {
    /// Asks `passing` about the kept guesses, `COUNT` at a time. It is given them and all that follow, and gives a bit for each.
    #[inline(always)]
    pub(super) fn sifted<const COUNT: usize>(&self, mut passing: impl FnMut(&[Code]) -> u32) -> Bits {
        // With a word to spare, so that any bits of one turn are within two.
        let (mut kept, mut passed) = ([0; 5], [0; 5]);
        kept[..4].copy_from_slice(&self.kept);
        let mut next = self.places.start;
        while next < self.places.end {
            let word = next / 64;
            let ahead = (u128::from(kept[word + 1]) << 64 | u128::from(kept[word])) >> (next % 64);
            let first = next + (ahead as u64).trailing_zeros() as usize;
            if ahead as u64 == 0 {
                next = first;
                continue;
            }
            next = first + COUNT;
            let bits = u128::from(passing(&self.codes[first..])) << (first % 64);
            passed[first / 64] |= bits as u64;
            passed[first / 64 + 1] |= (bits >> 64) as u64;
        }
        [passed[0], passed[1], passed[2], passed[3]]
    }
}

/// For each nibble that a code may have at one peg, which of 32 codes have it.
#[repr(align(64))]
pub(super) struct Column(pub(super) [u32; 16]);

/// For each 32 codes, a column for each peg.
pub(crate) struct Columns(pub(super) Vec<Column>);

pub(super) fn halves(bits: Bits) -> [u32; 8] {
    std::array::from_fn(|half| (bits[half / 2] >> (32 * (half % 2))) as u32)
}

impl Columns {
    pub(super) const MOST_CODES: usize = 1024;

    fn new(codes: &Planes, pegs: usize) -> Self {
        let mut columns = Vec::with_capacity(codes.len.div_ceil(32) * pegs);
        for word in 0..codes.len.div_ceil(32) {
            columns.extend((0..pegs).map(|peg| {
                let mut column = [0; 16];
                for color in 0..MAX_COLORS {
                    let bits = codes.blocks[word / 8].0[peg_plane(peg, color)][word / 2 % 4];
                    column[color + 1] = (bits >> (32 * (word % 2))) as u32;
                }
                Column(column)
            }));
        }
        Self(columns)
    }
}

/// A few codes as bit planes of 32 bits. The planes of one peg are side by side, so with their neighbours they are a column.
pub(crate) struct Handful {
    /// Each plane is one place after its number, as a nibble is one more than its colour.
    pub(super) planes: [u32; 1 + PLANES],
    /// For a kernel that [has bytes](ForAnagrams::has_bytes), the planes of the pegs are here instead, for each eight codes.
    eights: [[u8; PLANES / 2 + 16]; 4],
    pub(super) all: u32,
}

impl Handful {
    #[inline]
    fn new(codes: &[Probe], kernel: &ForAnagrams) -> Option<Self> {
        let all = u32::MAX.checked_shr(u32::BITS.checked_sub(codes.len() as u32)?)?;
        let (mut planes, mut eights) = ([0; 1 + PLANES], [[0; _]; 4]);
        for (place, code) in codes.iter().enumerate() {
            for peg in 0..kernel.pegs {
                if kernel.has_bytes {
                    eights[place / 8][usize::from(code.pegs[peg])] |= 1 << (place % 8);
                } else {
                    planes[1 + usize::from(code.pegs[peg])] |= 1 << place;
                }
                planes[1 + usize::from(code.counts[peg])] |= 1 << place;
            }
        }
        Some(Self { planes, eights, all })
    }

    /// For each colour, those of one `eight` of the codes that have it at `peg`.
    #[inline(always)]
    pub(super) fn table(&self, peg: usize, eight: usize) -> &[u8; 16] {
        self.eights[eight % 4][peg_plane(peg, 0)..].first_chunk().unwrap_or(&[0; 16])
    }

    #[inline(always)]
    pub(super) fn column(&self, peg: usize) -> &[u32; 16] {
        self.planes[peg_plane(peg, 0)..].first_chunk().unwrap_or(&[0; 16])
    }

    /// For each number of colours, the codes that share so many with `guess`.
    #[inline(always)]
    pub(super) fn sharing<const P: usize>(&self, guess: &Probe) -> [u32; 9] {
        let having = std::array::from_fn(|peg| {
            if peg < P { self.planes[1 + usize::from(guess.counts[peg])].into() } else { 0 }
        });
        by_number::<u64, P>(add_up::<_, P>(having)).map(|sharing| sharing as u32 & self.all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{BLOCK, Kernel, bits_between, ones};
    use crate::rules::colors::ColorCounts;
    use crate::rules::reply::REPLIES;
    use crate::{Board, Reply, ReplyKind};

    /// The sizes of the parts, by the plain scorer. The win is among them.
    fn sizes(codes: &[Code], guess: Code) -> [u32; REPLIES] {
        let mut sizes = [0; REPLIES];
        codes.iter().for_each(|&code| sizes[Reply::counted(code, guess).index()] += 1);
        sizes
    }

    #[test]
    fn anagrams_are_judged_as_the_plain_scorer_does() {
        for (pegs, colors) in [(1, 10), (2, 10), (3, 10), (4, 10), (5, 8), (6, 5), (7, 4), (8, 3)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let all: Vec<Code> = board.codes().collect();
            let kernels = Kernel::available(pegs).filter_map(|(_, kernel)| kernel.for_anagrams);
            let sizes_for = |kernel: ForAnagrams| {
                let sizes = [1, 7, 9, 17, 31, 32, 33, 100, 256, 257, kernel.most_codes];
                sizes
                    .into_iter()
                    .filter(move |&size| size <= kernel.most_codes)
                    .map(move |size| (kernel, size))
            };
            for (kernel, size) in kernels.flat_map(sizes_for) {
                let step = all.len().div_ceil(size);
                let codes: Vec<Code> = all.iter().copied().skip(step / 3).step_by(step).collect();
                let member =
                    if size % 2 == 0 { codes[codes.len() / 2] } else { board.secret(0, size as u64) };
                // The family starts in the middle of its block, and may run to the end of it.
                let start = 61 + size % 100;
                let family =
                    all.iter().copied().filter(|&code| ColorCounts::of(code) == ColorCounts::of(member));
                let block: Vec<Code> = std::iter::repeat_n(all[0], start).chain(family).take(BLOCK).collect();
                let (probe, wins) = (Probe::new(member), |guess| u32::from(codes.contains(&guess)));

                let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
                let saved = |&guess: &Code| {
                    sizes(&codes, guess).iter().map(|size| *size.min(&1)).sum::<u32>() + wins(guess)
                };
                assert_eq!(
                    kernel
                        .handful(&probes)
                        .map(|codes| kernel.most_saved(&block[start..], &probe, &codes) as u32),
                    block[start..].iter().map(saved).max().filter(|_| codes.len() <= 32),
                    "{board}, {size}"
                );

                let capacity = 1 + size as u32 % 9;
                let cost = |size: u32| (2 * size).saturating_sub(1) + size.saturating_sub(capacity);
                let floor = |guess| {
                    codes.len() as u32 + sizes(&codes, guess).map(cost).iter().sum::<u32>() - wins(guess)
                };
                let floors: Vec<u32> = block.iter().copied().map(floor).collect();
                let kept = bits_between(start, block.len()).map(|word| word & 0xf7ff_0000_0fff_fffd);
                let guesses = Anagrams { codes: &block, places: start..block.len(), kept, probe: &probe };
                let planes = Planes::new(&codes);
                let columns = kernel.columns(&planes, Test::Floor { capacity, limit: 0 }).unwrap();
                let passing = |test| {
                    let passed = kernel.sift(&guesses, &planes, &columns, test);
                    ones(kept.into_iter().zip(passed).map(|(kept, passed)| kept & passed)).collect::<Vec<_>>()
                };
                let up_to =
                    |values: &[u32], most| ones(kept).filter(|&at| values[at] <= most).collect::<Vec<_>>();
                for limit in floors[start..].iter().flat_map(|&floor| [floor, floor + 1]) {
                    assert_eq!(
                        passing(Test::Floor { capacity, limit }),
                        up_to(&floors, limit - 1),
                        "{board}, {size}"
                    );
                }

                let all_sizes: Vec<_> = block.iter().map(|&guess| sizes(&codes, guess)).collect();
                let sharers = Kernel::new(pegs).sharers(&planes, &probe);
                let largest_of = |is_counted: fn(Reply) -> bool| {
                    let counted = || {
                        (0..REPLIES).filter(|&index| is_counted(Reply::numbered(ReplyKind::Counts, 0, index)))
                    };
                    all_sizes
                        .iter()
                        .map(|sizes| counted().fold(0, |most, index| sizes[index].max(most)))
                        .collect::<Vec<_>>()
                };
                let largest = largest_of(|_| true);
                let usual = largest_of(|reply| reply.correct() < 4 && reply.counts() != (0, 0));
                for most in largest[start..].iter().flat_map(|&most| [most - 1, most]) {
                    let expected = up_to(if kernel.is_wide() { &usual } else { &largest }, most);
                    assert_eq!(passing(Test::Largest(&sharers, most)), expected, "{board}, {size}");
                }

                let weights: Vec<u64> = (0..=codes.len() as u64).map(|size| (size * size) << 20).collect();
                let tangents = Tangents::new(&weights, codes.len());
                let squares: Vec<u32> =
                    all_sizes.iter().map(|sizes| sizes.iter().map(|size| size * size).sum()).collect();
                for &most in squares[start..].iter().filter(|_| kernel.is_wide()) {
                    let passed = passing(Test::Weight(&tangents, u64::from(most) << 20));
                    assert!(
                        up_to(&squares, most).iter().all(|place| passed.contains(place)),
                        "{board}, {size}"
                    );
                    assert!(codes.len() > 31 || passed == up_to(&squares, most), "{board}, {size}");
                }
            }
        }
    }
}
