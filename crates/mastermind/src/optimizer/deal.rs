//! Shares the work of a proof out. Every part makes the same deal, so none has to hear from another.
//!
//! Each opening leaves some sets, here called *branches*. A short search estimates their totals, and gives each a
//! *target*: for the best opening just over its estimate, and for the others just enough to put that opening behind.
//! A branch goes to as few parts as its likely work allows, since its guesses meet many of the same sets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Optimizer;
use crate::Code;
use crate::exact::{IMPOSSIBLE, Position, Shortlist};
use crate::split::split;

/// Estimates every branch, in every part.
const SURVEY: Shortlist = Shortlist { width: 1, endgame: 24 };
/// The survey is too high by about one part in so many.
const SURVEY_ERROR: u32 = 100;
/// A branch is about twice as quick for each part in so many that its target is lower.
const HALVING: u64 = 200;

pub(super) struct Branch {
    opening: [Code; 1],
    codes: Vec<Code>,
    left: u8,
    estimate: u32,
    pub(super) target: u32,
    /// The numbers of the parts that share its guesses.
    parts: Vec<u32>,
}

impl Branch {
    pub(super) fn position(&self) -> Position<'_> {
        Position::new(&self.codes, &self.opening, self.left)
    }

    /// The part for each of its guesses, the most promising first. That one is about a third of the work, so
    /// of three parts or more, one has it alone.
    pub(super) fn hands(&self) -> impl Iterator<Item = u32> {
        let others = &self.parts[usize::from(self.parts.len() > 2)..];
        self.parts[..1].iter().chain(others.iter().rev().cycle()).copied()
    }

    fn discount(&self) -> u32 {
        self.estimate.saturating_sub(self.target)
    }

    /// Whether the target may well be over the total, so that a closer estimate would lower it.
    pub(super) fn is_close(&self) -> bool {
        self.discount() < self.estimate / SURVEY_ERROR
    }
}

/// Lowers the targets of one opening's branches by `to_spare` in all.
fn discount(branches: &mut [Branch], to_spare: u64) {
    // The largest sets are by far the dearest, so they get most of it.
    let weight = |branch: &Branch| (branch.codes.len() as u128).pow(2);
    let all: u128 = branches.iter().map(weight).sum();
    for branch in branches {
        let share = u128::from(to_spare) * weight(branch) / all;
        branch.target = u128::from(branch.target).saturating_sub(share) as u32;
    }
}

impl Optimizer {
    /// The branches of more than two codes, shared among so many `parts`.
    pub(super) fn deal(&self, parts: u32) -> Vec<Branch> {
        let mut branches = self.survey();
        branches.retain(|branch| branch.codes.len() > 2);
        let mut by_work: Vec<(u64, &mut Branch)> =
            branches.iter_mut().map(|branch| (self.likely_work(branch), branch)).collect();
        by_work.sort_by_key(|&(work, _)| Reverse(work));
        let fair_share = by_work.iter().map(|(work, _)| work).sum::<u64>().div_ceil(parts.into());
        let mut loads: BinaryHeap<_> = (1..=parts).map(|number| Reverse((0, number))).collect();
        for (work, branch) in by_work {
            let hands = ((work + fair_share / 2) / fair_share).clamp(1, parts.into());
            let least_loaded: Vec<_> = (0..hands).filter_map(|_| loads.pop()).collect();
            for Reverse((load, number)) in least_loaded {
                branch.parts.push(number);
                loads.push(Reverse((load + work.div_ceil(hands), number)));
            }
        }
        branches
    }

    fn survey(&self) -> Vec<Branch> {
        let (start, estimator) = (self.start(), self.short_search(SURVEY));
        let branches_of = |&opening: &Code| -> Vec<Branch> {
            let branch = |(_, codes): (_, Vec<Code>)| {
                let (opening, left) = ([opening], start.left_after());
                let estimate = estimator.solve(Position::new(&codes, &opening, left), IMPOSSIBLE).total;
                let target = (estimate + 1).min(IMPOSSIBLE);
                Branch { opening, codes, left, estimate, target, parts: Vec::new() }
            };
            split(start.codes, opening).into_iter().map(branch).collect()
        };
        let mut openings: Vec<Vec<Branch>> = self.openings().iter().map(branches_of).collect();
        let sum = |branches: &[Branch]| branches.iter().map(|branch| u64::from(branch.estimate)).sum::<u64>();
        let best = openings.iter().map(|branches| sum(branches)).min().unwrap_or(0);
        for branches in &mut openings {
            // The best opening's estimate is too high as well. One that is clearly behind may count on a little of that.
            let behind = sum(branches) - best;
            discount(branches, behind + (behind / 4).min(best / u64::from(3 * SURVEY_ERROR)));
        }
        openings.into_iter().flatten().collect()
    }

    /// In no unit, and at least 1. It grows with the square of what the target asks beyond the quick bound.
    fn likely_work(&self, branch: &Branch) -> u64 {
        let gap = branch.target.saturating_sub(self.search.fresh_bound(branch.position()));
        // A branch that seems impossible is at the limit of guesses, and is no harder for that.
        let gap = u64::from(gap).min(branch.codes.len() as u64);
        let under_its_total = branch.discount().saturating_sub(branch.estimate / SURVEY_ERROR);
        let halvings = u64::from(under_its_total) * HALVING / u64::from(branch.estimate.max(1));
        (gap.pow(2) >> halvings.min(32)).max(1)
    }
}
