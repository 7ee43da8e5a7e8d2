//! What only AVX-512 does well: registers of 512 bits, and sixteen guesses side by side in one.

use std::arch::x86_64::*;

use super::anagrams::{Anagrams, Columns, ForAnagrams, Handful, halves};
use super::generic::{add_up, by_number, each_reply, exactly, sharers};
use super::lanes::{Avx2, Lanes, MAJORITY, ODD};
use super::{Bits, Planes, Probe, REPLIES, slot};
use crate::Code;

const GUESSES: usize = 16;

pub(super) fn kernel(pegs: usize) -> ForAnagrams {
    fn sized<const P: usize>() -> ForAnagrams {
        ForAnagrams {
            sift_floors: sift_floors::<P>,
            most_saved: most_saved::<P>,
            pegs: P,
            most_codes: Columns::MOST_PROVEN_CODES,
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

/// See [`ForAnagrams::sift_floors`]. Each guess has 32 bits of a register, for as many codes at a time.
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512f,avx512vl,avx512vpopcntdq")]
fn sift_floors<const P: usize>(
    guesses: &Anagrams<'_>,
    codes: &Planes,
    columns: &Columns,
    capacity: u32,
    limit: u32,
) -> Bits {
    // For each number of colours from 1, the codes that share so many with these guesses.
    let mut sharing = [[0u32; Columns::MOST_PROVEN_CODES / 32]; P];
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
        for (columns, word) in columns.0.chunks_exact(P).zip(0..Columns::MOST_PROVEN_CODES / 32) {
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

        // A part costs four for each code, less one for its first and one for each within the capacity. A win is one less still.
        let mut floors = _mm512_sub_epi32(splat(4 * codes.len as u32), sizes[slot(P, P)].0);
        each_reply!(shared, correct, {
            let size = sizes[slot(shared, correct)].0;
            let spared =
                _mm512_add_epi32(_mm512_min_epu32(size, splat(1)), _mm512_min_epu32(size, splat(capacity)));
            floors = _mm512_sub_epi32(floors, spared);
        });
        _mm512_cmplt_epu32_mask(floors, splat(limit)).into()
    })
}
