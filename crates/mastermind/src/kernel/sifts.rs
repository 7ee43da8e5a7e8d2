//! Judges a block of guesses at once. Scoring is symmetric, so here the planes hold guesses and each probe is a possible secret.
//!
//! As in [`super::generic`], there are no closures.

use super::counter::Counter;
use super::generic::{each_reply, exactly, up_to_eight};
use super::lanes::Lanes;
use super::{AlignedBits, Bits, Block, Probe, REPLIES, Savings, has_any, slot};
use crate::Code;

/// [`sift_largest`] counts the parts of fewer correct pegs than this, in pairs. Guesses seldom fail on another alone.
pub(super) const COUNTED: usize = 4;

/// Some codes, prepared for sifting many blocks of guesses.
pub(crate) struct Sieve {
    runs: Vec<Probe>,
    /// Space for [`sift_largest`]: for each four codes, the guesses by correct pegs and then by shared colours.
    scored: Vec<[AlignedBits; 4]>,
}

impl Sieve {
    pub(crate) fn new(codes: &[Code]) -> Self {
        Self { runs: Probe::in_runs(codes), scored: Vec::new() }
    }
}

#[inline(always)]
pub(super) fn sift_parts<L: Lanes, const P: usize>(guesses: &Block, codes: &Sieve, parts: usize) -> Bits {
    let mut passed = [0; 4];
    for piece in 0..4 / L::WORDS {
        let mut seen = [L::zero(); REPLIES.next_multiple_of(4)];
        for run in codes.runs.chunk_by(Probe::is_in_run_with) {
            let mut matches = exactly::<L, P>(guesses, &run[0].pegs, piece);
            for probe in &run[1..] {
                let more = exactly::<L, P>(guesses, &probe.pegs, piece);
                up_to_eight!(correct, { matches[correct] = matches[correct].or(more[correct]) });
            }
            let shares = exactly::<L, P>(guesses, &run[0].counts, piece);
            each_reply!(shared, correct, {
                seen[slot(shared, correct)] =
                    seen[slot(shared, correct)].or(shares[shared].and(matches[correct]));
            });
        }
        seen[slot(P, P) + 1] = seen[slot(P, P)];
        let mut counter = Counter::<L, 6>::until(parts.min(REPLIES + 2));
        for four in seen[..(slot(P, P) + 2).next_multiple_of(4)].chunks_exact(4) {
            counter.add([four[0], four[1], four[2], four[3]]);
        }
        counter.reached.store(&mut passed, piece);
    }
    passed
}

/// For codes that are too few to be worth sorting into runs.
#[inline(always)]
pub(super) fn savings<L: Lanes, const P: usize>(guesses: &Block, codes: &[Probe]) -> Savings<4> {
    let mut savings = Savings::default();
    for piece in 0..4 / L::WORDS {
        let mut seen = [L::zero(); REPLIES.next_multiple_of(4)];
        for probe in codes {
            let matches = exactly::<L, P>(guesses, &probe.pegs, piece);
            let shares = exactly::<L, P>(guesses, &probe.counts, piece);
            each_reply!(shared, correct, {
                seen[slot(shared, correct)] =
                    seen[slot(shared, correct)].or(shares[shared].and(matches[correct]));
            });
        }
        seen[slot(P, P) + 1] = seen[slot(P, P)];
        savings.count(&seen[..(slot(P, P) + 2).next_multiple_of(4)], piece);
    }
    savings
}

#[inline(always)]
pub(super) fn sift_largest<L: Lanes, const P: usize>(
    guesses: &Block,
    codes: &mut Sieve,
    size: usize,
    mut kept: Bits,
) -> Bits {
    // Codes are counted in fours, and the places past the last stay empty.
    codes.scored.resize((COUNTED + P) * codes.runs.len().div_ceil(4), [AlignedBits([0; 4]); 4]);
    for piece in 0..4 / L::WORDS {
        let mut code = 0;
        for run in codes.runs.chunk_by(Probe::is_in_run_with) {
            let shares = exactly::<L, P>(guesses, &run[0].counts, piece);
            for probe in run {
                let matches = exactly::<L, P>(guesses, &probe.pegs, piece);
                let four = &mut codes.scored[code / 4 * (COUNTED + P)..][..COUNTED + P];
                up_to_eight!(k, {
                    if k < COUNTED && k < P {
                        matches[k].store(&mut four[k][code % 4].0, 0);
                    }
                    if k > 0 && k <= P {
                        shares[k].store(&mut four[COUNTED + k - 1][code % 4].0, 0);
                    }
                });
                code += 1;
            }
        }
        match size {
            ..4 => drop_crowded::<L, P, 2>(&codes.scored, size, &mut kept, piece),
            4..8 => drop_crowded::<L, P, 3>(&codes.scored, size, &mut kept, piece),
            8..32 => drop_crowded::<L, P, 5>(&codes.scored, size, &mut kept, piece),
            _ => drop_crowded::<L, P, 8>(&codes.scored, size, &mut kept, piece),
        }
    }
    kept
}

/// Drops the guesses with a part over `size`, which is under two to the power of `DIGITS`. Fewer digits are quicker.
#[inline(always)]
fn drop_crowded<L: Lanes, const P: usize, const DIGITS: usize>(
    scored: &[[AlignedBits; 4]],
    size: usize,
    kept: &mut Bits,
    piece: usize,
) {
    // The commonest replies come first, and usually rule out the whole block.
    for correct in (0..COUNTED.min(P)).step_by(2) {
        for shared in correct.max(1)..=P {
            let mut counters = [Counter::<L, DIGITS>::until(size + 1), Counter::until(size + 1)];
            for four in scored.chunks_exact(COUNTED + P) {
                for (counter, matches) in counters.iter_mut().zip(&four[correct..correct + 2]) {
                    let mut hits = [L::zero(); 4];
                    for ((hit, matches), shares) in
                        hits.iter_mut().zip(matches).zip(&four[COUNTED + shared - 1])
                    {
                        *hit = L::load(&matches.0, 0).and(L::load(&shares.0, 0));
                    }
                    counter.add(hits);
                }
            }
            L::load(kept, piece).and(counters[0].reached.or(counters[1].reached).not()).store(kept, piece);
        }
        if !has_any(&kept[piece * L::WORDS..][..L::WORDS]) {
            return;
        }
    }
}
