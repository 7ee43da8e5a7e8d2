//! Whether any strategy finds every code of a set within the guesses left: whether the set *fits*.
//!
//! That is far easier than the least total. One good guess shows that a set fits, and one part that does not fit is
//! the end of a guess.
//!
//! Showing that a large set does not fit takes every guess, and a search for a strategy must not get lost in that.
//! So it tries only the most promising guesses of each set, and more of them in each round. The last round tries all.

mod last_guesses;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::memo::Key;
use super::{Bound, Contradiction, IMPOSSIBLE, Memo, Position, Search};
use crate::sets::split::{Parts, split};
use crate::{Code, Node, Reply, ReplyKind, parallel};

/// How many guesses are tried on a set in each round.
const WIDTHS: [usize; 5] = [1, 4, 16, 64, EVERY_GUESS];
const EVERY_GUESS: usize = usize::MAX;
/// With so few guesses left, a round always tries them all.
const LAST_GUESSES: u8 = 3;
/// In a strategy, sets up to this size get the least total too.
const ENDGAME: usize = 16;

/// One round of the search.
pub(crate) struct Fit<'a> {
    /// Its memo takes the sets that are proven not to fit, as their total is then known to be impossible.
    search: &'a Search,
    width: usize,
    /// What the round has found of other sets. One that fits has an exact bound.
    tried: Memo,
}

impl Search {
    /// A strategy that keeps to the guesses left, and starts with `first` if that is given. Unless the search is
    /// stopped, `None` is proof that there is none.
    pub(crate) fn any_strategy(&self, position: Position<'_>, first: Option<Code>) -> Option<Vec<Node>> {
        WIDTHS.into_iter().find_map(|width| {
            let (round, mut nodes) = (Fit::of_width(self, width), Vec::new());
            let guess = match first {
                Some(first) => round.fits_after(position, first).then_some(first),
                None => round.guess(position),
            }?;
            let is_whole = round.tree_after(position, guess, Reply::NONE, &mut nodes);
            self.uphold(if is_whole { Ok(()) } else { Err(Contradiction::NoFit { guesses: position.left }) });
            is_whole.then_some(nodes)
        })
    }
}

impl<'a> Fit<'a> {
    /// What a round may add to the search's memory.
    const BYTES: usize = 16 << 20;

    /// The round that tries every guess.
    pub(crate) fn new(search: &'a Search) -> Self {
        Self::of_width(search, EVERY_GUESS)
    }

    fn of_width(search: &'a Search, width: usize) -> Self {
        Self { search, width, tried: Memo::new(Self::BYTES) }
    }

    fn tries_all(&self, position: Position<'_>) -> bool {
        self.width == EVERY_GUESS || position.left <= LAST_GUESSES
    }

    /// Whether this round finds a strategy. Once the search is stopped, it finds none.
    pub(crate) fn fits(&self, position: Position<'_>) -> bool {
        let (search, size) = (self.search, position.codes.len());
        if size <= position.left.into() {
            return true;
        } else if search.floors.of(size, position.left) >= IMPOSSIBLE {
            return false;
        } else if position.left < LAST_GUESSES {
            return self.guess(position).is_some();
        }

        // Which guesses are the most promising depends on the form of a set, and every run must find the same strategy.
        let of_any_form = search.relabelled_key(position);
        let key =
            if self.tries_all(position) { of_any_form } else { Key::new(position.codes, position.left) };
        if search.memo.get(of_any_form).is_some_and(|bound| bound.total >= IMPOSSIBLE) {
            return false;
        } else if let Some(known) = self.tried.get(key) {
            return known.is_exact();
        }

        let guess = self.guess(position);
        if !search.is_stopped() {
            search.uphold(match guess {
                Some(guess) => self.tried.put(key, Bound::exact(1, guess)),
                None if self.tries_all(position) => search.memo.put(key, Bound::at_least(IMPOSSIBLE)),
                None => self.tried.put(key, Bound::at_least(IMPOSSIBLE)),
            });
        }
        guess.is_some()
    }

    /// The first guess, in a fixed order, after which every part fits.
    fn guess(&self, position: Position<'_>) -> Option<Code> {
        let search = self.search;
        if search.is_stopped() || position.left == 0 {
            return None;
        } else if position.codes.len() == 1 {
            return Some(position.codes[0]);
        } else if position.left <= LAST_GUESSES && search.rules.replies == ReplyKind::Counts {
            return search.prepared(position)?.find_last_guess(|guess| self.fits_after(position, guess));
        }

        let width = (!self.tries_all(position)).then_some(self.width);
        let contenders =
            search.most_promising(search.prepared(position).as_ref(), position, IMPOSSIBLE, width);
        let found = AtomicUsize::new(usize::MAX);
        let try_guess = |place: usize| {
            if place < found.load(Relaxed)
                && !search.is_stopped()
                && self.fits_after(position, contenders[place].guess)
            {
                found.fetch_min(place, Relaxed);
            }
        };
        // If any guess fits, the first usually does. So it goes alone.
        let is_shared = position.codes.len() >= search.thresholds.shared;
        let on_this_thread = if is_shared { contenders.len().min(1) } else { contenders.len() };
        (0..on_this_thread).for_each(try_guess);
        if found.load(Relaxed) > 0 {
            parallel::in_order(on_this_thread..contenders.len(), try_guess);
        }
        contenders.get(found.into_inner()).map(|contender| contender.guess)
    }

    /// The largest part is the likeliest not to fit, so it goes first.
    fn fits_after(&self, position: Position<'_>, guess: Code) -> bool {
        let parts = Parts::new(self.search.rules, &self.search.kernel, position.codes, guess);
        let mut parts: Vec<&[Code]> = parts.iter().map(|(_, codes)| codes).collect();
        parts.sort_by_key(|codes| Reverse(codes.len()));
        let earlier = [position.earlier, &[guess]].concat();
        position.left > 0
            && parts.into_iter().all(|codes| self.fits(Position::new(codes, &earlier, position.left_after())))
    }

    /// Appends a strategy that starts with `guess`, which `reply` led to. Returns false if it finds none.
    fn tree_after(&self, position: Position<'_>, guess: Code, reply: Reply, nodes: &mut Vec<Node>) -> bool {
        nodes.push(Node::new(position.earlier.len(), reply, guess, position.codes.contains(&guess)));
        let earlier = [position.earlier, &[guess]].concat();
        split(self.search.rules, position.codes, guess).into_iter().all(|(reply, codes)| {
            let part = Position::new(&codes, &earlier, position.left_after());
            if codes.len() <= ENDGAME.max(part.left.into()) {
                self.search.tree(part, reply, nodes)
            } else {
                self.guess(part).is_some_and(|guess| self.tree_after(part, guess, reply, nodes))
            }
        })
    }
}
