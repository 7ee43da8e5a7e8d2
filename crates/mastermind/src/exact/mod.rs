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
mod table;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use self::best::{Best, SharedBest};
pub(crate) use self::options::Contender;
use self::options::{Floors, Scan};
use self::table::Key;
pub(crate) use self::table::{Bound, Table, mix};
use crate::catalog::Catalog;
use crate::kernel::{Kernel, REPLIES, slot};
use crate::split::{Parts, split};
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

    /// Where the table keeps it, if it is worth keeping.
    fn key(&self) -> Option<Key> {
        (self.codes.len() >= SMALLEST_REMEMBERED).then(|| Key::new(self.codes, self.left))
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

/// A part whose total is not known yet.
struct OpenPart<'a> {
    position: Position<'a>,
    bound: Bound,
}

/// How far the sum of a guess's bounds is under the limit. The guess has failed once none is left.
struct Slack(u32);

impl Slack {
    fn between(sum: u64, limit: u32) -> Option<Self> {
        (sum < limit.into()).then(|| Self(limit - sum as u32))
    }

    /// Takes in another bound for `part`, or gives `None` if that uses up the slack. A lower one, which may
    /// come from floors for more branches, is passed over: its gap would be charged a second time.
    fn raise(&mut self, part: &mut OpenPart<'_>, other: Bound) -> Option<()> {
        if let Some(rise) = other.total.checked_sub(part.bound.total) {
            *self = Self::between(rise.into(), self.0)?;
            part.bound = other;
        }
        Some(())
    }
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
        let key = position.key();
        if let Some(known) = key.and_then(|key| self.table.get(key)) {
            return known;
        }
        // Without a catalog, a scan can only find a candidate that tells nearly all the others apart,
        // which takes a reply for each.
        let largest_scanned = if self.catalog.is_some() { MOST_CODES as usize } else { REPLIES };
        if size > largest_scanned || self.is_stopped() {
            return Bound::at_least(floor);
        }
        let bound = self.scanned_bound(position);
        if let Some(key) = key {
            self.table.put(key, bound);
        }
        bound
    }

    fn scanned_bound(&self, position: Position<'_>) -> Bound {
        let scan = Scan::new(self, position);
        let candidate = scan.best_candidate();
        // A guess that cannot win costs every code two guesses at least. A candidate that does as well
        // leaves single codes and at most one pair, whose floors are their totals.
        let least_without_a_win = 2 * position.codes.len() as u32;
        if candidate.floor <= least_without_a_win {
            return Bound::exact(candidate.floor, candidate.guess);
        }
        match &self.catalog {
            Some(catalog) => Bound::at_least(scan.lowest_floor(catalog, candidate.floor)),
            None => Bound::at_least(least_without_a_win),
        }
    }

    /// The guesses that may bring the total under `limit`, the most promising first.
    pub(crate) fn contenders(&self, position: Position<'_>, limit: u32) -> Vec<Contender> {
        let Some(catalog) = &self.catalog else {
            return options::climbed(self, position.codes, self.shortlist.map_or(1, |list| list.width));
        };
        let shortlist = self.shortlist.filter(|list| position.codes.len() > list.endgame);
        Scan::new(self, position).contenders(catalog, limit, shortlist.map(|list| list.width))
    }

    /// The exact total if it is under `limit`; otherwise a bound of at least `limit`.
    pub(crate) fn solve(&self, position: Position<'_>, limit: u32) -> Bound {
        self.improve(position, self.quick_bound(position), limit)
    }

    /// As [`Self::solve`], from a bound that is `known` already.
    fn improve(&self, mut position: Position<'_>, known: Bound, limit: u32) -> Bound {
        let limit = limit.min(IMPOSSIBLE);
        if known.is_exact() || known.total >= limit || self.is_stopped() {
            return known;
        }
        // Fewer branches raise the floors of the parts below. On small sets, counting them costs more than it gains.
        if let Some(catalog) = &self.catalog
            && position.codes.len() > 2 * position.branches
        {
            position.branches = Scan::new(self, position).branches(catalog);
        }
        let contenders = self.contenders(position, limit);
        let best = SharedBest::under(limit);
        let try_guess = |place: usize| {
            let Contender { floor, guess } = contenders[place];
            let to_beat = best.limit_for(place);
            if floor.max(known.total) < to_beat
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
        if self.is_stopped() {
            return known;
        }
        let Best { total, place } = best.get();
        let bound =
            if total < limit { Bound::exact(total, contenders[place].guess) } else { Bound::at_least(limit) };
        if let Some(key) = position.key() {
            self.table.put(key, bound);
        }
        bound
    }

    /// The exact total when starting with `guess`, if that is under `limit`.
    ///
    /// Most guesses fail. So the parts' bounds rise in four rounds, the cheapest first, and the guess is
    /// dropped as soon as their sum reaches the limit.
    pub(crate) fn total_after(&self, position: Position<'_>, guess: Code, limit: u32) -> Option<u32> {
        let parts = Parts::new(position.codes, guess);
        let earlier = [position.earlier, &[guess]].concat();
        let left = position.left_after();

        // Every code pays for this guess. The winning part pays no more, and is not among the parts.
        // 1. Floors, which are exact for parts of one or two.
        let mut sum = position.codes.len() as u64;
        let mut open = Vec::with_capacity(REPLIES);
        for codes in parts.iter(self.board.pegs()) {
            let floor = self.floors.of(codes.len(), position.branches, left);
            sum += u64::from(floor);
            if codes.len() > 2 {
                let position = Position { codes, earlier: &earlier, left, ..position };
                open.push(OpenPart { position, bound: Bound::at_least(floor) });
            }
        }
        let mut slack = Slack::between(sum, limit)?;
        let size = |part: &OpenPart<'_>| part.position.codes.len();
        let leaves_the_set_whole = open.iter().any(|part| size(part) == position.codes.len());
        if leaves_the_set_whole {
            return None;
        }

        // 2. Quick bounds, from the largest part down, as those rise most.
        open.sort_unstable_by_key(|part| Reverse(size(part)));
        for part in &mut open {
            slack.raise(part, self.quick_bound(part.position))?;
        }
        open.retain(|part| !part.bound.is_exact());
        open.reverse();

        // 3. From the smallest part up, each is searched for just its share of the slack. Showing that each
        // costs a little more is far cheaper than solving any one of them.
        let mut codes_to_come: u64 = open.iter().map(|part| size(part) as u64).sum();
        for part in &mut open {
            let share = (u64::from(slack.0) * size(part) as u64).div_ceil(codes_to_come) as u32;
            codes_to_come -= size(part) as u64;
            slack.raise(part, self.improve(part.position, part.bound, part.bound.total + share))?;
        }

        // 4. Each is searched for all of the slack, so it either becomes exact or fails the guess.
        for part in &mut open {
            slack.raise(part, self.improve(part.position, part.bound, part.bound.total + slack.0))?;
        }
        (!self.is_stopped()).then_some(limit - slack.0)
    }

    /// Appends the best strategy for `position`, which `reply` led to. Returns false if there is none.
    pub(crate) fn tree(&self, position: Position<'_>, reply: Reply, steps: &mut Vec<Step>) -> bool {
        let best = self.solve(position, IMPOSSIBLE);
        best.guess.is_some_and(|guess| self.tree_after(position, guess, reply, steps))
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
