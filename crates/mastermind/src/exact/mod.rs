//! Branch and bound for the fewest total guesses. `docs/solvers.md` argues that each cut is sound.
//!
//! The *total* of a set of candidates is the sum of the guesses that they take, under the best play. A guess
//! splits the set into *parts* by reply, and its total is the size of the set plus the totals of the parts.
//! A *floor* is a lower bound that comes from sizes alone, and a [`Bound`] is the best that is known.
//!
//! Every search has a *limit*, and asks only whether the total is under it. It gives either the exact total
//! with its guess, or a bound that has reached the limit. A bound never passes the true total. With a
//! [`Shortlist`], all of this holds only for the guesses on it, and nothing is proven.
//!
//! Two functions call each other: [`Search::improve`] tries the guesses for a set, and
//! [`Search::total_after`] sums the parts of one guess.

mod best;
mod options;
mod relabel;
mod rounds;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::best::{Best, SharedBest};
pub(crate) use self::options::Contender;
use self::options::{Floors, Scan};
use self::table::Key;
pub(crate) use self::table::{Bound, Table, mix};
use crate::catalog::{Catalog, Narrowed};
use crate::kernel::{Kernel, REPLIES, slot};
use crate::split::split;
use crate::{Board, Code, Reply, Step, estimate, parallel};

/// The total of a set that cannot be finished within the guesses left.
pub(crate) const IMPOSSIBLE: u32 = 1 << 30;
/// In place of the guesses left.
pub(crate) const UNLIMITED: u8 = u8::MAX;
/// The most codes for which every one is tried as a guess.
pub(crate) const MOST_CODES: u64 = 1 << 16;
/// Smaller sets are not worth sharing among threads.
const SMALLEST_SHARED: usize = 200;
/// Smaller sets are solved again faster than they are looked up.
const SMALLEST_REMEMBERED: usize = 5;
/// Smaller sets are not looked for under the keys of the first release's checkpoints.
const SMALLEST_RESUMED: usize = 64;
/// Sets up to this size are first searched under limits just above their bounds.
const LARGEST_CREPT_UP_ON: usize = 50;
/// On sets up to this size, guesses are tried as they are found.
const LARGEST_UNLISTED: usize = 14;

/// A set of candidates: all the codes that fit some replies to `earlier`.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub(crate) codes: &'a [Code],
    pub(crate) earlier: &'a [Code],
    /// Guesses allowed from here, the next one included.
    pub(crate) left: u8,
    /// No guess leaves more parts than this.
    branches: usize,
}

impl<'a> Position<'a> {
    pub(crate) fn new(codes: &'a [Code], earlier: &'a [Code], left: u8) -> Self {
        let pegs = codes[0].pegs();
        // Every reply but the win, and but the impossible one of a single misplaced peg and no wrong one.
        Self { codes, earlier, left, branches: (slot(pegs, pegs) - 1).max(1) }
    }

    fn as_in<'b>(&self, narrowed: &'b Narrowed<'_>) -> Position<'b> {
        Position {
            codes: &narrowed.codes,
            earlier: &narrowed.earlier,
            left: self.left,
            branches: self.branches,
        }
    }

    pub(crate) fn left_after(&self) -> u8 {
        if self.left == UNLIMITED { UNLIMITED } else { self.left.saturating_sub(1) }
    }
}

/// Gives up the proof: on sets larger than `endgame`, only the `width` most promising guesses are tried.
/// Without a catalog that goes for every set.
#[derive(Clone, Copy)]
pub(crate) struct Shortlist {
    pub(crate) width: usize,
    pub(crate) endgame: usize,
}

pub(crate) struct Search {
    pub(crate) board: Board,
    kernel: Kernel,
    /// Absent only with a shortlist, on a board of over [`MOST_CODES`].
    catalog: Option<Catalog>,
    shortlist: Option<Shortlist>,
    floors: Floors,
    /// The likely total of a part of each size, by which guesses are put in order.
    estimates: Vec<u64>,
    pub(crate) table: Table,
    /// Once set, every result is worthless and nothing more is stored.
    stop: Arc<AtomicBool>,
}

impl Search {
    /// For sets of up to `largest` codes, with a table of `memory` bytes.
    pub(crate) fn new(board: Board, largest: usize, shortlist: Option<Shortlist>, memory: usize) -> Self {
        let largest = largest.clamp(2, MOST_CODES as usize);
        Self {
            board,
            kernel: Kernel::new(board.pegs()),
            catalog: (board.secrets() <= MOST_CODES).then(|| Catalog::new(board)),
            shortlist,
            floors: Floors::new(largest),
            estimates: estimate::weights(board, largest),
            table: Table::new(memory),
            stop: Arc::default(),
        }
    }

    pub(crate) fn until(self, stop: &Arc<AtomicBool>) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// Whether every guess is tried on the set, which makes its total the same under any relabelling.
    fn is_searched_in_full(&self, position: Position<'_>) -> bool {
        self.catalog.is_some() && self.shortlist.is_none_or(|list| position.codes.len() <= list.endgame)
    }

    /// Where the table keeps it, if it is worth keeping.
    fn key(&self, position: Position<'_>) -> Option<Key> {
        let key = if self.is_searched_in_full(position) { Key::relabelled } else { Key::new };
        (position.codes.len() >= SMALLEST_REMEMBERED).then(|| key(position.codes, position.left))
    }

    /// What a checkpoint is to hold, so that `bound` is known of `position`.
    pub(crate) fn entry(position: Position<'_>, bound: Bound) -> [u64; 3] {
        Key::relabelled(position.codes, position.left).entry(bound)
    }

    fn remembered(&self, position: Position<'_>, key: Key) -> Option<Bound> {
        // The first release's checkpoints have plain keys. They hold large sets, for which a second look is cheap.
        let as_first_released =
            || (position.codes.len() >= SMALLEST_RESUMED).then(|| Key::new(position.codes, position.left));
        self.table.get(key).or_else(|| self.table.get(as_first_released()?))
    }

    /// A bound that needs no search: from the table, or else from the floors of every guess's parts.
    pub(crate) fn quick_bound(&self, position: Position<'_>) -> Bound {
        let size = position.codes.len();
        let floor = self.floors.of(size, position.branches, position.left);
        if floor >= IMPOSSIBLE {
            return Bound::at_least(floor);
        }
        if size <= 2 {
            return Bound::exact(floor, position.codes[0]);
        }
        let key = self.key(position);
        key.and_then(|key| self.remembered(position, key)).unwrap_or_else(|| self.scan(position, key, floor))
    }

    /// The bound of a set that the table lacks.
    fn scan(&self, position: Position<'_>, key: Option<Key>, floor: u32) -> Bound {
        // Without a catalog, a scan can only find a candidate that tells nearly all the others apart,
        // which takes a reply for each.
        let largest_scanned = if self.catalog.is_some() { MOST_CODES as usize } else { REPLIES };
        if position.codes.len() > largest_scanned || self.is_stopped() {
            return Bound::at_least(floor);
        }
        let bound = self.scanned_bound(position);
        if let Some(key) = key {
            self.table.put(key, bound);
        }
        bound
    }

    fn scanned_bound(&self, position: Position<'_>) -> Bound {
        let narrowed =
            self.catalog.as_ref().map(|catalog| catalog.narrowed(position.codes, position.earlier));
        let scan = Scan::new(self, narrowed.as_ref().map_or(position, |narrowed| position.as_in(narrowed)));
        let candidate = scan.best_candidate();
        // A guess that cannot win costs every code two guesses at least. A candidate that does as well
        // leaves single codes and at most one pair, whose floors are their totals.
        let least_without_a_win = 2 * position.codes.len() as u32;
        match narrowed.as_ref() {
            _ if candidate.floor <= least_without_a_win => Bound::exact(
                candidate.floor,
                narrowed.as_ref().map_or(candidate.guess, |narrowed| narrowed.widen(candidate.guess)),
            ),
            Some(narrowed) => Bound::at_least(scan.lowest_floor(narrowed.catalog, candidate.floor)),
            None => Bound::at_least(least_without_a_win),
        }
    }

    /// The guesses that may bring the total under `limit`, the most promising first.
    pub(crate) fn contenders(&self, position: Position<'_>, limit: u32) -> Vec<Contender> {
        let Some(catalog) = &self.catalog else {
            return options::climbed(self, position.codes, self.shortlist.map_or(1, |list| list.width));
        };
        let shortlist = self.shortlist.filter(|list| position.codes.len() > list.endgame);
        let narrowed = catalog.narrowed(position.codes, position.earlier);
        let found = Scan::new(self, position.as_in(&narrowed)).contenders(
            narrowed.catalog,
            limit,
            shortlist.map(|list| list.width),
        );
        found
            .into_iter()
            .map(|Contender { floor, guess }| Contender { floor, guess: narrowed.widen(guess) })
            .collect()
    }

    /// The exact total if it is under `limit`; otherwise a bound of at least `limit`.
    pub(crate) fn solve(&self, position: Position<'_>, limit: u32) -> Bound {
        let position = Position { branches: position.branches.min(self.most_branches()), ..position };
        let mut known = self.quick_bound(position);
        // A small set's total is seldom far above its bound, and a low limit sifts out nearly all guesses.
        if position.codes.len() <= LARGEST_CREPT_UP_ON && self.is_searched_in_full(position) {
            for step in [1, 2, 3] {
                known = self.improve(position, known, limit.min(known.total + step));
            }
        }
        self.improve(position, known, limit)
    }

    /// Without repeats, two codes must share the colours that the board has too few to spare.
    fn most_branches(&self) -> usize {
        let (pegs, colors) = (self.board.pegs(), self.board.colors());
        let fewest_shared = if self.board.repeats() { 0 } else { (2 * pegs).saturating_sub(colors) };
        (slot(pegs, pegs) - 1).saturating_sub(slot(fewest_shared, 0)).max(1)
    }

    /// Fewer branches raise the floors of the parts below. On small sets, counting them costs more than it gains.
    pub(crate) fn with_branches<'a>(&self, position: Position<'a>) -> Position<'a> {
        match &self.catalog {
            Some(catalog) if position.codes.len() > 2 * position.branches => {
                let narrowed = catalog.narrowed(position.codes, position.earlier);
                Position {
                    branches: Scan::new(self, position.as_in(&narrowed)).branches(narrowed.catalog),
                    ..position
                }
            }
            _ => position,
        }
    }

    /// As [`Self::solve`], from a bound that is `known` already.
    fn improve(&self, position: Position<'_>, known: Bound, limit: u32) -> Bound {
        let limit = limit.min(IMPOSSIBLE);
        if known.is_exact() || known.total >= limit || self.is_stopped() {
            return known;
        }
        let bound = match &self.catalog {
            Some(catalog)
                if position.codes.len() <= LARGEST_UNLISTED && self.is_searched_in_full(position) =>
            {
                self.best_as_found(catalog, position, known.total, limit)
            }
            _ => {
                let position = self.with_branches(position);
                self.best_of(position, &self.contenders(position, limit), known.total, limit)
            }
        };
        let Some(bound) = bound else { return known };
        if let Some(key) = self.key(position) {
            self.table.put(key, bound);
        }
        bound
    }

    /// As [`Self::best_of`] all contenders. A small set mostly meets `least` with one of the first, so they are not listed.
    fn best_as_found(
        &self,
        catalog: &Catalog,
        position: Position<'_>,
        least: u32,
        limit: u32,
    ) -> Option<Bound> {
        let narrowed = catalog.narrowed(position.codes, position.earlier);
        let mut best = Bound::at_least(limit);
        Scan::new(self, position.as_in(&narrowed)).each_contender(narrowed.catalog, limit, |guess| {
            let guess = narrowed.widen(guess);
            if let Some(total) = self.total_after(position, guess, best.total) {
                best = Bound::exact(total, guess);
            }
            if best.total <= least || self.is_stopped() { 0 } else { best.total }
        });
        (!self.is_stopped()).then_some(best)
    }

    /// The least total of `contenders` if it is under `limit`, where none is under `least`. Gives `None` once stopped.
    pub(crate) fn best_of(
        &self,
        position: Position<'_>,
        contenders: &[Contender],
        least: u32,
        limit: u32,
    ) -> Option<Bound> {
        let best = SharedBest::under(limit);
        let try_guess = |place: usize| {
            let Contender { floor, guess } = contenders[place];
            let to_beat = best.limit_for(place);
            if floor.max(least) < to_beat
                && !self.is_stopped()
                && let Some(total) = self.total_after(position, guess, to_beat)
            {
                best.offer(Best { total, place });
            }
        };
        // The first guess is usually near the best, and its total cuts the others short. So it goes alone.
        let is_shared = position.codes.len() >= SMALLEST_SHARED;
        let on_this_thread = if is_shared { contenders.len().min(1) } else { contenders.len() };
        (0..on_this_thread).for_each(try_guess);
        parallel::in_order(on_this_thread..contenders.len(), try_guess);
        let Best { total, place } = best.get();
        let bound =
            if total < limit { Bound::exact(total, contenders[place].guess) } else { Bound::at_least(limit) };
        (!self.is_stopped()).then_some(bound)
    }

    /// Appends the best strategy for `position`, which `reply` led to. Returns false if there is none.
    pub(crate) fn tree(&self, position: Position<'_>, reply: Reply, steps: &mut Vec<Step>) -> bool {
        self.best_guess(position).is_some_and(|(_, guess)| self.tree_after(position, guess, reply, steps))
    }

    /// The total, and the first guess in a fixed order that achieves it.
    pub(crate) fn best_guess(&self, position: Position<'_>) -> Option<(u32, Code)> {
        let position = Position { branches: position.branches.min(self.most_branches()), ..position };
        let Bound { total, guess } = self.solve(position, IMPOSSIBLE);
        let guess = guess?;
        if position.codes.len() <= 2 || !self.is_searched_in_full(position) {
            return Some((total, guess));
        }
        // The table's guess may be for another form of the set. With the total known, ours is soon found.
        if total <= 2 * position.codes.len() as u32 {
            let candidate = Scan::new(self, position).best_candidate();
            if candidate.floor == total {
                return Some((total, candidate.guess));
            }
        }
        let mut guesses = self.contenders(position, total + 1).into_iter().map(|contender| contender.guess);
        guesses
            .find(|&guess| self.total_after(position, guess, total + 1).is_some())
            .map(|guess| (total, guess))
    }

    /// As [`Self::tree`], starting with `guess`.
    pub(crate) fn tree_after(
        &self,
        position: Position<'_>,
        guess: Code,
        reply: Reply,
        steps: &mut Vec<Step>,
    ) -> bool {
        steps.push(Step::new(position.earlier.len(), reply, guess, position.codes.contains(&guess)));
        let earlier = [position.earlier, &[guess]].concat();
        let left = position.left_after();
        split(position.codes, guess).into_iter().all(|(reply, codes)| {
            let part = Position { codes: &codes, earlier: &earlier, left, ..position };
            codes.len() < position.codes.len() && self.tree(part, reply, steps)
        })
    }
}
