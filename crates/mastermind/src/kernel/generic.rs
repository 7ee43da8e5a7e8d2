//! The kernel, written once for any register `L` and number of pegs `P`.
//!
//! There are no closures here: they would not take on the instruction set of their caller.

use super::lanes::{Lanes, TALLY_LIMIT};
use super::{Bits, Block, Histogram, Planes, Probe, REPLIES, Weight, slot};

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

/// The sum and the carry of three bits.
#[inline(always)]
fn add<L: Lanes>(a: L, b: L, c: L) -> (L, L) {
    let either = a.xor(b);
    (either.xor(c), a.and(b).or(either.and(c)))
}

/// For each `k`, the codes that have their bit in exactly `k` of the planes.
#[inline(always)]
fn exactly<L: Lanes, const P: usize>(block: &Block, planes: &[u8; 8], piece: usize) -> [L; 9] {
    let mut x = [L::zero(); 9];
    up_to_eight!(peg, {
        if peg < P {
            // SAFETY: a `Probe` holds only numbers of planes.
            x[peg] = L::load(unsafe { block.0.get_unchecked(usize::from(planes[peg % 8])) }, piece);
        }
    });
    let (ones, twos_a) = add(x[0], x[1], x[2]);
    let (ones, twos_b) = add(ones, x[3], x[4]);
    let (ones, twos_c) = add(ones, x[5], x[6]);
    let (ones, twos_d) = add(ones, x[7], L::zero());
    let (twos, fours_a) = add(twos_a, twos_b, twos_c);
    let (twos, fours_b) = add(twos, twos_d, L::zero());
    let (fours, eights) = add(fours_a, fours_b, L::zero());
    let low = [ones.or(twos).not(), ones.and(twos.not()), twos.and(ones.not()), ones.and(twos)];
    let high = [fours.or(eights).not(), fours, eights];
    up_to_eight!(k, { x[k] = low[k % 4].and(high[k / 4]) });
    x
}

#[inline(always)]
fn tally<L: Lanes, const P: usize>(block: &Block, probe: &Probe, piece: usize, tallies: &mut [L; REPLIES]) {
    let shares = exactly::<L, P>(block, &probe.counts, piece);
    let matches = exactly::<L, P>(block, &probe.pegs, piece);
    each_reply!(shared, correct, {
        if shared > 0 {
            let tally = &mut tallies[slot(shared, correct)];
            *tally = tally.tally(shares[shared].and(matches[correct]));
        }
    });
}

#[inline(always)]
fn flush<L: Lanes, const P: usize>(tallies: &[L; REPLIES], histogram: &mut Histogram) {
    each_reply!(shared, correct, {
        histogram[slot(shared, correct)] += tallies[slot(shared, correct)].total()
    });
}

/// Bits past the last code share no colour with any guess, so that count is found by subtraction.
#[inline(always)]
fn complete<const P: usize>(codes: &Planes, mut histogram: Histogram) -> Histogram {
    let mut others = 0;
    each_reply!(shared, correct, { others += histogram[slot(shared, correct)] });
    histogram[0] = codes.len as u32 - others;
    histogram
}

/// Counts word by word, which beats the vectors' cost of adding up when there are few codes.
#[inline(always)]
fn few<const P: usize, const WORDS: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    let (mut histogram, mut tallies) = ([0; REPLIES], [0u64; REPLIES]);
    if let Some(block) = codes.blocks.first() {
        tally::<u64, P>(block, probe, 0, &mut tallies);
        if WORDS == 2 {
            tally::<u64, P>(block, probe, 1, &mut tallies);
        }
    }
    flush::<u64, P>(&tallies, &mut histogram);
    complete::<P>(codes, histogram)
}

#[inline(always)]
fn many<L: Lanes, const P: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    let mut histogram = [0; REPLIES];
    for blocks in codes.blocks.chunks(TALLY_LIMIT * L::WORDS / 4) {
        let mut tallies = [L::zero(); REPLIES];
        for block in blocks {
            for piece in 0..4 / L::WORDS {
                tally::<L, P>(block, probe, piece, &mut tallies);
            }
        }
        flush::<L, P>(&tallies, &mut histogram);
    }
    complete::<P>(codes, histogram)
}

#[inline(always)]
pub(super) fn histogram<L: Lanes, const P: usize>(codes: &Planes, probe: &Probe) -> Histogram {
    if codes.len <= 128 && L::WORDS > 1 { few::<P, 2>(codes, probe) } else { many::<L, P>(codes, probe) }
}

/// Repeats the body for a single word, so that the commonest case never stores its counts.
macro_rules! with_histogram {
    ($codes:ident, $probe:ident, $count:ident, $histogram:ident, $body:block) => {
        if $codes.len <= 64 {
            let $histogram = few::<P, 1>($codes, $probe);
            $body
        } else {
            let $histogram = $count();
            $body
        }
    };
}

#[inline(always)]
pub(super) fn weigh<const P: usize>(
    codes: &Planes,
    probe: &Probe,
    weights: &[u64],
    count: impl Fn() -> Histogram,
) -> Weight {
    assert!(codes.len < weights.len());
    with_histogram!(codes, probe, count, histogram, {
        let mut value = 0;
        each_reply!(shared, correct, {
            if correct < P {
                // SAFETY: no part is larger than the whole, which was checked above.
                value += unsafe { weights.get_unchecked(histogram[slot(shared, correct)] as usize) };
            }
        });
        Weight { value, wins: histogram[slot(P, P)] > 0 }
    })
}

#[inline(always)]
pub(super) fn largest<const P: usize>(
    codes: &Planes,
    probe: &Probe,
    count: impl Fn() -> Histogram,
) -> Weight {
    with_histogram!(codes, probe, count, histogram, {
        let mut largest = 0;
        each_reply!(shared, correct, {
            if correct < P {
                largest = largest.max(histogram[slot(shared, correct)]);
            }
        });
        Weight { value: largest.into(), wins: histogram[slot(P, P)] > 0 }
    })
}

/// Scoring is symmetric, so here the planes hold guesses and each probe is a possible secret.
#[inline(always)]
pub(super) fn sift_parts<L: Lanes, const P: usize>(guesses: &Block, codes: &[Probe], parts: usize) -> Bits {
    let mut passed = [0; 4];
    for piece in 0..4 / L::WORDS {
        let mut seen = [L::zero(); REPLIES.next_multiple_of(4)];
        for probe in codes {
            let shares = exactly::<L, P>(guesses, &probe.counts, piece);
            let matches = exactly::<L, P>(guesses, &probe.pegs, piece);
            each_reply!(shared, correct, {
                seen[slot(shared, correct)] =
                    seen[slot(shared, correct)].or(shares[shared].and(matches[correct]));
            });
        }
        let mut counter = Counter::<L, 6>::until(parts.min(REPLIES + 1));
        for four in seen[..(slot(P, P) + 1).next_multiple_of(4)].chunks_exact(4) {
            counter.add([four[0], four[1], four[2], four[3]]);
        }
        counter.reached.store(&mut passed, piece);
    }
    passed
}

#[inline(always)]
pub(super) fn sift_largest<L: Lanes, const P: usize>(
    guesses: &Block,
    codes: &[Probe],
    size: usize,
    mut kept: Bits,
) -> Bits {
    let mut scored = Vec::with_capacity(codes.len() + 3);
    for piece in 0..4 / L::WORDS {
        scored.clear();
        for probe in codes {
            let mut both = [[L::zero(); P]; 2];
            both[0].copy_from_slice(&exactly::<L, P>(guesses, &probe.pegs, piece)[..P]);
            both[1].copy_from_slice(&exactly::<L, P>(guesses, &probe.counts, piece)[1..=P]);
            scored.push(both);
        }
        scored.resize(codes.len().next_multiple_of(4), [[L::zero(); P]; 2]);
        // The commonest replies come first, and usually rule out the whole block.
        'replies: for correct in 0..P {
            for shared in correct.max(1)..=P {
                let mut counter = Counter::<L, 6>::until(size + 1);
                for four in scored.chunks_exact(4) {
                    let mut hits = [L::zero(); 4];
                    for (hit, [matches, shares]) in hits.iter_mut().zip(four) {
                        *hit = matches[correct].and(shares[shared - 1]);
                    }
                    counter.add(hits);
                }
                L::load(&kept, piece).and(counter.reached.not()).store(&mut kept, piece);
                if kept[piece * L::WORDS..][..L::WORDS] == [0; 4][..L::WORDS] {
                    break 'replies;
                }
            }
        }
    }
    kept
}

/// A binary counter for each bit of a register.
struct Counter<L, const DIGITS: usize> {
    digits: [L; DIGITS],
    reached: L,
}

impl<L: Lanes, const DIGITS: usize> Counter<L, DIGITS> {
    /// Starts so far below the top that it carries out on reaching `target`.
    #[inline(always)]
    fn until(target: usize) -> Self {
        let start = (1u64 << DIGITS) - target as u64;
        let mut digits = [L::zero(); DIGITS];
        for (bit, digit) in digits.iter_mut().enumerate() {
            *digit = L::load(&[0u64.wrapping_sub(start >> bit & 1); 4], 0);
        }
        Self { digits, reached: if target == 0 { L::zero().not() } else { L::zero() } }
    }

    #[inline(always)]
    fn add(&mut self, bits: [L; 4]) {
        let (ones, twos_a) = add(self.digits[0], bits[0], bits[1]);
        let (ones, twos_b) = add(ones, bits[2], bits[3]);
        let (twos, mut carry) = add(self.digits[1], twos_a, twos_b);
        (self.digits[0], self.digits[1]) = (ones, twos);
        for digit in &mut self.digits[2..] {
            (*digit, carry) = (digit.xor(carry), digit.and(carry));
        }
        self.reached = self.reached.or(carry);
    }
}
