//! Of the strategies with the least total, prefers one whose longest game is shorter.
//!
//! Every guess of such a strategy has the least total for its own set. So only the sets on the way to the longest
//! games are looked at again, the smallest first, and only for guesses that tie with the one that was chosen.

use super::{ENDGAME, Optimizer};
use crate::exact::{Fit, Position};
use crate::sets::split::split;
use crate::tree::branches;
use crate::{Lengths, Node};

/// Finding the ties of a set takes about as long as solving it did. So only endgames, and sets with at most one in so many
/// secrets, get another guess, and a shallower strategy may be missed.
const SMALLEST_SHARE: usize = 16;

impl Optimizer {
    /// `tree` has the least total, and so has the result.
    pub(super) fn shallowest(&self, mut tree: Vec<Node>) -> Vec<Node> {
        let fit = Fit::new(&self.search);
        loop {
            let (mut shallower, guesses) = (Vec::new(), Lengths::of(&tree).max() - 1);
            if !self.within(guesses, &fit, self.start(), &tree, &mut shallower) || self.search.is_stopped() {
                return tree;
            }
            tree = shallower;
        }
    }

    /// Appends a strategy for `position` with the total of `tree`, in which no game has over so many `guesses` in all.
    fn within(
        &self,
        guesses: usize,
        fit: &Fit<'_>,
        position: Position<'_>,
        tree: &[Node],
        nodes: &mut Vec<Node>,
    ) -> bool {
        let (search, lengths, played) = (&self.search, Lengths::of(tree), position.earlier.len());
        if lengths.max() <= guesses {
            nodes.extend(tree);
            return true;
        } else if played >= guesses {
            return false;
        } else if self.keeping_the_guess(guesses, fit, position, tree, nodes) {
            return true;
        }
        let is_small = position.codes.len() <= (self.codes.len() / SMALLEST_SHARE).max(ENDGAME) && played > 0;
        if !is_small || !fit.fits(Position { left: (guesses - played) as u8, ..position }) {
            return false;
        }
        let total = lengths.total() as u32 - (played * position.codes.len()) as u32;
        search.totals_up_to(position, total).filter(|&(_, guess)| guess != tree[0].guess()).any(
            |(_, guess)| {
                let mut other = Vec::new();
                search.tree_after(position, guess, tree[0].reply, &mut other)
                    && self.keeping_the_guess(guesses, fit, position, &other, nodes)
            },
        )
    }

    /// The same, with the first guess of `tree`.
    fn keeping_the_guess(
        &self,
        guesses: usize,
        fit: &Fit<'_>,
        position: Position<'_>,
        tree: &[Node],
        nodes: &mut Vec<Node>,
    ) -> bool {
        let (start, guess) = (nodes.len(), tree[0].guess());
        let (earlier, parts) =
            ([position.earlier, &[guess]].concat(), split(self.search.rules, position.codes, guess));
        nodes.push(tree[0]);
        let is_done = branches(tree).all(|branch| {
            parts.iter().find(|(reply, _)| *reply == branch[0].reply).is_some_and(|(_, codes)| {
                self.within(
                    guesses,
                    fit,
                    Position::new(codes, &earlier, position.left_after()),
                    branch,
                    nodes,
                )
            })
        });
        nodes.truncate(if is_done { nodes.len() } else { start });
        is_done
    }
}
