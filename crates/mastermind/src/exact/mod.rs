//! Branch and bound for the fewest total guesses. `docs/optimal.md` argues that each cut is sound.
//!
//! The *total* of a set of candidates is the sum of the guesses that they take, under the best play. A guess
//! splits the set into *parts* by reply, and its total is the size of the set plus the totals of the parts.
//! A *floor* is a lower bound that needs no search, and a [`Bound`] is the best that is known.
//!
//! Every search has a *limit*, and asks only whether the total is under it. It gives either the exact total
//! with its guess, or a bound that has reached the limit. A bound never passes the true total. With a
//! [`Shortlist`], all of this holds only for the guesses on it, and nothing is proven.
//!
//! Two halves call each other: [`choice`] tries the guesses for a set, and [`rounds`] sums the parts of one guess.

mod best;
mod bound;
mod choice;
mod effort;
mod fit;
mod floors;
mod memo;
mod part_floors;
mod plain;
mod quick;
mod relabel;
mod rounds;
mod scan;
mod shortlist;
mod steps;
#[cfg(test)]
mod tests;
mod thresholds;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

pub use self::bound::Contradiction;
pub(crate) use self::bound::{Bound, Slack};
pub(crate) use self::fit::Fit;
use self::floors::Floors;
use self::memo::Key;
pub(crate) use self::memo::{Memo, mix};
use self::part_floors::Promise;
use self::scan::{Contender, Scan};
use self::thresholds::Thresholds;
use crate::kernel::Kernel;
use crate::sets::catalog::Catalog;
use crate::sets::estimate;
use crate::sets::split::split;
use crate::{Code, Node, Reply, ReplyKind, Rules};

/// The total of a set that cannot be finished within the guesses left.
pub(crate) const IMPOSSIBLE: u32 = 1 << 30;
/// In place of the guesses left.
pub(crate) const UNLIMITED: u8 = u8::MAX;
/// The most guesses on a board that can be proven, as every one of them is tried.
pub const MOST_PROVEN_CODES: u64 = 1 << 16;
/// Smaller sets are solved again faster than they are looked up.
const SMALLEST_REMEMBERED: usize = 5;
/// Smaller sets are not looked for under the keys of the first release's checkpoints.
const SMALLEST_RESUMED: usize = 64;

/// A set of candidates: all the codes that fit some replies to `earlier`.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub(crate) codes: &'a [Code],
    pub(crate) earlier: &'a [Code],
    /// Guesses allowed from here, the next one included.
    pub(crate) left: u8,
}

impl<'a> Position<'a> {
    pub(crate) fn new(codes: &'a [Code], earlier: &'a [Code], left: u8) -> Self {
        Self { codes, earlier, left }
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
    pub(crate) rules: Rules,
    kernel: Kernel,
    /// Absent only with a shortlist, on a board of over [`MOST_PROVEN_CODES`].
    catalog: Option<Catalog>,
    shortlist: Option<Shortlist>,
    floors: Floors,
    promise: Promise,
    /// The likely total of a part of each size, by which guesses are put in order.
    estimates: Vec<u64>,
    /// The numbers from 0, one for each code of the largest set.
    places: Vec<u16>,
    thresholds: Thresholds,
    pub(crate) memo: Memo,
    /// Whether the memo may hold a checkpoint of the first release, whose keys are not relabelled.
    pub(crate) has_plain_keys: bool,
    /// Once either is set, every result is worthless and nothing more is stored.
    stop: Arc<AtomicBool>,
    contradiction: OnceLock<Contradiction>,
}

impl Search {
    /// For sets of up to `largest` codes, with a memo of `memory` bytes.
    pub(crate) fn new(rules: Rules, largest: usize, shortlist: Option<Shortlist>, memory: usize) -> Self {
        let largest = largest.clamp(2, MOST_PROVEN_CODES as usize);
        Self {
            rules,
            kernel: rules.kernel(),
            catalog: (rules.guesses.secrets() <= MOST_PROVEN_CODES).then(|| Catalog::new(rules)),
            shortlist,
            floors: Floors::new(rules, largest),
            promise: Promise::new(rules),
            estimates: estimate::weights(rules, largest),
            places: (0..largest).map(|place| place as u16).collect(),
            memo: Memo::new(memory),
            has_plain_keys: false,
            thresholds: Thresholds::TUNED,
            stop: Arc::default(),
            contradiction: OnceLock::new(),
        }
    }

    pub(crate) fn until(self, stop: &Arc<AtomicBool>) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.contradiction.get().is_some()
    }

    pub(crate) fn contradiction(&self) -> Option<Contradiction> {
        self.contradiction.get().copied()
    }

    /// Ends a proof that has met a contradiction. With a shortlist nothing is claimed, and bounds may disagree.
    pub(crate) fn uphold(&self, check: Result<(), Contradiction>) {
        if let Err(contradiction) = check
            && self.shortlist.is_none()
            && !self.is_stopped()
        {
            self.contradiction.get_or_init(|| contradiction);
        }
    }

    /// Checks the set's bound against a strategy for it that has this `total`.
    pub(crate) fn check_against(&self, position: Position<'_>, total: u32) {
        if let Some(known) = self.recalled(position) {
            let bound = known.total;
            self.uphold(if bound > total {
                Err(Contradiction::BoundAboveTotal { bound, total })
            } else {
                Ok(())
            });
        }
    }

    /// Whether every guess is tried on the set, which makes its total the same under any relabelling.
    fn is_searched_in_full(&self, position: Position<'_>) -> bool {
        self.catalog.is_some() && self.shortlist.is_none_or(|list| position.codes.len() <= list.endgame)
    }

    /// Where the memo keeps it, if it is worth keeping.
    fn key(&self, position: Position<'_>) -> Option<Key> {
        (position.codes.len() >= SMALLEST_REMEMBERED).then(|| match self.is_searched_in_full(position) {
            true => self.relabelled_key(position),
            false => Key::new(position.codes, position.left),
        })
    }

    /// Reordering the pegs moves a reply's marks, and may change which of two pegs of one colour is called misplaced.
    /// But it leaves the same codes together, so it keeps the total under every kind of reply.
    fn relabelled_key(&self, Position { codes, left, .. }: Position<'_>) -> Key {
        if self.rules.has_independent_pegs() {
            Key::relabelled_by_peg(codes, left)
        } else {
            Key::relabelled(codes, left)
        }
    }

    /// What a checkpoint is to hold, so that `bound` is known of `position`.
    pub(crate) fn entry(&self, position: Position<'_>, bound: Bound) -> [u64; 3] {
        self.relabelled_key(position).entry(bound)
    }

    fn remembered(&self, position: Position<'_>, key: Key) -> Option<Bound> {
        let is_plain = self.has_plain_keys && position.codes.len() >= SMALLEST_RESUMED;
        self.memo
            .get(key)
            .or_else(|| self.memo.get(is_plain.then(|| Key::new(position.codes, position.left))?))
    }

    fn recalled(&self, position: Position<'_>) -> Option<Bound> {
        self.remembered(position, self.key(position)?)
    }

    /// A scan rests on families, which only the classic replies have.
    fn prepared<'a>(&'a self, position: Position<'a>) -> Option<Scan<'a>> {
        self.catalog
            .as_ref()
            .filter(|_| self.rules.replies == ReplyKind::Counts)
            .map(|catalog| Scan::new(self, catalog, position))
    }

    /// The exact total if it is under `limit`; otherwise a bound of at least `limit`.
    pub(crate) fn solve(&self, position: Position<'_>, limit: u32) -> Bound {
        let mut known = self.quick_bound(position);
        // A small set's total is seldom far above its bound, and a low limit sifts out nearly all guesses.
        if position.codes.len() <= self.thresholds.crept_up_on && self.is_searched_in_full(position) {
            for step in [1, 2, 3] {
                known = self.improve(position, known, limit.min(known.total + step));
            }
        }
        self.improve(position, known, limit)
    }

    /// As [`Self::solve`], from a bound that is `known` already.
    fn improve(&self, position: Position<'_>, known: Bound, limit: u32) -> Bound {
        let limit = limit.min(IMPOSSIBLE);
        if known.is_exact() || known.total >= limit || self.is_stopped() {
            return known;
        }
        let Some(bound) = self.best_of_all(position, known.total, limit) else { return known };
        self.uphold(Contradiction::between(known, bound));
        if let Some(key) = self.key(position).filter(|_| !self.is_stopped()) {
            self.uphold(self.memo.put(key, bound));
        }
        bound
    }

    /// Appends the best strategy for `position`, which `reply` led to. Returns false if there is none.
    pub(crate) fn tree(&self, position: Position<'_>, reply: Reply, nodes: &mut Vec<Node>) -> bool {
        self.best_guess(position).is_some_and(|(_, guess)| self.tree_after(position, guess, reply, nodes))
    }

    /// The total, and the first guess in a fixed order that achieves it.
    pub(crate) fn best_guess(&self, position: Position<'_>) -> Option<(u32, Code)> {
        let Bound { total, guess } = self.solve(position, IMPOSSIBLE);
        let guess = guess?;
        if position.codes.len() <= 2 || !self.is_searched_in_full(position) {
            return Some((total, guess));
        }
        // The memo's guess may be for another form of the set. With the total known, ours is soon found.
        if total <= 2 * position.codes.len() as u32 {
            let candidate = self.best_candidate(position);
            if candidate.floor == total {
                return Some((total, candidate.guess));
            }
        }
        let found = self.totals_up_to(position, total).next();
        self.uphold(match found {
            Some((reached, _)) if reached == total => Ok(()),
            Some((reached, _)) => Err(Contradiction::BoundAboveTotal { bound: total, total: reached }),
            None => Err(Contradiction::NoTree { total }),
        });
        found
    }

    /// Each guess that totals at `most` so much, after that total, in a fixed order.
    pub(crate) fn totals_up_to<'a>(
        &'a self,
        position: Position<'a>,
        most: u32,
    ) -> impl Iterator<Item = (u32, Code)> {
        let scan = self.prepared(position);
        self.contenders_by(scan.as_ref(), position, most + 1).into_iter().filter_map(
            move |Contender { guess, .. }| {
                Some((self.screened_total(scan.as_ref(), position, guess, most + 1)?, guess))
            },
        )
    }

    /// As [`Self::tree`], starting with `guess`.
    pub(crate) fn tree_after(
        &self,
        position: Position<'_>,
        guess: Code,
        reply: Reply,
        nodes: &mut Vec<Node>,
    ) -> bool {
        nodes.push(Node::new(position.earlier.len(), reply, guess, position.codes.contains(&guess)));
        let earlier = [position.earlier, &[guess]].concat();
        let left = position.left_after();
        split(self.rules, position.codes, guess).into_iter().all(|(reply, codes)| {
            let part = Position::new(&codes, &earlier, left);
            // Only a fixed opening may tell nothing.
            (codes.len() < position.codes.len() || position.earlier.is_empty())
                && self.tree(part, reply, nodes)
        })
    }
}
