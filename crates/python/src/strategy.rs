//! Whole strategies, with their checkpoints, parts and proofs.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use deduce_files::{self as files, Draft};
use deduce_mastermind::internal::{Name, Rules, WholeStrategy, check_provable, strategy_of, write_proof};
use deduce_mastermind::{Branch, Optimizer, Plan, SavedStrategy, SolveError};
use pyo3::prelude::*;

use crate::rules::{Size, Told, code, feedback, rules, size_of, told, unsolved};
use crate::threads::{interruptibly, pool, pooled};
use crate::{refusal, to_json, warn_of_kept};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(15);
/// Saving a memo of gigabytes takes seconds.
const WORK_PER_CHECKPOINT: u32 = 30;

/// A whole strategy.
#[pyclass(frozen, module = "deduce_games._native")]
pub struct Tree {
    saved: SavedStrategy,
    #[pyo3(get)]
    lengths: Vec<u64>,
    #[pyo3(get)]
    proven: bool,
}

impl Tree {
    fn new(saved: SavedStrategy, proven: bool) -> PyResult<Self> {
        Ok(Self { lengths: saved.verify().map_err(refusal)?.games().to_vec(), saved, proven })
    }

    fn at(&self, replies: &[Bound<'_, PyAny>]) -> PyResult<Branch<'_>> {
        replies.iter().try_fold(self.saved.root(), |branch, reply| {
            let next = branch.after_feedback(feedback(self.saved.rules(), reply)?);
            next.ok_or_else(|| refusal("the strategy has no entry for these replies"))
        })
    }
}

#[pymethods]
impl Tree {
    #[getter]
    fn size(&self) -> Size {
        size_of(self.saved.rules())
    }

    fn guess_after(&self, replies: Vec<Bound<'_, PyAny>>) -> PyResult<String> {
        Ok(self.at(&replies)?.guess().to_string())
    }

    fn replies_after(&self, replies: Vec<Bound<'_, PyAny>>) -> PyResult<Vec<Told>> {
        Ok(self.at(&replies)?.branches().map(|(reply, _)| told(reply)).collect())
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| to_json(&self.saved))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String, bool))> {
        Ok((py.import("deduce_games._native")?.getattr("tree_from_json")?, (self.to_json(py), self.proven)))
    }
}

#[pyfunction]
pub fn tree_from_json(py: Python<'_>, text: &str, proven: bool) -> PyResult<Tree> {
    pooled(py, || Tree::new(serde_json::from_str(text).map_err(refusal)?, proven))
}

#[pyfunction]
pub fn load_tree(py: Python<'_>, path: PathBuf) -> PyResult<Tree> {
    pooled(py, || Tree::new(files::load_strategy(&path).map_err(refusal)?, false))
}

/// The command's flags, by their names.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Job {
    name: String,
    first: Option<String>,
    max_guesses: Option<usize>,
    /// Whether the limit is to rise until it can be met.
    fewest: bool,
    effort: Option<usize>,
    memory: Option<usize>,
    checkpoint: Option<PathBuf>,
    merge: Vec<PathBuf>,
    proof: Option<PathBuf>,
}

impl Job {
    fn plan(&self) -> PyResult<(Name, Plan)> {
        let name = self.name.parse::<Name>().map_err(refusal)?;
        let mut plan = name.plan(self.effort, self.max_guesses).map_err(refusal)?;
        plan.first = self.first.as_deref().map(code).transpose()?;
        plan.memory = self.memory.unwrap_or(plan.memory);
        if name != Name::Optimal && (self.fewest || self.proof.is_some() || !self.merge.is_empty()) {
            return Err(refusal("proof, merge and the fewest guesses are only for the strategy `optimal`"));
        } else if !name.plans_ahead() && (self.checkpoint.is_some() || self.memory.is_some()) {
            return Err(refusal("memory and checkpoint are only for the strategies `optimal` and `search`"));
        } else if self.fewest && (self.checkpoint.is_some() || !self.merge.is_empty()) {
            return Err(refusal("a checkpoint or a part is of one limit, so max_guesses needs a number"));
        }
        Ok((name, plan))
    }

    /// Does `work` on an optimizer that has taken in any parts and checkpoint, and saves that however it ends.
    fn search<T: Send>(
        &self,
        py: Python<'_>,
        rules: Rules,
        plan: &Plan,
        work: fn(&Optimizer) -> T,
    ) -> PyResult<(Optimizer, T)> {
        let load = |path: &PathBuf| files::load_checkpoint(path).map_err(refusal);
        let optimizer = pooled(py, || {
            let optimizer = Optimizer::under(rules, plan.clone()).map_err(unsolved)?;
            if !self.merge.is_empty() {
                optimizer
                    .merge(self.merge.iter().map(load).collect::<PyResult<Vec<_>>>()?)
                    .map_err(refusal)?;
            }
            self.checkpoint
                .iter()
                .filter(|path| path.exists())
                .try_for_each(|path| optimizer.resume(&load(path)?).map_err(refusal))?;
            Ok(optimizer)
        })?;
        let save = || {
            self.checkpoint.iter().try_for_each(|path| files::save(path, &to_json(&optimizer.checkpoint())))
        };
        save().map_err(refusal)?;
        let (pool, mut due) = (pool(py)?, Instant::now() + CHECKPOINT_EVERY);
        let save_if_due = || {
            let now = Instant::now();
            if now > due {
                // A failure shows at the last save.
                drop(save());
                due = Instant::now() + CHECKPOINT_EVERY.max(now.elapsed() * WORK_PER_CHECKPOINT);
            }
        };
        let result = interruptibly(py, &plan.stop, || pool.install(|| work(&optimizer)), save_if_due);
        optimizer.contradiction().map_or(Ok(()), |found| Err(unsolved(SolveError::Contradiction(found))))?;
        save().map_err(refusal)?;
        Ok((optimizer, result?))
    }

    fn optimize(&self, py: Python<'_>, rules: Rules, plan: &mut Plan) -> PyResult<WholeStrategy> {
        let begin = |path| {
            check_provable(rules, plan.max_guesses)
                .map_err(refusal)
                .and_then(|()| Draft::new(path).map_err(refusal))
        };
        let proof = self.proof.as_deref().map(begin).transpose()?;
        let (mut optimizer, mut outcome) = self.search(py, rules, plan, Optimizer::run)?;
        while self.fewest && outcome.proven && outcome.steps.is_none() {
            plan.max_guesses = plan.max_guesses.map(|most| most + 1);
            (optimizer, outcome) = self.search(py, rules, plan, Optimizer::run)?;
        }
        if let Some(draft) = proof {
            let pool = pool(py)?;
            let text = interruptibly(
                py,
                &plan.stop,
                || pool.install(|| write_proof(&optimizer, &outcome, &|_, _| {})),
                || {},
            )?;
            warn_of_kept(py, files::save_proof(draft, &text.map_err(refusal)?))?;
        }
        Ok(WholeStrategy { tree: strategy_of(rules, &outcome), proven: outcome.proven })
    }
}

#[pyfunction]
pub fn build_tree(py: Python<'_>, size: Size, job: Job) -> PyResult<Tree> {
    let (rules, (name, mut plan), pool) = (rules(size)?, job.plan()?, pool(py)?);
    let WholeStrategy { tree, proven } = if name.plans_ahead() {
        job.optimize(py, rules, &mut plan)?
    } else {
        interruptibly(py, &plan.stop, || pool.install(|| name.whole_strategy(rules, plan.clone())), || {})?
            .map_err(unsolved)?
    };
    let most = plan.max_guesses.unwrap_or(u8::MAX);
    let none = || refusal(format!("{name} has no strategy that finds every secret within {most} guesses"));
    pooled(py, || Tree::new(tree.ok_or_else(none)?, proven))
}

#[pyfunction]
pub fn prove_part(py: Python<'_>, size: Size, job: Job, part: &str) -> PyResult<()> {
    let (_, mut plan) = job.plan()?;
    plan.part = Some(part.parse().map_err(refusal)?);
    job.search(py, rules(size)?, &plan, Optimizer::run_part).map(drop)
}

fn checked(path: &Path) -> anyhow::Result<serde_json::Value> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let theorem = deduce_checker::check(&files::read_proof(path)?, threads, |_, _| {});
    Ok(deduce_answers::mastermind::proven(&anyhow::Context::with_context(theorem, || {
        format!("nothing is proven by {}", files::name(path))
    })?))
}

#[pyfunction]
pub fn check_proof(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    py.detach(|| Ok(checked(&path).map_err(refusal)?.to_string()))
}
