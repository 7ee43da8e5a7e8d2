//! The least worst case: the fewest guesses that always suffice.

use std::sync::atomic::Ordering::Relaxed;

use super::proof::{self, ProofError};
use super::{Optimizer, Outcome};
use crate::exact::Position;
use crate::{Lengths, Node, Strategy};

fn worst_case(nodes: &[Node]) -> u8 {
    Lengths::of(nodes).max() as u8
}

impl Optimizer {
    /// Searches for a strategy with the least worst case, whatever its total, until that is proven or it is stopped.
    /// The plan must have no effort.
    ///
    /// ```
    /// use deduce_mastermind::{Board, Optimizer, Plan, Rules};
    ///
    /// let optimizer = Optimizer::new(Rules::classic(Board::new(4, 6, true)?), Plan::default())?;
    /// assert!(optimizer.least_worst_case().proven);
    /// assert_eq!(optimizer.best_worst_case(), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn least_worst_case(&self) -> Outcome {
        let mut kept = None;
        self.offer_tree_of(Strategy::FirstConsistent, &false.into(), &mut kept);
        self.offer_tree_of(Strategy::Knuth, &self.plan.stop, &mut kept);
        // Only the last of these searches fails, and failing is what takes long.
        while self.plan.effort.is_none() {
            self.worst_case.store(kept.as_deref().map_or(0, worst_case), Relaxed);
            let Some(better) =
                self.search.any_strategy(self.start_of_better(kept.as_deref()), self.plan.first)
            else {
                break;
            };
            kept = Some(better);
        }
        Outcome { nodes: kept, proven: self.plan.effort.is_none() && !self.search.is_stopped() }
    }

    /// That of the best strategy which [`Self::least_worst_case`] has found so far.
    pub fn best_worst_case(&self) -> Option<u8> {
        Some(self.worst_case.load(Relaxed)).filter(|&guesses| guesses > 0)
    }

    /// As [`Self::proof`], for the `outcome` of [`Self::least_worst_case`]. It shows that one guess fewer is too few.
    pub fn proof_of_worst_case(
        &self,
        outcome: &Outcome,
        progress: &dyn Fn(usize, usize),
    ) -> Result<String, ProofError> {
        if !outcome.proven {
            return Err(ProofError::Unfinished);
        }
        proof::write(
            &self.search,
            self.start_of_better(outcome.nodes.as_deref()),
            self.plan.first,
            None,
            progress,
        )
    }

    fn start_of_better(&self, best: Option<&[Node]>) -> Position<'_> {
        let start = self.start();
        Position { left: best.map_or(start.left, |nodes| worst_case(nodes) - 1), ..start }
    }
}
