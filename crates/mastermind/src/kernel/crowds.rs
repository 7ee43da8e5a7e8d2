//! Finds the guesses of one family that leave too large a part.
//!
//! Anagrams all share the same number of colours with a code. So the codes fall into *groups* by that number, whatever
//! the guess, and only the correct pegs are left to count. A guess nearly always fails on one of the largest groups.
//!
//! As in [`super::generic`], no closure uses the lanes.

use super::counter::Counter;
use super::generic::{exactly, up_to_eight};
use super::lanes::Lanes;
use super::sifts::COUNTED;
use super::{AlignedBits, BLOCK, Bits, Block, Planes, Probe, Sharers, has_any, work};

/// So many codes of a group are sifted in the time of one unit of [`work`].
const CODES_PER_WORK: usize = 6;

/// Some codes, prepared for sifting many families of guesses.
pub(crate) struct Crowd<'a> {
    planes: &'a Planes,
    probes: &'a [Probe],
    /// Space for each code of a group, and in it for each number of correct pegs: the guesses that it gives so many.
    scored: Vec<[AlignedBits; COUNTED]>,
}

impl<'a> Crowd<'a> {
    /// Both are of the same codes, in the same order.
    pub(crate) fn new(planes: &'a Planes, probes: &'a [Probe]) -> Self {
        Self { planes, probes, scored: Vec::new() }
    }
}

#[inline(always)]
pub(super) fn sift_anagrams<L: Lanes, const P: usize>(
    guesses: &Block,
    family: &Probe,
    codes: &mut Crowd<'_>,
    mut groups: Sharers,
    size: usize,
    mut kept: Bits,
) -> Bits {
    codes.scored.resize(codes.probes.len() + 3, [AlignedBits([0; 4]); COUNTED]);
    while let Some((shared, group)) = take_largest::<P>(&mut groups, size) {
        let left: u32 = kept.iter().map(|word| word.count_ones()).sum();
        if left as usize * work(codes.probes.len()) * CODES_PER_WORK < group {
            break;
        }
        for piece in 0..4 / L::WORDS {
            if !has_any(&kept[piece * L::WORDS..][..L::WORDS]) {
                continue;
            }
            score_group::<L, P>(guesses, piece, family, shared, codes);
            // Codes are counted in fours, and the places past the last are empty.
            codes.scored[group..][..3].fill([AlignedBits([0; 4]); COUNTED]);
            let scored = &codes.scored[..group.next_multiple_of(4)];
            let crowded = match size {
                ..4 => crowded::<L, 2>(scored, size),
                4..16 => crowded::<L, 4>(scored, size),
                16..64 => crowded::<L, 6>(scored, size),
                _ => crowded::<L, 8>(scored, size),
            };
            L::load(&kept, piece).and(crowded.not()).store(&mut kept, piece);
        }
    }
    kept
}

/// Takes out the largest of the `groups` that share any colour, if it has over `size` codes. Gives their number of
/// shared colours, and how many they are.
#[inline(always)]
pub(super) fn take_largest<const P: usize>(groups: &mut Sharers, size: usize) -> Option<(usize, usize)> {
    // The number of shared colours rides along in the low bits.
    let mut largest = 0;
    for (&group, shared) in groups[1..=P].iter().zip(1..) {
        largest = largest.max((group as usize) << 4 | shared);
    }
    let (shared, group) = (largest % 16, largest >> 4);
    groups[shared] = 0;
    (group > size).then_some((shared, group))
}

/// Fills `codes.scored` for one piece of `guesses`, from the codes that have so many colours `shared` with `family`.
#[inline(always)]
fn score_group<L: Lanes, const P: usize>(
    guesses: &Block,
    piece: usize,
    family: &Probe,
    shared: usize,
    codes: &mut Crowd<'_>,
) {
    let mut places = codes.scored.iter_mut();
    for (block, probes) in codes.planes.blocks.iter().zip(codes.probes.chunks(BLOCK)) {
        let mut members = [0; 4];
        for piece in 0..4 / L::WORDS {
            exactly::<L, P>(block, &family.counts, piece)[shared].store(&mut members, piece);
        }
        for (mut word, probes) in members.into_iter().zip(probes.chunks(64)) {
            while word != 0
                && let Some(place) = places.next()
            {
                let matches = exactly::<L, P>(guesses, &probes[word.trailing_zeros() as usize].pegs, piece);
                word &= word - 1;
                up_to_eight!(correct, {
                    if correct < COUNTED && correct < P {
                        matches[correct].store(&mut place[correct].0, 0);
                    }
                });
            }
        }
    }
}

/// The guesses with a part over `size`, which is under two to the power of `DIGITS`. Fewer digits are quicker.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
#[cfg_attr(target_arch = "wasm32", inline(never))]
fn crowded<L: Lanes, const DIGITS: usize>(scored: &[[AlignedBits; COUNTED]], size: usize) -> L {
    let mut crowded = L::zero();
    for correct in (0..COUNTED).step_by(2) {
        let mut counters = [Counter::<L, DIGITS>::until(size + 1), Counter::until(size + 1)];
        for four in scored.chunks_exact(4) {
            for (counter, correct) in counters.iter_mut().zip(correct..) {
                let mut hits = [L::zero(); 4];
                for (hit, code) in hits.iter_mut().zip(four) {
                    *hit = L::load(&code[correct].0, 0);
                }
                counter.add(hits);
            }
        }
        crowded = crowded.or(counters[0].reached).or(counters[1].reached);
    }
    crowded
}
