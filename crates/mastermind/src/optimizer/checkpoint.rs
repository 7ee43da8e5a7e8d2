//! What a long search has learnt, in a form that can be saved.

use serde::{Deserialize, Serialize};

use super::Optimizer;
use crate::Code;
use crate::exact::{Bound, mix};

const VERSION: u64 = 1;
/// The largest sets are kept. The rest are quickly solved again.
const MOST_ENTRIES: usize = 300_000;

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
    #[error("it is for another board, strategy, effort or limit of guesses")]
    OtherJob,
    #[error("it is damaged, or is not a checkpoint")]
    Damaged,
}

fn checksum(entries: &[[u64; 3]]) -> String {
    format!("{:016x}", entries.iter().flatten().fold(1, |sum, word| mix(sum ^ word, 0x9e37_79b9_7f4a_7c15)))
}

impl Optimizer {
    fn job(&self) -> Job {
        let (board, plan) = (self.search.board, &self.plan);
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
        let entries = self.search.table.largest(MOST_ENTRIES);
        let text = entries.iter().map(|[a, b, data]| format!("{a:016x}{b:016x}{data:016x}")).collect();
        Checkpoint { version: VERSION, job: self.job(), checksum: checksum(&entries), entries: text }
    }

    /// Takes in what an earlier run of the same job had learnt. Its bounds are trusted, not proven again.
    pub fn resume(&self, checkpoint: &Checkpoint) -> Result<(), CheckpointError> {
        if checkpoint.version != VERSION {
            return Err(CheckpointError::Version(checkpoint.version));
        } else if checkpoint.job == Job::default() {
            return Err(CheckpointError::Damaged);
        } else if checkpoint.job != self.job() {
            return Err(CheckpointError::OtherJob);
        }
        let word =
            |text: &str, index: usize| u64::from_str_radix(text.get(16 * index..16 * index + 16)?, 16).ok();
        let entries: Option<Vec<[u64; 3]>> = checkpoint
            .entries
            .iter()
            .map(|text| Some([word(text, 0)?, word(text, 1)?, word(text, 2)?]))
            .collect();
        let is_legal = |guess: Code| {
            (0..guess.pegs()).all(|peg| guess.0 >> (28 - 4 * peg) & 15 != 0)
                && self.search.board.check(guess).is_ok()
        };
        let is_sound = |entry: &[u64; 3]| Bound::unpack(entry[2]).guess.is_none_or(is_legal);
        let entries = entries
            .filter(|entries| checksum(entries) == checkpoint.checksum && entries.iter().all(is_sound));
        entries
            .ok_or(CheckpointError::Damaged)?
            .into_iter()
            .for_each(|entry| self.search.table.restore(entry));
        Ok(())
    }
}
