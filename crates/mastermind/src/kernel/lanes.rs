//! The few operations that the kernel needs from each instruction set.

/// A register of `WORDS` 64-bit words. Methods are always inlined, so that they take on the caller's
/// instruction set.
pub(super) trait Lanes: Copy {
    const WORDS: usize;
    /// Reads `WORDS` words of `bits`, as piece number `piece`.
    fn load(bits: &[u64], piece: usize) -> Self;
    fn store(self, bits: &mut [u64], piece: usize);
    fn zero() -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn not(self) -> Self;
    #[inline(always)]
    fn has_any(self) -> bool {
        let mut words = [0; 8];
        self.store(&mut words, 0);
        super::has_any(&words[..Self::WORDS])
    }
    /// The sum and the carry of three bits.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> (Self, Self) {
        plain_add(self, second, third)
    }
    /// Adds the set bits of `bits` to a tally, which can take [`TALLY_LIMIT`] such additions.
    fn tally(self, bits: Self) -> Self;
    fn total(self) -> u32;
    #[inline(always)]
    fn totals([a, b, c, d]: [Self; 4]) -> [u32; 4] {
        [a.total(), b.total(), c.total(), d.total()]
    }
    /// Copies those of up to 64 `labels` that have a bit in `word`. It may overwrite [`super::SPARE_PLACES`] more of `picked`.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    #[cfg_attr(target_arch = "wasm32", inline(never))]
    fn pick(mut word: u64, labels: &[u16], picked: &mut [u16]) {
        // A loop that ended with the bits could not be predicted.
        for eight in picked.chunks_exact_mut(8).take(word.count_ones().div_ceil(8) as usize) {
            for place in eight {
                *place = labels[(word.trailing_zeros() as usize).min(labels.len() - 1)];
                word &= word.wrapping_sub(1);
            }
        }
    }
}

#[inline(always)]
pub(super) fn plain_add<L: Lanes>(a: L, b: L, c: L) -> (L, L) {
    let either = a.xor(b);
    (either.xor(c), a.and(b).or(either.and(c)))
}

/// Truth tables for AVX-512, with a bit for each of the eight inputs.
#[cfg(target_arch = "x86_64")]
pub(super) const ODD: i32 = 0b1001_0110;
#[cfg(target_arch = "x86_64")]
pub(super) const MAJORITY: i32 = 0b1110_1000;

/// A byte gains at most 8 in one addition.
pub(super) const TALLY_LIMIT: usize = 31;

impl Lanes for u64 {
    const WORDS: usize = 1;
    #[inline(always)]
    fn load(bits: &[u64], piece: usize) -> Self {
        bits[piece]
    }
    #[inline(always)]
    fn store(self, bits: &mut [u64], piece: usize) {
        bits[piece] = self
    }
    #[inline(always)]
    fn zero() -> Self {
        0
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }
    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }
    #[inline(always)]
    fn not(self) -> Self {
        !self
    }
    #[inline(always)]
    fn tally(self, bits: Self) -> Self {
        self + u64::from(bits.count_ones())
    }
    #[inline(always)]
    fn total(self) -> u32 {
        self as u32
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(super) use neon::Neon;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub(super) use simd128::Simd128;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{Lanes, MAJORITY, ODD};

    /// With AVX-512 the registers are no wider. They are twice as many, one instruction does the work of two, and
    /// bits are counted directly.
    #[derive(Clone, Copy)]
    pub(in crate::kernel) struct Avx2<const HAS_AVX512: bool>(pub(in crate::kernel) __m256i);

    // SAFETY: only the kernel that is chosen after detecting those instructions uses this type, and each pointer is to a checked slice.
    impl<const HAS_AVX512: bool> Avx2<HAS_AVX512> {
        /// A tally as a count in each word.
        #[inline(always)]
        fn sums(self) -> __m256i {
            if HAS_AVX512 { self.0 } else { unsafe { _mm256_sad_epu8(self.0, _mm256_setzero_si256()) } }
        }
    }

    impl<const HAS_AVX512: bool> Lanes for Avx2<HAS_AVX512> {
        const WORDS: usize = 4;
        #[inline(always)]
        fn load(bits: &[u64], piece: usize) -> Self {
            Self(unsafe { _mm256_loadu_si256(bits[4 * piece..][..4].as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, bits: &mut [u64], piece: usize) {
            unsafe { _mm256_storeu_si256(bits[4 * piece..][..4].as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn zero() -> Self {
            Self(unsafe { _mm256_setzero_si256() })
        }
        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self(unsafe { _mm256_and_si256(self.0, other.0) })
        }
        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(unsafe { _mm256_or_si256(self.0, other.0) })
        }
        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            Self(unsafe { _mm256_xor_si256(self.0, other.0) })
        }
        #[inline(always)]
        fn not(self) -> Self {
            Self(unsafe { _mm256_xor_si256(self.0, _mm256_set1_epi8(-1)) })
        }
        #[inline(always)]
        fn has_any(self) -> bool {
            unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
        }
        #[inline(always)]
        fn add(self, second: Self, third: Self) -> (Self, Self) {
            if !HAS_AVX512 {
                return super::plain_add(self, second, third);
            }
            let (a, b, c) = (self.0, second.0, third.0);
            unsafe {
                (
                    Self(_mm256_ternarylogic_epi64::<ODD>(a, b, c)),
                    Self(_mm256_ternarylogic_epi64::<MAJORITY>(a, b, c)),
                )
            }
        }
        #[inline(always)]
        fn tally(self, bits: Self) -> Self {
            unsafe {
                if HAS_AVX512 {
                    return Self(_mm256_add_epi64(self.0, _mm256_popcnt_epi64(bits.0)));
                }
                let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                    0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                ));
                let nibble = _mm256_set1_epi8(15);
                let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(bits.0, nibble));
                let high =
                    _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16(bits.0, 4), nibble));
                Self(_mm256_add_epi8(self.0, _mm256_add_epi8(low, high)))
            }
        }
        #[inline(always)]
        fn total(self) -> u32 {
            unsafe {
                let sums = self.sums();
                let halves = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
                _mm_cvtsi128_si32(_mm_add_epi64(halves, _mm_unpackhi_epi64(halves, halves))) as u32
            }
        }
        #[inline(always)]
        fn totals([a, b, c, d]: [Self; 4]) -> [u32; 4] {
            unsafe {
                // Two sums fit in each word, so all four are added up at once.
                let front = _mm256_or_si256(a.sums(), _mm256_slli_epi64(b.sums(), 32));
                let back = _mm256_or_si256(c.sums(), _mm256_slli_epi64(d.sums(), 32));
                let all =
                    _mm256_add_epi32(_mm256_unpacklo_epi64(front, back), _mm256_unpackhi_epi64(front, back));
                std::mem::transmute(_mm_add_epi32(
                    _mm256_castsi256_si128(all),
                    _mm256_extracti128_si256(all, 1),
                ))
            }
        }
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon {
    use std::arch::aarch64::*;

    use super::Lanes;

    #[derive(Clone, Copy)]
    pub(in crate::kernel) struct Neon(uint8x16_t);

    // SAFETY: the target has NEON, and each pointer is to a checked slice of 16 bytes.
    impl Lanes for Neon {
        const WORDS: usize = 2;
        #[inline(always)]
        fn load(bits: &[u64], piece: usize) -> Self {
            Self(unsafe { vld1q_u8(bits[2 * piece..][..2].as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, bits: &mut [u64], piece: usize) {
            unsafe { vst1q_u8(bits[2 * piece..][..2].as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn zero() -> Self {
            Self(unsafe { vdupq_n_u8(0) })
        }
        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self(unsafe { vandq_u8(self.0, other.0) })
        }
        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(unsafe { vorrq_u8(self.0, other.0) })
        }
        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            Self(unsafe { veorq_u8(self.0, other.0) })
        }
        #[inline(always)]
        fn not(self) -> Self {
            Self(unsafe { vmvnq_u8(self.0) })
        }
        #[inline(always)]
        fn tally(self, bits: Self) -> Self {
            Self(unsafe { vaddq_u8(self.0, vcntq_u8(bits.0)) })
        }
        #[inline(always)]
        fn total(self) -> u32 {
            unsafe { vaddlvq_u8(self.0) }.into()
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128 {
    use std::arch::wasm32::*;

    use super::Lanes;

    #[derive(Clone, Copy)]
    pub(in crate::kernel) struct Simd128(v128);

    impl Lanes for Simd128 {
        const WORDS: usize = 2;
        #[inline(always)]
        fn load(bits: &[u64], piece: usize) -> Self {
            // SAFETY: the pointer is to a checked slice of 16 bytes, which need no alignment.
            Self(unsafe { v128_load(bits[2 * piece..][..2].as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, bits: &mut [u64], piece: usize) {
            // SAFETY: as for `load`.
            unsafe { v128_store(bits[2 * piece..][..2].as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn zero() -> Self {
            Self(u64x2_splat(0))
        }
        #[inline(always)]
        fn and(self, other: Self) -> Self {
            Self(v128_and(self.0, other.0))
        }
        #[inline(always)]
        fn or(self, other: Self) -> Self {
            Self(v128_or(self.0, other.0))
        }
        #[inline(always)]
        fn xor(self, other: Self) -> Self {
            Self(v128_xor(self.0, other.0))
        }
        #[inline(always)]
        fn not(self) -> Self {
            Self(v128_not(self.0))
        }
        #[inline(always)]
        fn tally(self, bits: Self) -> Self {
            Self(u8x16_add(self.0, u8x16_popcnt(bits.0)))
        }
        #[inline(always)]
        fn total(self) -> u32 {
            let sums = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self.0));
            let halves = u32x4_add(sums, u32x4_shuffle::<2, 3, 0, 1>(sums, sums));
            u32x4_extract_lane::<0>(halves) + u32x4_extract_lane::<1>(halves)
        }
    }
}
