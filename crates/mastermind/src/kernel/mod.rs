//! Scores one code against many at once.
//!
//! Codes are stored as bit planes: one for each "peg p has colour c", and one for each "colour c
//! occurs more than k times". A guess of P pegs picks P planes of each kind. Their sums, made by
//! bitwise adders, are the correct pegs and the shared colours of 256 codes at a time.
//!
//! It is compiled for each number of pegs. So in WebAssembly, which is downloaded, its larger helpers are not inlined.

#![allow(unsafe_code, reason = "vector instructions that are chosen at run time")]

mod anagrams;
mod counter;
mod generic;
mod lanes;
mod probe;
mod scores;
mod shares;
mod sifts;
#[cfg(target_arch = "x86_64")]
mod wide;

pub(crate) use self::anagrams::{Anagrams, Columns, ForAnagrams};
pub(crate) use self::probe::Probe;
pub(crate) use self::scores::Scores;
pub(crate) use self::shares::{FamilyBits, Savings, Shares};
pub(crate) use self::sifts::Sieve;
use crate::feedback::{REPLIES, slot};
use crate::{Code, MAX_COLORS, MAX_PEGS};

/// Codes in a block.
pub(crate) const BLOCK: usize = 256;
/// The largest part that [`Kernel::sift_largest`] can ask for.
pub(crate) const SIFT_DEPTH: usize = 255;
/// [`Kernel::part`] writes up to so many labels at a time.
pub(crate) const SPARE_PLACES: usize = 32;
const PLANES: usize = 2 * MAX_PEGS * MAX_COLORS;

/// One bit for each code of a block.
pub(crate) type Bits = [u64; 4];
#[derive(Clone, Copy)]
#[repr(align(32))]
struct AlignedBits(Bits);
/// How many codes give each reply, by [`crate::feedback::Feedback::index`].
pub(crate) type Histogram = [u32; REPLIES];

pub(crate) fn peg_plane(peg: usize, color: usize) -> usize {
    peg * MAX_COLORS + color
}

pub(crate) fn count_plane(more_than: usize, color: usize) -> usize {
    (MAX_PEGS + more_than) * MAX_COLORS + color
}

/// About how long it takes to weigh a guess on so many codes, where one word of them takes 1.
pub(crate) fn work(codes: usize) -> usize {
    codes.div_ceil(64).min(3 + codes / 128)
}

/// The positions of the set bits.
pub(crate) fn ones(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| index * 64 + word.trailing_zeros() as usize);
            word &= word.wrapping_sub(1);
            bit
        })
    })
}

/// The bits of a block from `start` up to `end`, which may be past its own.
pub(crate) fn bits_between(start: usize, end: usize) -> Bits {
    let below = |bit: usize, word: usize| ((1u128 << bit.saturating_sub(64 * word).min(64)) - 1) as u64;
    std::array::from_fn(|word| below(end, word) & !below(start, word))
}

#[derive(Clone)]
#[repr(align(32))]
pub(crate) struct Block(pub(crate) [Bits; PLANES]);

/// A list of codes as bit planes.
#[derive(Clone, Default)]
pub(crate) struct Planes {
    pub(crate) blocks: Vec<Block>,
    len: usize,
}

impl Planes {
    pub(crate) fn new(codes: &[Code]) -> Self {
        let pegs = codes.first().map_or(0, |code| code.pegs());
        Self::of_probes(codes.iter().map(|&code| Probe::new(code)), pegs)
    }

    pub(crate) fn of_probes(probes: impl ExactSizeIterator<Item = Probe>, pegs: usize) -> Self {
        let len = probes.len();
        let mut blocks = Vec::new();
        blocks.resize_with(len.div_ceil(BLOCK), || Block([[0; 4]; PLANES]));
        for (index, probe) in probes.enumerate() {
            let (block, word, bit) = (&mut blocks[index / BLOCK], index / 64 % 4, 1 << (index % 64));
            for peg in 0..pegs {
                block.0[usize::from(probe.pegs[peg])][word] |= bit;
                block.0[usize::from(probe.counts[peg])][word] |= bit;
            }
        }
        Self { blocks, len }
    }

    /// The bits of block `index` that hold a code.
    pub(crate) fn filled(&self, index: usize) -> Bits {
        bits_between(0, self.len - index * BLOCK)
    }
}

/// What a split is worth, without the winning reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Weight {
    pub(crate) value: u64,
    /// Whether the guess is one of the codes.
    pub(crate) wins: bool,
}

/// The kernel, compiled for one number of pegs and one instruction set.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    histogram: unsafe fn(&Planes, &Probe) -> Histogram,
    weigh: unsafe fn(&Planes, &Probe, &[u64]) -> Weight,
    weigh_scores: unsafe fn(&Scores, usize, &[u64]) -> Weight,
    largest: unsafe fn(&Planes, &Probe) -> Weight,
    sift_parts: unsafe fn(&Block, &Sieve, usize) -> Bits,
    most_saved: unsafe fn(&Block, &[Probe]) -> usize,
    sift_largest: unsafe fn(&Block, &mut Sieve, usize, Bits) -> Bits,
    part: unsafe fn(&Planes, &Probe, usize, &[u16], &mut [u16]) -> usize,
    replies: unsafe fn(&[Code], Code, &mut [u8]),
    most_saved_by_families: unsafe fn(&Shares, &[u16]) -> usize,
    savings: unsafe fn(&Shares, &[u16], &FamilyBits, &mut Savings) -> usize,
    beyond: unsafe fn(&Planes, &Probe, &[u32; MAX_PEGS + 1], u32) -> u32,
    /// Only some processors have it.
    pub(crate) for_anagrams: Option<ForAnagrams>,
}

// SAFETY, for the calls of `histogram`: they are within one kernel, all of whose features `available` checks.
macro_rules! instruction_set {
    ($name:ident, $lanes:ty, $widest:ty $(, vectors: $features:literal, words: $word_features:literal)?) => {
        #[allow(unused_unsafe, reason = "only some instruction sets have more features for vectors than for words")]
        fn $name(pegs: usize) -> Kernel {
            $(#[target_feature(enable = $features)])?
            #[inline(never)]
            fn histogram<const P: usize>(codes: &Planes, guess: &Probe) -> Histogram {
                generic::histogram::<$lanes, P>(codes, guess)
            }
            $(#[target_feature(enable = $word_features)])?
            fn weigh<const P: usize>(codes: &Planes, guess: &Probe, weights: &[u64]) -> Weight {
                scores::weigh::<P>(codes, guess, weights, || unsafe { histogram::<P>(codes, guess) })
            }
            $(#[target_feature(enable = $word_features)])?
            fn weigh_scores<const P: usize>(scores: &Scores, codes: usize, weights: &[u64]) -> Weight {
                scores::weigh_scores::<P>(scores, codes, weights)
            }
            $(#[target_feature(enable = $word_features)])?
            fn largest<const P: usize>(codes: &Planes, guess: &Probe) -> Weight {
                generic::largest::<P>(codes, guess, || unsafe { histogram::<P>(codes, guess) })
            }
            $(#[target_feature(enable = $features)])?
            fn sift_parts<const P: usize>(guesses: &Block, codes: &Sieve, parts: usize) -> Bits {
                sifts::sift_parts::<$lanes, P>(guesses, codes, parts)
            }
            $(#[target_feature(enable = $features)])?
            fn most_saved<const P: usize>(guesses: &Block, codes: &[Probe]) -> usize {
                sifts::savings::<$lanes, P>(guesses, codes).most()
            }
            $(#[target_feature(enable = $features)])?
            fn sift_largest<const P: usize>(
                guesses: &Block,
                codes: &mut Sieve,
                size: usize,
                kept: Bits,
            ) -> Bits {
                sifts::sift_largest::<$lanes, P>(guesses, codes, size, kept)
            }
            $(#[target_feature(enable = $features)])?
            fn part<const P: usize>(codes: &Planes, guess: &Probe, reply: usize, labels: &[u16], picked: &mut [u16]) -> usize {
                generic::part::<$lanes, $widest, P>(codes, guess, reply, labels, picked)
            }
            $(#[target_feature(enable = $features)])?
            fn replies<const P: usize>(codes: &[Code], guess: Code, indices: &mut [u8]) {
                generic::replies::<P>(codes, guess, indices)
            }
            $(#[target_feature(enable = $features)])?
            fn most_saved_by_families<const P: usize>(guesses: &Shares, codes: &[u16]) -> usize {
                shares::savings::<$widest, P>(guesses, codes).most()
            }
            $(#[target_feature(enable = $features)])?
            fn savings<const P: usize>(
                guesses: &Shares,
                codes: &[u16],
                left_out: &FamilyBits,
                savings: &mut Savings,
            ) -> usize {
                *savings = shares::savings::<$widest, P>(guesses, codes);
                savings.clear(*left_out);
                savings.most()
            }
            $(#[target_feature(enable = $features)])?
            fn beyond<const P: usize>(codes: &Planes, guess: &Probe, parts: &[u32; MAX_PEGS + 1], capacity: u32) -> u32 {
                generic::beyond::<$lanes, P>(codes, guess, parts, capacity)
            }
            fn sized<const P: usize>() -> Kernel {
                Kernel {
                    histogram: histogram::<P>,
                    weigh: weigh::<P>,
                    weigh_scores: weigh_scores::<P>,
                    largest: largest::<P>,
                    sift_parts: sift_parts::<P>,
                    most_saved: most_saved::<P>,
                    sift_largest: sift_largest::<P>,
                    part: part::<P>,
                    most_saved_by_families: most_saved_by_families::<P>,
                    savings: savings::<P>,
                    beyond: beyond::<P>,
                    replies: replies::<P>,
                    for_anagrams: None,
                }
            }
            let by_pegs =
                [sized::<1>, sized::<2>, sized::<3>, sized::<4>, sized::<5>, sized::<6>, sized::<7>, sized::<8>];
            by_pegs[pegs - 1]()
        }
    };
}

instruction_set!(portable, u64, u64);
#[cfg(target_arch = "x86_64")]
instruction_set!(avx2, lanes::Avx2<false>, lanes::Avx2<false>, vectors: "avx2,popcnt,bmi1,bmi2", words: "avx2,popcnt,bmi1,bmi2");
// Given AVX-512 for single words, the compiler looks weights up with gathers, which are slower.
#[cfg(target_arch = "x86_64")]
instruction_set!(
    avx512,
    lanes::Avx2<true>,
    wide::Avx512,
    vectors: "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512bw,avx512vbmi2,avx512vpopcntdq",
    words: "avx2,popcnt,bmi1,bmi2"
);
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
instruction_set!(neon, lanes::Neon, lanes::Neon);
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
instruction_set!(simd128, lanes::Simd128, lanes::Simd128);

// SAFETY, for every call below: a `Kernel` comes only from `available`, which has checked the processor, or needs no check.
impl Kernel {
    /// The fastest that this processor has.
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    pub(crate) fn new(pegs: usize) -> Self {
        Self::available(pegs).next().map_or_else(|| portable(pegs), |(_, kernel)| kernel)
    }

    /// Naming no other kernel keeps them out of the download.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    pub(crate) fn new(pegs: usize) -> Self {
        simd128(pegs)
    }

    /// Fastest first.
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "there it serves only the tests"))]
    pub(crate) fn available(pegs: usize) -> impl Iterator<Item = (&'static str, Self)> {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        [
            #[cfg(target_arch = "x86_64")]
            (has_avx2
                && is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512vl")
                && is_x86_feature_detected!("avx512bw")
                && is_x86_feature_detected!("avx512vbmi2")
                && is_x86_feature_detected!("avx512vpopcntdq"))
            .then(|| ("avx512", Self { for_anagrams: Some(wide::kernel(pegs)), ..avx512(pegs) })),
            #[cfg(target_arch = "x86_64")]
            has_avx2.then(|| ("avx2", avx2(pegs))),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(("neon", neon(pegs))),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(("simd128", simd128(pegs))),
            Some(("portable", portable(pegs))),
        ]
        .into_iter()
        .flatten()
    }

    pub(crate) fn histogram(&self, codes: &Planes, guess: &Probe) -> Histogram {
        unsafe { (self.histogram)(codes, guess) }
    }

    /// The sum of `weights[size]` over the parts.
    pub(crate) fn weigh(&self, codes: &Planes, guess: &Probe, weights: &[u64]) -> Weight {
        unsafe { (self.weigh)(codes, guess, weights) }
    }

    /// The same, where the guess has `scores` on so many `codes`.
    pub(crate) fn weigh_scores(&self, scores: &Scores, codes: usize, weights: &[u64]) -> Weight {
        unsafe { (self.weigh_scores)(scores, codes, weights) }
    }

    /// The size of the largest part.
    pub(crate) fn largest(&self, codes: &Planes, guess: &Probe) -> Weight {
        unsafe { (self.largest)(codes, guess) }
    }

    /// Which of a block of guesses split `codes` into at least `parts` parts, where a win counts as two.
    pub(crate) fn sift_parts(&self, guesses: &Block, codes: &Sieve, parts: usize) -> Bits {
        unsafe { (self.sift_parts)(guesses, codes, parts) }
    }

    /// The most parts that any of a block of guesses makes of `codes`, where a win counts as two.
    pub(crate) fn most_saved(&self, guesses: &Block, codes: &[Probe]) -> usize {
        unsafe { (self.most_saved)(guesses, codes) }
    }

    /// Drops from `kept` the guesses that leave a part larger than `size`, at most [`SIFT_DEPTH`].
    /// It does not count the part that shares no colour, nor those of [`sifts::COUNTED`] or more correct pegs.
    pub(crate) fn sift_largest(&self, guesses: &Block, codes: &mut Sieve, size: usize, kept: Bits) -> Bits {
        unsafe { (self.sift_largest)(guesses, codes, size, kept) }
    }

    /// Copies the `labels` of the codes that give the reply with this index, and gives their number. `picked` must have
    /// room for them, and for [`SPARE_PLACES`] more, which it may overwrite.
    pub(crate) fn part(
        &self,
        codes: &Planes,
        guess: &Probe,
        reply: usize,
        labels: &[u16],
        picked: &mut [u16],
    ) -> usize {
        unsafe { (self.part)(codes, guess, reply, labels, picked) }
    }

    /// Writes the index of each code's reply to `guess`, under the classic rules.
    pub(crate) fn replies(&self, codes: &[Code], guess: Code, indices: &mut [u8]) {
        unsafe { (self.replies)(codes, guess, indices) }
    }

    /// The most of [`Self::savings`].
    pub(crate) fn most_saved_by_families(&self, guesses: &Shares, codes: &[u16]) -> usize {
        unsafe { (self.most_saved_by_families)(guesses, codes) }
    }

    /// Writes what each of a block of families can save on some `codes`, which are given by their own families, and gives the most.
    pub(crate) fn savings(
        &self,
        guesses: &Shares,
        codes: &[u16],
        left_out: &FamilyBits,
        savings: &mut Savings,
    ) -> usize {
        unsafe { (self.savings)(guesses, codes, left_out, savings) }
    }

    /// How many of `codes` find no room, if those that share each number of colours with `guess` have so many `parts`,
    /// each for `capacity` codes.
    pub(crate) fn beyond(
        &self,
        codes: &Planes,
        guess: &Probe,
        parts: &[u32; MAX_PEGS + 1],
        capacity: u32,
    ) -> u32 {
        unsafe { (self.beyond)(codes, guess, parts, capacity) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::feedback::Feedback;
    use crate::rules::Rules;
    use crate::{Board, Reply};

    fn reply_index(reply: Reply) -> usize {
        Feedback::of(reply).index()
    }

    fn naive(codes: &[Code], guess: Code) -> Histogram {
        let mut histogram = [0; REPLIES];
        codes.iter().for_each(|code| histogram[reply_index(code.score(guess))] += 1);
        histogram
    }

    fn every_path(mut check: impl FnMut(&str, Kernel, Board)) {
        for (pegs, colors) in (1..=8).flat_map(|pegs| [(pegs, 1), (pegs, 3), (pegs, 10)]) {
            Kernel::available(pegs)
                .for_each(|(name, kernel)| check(name, kernel, Board::new(pegs, colors, true).unwrap()));
        }
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn webassembly_is_tested_with_its_vectors() {
        assert!(Kernel::available(4).map(|(name, _)| name).eq(["simd128", "portable"]));
    }

    #[test]
    fn every_path_and_tail_length_counts_as_the_plain_scorer_does() {
        let weights: Vec<u64> = (0..9000).map(|size| size * size).collect();
        every_path(|name, kernel, board| {
            let all: Vec<Code> = (0..8800).map(|game| board.secret(1, game)).collect();
            for length in
                (1..70).chain([127, 128, 129, 255, 256, 257, 383, 511, 512, 513, 700, 7936, 7937, 8799])
            {
                let (codes, guess) = (&all[..length], board.secret(1 + length as u64 % 2, length as u64 / 2));
                let (planes, probe, mut expected) =
                    (Planes::new(codes), Probe::new(guess), naive(codes, guess));
                assert_eq!(kernel.histogram(&planes, &probe), expected, "{name}, {board}, {length}");
                let wins = std::mem::take(&mut expected[slot(board.pegs(), board.pegs())]) > 0;
                let value = expected.iter().map(|&size| weights[size as usize]).sum();
                assert_eq!(kernel.weigh(&planes, &probe, &weights), Weight { value, wins });
                for reply in (0..=slot(board.pegs(), board.pegs())).filter(|_| length <= 700) {
                    let giving = (0..length as u16)
                        .filter(|&at| reply_index(codes[usize::from(at)].score(guess)) == reply);
                    let mut places = vec![0; length + SPARE_PLACES];
                    let size =
                        kernel.part(&planes, &probe, reply, &Vec::from_iter(0..length as u16), &mut places);
                    assert!(giving.eq(places[..size].iter().copied()), "{name}, {board}, {length}");
                }
                let mut indices = vec![0; length];
                kernel.replies(codes, guess, &mut indices);
                let plainly = codes.iter().map(|code| reply_index(code.score(guess)) as u8);
                assert!(plainly.eq(indices), "{name}, {board}, {length}");
                if length <= Scores::CODES {
                    let scores = Scores::new(&planes.blocks[0], guess);
                    assert_eq!(kernel.weigh_scores(&scores, length, &weights), Weight { value, wins });
                }
                assert_eq!(
                    kernel.largest(&planes, &probe),
                    Weight { value: expected.into_iter().max().unwrap().into(), wins }
                );
            }
        });
    }

    #[test]
    fn every_path_sifts_as_the_plain_scorer_does() {
        every_path(|name, kernel, board| {
            let guesses: Vec<Code> = (0..256).map(|game| board.secret(2, game)).collect();
            let block = &Planes::new(&guesses).blocks[0];
            for length in [1, 2, 7, 20, 300] {
                let codes: Vec<Code> = (0..length).map(|game| board.secret(3, game)).collect();
                let mut sieve = Sieve::new(&codes);
                let splits: Vec<Histogram> = guesses.iter().map(|&guess| naive(&codes, guess)).collect();
                let saved = |guess: usize| {
                    splits[guess].iter().filter(|&&size| size > 0).count()
                        + usize::from(codes.contains(&guesses[guess]))
                };
                let probes: Vec<Probe> = codes.iter().copied().map(Probe::new).collect();
                assert_eq!(
                    Some(kernel.most_saved(block, &probes)),
                    (0..256).map(saved).max(),
                    "{name}, {board}"
                );
                for parts in 0..=REPLIES {
                    let expected = (0..256).filter(|&guess| saved(guess) >= parts);
                    assert!(
                        ones(kernel.sift_parts(block, &sieve, parts)).eq(expected),
                        "{name}, {board}, {length}"
                    );
                }
                let is_counted = |reply: &Reply| {
                    reply.correct + reply.misplaced > 0
                        && usize::from(reply.correct) < sifts::COUNTED.min(board.pegs())
                };
                let counted = || {
                    (0..=slot(board.pegs(), board.pegs()))
                        .filter(|&at| is_counted(&Rules::classic(board).numbered(at).counts()))
                };
                let largest: Vec<u32> =
                    splits.iter().map(|split| counted().map(|index| split[index]).max().unwrap()).collect();
                for size in (1..70).chain([127, 128, SIFT_DEPTH]) {
                    let expected = (0..256).filter(|&guess| largest[guess] as usize <= size);
                    assert!(
                        ones(kernel.sift_largest(block, &mut sieve, size, [!0; 4])).eq(expected),
                        "{name}, {board}, {length}"
                    );
                }
            }
        });
    }
}
