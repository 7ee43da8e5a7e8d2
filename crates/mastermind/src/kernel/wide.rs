//! What only AVX-512 does well: registers of 512 bits, and sixteen guesses side by side in one.

use std::arch::x86_64::*;

use super::anagrams::{Anagrams, Columns, ForAnagrams, Handful, Test, halves};
use super::crowds::take_largest;
use super::generic::{add_up, by_number, each_reply, exactly, sharers};
use super::lanes::{Avx2, Lanes, MAJORITY, ODD};
use super::sifts::COUNTED;
use super::tangents::{LINES, Tangents};
use super::{Bits, Planes, Probe, REPLIES, Sharers, has_any, slot};
use crate::Code;

const GUESSES: usize = 16;

pub(super) fn kernel(pegs: usize) -> ForAnagrams {
    fn sized<const P: usize>() -> ForAnagrams {
        ForAnagrams {
            sift: sift::<P>,
            most_saved: most_saved::<P>,
            pegs: P,
            most_codes: Columns::MOST_CODES,
            has_bytes: false,
        }
    }
    [sized::<1>, sized::<2>, sized::<3>, sized::<4>, sized::<5>, sized::<6>, sized::<7>, sized::<8>][pegs - 1](
    )
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

// SAFETY: only the kernel that is chosen after detecting those instructions uses this type, and each pointer is to a checked slice.
impl Lanes for Avx512 {
    const WORDS: usize = 8;
    #[inline(always)]
    fn load(bits: &[u64], piece: usize) -> Self {
        Self(unsafe { _mm512_loadu_si512(bits[8 * piece..][..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, bits: &mut [u64], piece: usize) {
        unsafe { _mm512_storeu_si512(bits[8 * piece..][..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn zero() -> Self {
        Self(unsafe { _mm512_setzero_si512() })
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm512_and_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm512_or_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }
    #[inline(always)]
    fn not(self) -> Self {
        Self(unsafe { _mm512_xor_si512(self.0, _mm512_set1_epi8(-1)) })
    }
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        let (a, b, c) = (self.0, second.0, third.0);
        unsafe {
            (
                Self(_mm512_ternarylogic_epi64::<ODD>(a, b, c)),
                Self(_mm512_ternarylogic_epi64::<MAJORITY>(a, b, c)),
            )
        }
    }
    #[inline(always)]
    fn has_any(self) -> bool {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }
    /// It counts in each 32 bits apart.
    #[inline(always)]
    fn tally(self, bits: Self) -> Self {
        Self(unsafe { _mm512_add_epi32(self.0, _mm512_popcnt_epi32(bits.0)) })
    }
    #[inline(always)]
    fn total(self) -> u32 {
        unsafe { _mm512_reduce_add_epi32(self.0) as u32 }
    }
    #[inline(always)]
    fn totals([a, b, c, d]: [Self; 4]) -> [u32; 4] {
        unsafe {
            // Each 128 bits come to hold a sum for each of the four.
            let front = _mm512_add_epi32(_mm512_unpacklo_epi32(a.0, b.0), _mm512_unpackhi_epi32(a.0, b.0));
            let back = _mm512_add_epi32(_mm512_unpacklo_epi32(c.0, d.0), _mm512_unpackhi_epi32(c.0, d.0));
            let all =
                _mm512_add_epi32(_mm512_unpacklo_epi64(front, back), _mm512_unpackhi_epi64(front, back));
            let half = _mm256_add_epi32(_mm512_castsi512_si256(all), _mm512_extracti64x4_epi64(all, 1));
            std::mem::transmute(_mm_add_epi32(
                _mm256_castsi256_si128(half),
                _mm256_extracti128_si256(half, 1),
            ))
        }
    }
    #[inline(always)]
    fn pick(word: u64, labels: &[u16], picked: &mut [u16]) {
        let (low, high) = (word as u32, (word >> 32) as u32);
        assert!(labels.len() >= (u64::BITS - word.leading_zeros()) as usize);
        for (bits, first, place) in [(low, 0, 0), (high, 32, low.count_ones() as usize)] {
            // SAFETY: only the labels with a bit are read, and those were checked above.
            unsafe {
                let some = _mm512_maskz_loadu_epi16(bits, labels.as_ptr().wrapping_add(first).cast());
                _mm512_storeu_si512(
                    picked[place..][..32].as_mut_ptr().cast(),
                    _mm512_maskz_compress_epi16(bits, some),
                );
            }
        }
    }
}

/// The first sixteen of `guesses`, and a bit for each that there is.
#[inline(always)]
fn sixteen(guesses: &[Code]) -> (__m512i, u16) {
    let present = u16::MAX.unbounded_shr(GUESSES.saturating_sub(guesses.len()) as u32);
    // SAFETY: as for `Avx512`; only the guesses that are there are read, and a `Code` is a `u32`.
    (unsafe { _mm512_maskz_loadu_epi32(present, guesses.as_ptr().cast()) }, present)
}

/// For each number of correct pegs, the codes of `columns` that give it to each of `guesses`.
#[inline(always)]
fn matches<const P: usize>(guesses: __m512i, columns: [&[u32; 16]; P]) -> [Avx512; 9] {
    let mut alike = [Avx512::zero(); 9];
    for peg in 0..P {
        // SAFETY: as for `Avx512`.
        alike[peg] = Avx512(unsafe {
            // The lowest nibble of each guess picks its entry of the column.
            let nibbles = _mm512_srlv_epi32(guesses, _mm512_set1_epi32(28 - 4 * peg as i32));
            _mm512_permutexvar_epi32(nibbles, _mm512_loadu_si512(columns[peg].as_ptr().cast()))
        });
    }
    by_number::<_, P>(add_up::<_, P>(alike))
}

/// See [`ForAnagrams::most_saved`].
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512vpopcntdq")]
fn most_saved<const P: usize>(guesses: &[Code], probe: &Probe, codes: &Handful) -> usize {
    let sharing = codes.sharing::<P>(probe).map(|sharing| _mm512_set1_epi32(sharing as i32));
    let columns = std::array::from_fn(|peg| codes.column(peg));
    let (one, mut most) = (_mm512_set1_epi32(1), _mm512_setzero_si512());
    for guesses in guesses.chunks(GUESSES) {
        let (some, present) = sixteen(guesses);
        let matches = matches::<P>(some, columns);
        let mut saved = _mm512_maskz_mov_epi32(_mm512_test_epi32_mask(matches[P].0, matches[P].0), one);
        each_reply!(shared, correct, {
            let is_given = _mm512_test_epi32_mask(sharing[shared], matches[correct].0);
            saved = _mm512_mask_add_epi32(saved, is_given, saved, one);
        });
        most = _mm512_mask_max_epu32(most, present, most, saved);
    }
    _mm512_reduce_max_epu32(most) as usize
}

/// See [`ForAnagrams::sift`]. Each guess has 32 bits of a register, for as many codes at a time.
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512bw,avx512vpopcntdq")]
fn sift<const P: usize>(guesses: &Anagrams<'_>, codes: &Planes, columns: &Columns, test: Test<'_>) -> Bits {
    if let Test::Largest(sharers, most) = test {
        return sift_largest::<P>(guesses, codes, columns, *sharers, most);
    }
    // For each number of colours from 1, the codes that share so many with these guesses.
    let mut sharing = [[0u32; Columns::MOST_CODES / 32]; P];
    for (number, block) in codes.blocks.iter().enumerate() {
        let by_shared = exactly::<Avx2<true>, P>(block, &guesses.probe.counts, 0);
        for (sharing, bits) in sharing.iter_mut().zip(&by_shared[1..]) {
            let mut words = [0; 4];
            bits.store(&mut words, 0);
            sharing[8 * number..][..8].copy_from_slice(&halves(words));
        }
    }
    let sharers = sharers::<Avx2<true>, P>(codes, guesses.probe);
    let splat = |number: u32| _mm512_set1_epi32(number as i32);
    guesses.sifted::<GUESSES>(|some| {
        let (some, _) = sixteen(some);
        let mut sizes = [Avx512::zero(); REPLIES];
        for (columns, word) in columns.0.chunks_exact(P).zip(0..Columns::MOST_CODES / 32) {
            let matches = matches::<P>(some, std::array::from_fn(|peg| &columns[peg].0));
            each_reply!(shared, correct, {
                if correct > 0 {
                    let size = &mut sizes[slot(shared, correct)];
                    *size = size.tally(matches[correct].and(Avx512(splat(sharing[shared.max(1) - 1][word]))));
                }
            });
        }
        // Those with no correct peg are the rest of their sharers.
        each_reply!(shared, correct, {
            let (size, rest) = (sizes[slot(shared, correct)].0, &mut sizes[slot(shared, 0)].0);
            *rest = if correct == 0 { splat(sharers[shared]) } else { _mm512_sub_epi32(*rest, size) };
        });

        match test {
            Test::Floor { capacity, limit } => {
                // A part costs four for each code, less one for its first and one for each within the capacity. A win is one less still.
                let mut floors = _mm512_sub_epi32(splat(4 * codes.len as u32), sizes[slot(P, P)].0);
                each_reply!(shared, correct, {
                    let size = sizes[slot(shared, correct)].0;
                    let spared = _mm512_add_epi32(
                        _mm512_min_epu32(size, splat(1)),
                        _mm512_min_epu32(size, splat(capacity)),
                    );
                    floors = _mm512_sub_epi32(floors, spared);
                });
                _mm512_cmplt_epu32_mask(floors, splat(limit)).into()
            }
            Test::Largest(..) => unreachable!("it has a way of its own"),
            Test::Weight(tangents, most) => {
                let mut sum = splat(0);
                each_reply!(shared, correct, {
                    sum = _mm512_add_epi32(sum, weights(tangents, sizes[slot(shared, correct)].0));
                });
                _mm512_cmple_epi32_mask(sum, _mm512_set1_epi32(tangents.scaled(most))).into()
            }
        }
    })
}

/// Only the codes that share equally many colours with the guesses can be in one part. So it looks at such groups one
/// by one, the largest first, and that is nearly always enough.
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512bw,avx512vpopcntdq")]
fn sift_largest<const P: usize>(
    guesses: &Anagrams<'_>,
    codes: &Planes,
    columns: &Columns,
    mut groups: Sharers,
    most: u32,
) -> Bits {
    let mut guesses = Anagrams { places: guesses.places.clone(), ..*guesses };
    // On a large board the guesses are seldom in the cache.
    for line in guesses.codes[guesses.places.clone()].chunks(GUESSES) {
        _mm_prefetch::<_MM_HINT_T0>(line.as_ptr().cast());
    }
    // Most sets fill one block, and are done before an allocation would be.
    let (mut few, mut many) = ([0u32; 8], Vec::new());
    many.resize(if codes.blocks.len() > 1 { 8 * codes.blocks.len() } else { 0 }, 0);
    let members = if many.is_empty() { &mut few[..] } else { &mut many };
    while let Some((shared, _)) =
        take_largest::<P>(&mut groups, most as usize).filter(|_| has_any(&guesses.kept))
    {
        for (block, members) in codes.blocks.iter().zip(members.as_chunks_mut::<8>().0) {
            let mut words = [0; 4];
            exactly::<Avx2<true>, P>(block, &guesses.probe.counts, 0)[shared].store(&mut words, 0);
            *members = halves(words);
        }
        let passed = guesses.sifted::<GUESSES>(|some| {
            let (some, _) = sixteen(some);
            let mut sizes = [Avx512::zero(); COUNTED];
            for (columns, &members) in columns.0.chunks_exact(P).zip(&*members) {
                let matches = matches::<P>(some, std::array::from_fn(|peg| &columns[peg].0));
                for (size, matches) in sizes.iter_mut().zip(matches) {
                    *size = size.tally(matches.and(Avx512(_mm512_set1_epi32(members as i32))));
                }
            }
            let largest = sizes
                .into_iter()
                .fold(_mm512_setzero_si512(), |largest, size| _mm512_max_epu32(largest, size.0));
            _mm512_cmple_epu32_mask(largest, _mm512_set1_epi32(most as i32)).into()
        });
        guesses.kept = std::array::from_fn(|word| guesses.kept[word] & passed[word]);
    }
    guesses.kept
}

/// What parts of these `sizes` weigh at least.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn weights(tangents: &Tangents, sizes: __m512i) -> __m512i {
    let stretches = _mm512_srlv_epi32(sizes, _mm512_set1_epi32(tangents.stretch_bits as i32));
    let lines = _mm512_min_epu32(stretches, _mm512_set1_epi32(LINES as i32 - 1));
    let look_up = |table: [i32; LINES]| {
        // SAFETY: any bits are a register.
        let [low, high]: [__m512i; 2] = unsafe { std::mem::transmute(table) };
        _mm512_permutex2var_epi32(low, lines, high)
    };
    _mm512_add_epi32(look_up(tangents.heights), _mm512_madd_epi16(look_up(tangents.slopes), sizes))
}
