//! The whole tree of a strategy, built on all threads and handed on in order.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::auto::Node;
use super::{Method, SolveError, Solver};
use crate::climb::sample;
use crate::feedback::{Feedback, Turn};
use crate::rules::Rules;
use crate::split::split;
use crate::{Code, Row, Step, parallel};

/// Subtrees of at most this many secrets are built in memory and then handed on.
const BATCH: usize = 300_000;
/// The classic strategies are far slower on large boards, and progress shows only between batches.
const CLASSIC_BATCH: usize = 50_000;
/// Smaller sets are not worth sharing among threads.
const SHARED: usize = 500;

type Sink<'a> = dyn FnMut(&[Step]) -> bool + 'a;

impl Solver {
    /// Plays every secret that fits `rows`, with exactly the guesses that [`Self::hint`] gives.
    /// `sink` gets the tree's steps in order, a batch at a time, and may stop the walk by returning false.
    pub fn walk(&self, rows: &[Row], sink: &mut dyn FnMut(&[Step]) -> bool) -> Result<(), SolveError> {
        self.walk_until(rows, &AtomicBool::new(false), sink)
    }

    /// As [`Self::walk`], but setting `stop` ends it at once, without the batch that was being built.
    pub fn walk_until(
        &self,
        rows: &[Row],
        stop: &AtomicBool,
        sink: &mut dyn FnMut(&[Step]) -> bool,
    ) -> Result<(), SolveError> {
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        let candidates = self.rules.candidates(&Turn::all_of(rows))?.list();
        let mut unless_stopped = |steps: &[Step]| !stop.load(Relaxed) && sink(steps);
        Walk { rules: self.rules, method: &self.method, first: self.first, stop }.stream(
            candidates,
            &earlier,
            Feedback::NONE,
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
    fn node<'a>(&self, candidates: &'a [Code], earlier: &'a [Code], reply: Feedback) -> Node<'a> {
        Node { candidates, earlier, reply, left: self.rules.usual_turns().saturating_sub(earlier.len()) }
    }

    /// Returns false once the sink has.
    fn stream(&self, candidates: Vec<Code>, earlier: &[Code], reply: Feedback, sink: &mut Sink<'_>) -> bool {
        let batch = if matches!(self.method, Method::OneStep(_)) { CLASSIC_BATCH } else { BATCH };
        if candidates.len() <= batch {
            let mut steps = Vec::new();
            self.grow(self.node(&candidates, earlier, reply), &mut steps);
            return sink(&steps);
        }
        let step = self.step(self.node(&candidates, earlier, reply));
        if !sink(&[step]) {
            return false;
        }
        let parts = split(self.rules, &candidates, step.guess());
        let earlier = [earlier, &[step.guess()]].concat();
        drop(candidates);
        parts.into_iter().all(|(reply, part)| self.stream(part, &earlier, reply, sink))
    }

    fn fixed_guess(&self, earlier: &[Code]) -> Option<Code> {
        self.first.filter(|_| earlier.is_empty())
    }

    fn step(&self, Node { candidates, earlier, reply, left }: Node<'_>) -> Step {
        let guess = self.fixed_guess(earlier).unwrap_or_else(|| match self.method {
            Method::First => candidates[0],
            Method::OneStep(method) => method.guess(candidates, earlier, self.stop),
            Method::Auto(auto) => {
                let sample: Vec<Code> = sample(candidates.len()).map(|at| candidates[at]).collect();
                auto.guess(&sample, candidates.len(), left)
            }
        });
        Step::new(earlier.len(), reply, guess, candidates.binary_search(&guess).is_ok())
    }

    fn grow(&self, node: Node<'_>, steps: &mut Vec<Step>) {
        if let [only] = *node.candidates {
            return steps.push(Step::new(node.earlier.len(), node.reply, only, true));
        }
        if self.stop.load(Relaxed) {
            return;
        }
        if let Method::Auto(auto) = self.method
            && self.fixed_guess(node.earlier).is_none()
            && let Some(playout) = auto.play_out(node)
        {
            return auto.follow(node, playout, steps);
        }
        let step = self.step(node);
        steps.push(step);
        if let [one, other] = *node.candidates
            && one == step.guess()
        {
            // Half of all positions are pairs, which are not worth splitting.
            return steps.push(Step::new(
                node.earlier.len() + 1,
                self.rules.feedback(other, one),
                other,
                true,
            ));
        }
        let parts = split(self.rules, node.candidates, step.guess());
        let earlier = [node.earlier, &[step.guess()]].concat();
        if node.candidates.len() < SHARED {
            return parts
                .iter()
                .for_each(|(reply, part)| self.grow(node.below(part, &earlier, *reply), steps));
        }
        let subtrees = parallel::map(parts, |(reply, part)| {
            let mut steps = Vec::new();
            self.grow(node.below(&part, &earlier, reply), &mut steps);
            steps
        });
        steps.extend(subtrees.into_iter().flatten());
    }
}
