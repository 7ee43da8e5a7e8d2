//! The whole tree of a strategy, built on all threads and handed on in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::auto::Situation;
use super::{Method, Solver};
use crate::SolveError;
use crate::sets::climb::sample;
use crate::sets::split::split;
use crate::{Code, Node, Reply, Row, Rules, parallel};

/// Subtrees of at most this many secrets are built in memory and then handed on.
const BATCH: usize = 300_000;
/// The classic strategies are far slower on large boards, and progress shows only between batches.
const CLASSIC_BATCH: usize = 50_000;
/// Smaller sets are not worth sharing among threads.
const SHARED: usize = 500;

type Sink<'a> = dyn FnMut(&[Node]) -> bool + 'a;

impl Solver {
    /// Plays every secret that fits `rows`, with exactly the guesses that [`Self::guess`] gives. It refuses a strategy
    /// that plans ahead, or follows a tree.
    ///
    /// `sink` gets the tree's nodes in order, a batch at a time, and may end the walk by returning false. Setting `stop`
    /// ends it at once, without the batch that was being built.
    pub fn walk(
        &self,
        rows: &[Row],
        stop: &AtomicBool,
        sink: &mut dyn FnMut(&[Node]) -> bool,
    ) -> Result<(), SolveError> {
        if self.strategy.plans_ahead() || self.tree.is_some() {
            return Err(SolveError::PlansAhead);
        }
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        let candidates = self.rules.candidates(rows)?.list();
        let mut unless_stopped = |nodes: &[Node]| !stop.load(Relaxed) && sink(nodes);
        Walk { rules: self.rules, method: &self.method, first: self.first, stop }.stream(
            candidates,
            &earlier,
            Reply::NONE,
            &mut unless_stopped,
        );
        Ok(())
    }
}

struct Walk<'a> {
    rules: Rules,
    method: &'a Method,
    first: Option<Code>,
    stop: &'a AtomicBool,
}

impl Walk<'_> {
    fn situation<'a>(&self, candidates: &'a [Code], earlier: &'a [Code], reply: Reply) -> Situation<'a> {
        Situation { candidates, earlier, reply, left: self.rules.usual_turns().saturating_sub(earlier.len()) }
    }

    /// Returns false once the sink has.
    fn stream(&self, candidates: Vec<Code>, earlier: &[Code], reply: Reply, sink: &mut Sink<'_>) -> bool {
        let batch = if matches!(self.method, Method::OneStep(_)) { CLASSIC_BATCH } else { BATCH };
        if candidates.len() <= batch {
            let mut nodes = Vec::new();
            self.grow(self.situation(&candidates, earlier, reply), &mut nodes);
            return sink(&nodes);
        }
        let node = self.node(self.situation(&candidates, earlier, reply), None);
        if !sink(&[node]) {
            return false;
        }
        let parts = split(self.rules, &candidates, node.guess());
        let earlier = [earlier, &[node.guess()]].concat();
        drop(candidates);
        parts.into_iter().all(|(reply, part)| self.stream(part, &earlier, reply, sink))
    }

    fn fixed_guess(&self, earlier: &[Code]) -> Option<Code> {
        self.first.filter(|_| earlier.is_empty())
    }

    fn node(
        &self,
        Situation { candidates, earlier, reply, left }: Situation<'_>,
        chosen: Option<Code>,
    ) -> Node {
        let guess = chosen.or(self.fixed_guess(earlier)).unwrap_or_else(|| match self.method {
            Method::First => candidates[0],
            Method::OneStep(method) => method.guess(candidates, earlier, self.stop),
            Method::Auto(auto) => {
                let sample: Vec<Code> = sample(candidates.len()).map(|at| candidates[at]).collect();
                auto.guess(&sample, candidates.len(), left)
            }
        });
        Node::new(earlier.len(), reply, guess, candidates.binary_search(&guess).is_ok())
    }

    fn grow(&self, situation: Situation<'_>, nodes: &mut Vec<Node>) {
        if let [only] = *situation.candidates {
            return nodes.push(Node::new(situation.earlier.len(), situation.reply, only, true));
        }
        if self.stop.load(Relaxed) {
            return;
        }
        let mut unfinished = None;
        if let Method::Auto(auto) = self.method
            && self.fixed_guess(situation.earlier).is_none()
        {
            match auto.play_out(situation) {
                Ok(playout) => return auto.follow(situation, playout, nodes),
                Err(gave_up) => unfinished = gave_up.unfinished,
            }
        }
        let node = self.node(situation, unfinished);
        nodes.push(node);
        if let [one, other] = *situation.candidates
            && one == node.guess()
        {
            // Half of all positions are pairs, which are not worth splitting.
            return nodes.push(Node::new(
                situation.earlier.len() + 1,
                self.rules.reply(other, one),
                other,
                true,
            ));
        }
        let parts = split(self.rules, situation.candidates, node.guess());
        let earlier = [situation.earlier, &[node.guess()]].concat();
        if situation.candidates.len() < SHARED {
            return parts
                .iter()
                .for_each(|(reply, part)| self.grow(situation.below(part, &earlier, *reply), nodes));
        }
        let subtrees = parallel::map(parts, |(reply, part)| {
            let mut nodes = Vec::new();
            self.grow(situation.below(&part, &earlier, reply), &mut nodes);
            nodes
        });
        nodes.extend(subtrees.into_iter().flatten());
    }
}
