//! A proof in shards that need nothing from each other.
//!
//! Each shard is [allotted](super::allot) some second guesses, on the sets that the openings leave. For each set, the shard finds
//! the least total of its own guesses, or that none is under a target. The least of all shards' *findings* is then a true bound for the set.
//!
//! A merge puts those bounds in the memo and runs the usual proof. So a poor target costs time, and never soundness.

use std::sync::atomic::Ordering::Relaxed;

use super::allot::Task;
use super::checkpoint::checksum;
use super::shard::{Shard, ShardBounds};
use super::{Checkpoint, CheckpointError, Optimizer};
use crate::Code;
use crate::exact::{Bound, IMPOSSIBLE, Shortlist};

/// Too dear for every task, but not for the few that a shard has.
const CLOSE_LOOK: Shortlist = Shortlist { width: 2, endgame: 200 };

/// Why some checkpoints are not the parts of one proof. `file` is a position among those that were given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum MergeError {
    #[error("{cause}")]
    Unusable { file: usize, cause: CheckpointError },
    #[error("it is the checkpoint of a whole run, and not of a part")]
    NoPart { file: usize },
    #[error("part {part} is not finished; run it again to resume it")]
    Unfinished { file: usize, part: Shard },
    #[error(
        "part {part} does not belong with the first file: it has a different number of parts, or is from another release"
    )]
    Foreign { file: usize, part: Shard },
    #[error("part {part} is given twice")]
    Doubled { file: usize, part: Shard },
    #[error("{}", missing_in_words(.numbers, *.of))]
    Missing { numbers: Vec<u32>, of: u32 },
}

/// Several are listed as `sbatch --array` takes them.
fn missing_in_words(numbers: &[u32], of: u32) -> String {
    if let [only] = numbers {
        return format!("part {only}/{of} is missing");
    }
    let stretches = numbers.chunk_by(|one, next| one + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!("{first}-{last}"),
        _ => stretch[0].to_string(),
    });
    format!("parts {} of {of} are missing", stretches.collect::<Vec<_>>().join(","))
}

impl MergeError {
    /// The position of the checkpoint that is at fault, if one is.
    pub fn file(&self) -> Option<usize> {
        match *self {
            Self::Unusable { file, .. }
            | Self::NoPart { file }
            | Self::Unfinished { file, .. }
            | Self::Foreign { file, .. }
            | Self::Doubled { file, .. } => Some(file),
            Self::Missing { .. } => None,
        }
    }
}

impl Optimizer {
    /// Does the plan's `shard`, for [`Self::checkpoint`] to hold. Returns false if it was stopped, or there is none.
    pub fn run_shard(&self) -> bool {
        if self.findings.get().is_none()
            && let Some(findings) = self.plan.shard.and_then(|part| self.find(part))
        {
            self.findings.get_or_init(|| findings);
        }
        self.findings.get().is_some()
    }

    fn find(&self, shard: Shard) -> Option<ShardBounds> {
        let (mut layout, mut entries) = (Vec::new(), Vec::new());
        for task in self.allot(shard.of) {
            let position = task.position();
            let allotted = self.search.contenders(position, task.target).into_iter().zip(task.owners());
            layout.push(self.search.entry(position, Bound::at_least(task.target)));
            let mut own = Vec::new();
            for (contender, number) in allotted {
                layout.push([contender.guess.0.into(), number.into(), 0]);
                own.extend((number == shard.number).then_some(contender));
            }
            let closer = own.first().and_then(|first| self.closer_estimate(&task, shard, first.guess));
            let target = closer.map_or(task.target, |total| task.target.min(total + 1));
            entries.push(self.search.entry(position, self.search.best_of(position, &own, target)?));
        }
        (!self.search.is_stopped()).then(|| ShardBounds { layout: checksum(&layout), entries })
    }

    /// An estimate that may be under the task's target. Each 0.5% that the target is too high about triples the work.
    fn closer_estimate(&self, task: &Task, shard: Shard, first_guess: Code) -> Option<u32> {
        if task.margin() > 0 {
            None
        } else if task.owners().next() == Some(shard.number) {
            // This shard has the most promising guess, whose total is quicker to find without a limit.
            self.search.total_after(task.position(), first_guess, IMPOSSIBLE)
        } else {
            Some(self.short_search(CLOSE_LOOK).solve(task.position(), task.target).total)
        }
    }

    /// Takes in the finished parts of one proof, which [`Self::run`] then completes. They are read one at a time.
    /// It fails with every fault that they have.
    pub fn merge(&self, checkpoints: impl IntoIterator<Item = Checkpoint>) -> Result<(), Vec<MergeError>> {
        let mut merger = Merger::default();
        let add = |(file, checkpoint)| {
            let taken = self.take_in(&checkpoint).map_err(|cause| MergeError::Unusable { file, cause })?;
            let (shard, findings) = taken.ok_or(MergeError::NoPart { file })?;
            merger.add(file, shard, findings)
        };
        let mut faults: Vec<_> =
            checkpoints.into_iter().enumerate().map(add).filter_map(Result::err).collect();
        let missing = (1..).zip(&merger.is_there).filter(|(_, is_there)| !**is_there);
        let numbers: Vec<u32> = missing.map(|(number, _)| number).collect();
        if !numbers.is_empty() {
            faults.push(MergeError::Missing { numbers, of: merger.is_there.len() as u32 });
        }
        match merger.least {
            _ if !faults.is_empty() => return Err(faults),
            None => return Err(vec![MergeError::Missing { numbers: vec![1], of: 1 }]),
            Some(least) => self.borrow(least.entries),
        }
        self.is_merged.store(true, Relaxed);
        Ok(())
    }
}

/// The shards that have been read so far.
#[derive(Default)]
struct Merger {
    /// For each set, the least of their findings.
    least: Option<ShardBounds>,
    is_there: Vec<bool>,
}

impl Merger {
    fn add(&mut self, file: usize, part: Shard, findings: Option<ShardBounds>) -> Result<(), MergeError> {
        if self.is_there.is_empty() {
            self.is_there = vec![false; part.of as usize];
        } else if self.is_there.len() != part.of as usize {
            return Err(MergeError::Foreign { file, part });
        }
        let was_there = std::mem::replace(&mut self.is_there[part.number as usize - 1], true);
        let findings = findings.ok_or(MergeError::Unfinished { file, part })?;
        let least = self.least.get_or_insert_with(|| findings.clone());
        if findings.layout != least.layout || findings.entries.len() != least.entries.len() {
            return Err(MergeError::Foreign { file, part });
        } else if was_there {
            return Err(MergeError::Doubled { file, part });
        }
        // Entries of one set differ only in their last word, which has the total on top.
        least.entries.iter_mut().zip(findings.entries).for_each(|(least, entry)| *least = entry.min(*least));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Plan, Rules};

    #[test]
    fn the_shards_leave_the_merge_no_opening_to_rule_out() {
        let rules = Rules::classic(Board::new(4, 7, true).unwrap());
        let finished = |number| {
            let part =
                Optimizer::new(rules, Plan { shard: Some(Shard { number, of: 12 }), ..Plan::default() })
                    .unwrap();
            assert!(part.run_shard());
            part.checkpoint()
        };
        let merged = Optimizer::new(rules, Plan::default()).unwrap();
        merged.merge((1..=12).map(finished)).unwrap();
        let known: Vec<_> =
            merged.openings().iter().map(|&opening| merged.known_after(&merged.search, opening)).collect();
        assert_eq!(known.iter().min().map(|best| (best.unsolved, best.least)), Some((0, 11_228)));
        assert!(known.iter().all(|opening| opening.least >= 11_228));
    }
}
