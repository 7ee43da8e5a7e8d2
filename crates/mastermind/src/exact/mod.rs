//! Branch and bound for the fewest total guesses. `docs/solvers.md` argues that each cut is sound.

mod checkpoint;
mod optimizer;
mod options;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

pub use self::checkpoint::{Checkpoint, CheckpointError};
pub use self::optimizer::{Optimizer, Outcome, Plan};
use self::options::{Floors, Scan};
pub(crate) use self::table::Bound;
use self::table::{Key, Table};
use crate::catalog::Catalog;
use crate::kernel::{Kernel, REPLIES, slot};
use crate::split::{Parts, split};
use crate::{Board, Code, Reply, Step, estimate, parallel};

/// The total of a set that cannot be finished within the guesses left.
pub(crate) const IMPOSSIBLE: u32 = 1 << 30;
pub(crate) const UNLIMITED: u8 = u8::MAX;
/// The most codes for which every one is tried as a guess.
pub(crate) const MOST_CODES: u64 = 1 << 16;
/// Sets of this size are worth sharing among threads.
const SHARED: usize = 200;
/// Smaller sets are solved again faster than they are looked up.
const REMEMBERED: usize = 5;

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
        Self { codes, earlier, left, branches: (slot(pegs, pegs) - 1).max(1) }
    }

    fn left_after(&self) -> u8 {
        if self.left == UNLIMITED { UNLIMITED } else { self.left.saturating_sub(1) }
    }
}

/// Gives up the proof: on sets larger than `endgame`, only the `width` most promising guesses are tried.
#[derive(Clone, Copy)]
pub(crate) struct Shortlist {
    pub(crate) width: usize,
    pub(crate) endgame: usize,
}

pub(crate) struct Search {
    board: Board,
    kernel: Kernel,
    /// Absent only with a shortlist, on a board of over [`MOST_CODES`].
    catalog: Option<Catalog>,
    shortlist: Option<Shortlist>,
    floors: Floors,
    estimates: Vec<u64>,
    table: Table,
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

    fn until(self, stop: &Arc<AtomicBool>) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// A bound from one look at every guess. It is exact when a candidate leaves nothing larger than
    /// one pair.
    fn glance(&self, position: Position<'_>) -> Bound {
        let Position { codes, left, .. } = position;
        let floor = self.floors.of(codes.len(), position.branches, left);
        if floor >= IMPOSSIBLE {
            return Bound::at_least(floor);
        } else if codes.len() <= 2 {
            return Bound::exact(floor, codes[0]);
        }
        let key = (codes.len() >= REMEMBERED).then(|| Key::new(codes, left));
        if let Some(known) = key.and_then(|key| self.table.get(key)) {
            return known;
        } else if codes.len() > MOST_CODES as usize || (self.catalog.is_none() && codes.len() > REPLIES) {
            return Bound::at_least(floor);
        }
        let scan = Scan::new(self, position);
        let bound = match (scan.best_candidate(), &self.catalog) {
            ((total, guess), _) if total <= 2 * codes.len() as u32 => Bound::exact(total, guess),
            ((total, _), Some(catalog)) => Bound::at_least(scan.lowest_floor(catalog, total)),
            (_, None) => Bound::at_least(2 * codes.len() as u32),
        };
        if let Some(key) = key {
            self.table.put(key, bound);
        }
        bound
    }

    fn options(&self, position: Position<'_>, below: u32) -> Vec<(u32, Code)> {
        let width =
            self.shortlist.filter(|list| self.catalog.is_none() || position.codes.len() > list.endgame);
        match (&self.catalog, width.map(|list| list.width)) {
            (Some(catalog), width) => Scan::new(self, position).options(catalog, below, width),
            (None, width) => options::climbed(self, position.codes, width.unwrap_or(1)),
        }
    }

    /// The exact total if it is under `below`; otherwise a bound of at least `below`.
    pub(crate) fn solve(&self, position: Position<'_>, below: u32) -> Bound {
        self.improve(position, self.glance(position), below)
    }

    fn improve(&self, mut position: Position<'_>, known: Bound, below: u32) -> Bound {
        let below = below.min(IMPOSSIBLE);
        if known.guess.is_some() || known.total >= below || self.is_stopped() {
            return known;
        }
        if let Some(catalog) = &self.catalog
            && position.codes.len() > 2 * position.branches
        {
            position.branches = Scan::new(self, position).branches(catalog);
        }
        let options = self.options(position, below);
        // The total, then the place in the order: of equal totals the earlier guess wins, whichever
        // ends first.
        let best = AtomicU64::new(u64::from(below) << 32);
        let attempt = |place: usize| {
            let (floor, guess) = options[place];
            let so_far = best.load(Relaxed);
            let below = (so_far >> 32) as u32 + u32::from((place as u32) < so_far as u32);
            if floor.max(known.total) < below
                && !self.is_stopped()
                && let Some(total) = self.after(position, guess, below)
            {
                best.fetch_min(u64::from(total) << 32 | place as u64, Relaxed);
            }
        };
        // The first guess is usually near the best, and its total cuts the others short.
        let alone = if position.codes.len() >= SHARED { options.len().min(1) } else { options.len() };
        (0..alone).for_each(attempt);
        parallel::in_order(alone..options.len(), attempt);
        let total = (best.load(Relaxed) >> 32) as u32;
        let place = best.load(Relaxed) as u32 as usize;
        if self.is_stopped() {
            return known;
        }
        let bound =
            if total < below { Bound::exact(total, options[place].1) } else { Bound::at_least(below) };
        if position.codes.len() >= REMEMBERED {
            self.table.put(Key::new(position.codes, position.left), bound);
        }
        bound
    }

    /// The exact total when starting with `guess`, if that is under `below`.
    pub(crate) fn after(&self, position: Position<'_>, guess: Code, below: u32) -> Option<u32> {
        let parts = Parts::new(position.codes, guess);
        let left = position.left_after();
        let earlier = [position.earlier, &[guess]].concat();
        let at = |codes| Position { codes, earlier: &earlier, left, ..position };
        let mut open = Vec::with_capacity(REPLIES);
        let mut total = position.codes.len() as u64;
        for codes in parts.iter(self.board.pegs()) {
            let floor = self.floors.of(codes.len(), position.branches, left);
            total += u64::from(floor);
            open.extend((codes.len() > 2).then_some((codes, Bound::at_least(floor))));
        }
        let mut slack =
            u32::try_from(u64::from(below).checked_sub(total)?).ok().filter(|&slack| slack > 0)?;
        if open.iter().any(|(codes, _)| codes.len() == position.codes.len()) {
            return None;
        }
        // Bounds rise in rounds, cheapest first, as most guesses fail before any part is solved.
        let mut raise = |bound: &mut Bound, higher: Bound| {
            slack = slack.checked_sub(higher.total.saturating_sub(bound.total)).filter(|&slack| slack > 0)?;
            *bound = higher;
            Some(slack)
        };
        open.sort_unstable_by_key(|(codes, _)| std::cmp::Reverse(codes.len()));
        let mut room = below - total as u32;
        for (codes, bound) in &mut open {
            room = raise(bound, self.glance(at(codes)))?;
        }
        open.retain(|(_, bound)| bound.guess.is_none());
        open.reverse();
        // Showing that each part costs a little more is far cheaper than solving any one of them.
        let mut unseen: u64 = open.iter().map(|(codes, _)| codes.len() as u64).sum();
        for (codes, bound) in &mut open {
            let share = (u64::from(room) * codes.len() as u64).div_ceil(unseen) as u32;
            unseen -= codes.len() as u64;
            room = raise(bound, self.improve(at(codes), *bound, bound.total + share))?;
        }
        for (codes, bound) in &mut open {
            room = raise(bound, self.improve(at(codes), *bound, bound.total + room))?;
        }
        (!self.is_stopped()).then_some(below - room)
    }

    /// Appends the best strategy for `position`, or returns false if there is none.
    pub(crate) fn tree(&self, position: Position<'_>, reply: Reply, steps: &mut Vec<Step>) -> bool {
        self.solve(position, IMPOSSIBLE)
            .guess
            .is_some_and(|guess| self.tree_after(position, guess, reply, steps))
    }

    fn tree_after(&self, position: Position<'_>, guess: Code, reply: Reply, steps: &mut Vec<Step>) -> bool {
        steps.push(Step::new(position.earlier.len(), reply, guess, position.codes.contains(&guess)));
        let earlier = [position.earlier, &[guess]].concat();
        let left = position.left_after();
        let mut parts = split(position.codes, guess).into_iter();
        parts.all(|(reply, codes)| {
            codes.len() < position.codes.len()
                && self.tree(Position { codes: &codes, earlier: &earlier, left, ..position }, reply, steps)
        })
    }
}
