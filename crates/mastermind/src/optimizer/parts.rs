//! A proof in shares that need nothing from each other.
//!
//! Each opening leaves some sets. A short search estimates their totals, and gives each a *target*: for the best
//! opening its estimate, and for the others just enough to put that opening behind. The second guesses of all those
//! sets are dealt out to the parts in turn. For each set, a part finds the least total of its own guesses, or that
//! none is under the target. The least of all parts' *findings* is then a true bound for the set.
//!
//! A merge puts those bounds in the table and runs the usual proof. So a poor target costs time, and never soundness.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::Ordering::Relaxed;

use super::checkpoint::checksum;
use super::{Checkpoint, CheckpointError, Optimizer};
use crate::Code;
use crate::exact::{Bound, IMPOSSIBLE, Position, Search};
use crate::split::split;

const MOST_PARTS: u32 = 100_000;
/// The guesses that the estimates try in each position.
const ESTIMATE_WIDTH: usize = 2;
/// An opening's estimate may be too high by about one part in so many.
const ESTIMATE_ERROR: u64 = 300;

/// Share `K` of `N`, counted from 1.
///
/// ```
/// use deduce_mastermind::Part;
///
/// assert_eq!("3/16".parse::<Part>()?.to_string(), "3/16");
/// assert!("0/16".parse::<Part>().is_err());
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    number: u32,
    of: u32,
}

impl Part {
    pub(super) fn of(self) -> u32 {
        self.of
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, of) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), of.trim().parse()) {
            (Ok(number @ 1..), Ok(of @ ..=MOST_PARTS)) if number <= of => Ok(Self { number, of }),
            _ => Err("write K/N, such as 3/16: K counts from 1 up to N, which is at most 100,000"),
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

/// Why some checkpoints are not the parts of one proof. `file` is a position among those that were given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum MergeError {
    #[error("{cause}")]
    Unusable { file: usize, cause: CheckpointError },
    #[error("it is the checkpoint of a whole run, and not of a part")]
    NoPart { file: usize },
    #[error("part {part} is not finished; run it again to resume it")]
    Unfinished { file: usize, part: Part },
    #[error(
        "part {part} was shared out otherwise than the first file's: into another number of parts, or by another release"
    )]
    Foreign { file: usize, part: Part },
    #[error("part {part} is given twice")]
    Doubled { file: usize, part: Part },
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

#[derive(Clone)]
pub(super) struct Findings {
    /// A hash of all sets, targets and guesses, which parts must agree on to have covered every guess.
    pub(super) layout: String,
    /// For each set, an entry of the table that holds for this part's guesses alone.
    pub(super) entries: Vec<[u64; 3]>,
}

/// One of the sets that an opening leaves.
struct Branch {
    opening: Code,
    codes: Vec<Code>,
    target: u32,
}

impl Optimizer {
    fn branches(&self) -> Vec<Branch> {
        let start = self.start();
        let estimator = self.short_search(ESTIMATE_WIDTH);
        let estimated = |&opening: &Code| -> Vec<Branch> {
            let branch = |(_, codes): (_, Vec<Code>)| {
                let estimate =
                    estimator.solve(Position::new(&codes, &[opening], start.left_after()), IMPOSSIBLE);
                Branch { opening, codes, target: estimate.total }
            };
            split(start.codes, opening).into_iter().map(branch).collect()
        };
        let mut openings: Vec<Vec<Branch>> = self.openings().iter().map(estimated).collect();
        let sum = |branches: &[Branch]| branches.iter().map(|branch| u64::from(branch.target)).sum::<u64>();
        let best = openings.iter().map(|branches| sum(branches)).min().unwrap_or(0);
        for branches in &mut openings {
            let to_spare = sum(branches).saturating_sub(best + best / ESTIMATE_ERROR);
            // The largest sets are by far the dearest, so they get most of what there is to spare.
            let weight = |branch: &Branch| (branch.codes.len() as u128).pow(2);
            let all: u128 = branches.iter().map(weight).sum();
            for branch in branches {
                let share = u128::from(to_spare) * weight(branch) / all;
                branch.target =
                    (u128::from(branch.target) + 1).saturating_sub(share).min(IMPOSSIBLE.into()) as u32;
            }
        }
        openings.into_iter().flatten().filter(|branch| branch.codes.len() > 2).collect()
    }

    /// Does the plan's `part`, for [`Self::checkpoint`] to hold. Returns false if it was stopped, or there is none.
    pub fn run_part(&self) -> bool {
        if self.findings.get().is_none()
            && let Some(findings) = self.plan.part.and_then(|part| self.find(part))
        {
            self.findings.get_or_init(|| findings);
        }
        self.findings.get().is_some()
    }

    fn find(&self, part: Part) -> Option<Findings> {
        let (mut layout, mut entries) = (Vec::new(), Vec::new());
        let mut turns = (1..=part.of).cycle();
        for Branch { opening, codes, target } in self.branches() {
            let earlier = [opening];
            let position =
                self.search.with_branches(Position::new(&codes, &earlier, self.start().left_after()));
            let mut contenders = self.search.contenders(position, target);
            layout.push(Search::entry(position, Bound::at_least(target)));
            layout.extend(contenders.iter().map(|contender| [contender.guess.0.into(), 0, 0]));
            contenders.retain(|_| turns.next() == Some(part.number));
            entries.push(Search::entry(position, self.search.best_of(position, &contenders, 0, target)?));
        }
        (!self.search.is_stopped()).then(|| Findings { layout: checksum(&layout), entries })
    }

    /// Takes in the finished parts of one proof, which [`Self::run`] then completes. They are read one at a time.
    pub fn merge(&self, checkpoints: impl IntoIterator<Item = Checkpoint>) -> Result<(), MergeError> {
        let mut merged: Option<(Findings, Vec<bool>)> = None;
        for (file, checkpoint) in checkpoints.into_iter().enumerate() {
            let (part, findings) = self
                .take_in(&checkpoint)
                .map_err(|cause| MergeError::Unusable { file, cause })?
                .ok_or(MergeError::NoPart { file })?;
            let findings = findings.ok_or(MergeError::Unfinished { file, part })?;
            let (least, is_there) =
                merged.get_or_insert_with(|| (findings.clone(), vec![false; part.of as usize]));
            if findings.layout != least.layout || part.of as usize != is_there.len() {
                return Err(MergeError::Foreign { file, part });
            } else if std::mem::replace(&mut is_there[part.number as usize - 1], true) {
                return Err(MergeError::Doubled { file, part });
            }
            // Entries of one set differ only in their last word, which has the total on top.
            least
                .entries
                .iter_mut()
                .zip(findings.entries)
                .for_each(|(least, entry)| *least = entry.min(*least));
        }
        let (least, is_there) = merged.ok_or(MergeError::Missing { numbers: vec![1], of: 1 })?;
        let numbers: Vec<u32> =
            (1..).zip(&is_there).filter(|(_, is_there)| !**is_there).map(|(number, _)| number).collect();
        if !numbers.is_empty() {
            return Err(MergeError::Missing { numbers, of: is_there.len() as u32 });
        }
        least.entries.into_iter().for_each(|entry| self.search.table.restore(entry));
        self.is_merged.store(true, Relaxed);
        Ok(())
    }
}
