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
mod crowds;
mod generic;
mod lanes;
pub(crate) mod matrix;
#[cfg(target_arch = "x86_64")]
mod narrow;
mod planes;
mod probe;
mod scorer;
mod scores;
mod shares;
mod sifts;
mod tangents;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod wide;

pub(crate) use self::anagrams::{Anagrams, Columns, ForAnagrams, Test};
pub(crate) use self::crowds::Crowd;
use self::planes::AlignedBits;
pub(crate) use self::planes::{BLOCK, Bits, Block, Planes, bits_between, has_any, ones};
use self::probe::PLANES;
pub(crate) use self::probe::{Probe, count_plane, peg_plane};
pub(crate) use self::scorer::Scorer;
pub(crate) use self::scores::Scores;
pub(crate) use self::shares::{FamilyBits, Savings, Shares};
pub(crate) use self::sifts::Sieve;
pub(crate) use self::tangents::Tangents;
use crate::rules::reply::{REPLIES, slot};
use crate::{Code, MAX_PEGS, Rules};

/// The largest part that [`Kernel::sift_largest`] can ask for.
pub(crate) const SIFT_DEPTH: usize = 255;
/// [`Kernel::part`] writes up to so many labels at a time.
pub(crate) const SPARE_PLACES: usize = 32;

/// How many codes give each reply, by [`crate::Reply::index`].
pub(crate) type Histogram = [u32; REPLIES];
/// How many codes share each number of colours with a guess.
pub(crate) type Sharers = [u32; MAX_PEGS + 1];

impl Rules {
    /// For scoring one code at a time.
    #[inline]
    pub(crate) fn scorer(self, guess: Code) -> Scorer {
        Scorer::new(self.replies, guess)
    }

    /// For counting the pegs of many codes at once. [`crate::sets::scale::Scale`] serves every kind of reply.
    pub(crate) fn kernel(self) -> Kernel {
        Kernel::new(self.pegs())
    }
}

/// For the benchmark: how each instruction set of this processor counts the replies of a board's codes to a guess.
#[cfg(feature = "bench")]
pub fn workloads(board: crate::Board) -> Vec<(&'static str, impl Fn(Code) -> Vec<u32>)> {
    let planes = Planes::new(&board.list());
    let workload = |(name, kernel): (_, Kernel)| {
        let planes = planes.clone();
        (name, move |guess| kernel.histogram(&planes, &Probe::new(guess)).to_vec())
    };
    Kernel::available(board.pegs()).map(workload).collect()
}

/// About how long it takes to weigh a guess on so many codes, where one word of them takes 1.
pub(crate) fn work(codes: usize) -> usize {
    codes.div_ceil(64).min(3 + codes / 128)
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
    sift_anagrams: unsafe fn(&Block, &Probe, &mut Crowd<'_>, &Sharers, usize, Bits) -> Bits,
    part: unsafe fn(&Planes, &Probe, usize, &[u16], &mut [u16]) -> usize,
    replies: unsafe fn(&[Code], Code, &mut [u8]),
    most_saved_by_families: unsafe fn(&Shares, &[u16]) -> usize,
    savings: unsafe fn(&Shares, &[u16], &FamilyBits, &mut Savings) -> usize,
    sharers: unsafe fn(&Planes, &Probe) -> Sharers,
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
                generic::histogram::<$lanes, $widest, P>(codes, guess)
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
                sifts::savings::<$lanes, P>(guesses, codes).most::<$lanes>()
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
            fn sift_anagrams<const P: usize>(
                guesses: &Block,
                family: &Probe,
                codes: &mut Crowd<'_>,
                sharers: &Sharers,
                size: usize,
                kept: Bits,
            ) -> Bits {
                crowds::sift_anagrams::<$lanes, P>(guesses, family, codes, *sharers, size, kept)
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
                shares::savings::<$widest, P>(guesses, codes).most::<$widest>()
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
                savings.most::<$widest>()
            }
            $(#[target_feature(enable = $features)])?
            fn sharers<const P: usize>(codes: &Planes, guess: &Probe) -> Sharers {
                generic::sharers::<$lanes, P>(codes, guess)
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
                    sift_anagrams: sift_anagrams::<P>,
                    part: part::<P>,
                    most_saved_by_families: most_saved_by_families::<P>,
                    savings: savings::<P>,
                    sharers: sharers::<P>,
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
            has_avx2.then(|| ("avx2", Self { for_anagrams: Some(narrow::kernel(pegs)), ..avx2(pegs) })),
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

    /// Can get the most different replies that any of a block of guesses makes of `codes`, where a win counts as two.
    pub(crate) fn most_saved(&self, guesses: &Block, codes: &[Probe]) -> usize {
        unsafe { (self.most_saved)(guesses, codes) }
    }

    /// Drops from `kept` the guesses that leave a part larger than `size`, at most [`SIFT_DEPTH`].
    /// It does not count the part that shares no colour, nor those of [`sifts::COUNTED`] or more correct pegs.
    pub(crate) fn sift_largest(&self, guesses: &Block, codes: &mut Sieve, size: usize, kept: Bits) -> Bits {
        unsafe { (self.sift_largest)(guesses, codes, size, kept) }
    }

    /// The same, and quicker, where all that are `kept` are anagrams of `family`, which has these `sharers`.
    /// It stops once few are left.
    pub(crate) fn sift_anagrams(
        &self,
        guesses: &Block,
        family: &Probe,
        codes: &mut Crowd<'_>,
        sharers: &Sharers,
        size: usize,
        kept: Bits,
    ) -> Bits {
        unsafe { (self.sift_anagrams)(guesses, family, codes, sharers, size, kept) }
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

    /// For [`Test::Weight`] on a set of so many `codes`. Only AVX-512 has that test, as a byte is too coarse for it.
    pub(crate) fn tangents(&self, weights: &[u64], codes: usize) -> Option<Tangents> {
        self.for_anagrams.filter(ForAnagrams::is_wide).map(|_| Tangents::new(weights, codes))
    }

    pub(crate) fn sharers(&self, codes: &Planes, guess: &Probe) -> Sharers {
        unsafe { (self.sharers)(codes, guess) }
    }
}
