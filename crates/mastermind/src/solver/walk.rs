//! The whole tree of a strategy, built on all threads and handed on in order.

use super::auto::Node;
use super::{Method, SolveError, Solver, sample};
use crate::split::split;
use crate::tree::{NO_REPLY, Step};
use crate::{Code, Reply, Row, parallel};

/// Subtrees of at most this many secrets are built in memory and then handed on.
const BATCH: usize = 300_000;
/// The classic strategies are far slower on large boards, and a walk can stop only between batches.
const CLASSIC_BATCH: usize = 50_000;
/// Smaller sets are not worth sharing among threads.
const SHARED: usize = 500;

impl Solver {
    /// Plays every secret that fits `rows`, with exactly the guesses that [`Self::hint`] gives.
    /// `sink` gets the tree's steps in order, a batch at a time, and may stop the walk by returning false.
    pub fn walk(&self, rows: &[Row], sink: &mut dyn FnMut(&[Step]) -> bool) -> Result<(), SolveError> {
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        self.stream(self.board.candidates(rows)?.list(), &earlier, NO_REPLY, sink);
        Ok(())
    }

    fn stream(
        &self,
        candidates: Vec<Code>,
        earlier: &[Code],
        reply: Reply,
        sink: &mut dyn FnMut(&[Step]) -> bool,
    ) -> bool {
        let batch = if matches!(self.method, Method::OneStep(_)) { CLASSIC_BATCH } else { BATCH };
        if candidates.len() <= batch {
            let mut steps = Vec::new();
            self.grow(&candidates, earlier, reply, &mut steps);
            return sink(&steps);
        }
        let step = self.step(&candidates, earlier, reply);
        let parts = split(&candidates, step.guess());
        let earlier = [earlier, &[step.guess()]].concat();
        drop(candidates);
        sink(&[step]) && parts.into_iter().all(|(reply, part)| self.stream(part, &earlier, reply, sink))
    }

    fn step(&self, candidates: &[Code], earlier: &[Code], reply: Reply) -> Step {
        let guess = match &self.method {
            Method::First => candidates[0],
            Method::OneStep(method) => method.guess(candidates, earlier),
            Method::Auto(auto) => auto.guess(
                &sample(candidates.len()).map(|at| candidates[at]).collect::<Vec<_>>(),
                candidates.len(),
                earlier.len(),
            ),
        };
        Step::new(earlier.len(), reply, guess, candidates.binary_search(&guess).is_ok())
    }

    fn grow(&self, candidates: &[Code], earlier: &[Code], reply: Reply, steps: &mut Vec<Step>) {
        let node = Node { candidates, earlier, reply };
        if let [only] = *candidates {
            return steps.push(Step::new(earlier.len(), reply, only, true));
        } else if let Method::Auto(auto) = &self.method
            && let Some(playout) = auto.play_out(node)
        {
            return auto.follow(node, playout, steps);
        }
        let step = self.step(candidates, earlier, reply);
        steps.push(step);
        let parts = split(candidates, step.guess());
        let earlier = [earlier, &[step.guess()]].concat();
        if candidates.len() < SHARED {
            return parts.iter().for_each(|(reply, part)| self.grow(part, &earlier, *reply, steps));
        }
        let subtrees = parallel::map(parts, |(reply, part)| {
            let mut steps = Vec::new();
            self.grow(&part, &earlier, reply, &mut steps);
            steps
        });
        steps.extend(subtrees.into_iter().flatten());
    }
}
