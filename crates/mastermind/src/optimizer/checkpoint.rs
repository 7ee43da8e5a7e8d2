//! What a long search has learnt, in a form that can be saved.

use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use super::shard::{Shard, ShardBounds};
use super::{BASE_BYTES, Optimizer, Plan};
use crate::exact::{Bound, Search, mix};
use crate::{Board, Code, Rules, Variant};

/// The largest sets are kept. The rest are quickly solved again.
const MOST_ENTRIES: usize = 300_000;
/// There may be thousands of shards.
const MOST_ENTRIES_OF_A_SHARD: usize = 30_000;

/// The totals and bounds found so far. Save and load it through serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    version: u64,
    #[serde(default)]
    job: SavedJob,
    /// The first release could charge a bound twice. Its checkpoints lack this mark, and so do the second's.
    #[serde(default)]
    sound_bounds: bool,
    #[serde(default)]
    checksum: String,
    /// A set's key in two words, and what is known of it, as 48 hexadecimal digits.
    #[serde(default)]
    entries: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<SavedShard>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedShard {
    share: String,
    first: Option<String>,
    /// Both are empty until the shard is finished.
    layout: String,
    findings: Vec<String>,
    /// Of all the above, and of the job.
    checksum: String,
}

impl SavedShard {
    fn due_checksum(&self, job: &SavedJob) -> String {
        let SavedJob { pegs, colors, repeats, max_guesses, .. } = job;
        let (first, limit) = (self.first.as_deref().unwrap_or_default(), max_guesses.unwrap_or(0));
        let mut text = format!(
            "{pegs} {colors} {repeats} {limit} {} {first} {} {}",
            self.share,
            self.layout,
            self.findings.concat()
        );
        if let variant @ Variant { replies, hard, free_guesses } = job.variant
            && !variant.is_classic()
        {
            text += &format!(" {} {hard} {free_guesses}", replies.as_str());
        }
        checksum(&text.bytes().map(|byte| [byte.into(), 0, 0]).collect::<Vec<_>>())
    }
}

impl Checkpoint {
    /// Whether its bounds may be too high, and so cannot be part of a proof. The first release had no shards.
    pub fn is_advice_only(&self) -> bool {
        !self.sound_bounds && self.part.is_none() && self.job.effort.is_none()
    }

    /// The rules and the plan of the run that made it, but for its shard, its memory and its stop.
    pub fn job(&self) -> Option<(Rules, Plan)> {
        let SavedJob { pegs, colors, repeats, max_guesses, effort, variant } = self.job;
        let first = self.part.as_ref().and_then(|part| part.first.as_ref()?.parse().ok());
        Some((
            Rules::new(Board::new(pegs, colors, repeats).ok()?, variant).ok()?,
            Plan { max_guesses, effort, first, ..Plan::default() },
        ))
    }
}

fn write_entries(entries: &[[u64; 3]]) -> Vec<String> {
    entries.iter().map(|[a, b, data]| format!("{a:016x}{b:016x}{data:016x}")).collect()
}

fn read_entries(texts: &[String]) -> Option<Vec<[u64; 3]>> {
    let word =
        |text: &str, index: usize| u64::from_str_radix(text.get(16 * index..16 * index + 16)?, 16).ok();
    texts.iter().map(|text| Some([word(text, 0)?, word(text, 1)?, word(text, 2)?])).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct SavedJob {
    pegs: usize,
    colors: usize,
    repeats: bool,
    max_guesses: Option<u8>,
    effort: Option<usize>,
    #[serde(flatten)]
    variant: Variant,
}

/// Why a checkpoint cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum CheckpointError {
    #[error(
        "it has version {0}, and this release reads version 1, or 2 with other rules than the classic ones"
    )]
    Version(u64),
    #[error("it is for another board, rule, strategy, effort, first guess or limit of guesses")]
    OtherJob,
    #[error("it is damaged, or is not a checkpoint")]
    Damaged,
    #[error("it is for another part of the proof, or for the whole of it")]
    OtherPart,
}

pub(super) fn checksum(entries: &[[u64; 3]]) -> String {
    format!("{:016x}", entries.iter().flatten().fold(1, |sum, word| mix(sum ^ word, 0x9e37_79b9_7f4a_7c15)))
}

impl Optimizer {
    fn job(&self) -> SavedJob {
        let (board, plan) = (self.search.rules.secrets, &self.plan);
        SavedJob {
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            max_guesses: plan.max_guesses,
            effort: plan.effort,
            variant: self.search.rules.variant(),
        }
    }

    /// What has been learnt so far. It may be called while [`Self::run`] goes on.
    pub fn checkpoint(&self) -> Checkpoint {
        let entries = self.search.memo.largest(if self.plan.shard.is_some() {
            MOST_ENTRIES_OF_A_SHARD
        } else {
            MOST_ENTRIES
        });
        let part = self.plan.shard.map(|share| {
            let findings = self.findings.get();
            let part = SavedShard {
                share: share.to_string(),
                first: self.plan.first.map(|first| first.to_string()),
                layout: findings.map_or(String::new(), |findings| findings.layout.clone()),
                findings: findings.map_or(Vec::new(), |findings| write_entries(&findings.entries)),
                checksum: String::new(),
            };
            SavedShard { checksum: part.due_checksum(&self.job()), ..part }
        });
        Checkpoint {
            version: self.job().variant.file_version(),
            job: self.job(),
            sound_bounds: self.contradiction().is_none(),
            checksum: checksum(&entries),
            entries: write_entries(&entries),
            part,
        }
    }

    /// Takes in what an earlier run of the same job had learnt. Its bounds are trusted, not proven again.
    /// Those of a whole run by an early release only help to find a good strategy.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<(), CheckpointError> {
        let (part, findings) = self.take_in(checkpoint)?.unzip();
        if part != self.plan.shard {
            return Err(CheckpointError::OtherPart);
        }
        if let Some(findings) = findings.flatten() {
            self.findings.get_or_init(|| findings);
        }
        Ok(())
    }

    /// Puts the entries in the memo. Of a shard's checkpoint, it gives the shard and any findings.
    pub(super) fn take_in(
        &self,
        checkpoint: &Checkpoint,
    ) -> Result<Option<(Shard, Option<ShardBounds>)>, CheckpointError> {
        if checkpoint.version != checkpoint.job.variant.file_version() {
            return Err(CheckpointError::Version(checkpoint.version));
        } else if checkpoint.job == SavedJob::default() {
            return Err(CheckpointError::Damaged);
        } else if checkpoint.job != self.job() {
            return Err(CheckpointError::OtherJob);
        }
        let part = checkpoint.part.as_ref().map(|part| self.read_shard(part)).transpose()?;
        let is_legal = |guess: Code| {
            (0..guess.pegs()).all(|peg| guess.0 >> (28 - 4 * peg) & 15 != 0)
                && self.search.rules.guesses.check(guess).is_ok()
        };
        let is_sound = |entry: &[u64; 3]| Bound::unpack(entry[2]).guess.is_none_or(is_legal);
        let entries = read_entries(&checkpoint.entries)
            .filter(|entries| checksum(entries) == checkpoint.checksum && entries.iter().all(is_sound));
        let entries = entries.ok_or(CheckpointError::Damaged)?;
        if checkpoint.is_advice_only() {
            let adviser = self.adviser.get_or_init(|| self.new_adviser());
            adviser.uphold(adviser.memo.restore(&entries));
        } else {
            self.borrow(entries);
        }
        Ok(part)
    }

    /// Puts entries of another run in the memo.
    pub(super) fn borrow(&self, entries: Vec<[u64; 3]>) {
        self.has_borrowed_bounds.store(true, Relaxed);
        self.search.uphold(self.search.memo.restore(&entries));
    }

    fn new_adviser(&self) -> Search {
        let mut adviser = Search::new(self.search.rules, self.codes.len(), None, BASE_BYTES / 3);
        adviser.has_plain_keys = true;
        adviser.until(&self.plan.stop)
    }

    fn read_shard(&self, part: &SavedShard) -> Result<(Shard, Option<ShardBounds>), CheckpointError> {
        let is_whole = part.checksum == part.due_checksum(&self.job());
        let read = part.share.parse().ok().zip(read_entries(&part.findings)).filter(|_| is_whole);
        let (share, entries) = read.ok_or(CheckpointError::Damaged)?;
        if part.first != self.plan.first.map(|first| first.to_string()) {
            return Err(CheckpointError::OtherJob);
        }
        Ok((share, (!part.layout.is_empty()).then(|| ShardBounds { layout: part.layout.clone(), entries })))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn optimizer() -> Optimizer {
        Optimizer::new(Rules::classic(Board::new(4, 6, true).unwrap()), Plan::default()).unwrap()
    }

    /// A finished proof's checkpoint with a right checksum, once for each change to the total of one large set.
    fn forgeries() -> Vec<Checkpoint> {
        let finished = optimizer();
        finished.run();
        let checkpoint = finished.checkpoint();
        let entries = read_entries(&checkpoint.entries).unwrap();
        let large = (0..entries.len()).filter(|&index| Bound::unpack(entries[index][2]).total > 700);
        let changes = large.flat_map(|index| [-20, 3, 200].map(|change: i64| (index, change << 32)));
        let forge = |(index, change): (usize, i64)| {
            let mut entries = entries.clone();
            entries[index][2] = entries[index][2].wrapping_add_signed(change);
            Checkpoint {
                checksum: checksum(&entries),
                entries: write_entries(&entries),
                ..checkpoint.clone()
            }
        };
        changes.map(forge).collect()
    }

    #[test]
    fn a_false_bound_ends_the_proof_or_does_not_matter() {
        let mut caught = 0;
        for forgery in forgeries() {
            let resumed = optimizer();
            resumed.resume(&forgery).unwrap();
            let is_proven = resumed.run().proven;
            assert_eq!(is_proven, resumed.contradiction().is_none());
            assert!(!is_proven || resumed.best_total() == Some(5625), "{:?}", resumed.best_total());
            caught += usize::from(!is_proven);
        }
        assert!(caught >= 10, "{caught}");
    }

    #[test]
    fn a_released_checkpoint_without_the_mark_gives_its_strategy_before_any_search() {
        let stored = include_str!("../../../../tests/fixtures/second-release/checkpoint.json");
        let checkpoint: Checkpoint = serde_json::from_str(stored).unwrap();
        let (rules, plan) = checkpoint.job().unwrap();
        let runs = [plan.clone(), plan].map(|plan| Optimizer::new(rules, plan).unwrap());
        runs[0].resume(&checkpoint).unwrap();
        runs.iter().for_each(|run| run.warm_up(None, &mut None));
        assert_eq!(runs.map(|run| run.best_total() == Some(2463)), [true, false]);
    }

    #[test]
    fn without_the_mark_a_false_bound_is_only_bad_advice() {
        for forgery in forgeries().into_iter().step_by(4) {
            let resumed = optimizer();
            resumed.resume(&Checkpoint { sound_bounds: false, ..forgery }).unwrap();
            assert_eq!((resumed.run().proven, resumed.best_total()), (true, Some(5625)));
        }
    }
}
