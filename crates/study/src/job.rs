//! What is to be worked out, and which settings go together.

use std::num::{NonZeroU8, NonZeroUsize};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use deduce_mastermind::{Code, Plan, Rules, Shard, Strategy};

const USUAL_EFFORT: usize = 3;

/// How many guesses any secret may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// At most so many.
    Guesses(NonZeroU8),
    /// The least limit that can be met.
    Fewest,
}

/// A whole strategy that is to be worked out.
#[derive(Clone, Debug)]
pub struct Job {
    /// Those of its games.
    pub rules: Rules,
    /// How it guesses.
    pub strategy: Strategy,
    /// The first guess, if it is not free.
    pub first: Option<Code>,
    /// The strategies that plan ahead plan for it. The others find nothing if they exceed it.
    pub limit: Option<Limit>,
    /// The guesses that `search` tries in each position, if not three.
    pub effort: Option<NonZeroUsize>,
    /// The most bytes to use, if not 1 GiB.
    pub memory: Option<usize>,
    /// Progress is saved here, and resumed if the file exists.
    pub checkpoint: Option<PathBuf>,
    /// The share of a proof that [`Job::run_shard`] does.
    pub shard: Option<Shard>,
    /// The checkpoints of all shards of a proof, which is finished from them.
    pub merge: Vec<PathBuf>,
    /// Where [`Found::save_proof`](crate::Found::save_proof) puts the proof.
    pub proof: Option<PathBuf>,
    /// Setting this ends the run early. A search keeps the best strategy so far.
    pub stop: Arc<AtomicBool>,
}

/// Settings that do not go together. `{}` stands before each setting's name, for the command to make a flag of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.replace("{}", ""))]
pub struct Misfit(String);

impl Misfit {
    /// The same message, with the settings written as flags.
    pub fn in_flags(&self) -> String {
        self.0.replace("{}", "--").replace('_', "-")
    }
}

impl Job {
    /// One with no other settings.
    pub fn new(rules: Rules, strategy: Strategy) -> Self {
        Self {
            rules,
            strategy,
            first: None,
            limit: None,
            effort: None,
            memory: None,
            checkpoint: None,
            shard: None,
            merge: Vec::new(),
            proof: None,
            stop: Arc::default(),
        }
    }

    /// Refuses settings that would be ignored, or that would cost a file.
    pub fn check(&self) -> Result<(), Misfit> {
        let (is_optimal, seeks_fewest) =
            (self.strategy == Strategy::Optimal, self.limit == Some(Limit::Fewest));
        let has_parts = self.shard.is_some() || !self.merge.is_empty();
        let place = |path: &Option<PathBuf>| deduce_files::resolve(path.as_ref()?).ok();
        let misfit = if self.effort.is_some() && self.strategy != Strategy::Search {
            "{}effort is only for the strategy `search`"
        } else if self.memory.is_some() && !self.strategy.plans_ahead() {
            "{}memory is only for the strategies `optimal`, `search` and `least-worst-case`"
        } else if self.checkpoint.is_some() && !is_optimal && self.strategy != Strategy::Search {
            "{}checkpoint is only for the strategies `optimal` and `search`"
        } else if has_parts && !is_optimal {
            "{}part and {}merge are only for the strategy `optimal`"
        } else if self.proof.is_some() && !is_optimal && self.strategy != Strategy::LeastWorstCase {
            "{}proof is only for the strategies `optimal` and `least-worst-case`"
        } else if seeks_fewest && !is_optimal {
            "{}max_guesses fewest is only for the strategy `optimal`"
        } else if seeks_fewest && (has_parts || self.checkpoint.is_some()) {
            "a checkpoint or a part is for one limit on guesses, so {}max_guesses needs a number"
        } else if self.shard.is_some() && self.checkpoint.is_none() {
            "{}part needs a {}checkpoint to be kept in"
        } else if place(&self.proof).is_some_and(|proof| Some(proof) == place(&self.checkpoint)) {
            "{}proof needs another file than {}checkpoint"
        } else {
            return Ok(());
        };
        Err(Misfit(misfit.into()))
    }

    /// That of its first search.
    pub(crate) fn plan(&self) -> Plan {
        Plan {
            effort: (self.strategy == Strategy::Search)
                .then(|| self.effort.map_or(USUAL_EFFORT, usize::from)),
            max_guesses: if let Some(Limit::Guesses(most)) = self.limit { Some(most.get()) } else { None },
            first: self.first,
            shard: self.shard,
            memory: self.memory.unwrap_or(Plan::default().memory),
            stop: self.stop.clone(),
        }
    }
}
