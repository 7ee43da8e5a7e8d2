//! The kernel, written once for any register `L` and number of pegs `P`.
//!
//! There are no closures here: they would not take on the instruction set of their caller.

use super::lanes::{Lanes, TALLY_LIMIT, plain_add};
use super::{Block, Histogram, PLANES, Planes, Probe, REPLIES, Sharers, Weight, slot};
use crate::Code;

/// A number from 0 to 8 for each code: a word for each binary digit, the lowest first.
pub(super) type Digits<L = u64> = [L; 4];

/// Runs the body for each number from 0 to 8, unrolled, so that arrays stay in registers.
macro_rules! up_to_eight {
    ($number:ident, $body:block) => { up_to_eight!($number, $body, 0 1 2 3 4 5 6 7 8) };
    ($number:ident, $body:block, $($value:literal)*) => { $({ let $number: usize = $value; $body })* };
}

/// Runs the body for each reply that `P` pegs can give, unrolled too.
macro_rules! each_reply {
    ($shared:ident, $correct:ident, $body:block) => {
        each_reply!($shared, $correct, $body, 0[0] 1[0 1] 2[0 1 2] 3[0 1 2 3] 4[0 1 2 3 4] 5[0 1 2 3 4 5]
            6[0 1 2 3 4 5 6] 7[0 1 2 3 4 5 6 7] 8[0 1 2 3 4 5 6 8])
    };
    ($shared:ident, $correct:ident, $body:block, $($row:literal[$($column:literal)*])*) => {
        $($(if const { matches!(P.checked_sub($row), Some(spare) if spare > 0 || $column + 1 != P) } {
            let ($shared, $correct): (usize, usize) = ($row, $column);
            $body
        })*)*
    };
}

pub(super) use {each_reply, up_to_eight};

/// As [`Lanes::add`]. Unless all `are_used`, some are known to be 0, and the compiler shortens the plain steps.
#[inline(always)]
fn add<L: Lanes>(a: L, b: L, c: L, are_used: bool) -> (L, L) {
    if are_used { a.add(b, c) } else { plain_add(a, b, c) }
}

/// For each code, in how many of the planes it has its bit.
#[inline(always)]
pub(super) fn sum<L: Lanes, const P: usize>(block: &Block, planes: &[u8; 8], piece: usize) -> Digits<L> {
    let mut x = [L::zero(); 9];
    up_to_eight!(peg, {
        if peg < P {
            // SAFETY: a `Probe` holds only numbers of planes.
            x[peg] = L::load(unsafe { block.0.get_unchecked(usize::from(planes[peg % 8])) }, piece);
        }
    });
    add_up::<L, P>(x)
}

/// For each bit, how many of the first `P` registers have it.
#[inline(always)]
pub(super) fn add_up<L: Lanes, const P: usize>(x: [L; 9]) -> Digits<L> {
    let (ones, twos_a) = add(x[0], x[1], x[2], P > 2);
    let (ones, twos_b) = add(ones, x[3], x[4], P > 4);
    let (ones, twos_c) = add(ones, x[5], x[6], P > 6);
    let (ones, twos_d) = plain_add(ones, x[7], L::zero());
    let (twos, fours_a) = add(twos_a, twos_b, twos_c, P > 5);
    let (twos, fours_b) = plain_add(twos, twos_d, L::zero());
    let (fours, eights) = plain_add(fours_a, fours_b, L::zero());
    [ones, twos, fours, eights]
}

/// For each `k`, the codes whose number is `k`. No number is over `P`.
#[inline(always)]
pub(super) fn by_number<L: Lanes, const P: usize>([ones, twos, fours, eights]: Digits<L>) -> [L; 9] {
    let mut codes = [L::zero(); 9];
    let low = [ones.or(twos).not(), ones.and(twos.not()), twos.and(ones.not()), ones.and(twos)];
    let high = [fours.or(eights).not(), fours, eights];
    up_to_eight!(k, {
        let low_digits_tell = k < 4 && k + 4 > P;
        let high_digits_tell = k == P && k.is_multiple_of(4);
        codes[k] = match (low_digits_tell, high_digits_tell) {
            (true, _) => low[k % 4],
            (_, true) => high[k / 4],
            _ => low[k % 4].and(high[k / 4]),
        };
    });
    codes
}

/// For each `k`, the codes that have their bit in exactly `k` of the planes.
#[inline(always)]
pub(super) fn exactly<L: Lanes, const P: usize>(block: &Block, planes: &[u8; 8], piece: usize) -> [L; 9] {
    by_number::<L, P>(sum::<L, P>(block, planes, piece))
}

#[inline(always)]
pub(super) fn sharers<L: Lanes, const P: usize>(codes: &Planes, guess: &Probe) -> Sharers {
    let mut sharers = [0; 9];
    for blocks in codes.blocks.chunks(TALLY_LIMIT * L::WORDS / 4) {
        let mut tallies = [L::zero(); 9];
        for block in blocks {
            for piece in 0..4 / L::WORDS {
                let shares = exactly::<L, P>(block, &guess.counts, piece);
                up_to_eight!(shared, {
                    if shared > 0 && shared <= P {
                        tallies[shared] = tallies[shared].tally(shares[shared]);
                    }
                });
            }
        }
        for first in (1..=P).step_by(4) {
            let totals =
                L::totals([tallies[first], tallies[first + 1], tallies[first + 2], tallies[first + 3]]);
            for offset in 0..4 {
                sharers[first + offset] += totals[offset];
            }
        }
    }
    sharers[0] = codes.len as u32 - sharers.iter().sum::<u32>();
    sharers
}

/// It is written for a compiler to turn into vectors: a code is a number, and nothing is looked up.
#[inline(always)]
pub(super) fn replies<const P: usize>(codes: &[Code], guess: Code, indices: &mut [u8]) {
    #[inline(always)]
    fn alike<const P: usize>(one: u32, other: u32) -> u32 {
        let unlike = one ^ other;
        let bit_for_each = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & 0x1111_1111;
        P as u32 - (bit_for_each.wrapping_mul(0x1111_1111) >> 28)
    }
    // For each peg, a code that is all of its colour, and how often the guess has had that colour before.
    let all_pegs = 0x1111_1111 << (32 - 4 * P);
    let plain: [u32; P] = std::array::from_fn(|peg| (u32::from(guess.color(peg)) + 1) * all_pegs);
    let before: [u32; P] =
        std::array::from_fn(|peg| plain[..peg].iter().map(|&other| u32::from(other == plain[peg])).sum());
    for (code, index) in codes.iter().zip(indices) {
        let mut shared = 0;
        for peg in 0..P {
            shared += u32::from(alike::<P>(code.0, plain[peg]) > before[peg]);
        }
        *index = (shared * (shared + 1) / 2 + alike::<P>(code.0, guess.0)) as u8;
    }
}

#[inline(always)]
pub(super) fn part<L: Lanes, Widest: Lanes, const P: usize>(
    codes: &Planes,
    probe: &Probe,
    reply: usize,
    labels: &[u16],
    picked: &mut [u16],
) -> usize {
    const SHARED_BY_REPLY: [u8; REPLIES] = {
        let (mut table, mut reply) = ([0; REPLIES], 1);
        while reply < REPLIES {
            let shared = table[reply - 1];
            table[reply] = shared + (reply == slot(shared as usize + 1, 0)) as u8;
            reply += 1;
        }
        table
    };
    let shared = usize::from(SHARED_BY_REPLY[reply]);
    let (mut size, mut first) = (0, 0);
    for block in &codes.blocks {
        let mut bits = [0; 4];
        for piece in 0..4 / L::WORDS {
            let shares = exactly::<L, P>(block, &probe.counts, piece);
            let matches = exactly::<L, P>(block, &probe.pegs, piece);
            shares[shared].and(matches[reply - slot(shared, 0)]).store(&mut bits, piece);
        }
        for word in bits {
            if first >= codes.len {
                break;
            }
            let word = word & u64::MAX >> (first + 64).saturating_sub(codes.len);
            Widest::pick(word, &labels[first..], &mut picked[size..]);
            (size, first) = (size + word.count_ones() as usize, first + 64);
        }
    }
    size
}

#[inline(always)]
fn tally<L: Lanes, const P: usize>(
    block: &Block,
    probe: &Probe,
    piece: usize,
    tallies: &mut [L; REPLIES],
    is_large: bool,
) {
    let shares = exactly::<L, P>(block, &probe.counts, piece);
    add_to::<L, P>(tallies, shares, exactly::<L, P>(block, &probe.pegs, piece), is_large);
}

/// Codes of many pegs that fit several replies have nearly the same colours, so most numbers of colours are shared by
/// none. Looking for those pays if the set `is_large`.
#[inline(always)]
fn add_to<L: Lanes, const P: usize>(
    tallies: &mut [L; REPLIES],
    shares: [L; 9],
    matches: [L; 9],
    is_large: bool,
) {
    up_to_eight!(shared, {
        if shared > 0 && shared <= P && (P < 7 || !is_large || shares[shared].has_any()) {
            up_to_eight!(correct, {
                if correct <= shared && (shared < P || correct + 1 != P) {
                    let tally = &mut tallies[slot(shared, correct)];
                    *tally = tally.tally(shares[shared].and(matches[correct]));
                }
            });
        }
    });
}

#[inline(always)]
fn flush<L: Lanes, const P: usize>(tallies: &[L; REPLIES], histogram: &mut Histogram) {
    // The replies that share a colour, four at a time.
    up_to_eight!(four, {
        let first = 1 + 4 * four;
        if first <= slot(P, P) {
            let totals = L::totals([tallies[first], tallies[first + 1], tallies[first + 2], tallies[first + 3]]);
            for offset in 0..4 {
                histogram[first + offset] += totals[offset];
            }
        }
    }, 0 1 2 3 4 5 6 7 8 9 10);
}

/// Bits past the last code share no colour with any guess, so that count is found by subtraction.
#[inline(always)]
fn complete<const P: usize>(codes: &Planes, mut histogram: Histogram) -> Histogram {
    let mut others = 0;
    each_reply!(shared, correct, { others += histogram[slot(shared, correct)] });
    histogram[0] = codes.len as u32 - others;
    histogram
}

/// For codes that fill at most `PIECES` registers, which is one or two, of the first block. It has no loop.
#[inline(always)]
fn few<L: Lanes, const P: usize, const PIECES: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    let (mut histogram, mut tallies) = ([0; REPLIES], [L::zero(); REPLIES]);
    if let Some(block) = codes.blocks.first() {
        tally::<L, P>(block, probe, 0, &mut tallies, false);
        if PIECES == 2 {
            tally::<L, P>(block, probe, 1, &mut tallies, false);
        }
    }
    flush::<L, P>(&tallies, &mut histogram);
    complete::<P>(codes, histogram)
}

#[inline(always)]
fn many<L: Lanes, const P: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    let mut histogram = [0; REPLIES];
    for blocks in codes.blocks.chunks(TALLY_LIMIT * L::WORDS / 4) {
        let mut tallies = [L::zero(); REPLIES];
        for block in blocks {
            for piece in 0..4 / L::WORDS {
                tally::<L, P>(block, probe, piece, &mut tallies, true);
            }
        }
        flush::<L, P>(&tallies, &mut histogram);
    }
    complete::<P>(codes, histogram)
}

/// For registers that hold two blocks, and count without a limit.
#[inline(always)]
fn in_pairs<L: Lanes, const P: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    static EMPTY: Block = Block([[0; 4]; PLANES]);
    let (mut histogram, mut tallies) = ([0; REPLIES], [L::zero(); REPLIES]);
    for pair in codes.blocks.chunks(2) {
        let (front, back) = (&pair[0], pair.get(1).unwrap_or(&EMPTY));
        let mut sums = [[L::zero(); 9]; 2];
        for (sum, planes) in sums.iter_mut().zip([&probe.counts, &probe.pegs]) {
            up_to_eight!(peg, {
                if peg < P {
                    let plane = usize::from(planes[peg % 8]);
                    sum[peg] = L::load([front.0[plane], back.0[plane]].as_flattened(), 0);
                }
            });
            *sum = by_number::<L, P>(add_up::<L, P>(*sum));
        }
        add_to::<L, P>(&mut tallies, sums[0], sums[1], true);
    }
    flush::<L, P>(&tallies, &mut histogram);
    complete::<P>(codes, histogram)
}

#[inline(always)]
pub(super) fn histogram<L: Lanes, Widest: Lanes, const P: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    match L::WORDS {
        _ if Widest::WORDS == 8 && codes.blocks.len() > 3 => in_pairs::<Widest, P>(codes, probe),
        4 if codes.blocks.len() == 1 => few::<L, P, 1>(codes, probe),
        // Counting two words beats the cost of adding up a vector of two.
        2 if codes.len <= 128 => few::<u64, P, 2>(codes, probe),
        _ => many::<L, P>(codes, probe),
    }
}

#[inline(always)]
fn largest_of<const P: usize>(histogram: Histogram) -> Weight {
    let mut largest = 0;
    each_reply!(shared, correct, {
        if correct < P {
            largest = largest.max(histogram[slot(shared, correct)]);
        }
    });
    Weight { value: largest.into(), wins: histogram[slot(P, P)] > 0 }
}

#[inline(always)]
pub(super) fn largest<const P: usize>(
    codes: &Planes,
    probe: &Probe,
    count: impl Fn() -> Histogram,
) -> Weight {
    // Apart, so that the commonest case never stores its counts.
    if codes.len <= 64 { largest_of::<P>(few::<u64, P, 1>(codes, probe)) } else { largest_of::<P>(count()) }
}
