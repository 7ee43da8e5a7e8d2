//! Anagrams side by side with AVX2: each of 32 guesses has a byte of a register, for eight codes at a time.

use std::arch::x86_64::*;

use super::anagrams::{Anagrams, Columns, ForAnagrams, Handful, Test};
use super::generic::{add_up, by_number, each_reply, exactly, sharers, up_to_eight};
use super::lanes::{Avx2, Lanes};
use super::{Bits, Planes, Probe, REPLIES, slot};
use crate::Code;

const GUESSES: usize = 32;
/// No guess saves so many.
const OVER_ANY_SAVING: usize = REPLIES + 2;
/// The counts of [`sift`] must fit in a byte.
const MOST_CODES: usize = 255 - OVER_ANY_SAVING;

pub(super) fn kernel(pegs: usize) -> ForAnagrams {
    fn sized<const P: usize>() -> ForAnagrams {
        ForAnagrams {
            sift: sift::<P>,
            most_saved: most_saved::<P>,
            pegs: P,
            most_codes: MOST_CODES,
            has_bytes: true,
        }
    }
    [sized::<1>, sized::<2>, sized::<3>, sized::<4>, sized::<5>, sized::<6>, sized::<7>, sized::<8>][pegs - 1](
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_both_halves<T, const N: usize>(half: &[T; N]) -> __m256i {
    const { assert!(size_of::<[T; N]>() == 16) };
    // SAFETY: it has just those 16 bytes.
    _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(half.as_ptr().cast()) })
}

/// For each peg, the colours of the first 32 `guesses`, in the order that [`bits_in_order`] undoes.
/// A missing guess has a colour that no code has.
#[inline]
#[target_feature(enable = "avx2")]
fn colors<const P: usize>(guesses: &[Code]) -> [__m256i; P] {
    let count = _mm256_set1_epi32(guesses.len().min(GUESSES) as i32);
    let mut eights = [_mm256_setzero_si256(); 4];
    for (first, eight) in (0..).step_by(8).zip(&mut eights) {
        let places = _mm256_add_epi32(_mm256_set1_epi32(first), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let start = guesses.as_ptr().wrapping_add(first as usize);
        // SAFETY: only the guesses that are there are read, and a `Code` is a `u32`.
        *eight = unsafe { _mm256_maskload_epi32(start.cast(), _mm256_cmpgt_epi32(count, places)) };
    }
    let mut colors = [_mm256_setzero_si256(); P];
    up_to_eight!(peg, {
        if peg < P {
            // Two pegs share a byte, so the compiler packs it once for both.
            let byte = |eight| {
                let shift = _mm256_set1_epi32(24 - 8 * (peg as i32 / 2));
                _mm256_and_si256(_mm256_srlv_epi32(eight, shift), _mm256_set1_epi32(255))
            };
            let front = _mm256_packus_epi32(byte(eights[0]), byte(eights[1]));
            let bytes = _mm256_packus_epi16(front, _mm256_packus_epi32(byte(eights[2]), byte(eights[3])));
            colors[peg] = _mm256_sub_epi8(nibbles(bytes)[1 - peg % 2], _mm256_set1_epi8(1));
        }
    });
    colors
}

/// A bit for each guess whose byte has its top bit.
#[inline]
#[target_feature(enable = "avx2")]
fn bits_in_order(bytes: __m256i) -> u32 {
    _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))) as u32
}

/// The low one of each byte, and the high one.
#[inline]
#[target_feature(enable = "avx2")]
fn nibbles(bytes: __m256i) -> [__m256i; 2] {
    let low = _mm256_set1_epi8(15);
    [_mm256_and_si256(bytes, low), _mm256_and_si256(_mm256_srli_epi16(bytes, 4), low)]
}

/// Turns a column of 32 codes into four tables, each of which gives for a colour those of eight codes that have it.
#[inline]
#[target_feature(enable = "avx2")]
fn tables(column: &[u32; 16]) -> [__m256i; 4] {
    let four = |color: usize, order: &[u8; 16]| {
        let entries = [column[color + 1], column[color + 2], column[color + 3], column[color + 4]];
        _mm256_shuffle_epi8(in_both_halves(&entries), in_both_halves(order))
    };
    let by_table = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];
    let (first, second) = (four(0, &by_table), four(4, &by_table));
    let (front, back) = (_mm256_unpacklo_epi32(first, second), _mm256_unpackhi_epi32(first, second));
    // The last colours of the tables 0, 2, 1 and 3, so that each is in the half where it is wanted.
    let last = four(8, &[0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15]);
    let later = _mm256_srli_epi64(last, 32);
    [
        _mm256_unpacklo_epi64(front, last),
        _mm256_unpackhi_epi64(front, last),
        _mm256_unpacklo_epi64(back, later),
        _mm256_unpackhi_epi64(back, later),
    ]
}

/// For each number of correct pegs, those of eight codes that give it to each guess.
#[inline]
#[target_feature(enable = "avx2")]
fn matches<const P: usize>(colors: &[__m256i; P], table: impl Fn(usize) -> __m256i) -> [__m256i; 9] {
    let mut alike = [Avx2::<false>::zero(); 9];
    for peg in 0..P {
        alike[peg] = Avx2(_mm256_shuffle_epi8(table(peg), colors[peg]));
    }
    by_number::<_, P>(add_up::<_, P>(alike)).map(|codes| codes.0)
}

/// See [`ForAnagrams::most_saved`].
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn most_saved<const P: usize>(guesses: &[Code], probe: &Probe, codes: &Handful) -> usize {
    let sharing = codes.sharing::<P>(probe);
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi8(1));
    let mut most = zero;
    // A missing guess has no correct peg, so it saves no more than any other.
    for guesses in guesses.chunks(GUESSES) {
        let colors = colors::<P>(guesses);
        let mut giving = [zero; REPLIES];
        for eight in 0..codes.all.count_ones().div_ceil(8) as usize {
            let matches = matches::<P>(&colors, |peg| in_both_halves(codes.table(peg, eight)));
            let own_byte = _mm256_set1_epi8(eight as i8);
            each_reply!(shared, correct, {
                if shared > 0 {
                    let sharing = _mm256_shuffle_epi8(_mm256_set1_epi32(sharing[shared] as i32), own_byte);
                    let more = _mm256_and_si256(matches[correct], sharing);
                    giving[slot(shared, correct)] = _mm256_or_si256(giving[slot(shared, correct)], more);
                }
            });
        }
        let mut saved = _mm256_min_epu8(giving[slot(P, P)], one);
        each_reply!(shared, correct, {
            saved = _mm256_add_epi8(saved, _mm256_min_epu8(giving[slot(shared, correct)], one));
        });
        most = _mm256_max_epu8(most, saved);
    }
    // SAFETY: any bits are bytes.
    let most: [u8; GUESSES] = unsafe { std::mem::transmute(most) };
    usize::from(most.into_iter().fold(0, u8::max)) + usize::from(sharing[0] != 0)
}

/// For two nibbles, how many bits both have.
const COMMON_BITS: [[u8; 16]; 16] = {
    let (mut table, mut both) = ([[0; 16]; 16], 0);
    while both < 256 {
        table[both / 16][both % 16] = ((both / 16) & (both % 16)).count_ones() as u8;
        both += 1;
    }
    table
};

/// See [`ForAnagrams::sift`].
#[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
fn sift<const P: usize>(guesses: &Anagrams<'_>, codes: &Planes, columns: &Columns, test: Test<'_>) -> Bits {
    let sharing = exactly::<Avx2<false>, P>(&codes.blocks[0], &guesses.probe.counts, 0);
    // SAFETY: any bits are bytes.
    let sharing: [[u8; 32]; 9] = unsafe { std::mem::transmute(sharing) };
    let sharers = sharers::<Avx2<false>, P>(codes, guesses.probe);
    let splat = |number: usize| _mm256_set1_epi8(number.min(255) as i8);
    let zero = splat(0);
    guesses.sifted::<GUESSES>(|some| {
        let colors = colors::<P>(some);
        let mut sizes = [zero; REPLIES];
        for (columns, first) in columns.0.chunks_exact(P).zip((0..32).step_by(4)) {
            let mut all_tables = [[zero; 4]; P];
            for (four, column) in all_tables.iter_mut().zip(columns) {
                *four = tables(&column.0);
            }
            for eight in 0..(codes.len.div_ceil(8) - first).min(4) {
                let matches = matches::<P>(&colors, |peg| all_tables[peg][eight]);
                each_reply!(shared, correct, {
                    if correct > 0 {
                        let sharing = usize::from(sharing[shared][(first + eight) % 32]);
                        let [low, high] = nibbles(matches[correct]);
                        let low = _mm256_shuffle_epi8(in_both_halves(&COMMON_BITS[sharing % 16]), low);
                        let high = _mm256_shuffle_epi8(in_both_halves(&COMMON_BITS[sharing / 16]), high);
                        let size = &mut sizes[slot(shared, correct)];
                        *size = _mm256_add_epi8(*size, _mm256_add_epi8(low, high));
                    }
                });
            }
        }
        // Those with no correct peg are the rest of their sharers.
        each_reply!(shared, correct, {
            let (size, rest) = (sizes[slot(shared, correct)], &mut sizes[slot(shared, 0)]);
            *rest = if correct == 0 { splat(sharers[shared] as usize) } else { _mm256_sub_epi8(*rest, size) };
        });

        match test {
            Test::Floor { capacity, limit } => {
                // Beyond three for each code, a guess totals one for each that is over the capacity, less what it saves.
                let mut excess = _mm256_sub_epi8(splat(OVER_ANY_SAVING), sizes[slot(P, P)]);
                each_reply!(shared, correct, {
                    let size = sizes[slot(shared, correct)];
                    excess = _mm256_add_epi8(excess, _mm256_subs_epu8(size, splat(capacity as usize)));
                    excess = _mm256_sub_epi8(excess, _mm256_min_epu8(size, splat(1)));
                });
                let too_much = splat((limit as usize + OVER_ANY_SAVING).saturating_sub(3 * codes.len));
                !bits_in_order(_mm256_cmpeq_epi8(_mm256_subs_epu8(too_much, excess), zero))
            }
            Test::Largest(_, most) => {
                let mut largest = zero;
                each_reply!(shared, correct, {
                    largest = _mm256_max_epu8(largest, sizes[slot(shared, correct)])
                });
                bits_in_order(_mm256_cmpeq_epi8(_mm256_subs_epu8(largest, splat(most as usize)), zero))
            }
            Test::Weight(..) => !0,
        }
    })
}
