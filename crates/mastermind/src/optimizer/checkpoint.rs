//! What a long search has learnt, in a form that can be saved.

use serde::{Deserialize, Serialize};

use super::shard::{Findings, Part};
use super::{Optimizer, Plan};
use crate::exact::{Bound, mix};
use crate::{Board, Code};

const VERSION: u64 = 1;
/// The largest sets are kept. The rest are quickly solved again.
const MOST_ENTRIES: usize = 300_000;
/// There may be thousands of shards.
const MOST_ENTRIES_OF_A_SHARD: usize = 30_000;

/// The totals and bounds found so far. Save and load it through serde.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    version: u64,
    #[serde(default)]
    job: Job,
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
    fn due_checksum(&self, job: &Job) -> String {
        let Job { pegs, colors, repeats, max_guesses, .. } = job;
        let (first, limit) = (self.first.as_deref().unwrap_or_default(), max_guesses.unwrap_or(0));
        let text = format!(
            "{pegs} {colors} {repeats} {limit} {} {first} {} {}",
            self.share,
            self.layout,
            self.findings.concat()
        );
        checksum(&text.bytes().map(|byte| [byte.into(), 0, 0]).collect::<Vec<_>>())
    }
}

impl Checkpoint {
    /// The board and the plan of the run that made it, but for its part, its memory and its stop.
    pub fn job(&self) -> Option<(Board, Plan)> {
        let Job { pegs, colors, repeats, max_guesses, effort } = self.job;
        let first = self.part.as_ref().and_then(|part| part.first.as_ref()?.parse().ok());
        Some((
            Board::new(pegs, colors, repeats).ok()?,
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
struct Job {
    pegs: usize,
    colors: usize,
    repeats: bool,
    max_guesses: Option<u8>,
    effort: Option<usize>,
}

/// Why a checkpoint cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum CheckpointError {
    #[error("it has version {0}, and this release reads version {VERSION}")]
    Version(u64),
    #[error("it is for another board, strategy, effort, first guess or limit of guesses")]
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
    fn job(&self) -> Job {
        let (board, plan) = (self.search.rules.secrets, &self.plan);
        Job {
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            max_guesses: plan.max_guesses,
            effort: plan.effort,
        }
    }

    /// What has been learnt so far. It may be called while [`Self::run`] goes on.
    pub fn checkpoint(&self) -> Checkpoint {
        let entries = self.search.memo.largest(if self.plan.part.is_some() {
            MOST_ENTRIES_OF_A_SHARD
        } else {
            MOST_ENTRIES
        });
        let part = self.plan.part.map(|share| {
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
            version: VERSION,
            job: self.job(),
            checksum: checksum(&entries),
            entries: write_entries(&entries),
            part,
        }
    }

    /// Takes in what an earlier run of the same job had learnt. Its bounds are trusted, not proven again.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<(), CheckpointError> {
        let (part, findings) = self.take_in(checkpoint)?.unzip();
        if part != self.plan.part {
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
    ) -> Result<Option<(Part, Option<Findings>)>, CheckpointError> {
        if checkpoint.version != VERSION {
            return Err(CheckpointError::Version(checkpoint.version));
        } else if checkpoint.job == Job::default() {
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
        entries
            .ok_or(CheckpointError::Damaged)?
            .into_iter()
            .for_each(|entry| self.search.memo.restore(entry));
        Ok(part)
    }

    fn read_shard(&self, part: &SavedShard) -> Result<(Part, Option<Findings>), CheckpointError> {
        let is_whole = part.checksum == part.due_checksum(&self.job());
        let read = part.share.parse().ok().zip(read_entries(&part.findings)).filter(|_| is_whole);
        let (share, entries) = read.ok_or(CheckpointError::Damaged)?;
        if part.first != self.plan.first.map(|first| first.to_string()) {
            return Err(CheckpointError::OtherJob);
        }
        Ok((share, (!part.layout.is_empty()).then(|| Findings { layout: part.layout.clone(), entries })))
    }
}
