//! The first test of a guess, which is the end of most: the floors of its parts, by families and then by single guesses.
//!
//! It runs more often than anything else in a proof. So it sorts no codes, and never looks at the memo.

use std::ops::RangeInclusive;

use super::bound::Slack;
use super::scan::{OwnCodes, Scan};
use super::{Search, effort};
use crate::kernel::{Probe, SPARE_PLACES};
use crate::rules::reply::REPLIES;
use crate::{Code, Rules};

/// On smaller parts the floor seldom rises. Nor on larger ones, where some guess gets nearly every reply.
const JUDGED: RangeInclusive<usize> = 7..=63;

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
            OwnCodes::Judged
        } else {
            OwnCodes::Unjudged
        };
        if candidates == OwnCodes::Judged {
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
        effort::spend(1);
        let sizes = self.search.kernel.histogram(&self.planes, guess);
        let sizes = &sizes[..self.search.rules.win()];
        let by_size = |size: u32| self.floors[size as usize];
        let sum = self.size() as u64 + sizes.iter().copied().map(by_size).sum::<u64>();
        let mut slack = Slack::between(sum, limit)?;

        // Each part's promise above its reply, so that the highest number is the part to look at next.
        let (mut queue, mut queued) = ([0u16; REPLIES], 0);
        for (reply, &size) in sizes.iter().enumerate() {
            queue[queued] = u16::from_be_bytes([self.search.promise.of(size as usize), reply as u8]);
            queued += usize::from(JUDGED.contains(&(size as usize)));
        }
        let queue = &mut queue[..queued];
        let mut floors = [0; REPLIES];
        let mut families = [0; *JUDGED.end() + SPARE_PLACES];
        let pick = |reply, labels: &[u16], picked: &mut [u16]| {
            self.search.kernel.part(&self.planes, guess, reply, labels, picked)
        };
        for turn in 0..queue.len() {
            // Most guesses fail on their first parts, so the queue is sorted only as far as it is used.
            let (sorted, rest) = queue.split_at_mut(turn + 1);
            let mut next = sorted[turn];
            rest.iter_mut().for_each(|entry| (next, *entry) = (next.max(*entry), next.min(*entry)));
            sorted[turn] = next;
            let reply = usize::from(next as u8);
            let (size, known) = (pick(reply, &self.families, &mut families), by_size(sizes[reply]) as u32);
            effort::spend(3);
            floors[reply] = self.all_guesses.floor(&families[..size], known);
            slack = slack.less(floors[reply] - known)?;
        }
        let (mut places, mut probes) = ([0; *JUDGED.end() + SPARE_PLACES], [Probe::default(); *JUDGED.end()]);
        for reply in queue.iter().map(|&entry| usize::from(entry as u8)) {
            if self.search.is_judged_by_guesses(sizes[reply] as usize) {
                let (size, known) = (pick(reply, &self.families, &mut families), floors[reply]);
                pick(reply, &self.search.places, &mut places);
                probes
                    .iter_mut()
                    .zip(&places[..size])
                    .for_each(|(probe, &place)| *probe = self.probes[usize::from(place)]);
                effort::spend(size as u64);
                let floor =
                    self.all_guesses.floor_by_guesses(&families[..size], &probes[..size], known + slack.0);
                floors[reply] = known.max(floor);
                slack = slack.less(floors[reply] - known)?;
            }
        }
        floors.iter_mut().zip(sizes).for_each(|(floor, &size)| *floor = (*floor).max(by_size(size) as u32));
        Some(floors)
    }
}

impl Search {
    /// Whether the first test raises the floor of such a part as far as its quick bound would.
    pub(super) fn is_judged_by_guesses(&self, size: usize) -> bool {
        JUDGED.contains(&size) && size <= self.thresholds.sifted && !self.rules.hard
    }
}
