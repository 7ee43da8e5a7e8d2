//! Allots the work of a proof to its shards. Every shard allots it in the same way, so none has to hear from another.
//!
//! Each set that an opening leaves is a *task*. A short search estimates their totals, and gives each a *target*: for
//! the best opening just over its estimate, and for the others about enough to put that opening behind. A task goes to
//! as few shards as its likely work allows, since its guesses meet many of the same sets.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{ENDGAME, Optimizer};
use crate::Code;
use crate::exact::{IMPOSSIBLE, Position, Shortlist};
use crate::sets::split::split;

/// Estimates every task, in every shard.
const SURVEY: Shortlist = Shortlist { width: 1, endgame: ENDGAME };
/// An estimate is too high by about itself divided by this.
const SURVEY_ERROR: u32 = 100;
/// Allotting reckons that a target 0.5% further under the total halves the work. It often does better.
const HALVINGS_PER_TOTAL: u64 = 200;

pub(super) struct Task {
    opening: [Code; 1],
    codes: Vec<Code>,
    left: u8,
    estimate: u32,
    pub(super) target: u32,
    /// The numbers of the shards that share its guesses.
    shards: Vec<u32>,
}

impl Task {
    pub(super) fn position(&self) -> Position<'_> {
        Position::new(&self.codes, &self.opening, self.left)
    }

    /// The shard for each of its guesses in turn. The first guess is about a third of the work, so of three shards or
    /// more, one has it alone.
    pub(super) fn owners(&self) -> impl Iterator<Item = u32> {
        let others = &self.shards[usize::from(self.shards.len() > 2)..];
        self.shards[..1].iter().chain(others.iter().rev().cycle()).copied()
    }

    /// How far the target is likely to be under the true total. At 0, a closer estimate may lower it.
    pub(super) fn margin(&self) -> u32 {
        (self.estimate - self.estimate / SURVEY_ERROR).saturating_sub(self.target)
    }
}

/// Lowers the targets of one opening's tasks by `to_spare` in all.
fn lower_targets(tasks: &mut [Task], to_spare: u64) {
    // The largest sets are by far the dearest, so they get most of it.
    let weight = |task: &Task| (task.codes.len() as u128).pow(2);
    let all: u128 = tasks.iter().map(weight).sum();
    for task in tasks {
        let share = u128::from(to_spare) * weight(task) / all;
        task.target = u128::from(task.target).saturating_sub(share) as u32;
    }
}

impl Optimizer {
    /// The tasks of more than two codes, shared among so many `shards`.
    pub(super) fn allot(&self, shards: u32) -> Vec<Task> {
        let mut tasks = self.survey();
        tasks.retain(|task| task.codes.len() > 2);
        let mut by_work: Vec<(u64, &mut Task)> =
            tasks.iter_mut().map(|task| (self.likely_work(task), task)).collect();
        by_work.sort_by_key(|&(work, _)| Reverse(work));
        let fair_share = by_work.iter().map(|(work, _)| work).sum::<u64>().div_ceil(shards.into());
        let mut loads: BinaryHeap<_> = (1..=shards).map(|number| Reverse((0, number))).collect();
        for (work, task) in by_work {
            let sharers = ((work + fair_share / 2) / fair_share).clamp(1, shards.into());
            let least_loaded: Vec<_> = (0..sharers).filter_map(|_| loads.pop()).collect();
            for Reverse((load, number)) in least_loaded {
                task.shards.push(number);
                loads.push(Reverse((load + work.div_ceil(sharers), number)));
            }
        }
        tasks
    }

    fn survey(&self) -> Vec<Task> {
        let (start, estimator) = (self.start(), self.short_search(SURVEY));
        let tasks_of = |&opening: &Code| -> Vec<Task> {
            let task = |(_, codes): (_, Vec<Code>)| {
                let (opening, left) = ([opening], start.left_after());
                let estimate = estimator.solve(Position::new(&codes, &opening, left), IMPOSSIBLE).total;
                let target = (estimate + 1).min(IMPOSSIBLE);
                Task { opening, codes, left, estimate, target, shards: Vec::new() }
            };
            split(self.search.rules, start.codes, opening).into_iter().map(task).collect()
        };
        let mut openings: Vec<Vec<Task>> = self.openings().iter().map(tasks_of).collect();
        let sum = |tasks: &[Task]| tasks.iter().map(|task| u64::from(task.estimate)).sum::<u64>();
        let best = openings.iter().map(|tasks| sum(tasks)).min().unwrap_or(0);
        // Under a limit on guesses the survey may fail where a proof does not. Such an opening is not known to be behind.
        for tasks in openings.iter_mut().filter(|tasks| sum(tasks) < IMPOSSIBLE.into()) {
            // The best opening's estimate is too high as well. One that is clearly behind may count on a little of that.
            let behind = sum(tasks) - best;
            lower_targets(tasks, behind + (behind / 4).min(best / u64::from(3 * SURVEY_ERROR)));
        }
        openings.into_iter().flatten().collect()
    }

    /// In no unit, and at least 1. It grows with the square of what the target asks beyond the quick bound.
    fn likely_work(&self, task: &Task) -> u64 {
        let gap = task.target.saturating_sub(self.search.fresh_bound(task.position()));
        // No true gap comes to a guess for each code, but that to an impossible target does.
        let gap = u64::from(gap).min(task.codes.len() as u64);
        let halvings = u64::from(task.margin()) * HALVINGS_PER_TOTAL / u64::from(task.estimate.max(1));
        (gap.pow(2) >> halvings.min(32)).max(1)
    }
}
