//! What each guess of a climb weighs.

use super::Climb;
use crate::kernel::{Planes, Probe, Scores, work};
use crate::rules::colors::colors_in;
use crate::rules::reply::slot;
use crate::sets::scale::Scale;
use crate::{Code, ReplyKind};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Weighed {
    pub(super) weight: u64,
    pub(super) guess: Code,
}

/// A guess, and its scores on the first candidates. Most sets have no others, and then those are all that is weighed.
#[derive(Clone, Copy)]
pub(super) struct Scored {
    pub(super) guess: Code,
    pub(super) scores: Scores,
}

/// The weights of recent guesses on a large set. About a quarter of a climb's guesses come again, or differ from an
/// earlier one only in colours that no candidate has.
struct Known {
    /// By two pegs of a guess: the same, with 0 for such colours.
    live_pegs: [u8; 256],
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    live_pegs: u32,
    weight: u64,
    may_be_too_low: bool,
}

impl Known {
    const BITS: u32 = 9;

    fn new(candidates: &[Code]) -> Self {
        // A nibble holds its colour plus one.
        let live = colors_in(candidates) << 1;
        let kept = |nibble: usize| nibble as u8 * (live >> nibble & 1) as u8;
        let live_pegs = std::array::from_fn(|byte| kept(byte / 16) << 4 | kept(byte % 16));
        Self {
            live_pegs,
            entries: vec![Entry { live_pegs: u32::MAX, weight: 0, may_be_too_low: true }; 1 << Self::BITS],
        }
    }
}

pub(super) struct Weigher<'a> {
    climb: &'a Climb<'a>,
    candidates: &'a Planes,
    anagrams: Planes,
    /// Scores that are updated in place hold only for the classic replies.
    scale: Option<Scale>,
    known: Option<Known>,
    /// Each guess adds the same work, even if its weight is known.
    work: usize,
    spent: &'a mut usize,
}

impl<'a> Weigher<'a> {
    pub(super) fn new(climb: &'a Climb<'a>, candidates: &'a Planes, spent: &'a mut usize) -> Self {
        Self {
            climb,
            candidates,
            anagrams: Planes::new(climb.anagrams),
            scale: (climb.rules.replies != ReplyKind::Counts)
                .then(|| Scale::new(climb.rules, climb.candidates)),
            known: None,
            work: work(climb.candidates.len()) + work(climb.anagrams.len()),
            spent,
        }
    }

    /// A weight that is over `to_match` may be given too low.
    #[inline(always)]
    pub(super) fn weigh(&mut self, Scored { guess, scores }: &Scored, to_match: u64) -> Weighed {
        let Climb { kernel, candidates, weights, anagrams, barred, .. } = *self.climb;
        *self.spent += self.work;
        let weight = if let Some(scale) = &mut self.scale {
            scale.weigh(*guess, weights).value
        } else if candidates.len() <= Scores::CODES && anagrams.is_empty() {
            kernel.weigh_scores(scores, candidates.len(), weights).value
        } else {
            self.on_many(*guess, to_match)
        };
        let is_barred = weight <= to_match && barred.contains(guess);
        Weighed { weight: if is_barred { u64::MAX } else { weight }, guess: *guess }
    }

    #[inline(never)]
    fn on_many(&mut self, guess: Code, to_match: u64) -> u64 {
        let Climb { kernel, candidates, weights, anagrams, .. } = *self.climb;
        let known = self.known.get_or_insert_with(|| Known::new(candidates));
        let live_pegs =
            u32::from_le_bytes(guess.0.to_le_bytes().map(|byte| known.live_pegs[usize::from(byte)]));
        let entry =
            &mut known.entries[(live_pegs.wrapping_mul(0x9e37_79b9) >> (u32::BITS - Known::BITS)) as usize];
        if entry.live_pegs != live_pegs || entry.may_be_too_low && entry.weight <= to_match {
            let probe = Probe::new(guess);
            let weight = kernel.weigh(self.candidates, &probe, weights).value;
            *entry = Entry { live_pegs, weight, may_be_too_low: !anagrams.is_empty() };
            if entry.may_be_too_low && weight <= to_match {
                *entry = Entry {
                    live_pegs,
                    weight: weight + crowding(self.climb, &self.anagrams, &probe),
                    may_be_too_low: false,
                };
            }
        }
        entry.weight
    }
}

/// A weight that grows with the chance that two of the climb's anagrams, which have these `planes`, get the same count
/// of correct pegs.
fn crowding(climb: &Climb<'_>, planes: &Planes, guess: &Probe) -> u64 {
    let Climb { rules, kernel, candidates, weights, anagrams, .. } = *climb;
    let (sizes, pegs) = (kernel.histogram(planes, guess), rules.pegs());
    let with = |correct| (correct..=pegs).map(|shared| u64::from(sizes[slot(shared, correct)])).sum::<u64>();
    let pairs: u64 = (0..pegs).map(|correct| with(correct).pow(2)).sum();
    weights[candidates.len()] / 2 * pairs / (anagrams.len() as u64).pow(2)
}
