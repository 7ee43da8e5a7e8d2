//! Tries the guesses for one set, and keeps the best.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rustc_hash::FxHashSet;

use super::best::{Best, SharedBest};
use super::scan::{Contender, Scan};
use super::{Bound, Position, Search, effort};
use crate::sets::climb::{Climb, sample};
use crate::sets::split::Pattern;
use crate::{Code, parallel};

impl Search {
    /// The guesses that may bring the total under `limit`, the most promising first.
    pub(crate) fn contenders(&self, position: Position<'_>, limit: u32) -> Vec<Contender> {
        self.contenders_by(self.prepared(position).as_ref(), position, limit)
    }

    pub(super) fn contenders_by(
        &self,
        scan: Option<&Scan<'_>>,
        position: Position<'_>,
        limit: u32,
    ) -> Vec<Contender> {
        let width = self.shortlist.filter(|list| position.codes.len() > list.endgame).map(|list| list.width);
        self.most_promising(scan, position, limit, width)
    }

    /// With a `width`, only those among the first so many.
    pub(super) fn most_promising(
        &self,
        scan: Option<&Scan<'_>>,
        position: Position<'_>,
        limit: u32,
        width: Option<usize>,
    ) -> Vec<Contender> {
        match (scan, &self.catalog) {
            (Some(scan), _) => scan.contenders(limit, width),
            (None, Some(catalog)) => self.plain_contenders(catalog, position, limit, width),
            (None, None) => self.climbed(position.codes),
        }
    }

    /// A shortlist by local search, where the board has too many codes to try them all.
    fn climbed(&self, codes: &[Code]) -> Vec<Contender> {
        let sample: Vec<Code> = sample(codes.len()).map(|at| codes[at]).collect();
        let mut found = Vec::new();
        for _ in 0..self.shortlist.map_or(1, |list| list.width) {
            let climb = Climb::new(self.rules, &self.kernel, &sample, &self.estimates);
            found.push(Climb { barred: &found, ..climb }.run(&mut 0));
        }
        found.into_iter().map(|guess| Contender { floor: 0, guess }).collect()
    }

    /// The least total of any guess if it is under `limit`, where none is under `least`. Gives `None` once stopped.
    pub(super) fn best_of_all(&self, position: Position<'_>, least: u32, limit: u32) -> Option<Bound> {
        let bound = match self.prepared(position) {
            Some(scan) if self.needs_no_list(position, limit - least) => {
                self.best_as_found(&scan, least, limit)
            }
            scan => {
                let contenders = self.contenders_by(scan.as_ref(), position, limit);
                self.best_listed(scan.as_ref(), position, &contenders, least, limit)
            }
        };
        (!self.is_stopped()).then_some(bound)
    }

    /// Putting the guesses in order pays on large sets, unless the limit is so close to the bound that all will fail.
    fn needs_no_list(&self, position: Position<'_>, gap: u32) -> bool {
        let size = position.codes.len();
        let is_close =
            (gap as usize).saturating_mul(self.thresholds.close) <= size && position.earlier.len() > 1;
        (size <= self.thresholds.unlisted || is_close) && self.is_searched_in_full(position)
    }

    /// The same for some of the set's [`Self::contenders`].
    pub(crate) fn best_of(
        &self,
        position: Position<'_>,
        contenders: &[Contender],
        limit: u32,
    ) -> Option<Bound> {
        let bound = self.best_listed(self.prepared(position).as_ref(), position, contenders, 0, limit);
        (!self.is_stopped()).then_some(bound)
    }

    fn best_as_found(&self, scan: &Scan<'_>, least: u32, limit: u32) -> Bound {
        let mut best = Bound::at_least(limit);
        let mut tried = FxHashSet::default();
        scan.each_contender(limit, |guess, floors| {
            let is_new = Pattern::of(self.rules, scan.position.codes, guess)
                .is_none_or(|pattern| tried.insert(pattern));
            if is_new && let Some(total) = self.total_from(scan.position, guess, Some(floors), best.total) {
                best = Bound::exact(total, guess);
            }
            if best.total <= least || self.is_stopped() { 0 } else { best.total }
        });
        best
    }

    fn best_listed(
        &self,
        scan: Option<&Scan<'_>>,
        position: Position<'_>,
        contenders: &[Contender],
        least: u32,
        limit: u32,
    ) -> Bound {
        let best = SharedBest::under(limit);
        let try_guess = |place: usize| {
            let Contender { floor, guess } = contenders[place];
            let to_beat = best.limit_for(place);
            if floor.max(least) >= to_beat || self.is_stopped() {
                return;
            }
            if let Some(total) = self.screened_total(scan, position, guess, to_beat) {
                best.offer(Best { total, place });
            }
        };
        // The first guess is usually near the best, and its total cuts the others short. So it goes alone.
        let is_shared = position.codes.len() >= self.thresholds.shared;
        let on_this_thread = if is_shared { contenders.len().min(1) } else { contenders.len() };
        (0..on_this_thread).for_each(try_guess);
        let spent = AtomicU64::new(0);
        parallel::in_order(on_this_thread..contenders.len(), |place| {
            spent.fetch_add(effort::taken_by(|| try_guess(place)), Relaxed);
        });
        effort::spend(spent.into_inner());
        let Best { total, place } = best.get();
        if total < limit { Bound::exact(total, contenders[place].guess) } else { Bound::at_least(limit) }
    }
}
