//! Running a job to its end.

use std::path::PathBuf;

use anyhow::Result;
use deduce_files::{self as files, Draft};
use deduce_mastermind::{Lengths, Node, Optimizer, Outcome, SavedStrategy, Solver, Strategy, check_provable};

use crate::checkpoints::Watch;
use crate::{Job, Limit};

const NODES_IN_A_BATCH: usize = 1 << 16;

type Sink<'a> = &'a mut dyn FnMut(&[Node]) -> Result<()>;

/// What a job has found.
pub struct Found<'a> {
    /// Those of its strategy. There are none if it found no whole one within the limit, or before it was stopped.
    pub lengths: Option<Lengths>,
    /// Whether it is proven that there is no better strategy, or none at all.
    pub is_proven: bool,
    /// The limit that this holds under.
    pub max_guesses: Option<u8>,
    proof: Option<(Draft<'a>, Optimizer, Outcome)>,
    strategy: Strategy,
}

impl Found<'_> {
    /// Writes the job's proof, if it has a file for one. That takes longer than the search did, so keep the strategy
    /// first. `progress` is told how many claims are backed, of those so far.
    ///
    /// Gives the new name of a file that was in the way.
    pub fn save_proof(&mut self, progress: &dyn Fn(usize, usize)) -> Result<Option<PathBuf>> {
        let Some((draft, optimizer, outcome)) = self.proof.take() else { return Ok(None) };
        let write = if self.strategy == Strategy::LeastWorstCase {
            Optimizer::proof_of_worst_case
        } else {
            Optimizer::proof
        };
        files::save_proof(draft, &write(&optimizer, &outcome, progress)?)
    }
}

impl Job {
    /// Plays every secret. `sink` gets the tree's nodes in order, a batch at a time, so that a huge one need not be held.
    pub fn run(&self, sink: Sink<'_>, watch: Watch<'_>) -> Result<Found<'_>> {
        self.check()?;
        if self.strategy.plans_ahead() { self.optimize(sink, watch) } else { self.walk(sink) }
    }

    /// As [`Self::run`], and keeps the tree.
    pub fn tree(&self, watch: Watch<'_>) -> Result<(Option<SavedStrategy>, Found<'_>)> {
        let mut nodes = Vec::new();
        let mut keep = |batch: &[Node]| {
            nodes.extend(batch);
            Ok(())
        };
        let found = self.run(&mut keep, watch)?;
        Ok((found.lengths.as_ref().and_then(|_| SavedStrategy::new(self.rules, &nodes)), found))
    }

    /// The solver of its strategy. One that plans ahead first works out its tree.
    pub fn solver(&self, watch: Watch<'_>) -> Result<Solver> {
        self.check()?;
        let planned = self.strategy.plans_ahead().then(|| self.tree(watch)).transpose()?;
        Ok(match planned.and_then(|(tree, _)| tree) {
            Some(tree) => Solver::following(tree, self.strategy)?,
            None => self.plain_solver()?,
        })
    }

    /// Does its shard of a proof. Returns true once that is finished and saved, and false if it was stopped.
    pub fn run_shard(&self, watch: Watch<'_>) -> Result<bool> {
        self.check()?;
        let (optimizer, is_finished) = self.search(self.plan(), Optimizer::run_shard, watch)?;
        self.save(&optimizer).map(|()| is_finished)
    }

    fn plain_solver(&self) -> Result<Solver> {
        Ok(self.first.into_iter().try_fold(Solver::new(self.rules, self.strategy)?, Solver::starting_with)?)
    }

    fn optimize(&self, sink: Sink<'_>, watch: Watch<'_>) -> Result<Found<'_>> {
        let mut plan = self.plan();
        // The file is begun before the search, so that one which cannot be saved costs no time.
        let begin = |path| {
            check_provable(self.rules, plan.max_guesses).map_err(Into::into).and_then(|()| Draft::new(path))
        };
        let draft = self.proof.as_deref().map(begin).transpose()?;
        let seeks_worst_case = self.strategy == Strategy::LeastWorstCase;
        let work = if seeks_worst_case || self.limit == Some(Limit::Fewest) {
            Optimizer::least_worst_case
        } else {
            Optimizer::run
        };
        let (mut optimizer, mut outcome) = self.search(plan.clone(), work, watch)?;
        if self.limit == Some(Limit::Fewest) && outcome.proven {
            plan.max_guesses = optimizer.best_worst_case();
            // Its memory is needed for the next search.
            drop(optimizer);
            let found = outcome.nodes;
            (optimizer, outcome) = self.search(plan.clone(), Optimizer::run, watch)?;
            if outcome.nodes.is_none() {
                outcome = Outcome { nodes: found, proven: false };
            }
        }
        self.save_or_tell(&optimizer, watch);
        let mut lengths = None::<Lengths>;
        for batch in outcome.nodes.iter().flat_map(|nodes| nodes.chunks(NODES_IN_A_BATCH)) {
            lengths.get_or_insert_default().add(batch);
            sink(batch)?;
        }
        let (is_proven, max_guesses) = (outcome.proven, plan.max_guesses);
        Ok(Found {
            lengths,
            is_proven,
            max_guesses,
            proof: draft.map(|draft| (draft, optimizer, outcome)),
            strategy: self.strategy,
        })
    }

    fn walk(&self, sink: Sink<'_>) -> Result<Found<'_>> {
        let (max_guesses, mut lengths, mut result) = (self.plan().max_guesses, Lengths::default(), Ok(()));
        let fits = |lengths: &Lengths| max_guesses.is_none_or(|most| lengths.max() <= most.into());
        self.plain_solver()?.walk(&[], &self.stop, &mut |batch| {
            lengths.add(batch);
            result = sink(batch);
            result.is_ok() && fits(&lengths)
        })?;
        let is_whole = lengths.secrets() == self.rules.board().secrets() && fits(&lengths);
        result.map(|()| Found {
            lengths: is_whole.then_some(lengths),
            is_proven: false,
            max_guesses,
            proof: None,
            strategy: self.strategy,
        })
    }
}
