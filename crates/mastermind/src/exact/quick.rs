//! Bounds that need no search: from the memo, or else from the floors of every guess's parts.

use super::memo::Key;
use super::scan::Contender;
use super::{Bound, IMPOSSIBLE, Position, Search};
use crate::ReplyKind;
use crate::rules::reply::REPLIES;

/// Up to this size a candidate is usually the best guess, and is found before the kernel would be ready.
const LARGEST_SCORED_PLAINLY: usize = 6;

/// A guess that cannot win costs every code two guesses at least. A candidate that does as well
/// leaves single codes and at most one pair, whose floors are their totals.
fn settled_by(candidate: Contender, size: usize) -> Option<Bound> {
    (candidate.floor <= 2 * size as u32).then(|| Bound::exact(candidate.floor, candidate.guess))
}

impl Search {
    pub(crate) fn quick_bound(&self, position: Position<'_>) -> Bound {
        let floor = self.floors.of(position.codes.len(), position.left);
        if floor >= IMPOSSIBLE {
            return Bound::at_least(floor);
        } else if position.codes.len() <= 2 {
            return Bound::exact(floor, position.codes[0]);
        }
        let key = self.key(position);
        let known = key.and_then(|key| self.remembered(position, key));
        known.or_else(|| self.scan_and_remember(position, key)).unwrap_or(Bound::at_least(floor))
    }

    /// The quick bound as it would be with an empty memo, which is the same in every run.
    pub(crate) fn fresh_bound(&self, position: Position<'_>) -> u32 {
        self.scanned_bound(position).map_or(0, |bound| bound.total)
    }

    /// The bound of a set that the memo lacks. There is none once stopped, nor of a large set without a catalog.
    fn scan_and_remember(&self, position: Position<'_>, key: Option<Key>) -> Option<Bound> {
        if self.is_stopped() {
            return None;
        }
        let bound = self.scanned_bound(position)?;
        if let Some(key) = key {
            self.uphold(self.memo.put(key, bound));
        }
        Some(bound)
    }

    fn scanned_bound(&self, position: Position<'_>) -> Option<Bound> {
        let size = position.codes.len();
        let Some(catalog) = &self.catalog else {
            // Only a candidate that tells nearly all the others apart can be found, and it takes a reply for each.
            let least_without_a_win = Bound::at_least(2 * size as u32);
            return (size <= REPLIES)
                .then(|| settled_by(self.best_candidate(position), size).unwrap_or(least_without_a_win));
        };
        if self.rules.replies != ReplyKind::Counts {
            let candidate = self.best_candidate(position);
            return settled_by(candidate, size).or_else(|| {
                let others = if self.rules.hard {
                    Vec::new()
                } else {
                    catalog.different_guesses(position.codes, position.earlier)
                };
                Some(Bound::at_least(
                    self.lowest_of(position, &others, 2 * size as u32).floor.min(candidate.floor),
                ))
            });
        } else if size <= LARGEST_SCORED_PLAINLY
            && let Some(exact) = settled_by(self.best_candidate(position), size)
        {
            return Some(exact);
        }
        let scan = self.prepared(position)?;
        let at_least = |floor: u32| Some(Bound::at_least(floor.max(self.floors.of(size, position.left))));
        if size > self.thresholds.sifted.max(REPLIES + 1) {
            return at_least(scan.lowest_floor_of_many());
        }
        let candidate = scan.best_candidate();
        settled_by(candidate, size).or_else(|| at_least(scan.lowest_floor(candidate.floor)))
    }

    /// As [`super::scan::Scan::best_candidate`], without a scan.
    pub(super) fn best_candidate(&self, position: Position<'_>) -> Contender {
        let Position { codes, .. } = position;
        if self.rules.replies != ReplyKind::Counts {
            return self.lowest_of(position, codes, 2 * codes.len() as u32 - 1);
        }
        let floors = self.floors.within(self.floors.most_capacity(), position.left_after());
        let win = self.rules.win();
        let mut best = Contender { floor: IMPOSSIBLE, guess: codes[0] };
        for &guess in codes {
            let (scorer, mut sizes) = (self.rules.scorer(guess), [0u8; REPLIES]);
            let mut floor = codes.len() as u64;
            for reply in codes.iter().map(|&code| scorer.reply_index(code)).filter(|&reply| reply != win) {
                let size = usize::from(sizes[reply]);
                floor += floors[size + 1] - floors[size];
                sizes[reply] += 1;
            }
            best = best.min(Contender { floor: floor.min(IMPOSSIBLE.into()) as u32, guess });
            if best.floor < 2 * codes.len() as u32 {
                break;
            }
        }
        best
    }
}
