//! The first test of a guess, which is the end of most: the floors of its parts by their families.
//!
//! It runs more often than anything else in a proof. So it sorts no codes, and never looks at the memo.

use super::scan::{Candidates, Scan};
use crate::Code;
use crate::feedback::REPLIES;
use crate::kernel::{BLOCK, Probe, ones};
use crate::rules::Rules;

/// On smaller parts the families seldom raise the floor.
const SMALLEST_JUDGED: usize = 7;
/// Nor on larger ones, where some guess gets nearly every reply.
const LARGEST_JUDGED: usize = 63;

/// By reply, a floor for each part of one guess.
pub(super) type PartFloors = [u32; REPLIES];

/// For each size, how much a closer look at a part is likely to raise its floor, from 1 to 255.
///
/// It gains most on a part with a few more codes than there are branches: its floor assumes that one guess tells
/// nearly all of them apart, which is seldom so.
pub(super) struct Promise([u8; 256]);

impl Promise {
    pub(super) fn new(rules: Rules) -> Self {
        let best = rules.branches() * 6 / 5;
        Self(std::array::from_fn(|size| (255 * size.min(best) / size.max(best)).max(1) as u8))
    }

    pub(super) fn of(&self, size: usize) -> u8 {
        self.0[size.min(255)]
    }
}

impl Scan<'_> {
    /// Calls `visit` with each guess that [`Self::part_floors`] leaves under `limit`, and with those floors, as it is
    /// found. `visit` returns as for [`Self::each_under`].
    pub(super) fn each_contender(&self, mut limit: u32, mut visit: impl FnMut(Code, &PartFloors) -> u32) {
        let symmetry = self.symmetry();
        let mut offer = |limit: u32, code: Code, probe: &Probe| {
            if self.checks_reorderings_late() && (self.floor(probe) >= limit || !symmetry.is_lowest(code)) {
                return limit;
            }
            let floors = self.probed_part_floors(probe, limit);
            floors.map_or(limit, |floors| visit(self.narrowed.widen(code), &floors))
        };
        let candidates = if self.size() <= self.search.thresholds.candidates_first {
            Candidates::Judged
        } else {
            Candidates::Unjudged
        };
        if candidates == Candidates::Judged {
            for (&code, probe) in self.narrowed.codes.iter().zip(&self.probes) {
                limit = offer(limit, code, probe);
            }
        }
        self.each_under(&symmetry, candidates, limit, offer);
    }

    /// The floors, or `None` if they bring the total of `guess` to `limit`.
    pub(super) fn part_floors(&self, guess: Code, limit: u32) -> Option<PartFloors> {
        self.probed_part_floors(&Probe::new(self.narrowed.narrow(guess)), limit)
    }

    /// The same for a guess on the smaller board.
    fn probed_part_floors(&self, guess: &Probe, limit: u32) -> Option<PartFloors> {
        let sizes = self.search.kernel.histogram(&self.planes, guess);
        let sizes = &sizes[..self.search.rules.win()];
        let by_size = |reply: usize| self.floors[sizes[reply] as usize];
        let mut sum = self.size() as u64 + (0..sizes.len()).map(by_size).sum::<u64>();
        if sum >= limit.into() {
            return None;
        }
        // Each part's promise above its reply, so that the highest number is the part to look at next.
        let mut queue = [0u16; REPLIES.next_multiple_of(16)];
        let mut next = 0;
        for (reply, (&size, entry)) in sizes.iter().zip(&mut queue).enumerate() {
            let is_judged = (SMALLEST_JUDGED..=LARGEST_JUDGED).contains(&(size as usize));
            *entry = u16::from(is_judged)
                * u16::from_be_bytes([self.search.promise.of(size as usize), reply as u8]);
            next = next.max(*entry);
        }
        let mut floors = [0; REPLIES];
        while next > 0 {
            let reply = usize::from(next as u8);
            floors[reply] = self.floor_by_families(guess, reply, by_size(reply) as u32);
            sum += u64::from(floors[reply]) - by_size(reply);
            if sum >= limit.into() {
                return None;
            }
            next = queue.iter().map(|&entry| if entry < next { entry } else { 0 }).fold(0, u16::max);
        }
        floors[..sizes.len()]
            .iter_mut()
            .enumerate()
            .for_each(|(reply, floor)| *floor = (*floor).max(by_size(reply) as u32));
        Some(floors)
    }

    /// A floor of at least `known` for the part that gives `reply` to `guess`.
    fn floor_by_families(&self, guess: &Probe, reply: usize, known: u32) -> u32 {
        let (mut families, mut size) = ([0; LARGEST_JUDGED], 0);
        for (number, block) in self.planes.blocks.iter().enumerate() {
            let (part, filled) = (self.search.kernel.part(block, guess, reply), self.planes.filled(number));
            for word in 0..4 {
                for bit in ones([part[word] & filled[word]]) {
                    families[size] = self.families[number * BLOCK + word * 64 + bit];
                    size += 1;
                }
            }
        }
        self.all_guesses.floor(&families[..size], known)
    }
}
