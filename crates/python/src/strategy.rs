//! Whole strategies, with their checkpoints, parts and proofs.

use std::num::{NonZeroU8, NonZeroUsize};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use deduce_files as files;
use deduce_mastermind::{Branch, ProofError, SavedStrategy};
use deduce_study::{Job, Limit, Progress};
use pyo3::prelude::*;

use crate::rules::{Size, Told, code, read_reply, rules, size_of, told};
use crate::threads::{interruptibly, pool, pooled};
use crate::{refusal, warn, warn_of_kept};

/// A whole strategy.
#[pyclass(frozen, module = "deduce_games._native")]
pub struct Tree {
    pub saved: Arc<SavedStrategy>,
    #[pyo3(get)]
    lengths: Vec<u64>,
    #[pyo3(get)]
    proven: bool,
}

impl Tree {
    fn new(saved: SavedStrategy, proven: bool) -> PyResult<Self> {
        Ok(Self { lengths: saved.verify().map_err(refusal)?.games().to_vec(), saved: saved.into(), proven })
    }

    fn at(&self, replies: &[Bound<'_, PyAny>]) -> PyResult<Branch<'_>> {
        replies.iter().try_fold(self.saved.root(), |branch, reply| {
            let next = branch.after(read_reply(self.saved.rules(), reply)?);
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
        Ok(self.at(&replies)?.replies().map(|(reply, _)| told(reply)).collect())
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.saved.to_string())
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
pub struct Settings {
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

impl Settings {
    fn job(self, size: Size) -> PyResult<Job> {
        let most = |most: usize| {
            u8::try_from(most).ok().and_then(NonZeroU8::new).ok_or("max_guesses is from 1 to 255")
        };
        let limit = self.max_guesses.map(most).transpose().map_err(refusal)?.map(Limit::Guesses);
        let effort = |effort| NonZeroUsize::new(effort).ok_or("effort is at least 1");
        Ok(Job {
            first: self.first.as_deref().map(code).transpose()?,
            limit: if self.fewest { Some(Limit::Fewest) } else { limit },
            effort: self.effort.map(effort).transpose().map_err(refusal)?,
            memory: self.memory,
            checkpoint: self.checkpoint,
            merge: self.merge,
            proof: self.proof,
            ..Job::new(rules(size)?, self.name.parse().map_err(refusal)?)
        })
    }
}

/// Does `work` for `job` on the engines' threads, until Ctrl-C. A checkpoint that was not saved gives a warning.
pub fn run<T: Send>(
    py: Python<'_>,
    job: &Job,
    work: impl FnOnce(&(dyn Fn(Progress<'_>) + Sync)) -> anyhow::Result<T> + Send,
) -> PyResult<T> {
    let (pool, not_saved) = (pool(py)?, OnceLock::new());
    let watch = |progress: Progress<'_>| {
        if let Progress::NotSaved(error) = progress {
            not_saved.get_or_init(|| format!("{error:#}"));
        }
    };
    let result = interruptibly(py, &job.stop, || pool.install(|| work(&watch)));
    not_saved.get().map_or(Ok(()), |message| warn(py, message))?;
    result?.map_err(refusal)
}

#[pyfunction]
pub fn build_tree(py: Python<'_>, size: Size, settings: Settings) -> PyResult<Tree> {
    let job = settings.job(size)?;
    let (tree, found, kept) = run(py, &job, |watch| {
        let (tree, mut found) = job.tree(watch)?;
        let kept = match found.save_proof(&|_, _| {}) {
            Err(error) if error.is::<ProofError>() => return Err(error),
            saved => saved,
        };
        Ok((tree, found, kept))
    })?;
    warn_of_kept(py, kept)?;
    let (name, most, is_proven) = (job.strategy, found.max_guesses.unwrap_or(u8::MAX), found.is_proven);
    let none = || refusal(format!("{name} has no strategy that finds every secret within {most} guesses"));
    pooled(py, || Tree::new(tree.ok_or_else(none)?, is_proven))
}

#[pyfunction]
pub fn prove_part(py: Python<'_>, size: Size, settings: Settings, part: &str) -> PyResult<()> {
    let job = Job { shard: Some(part.parse().map_err(refusal)?), ..settings.job(size)? };
    run(py, &job, |watch| job.run_shard(watch).map(drop))
}

#[pyfunction]
pub fn check_proof(py: Python<'_>, path: PathBuf) -> PyResult<String> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let theorem = py.detach(|| deduce_study::check_proof(&path, threads, |_, _| {})).map_err(refusal)?;
    Ok(deduce_answers::mastermind::proven(&theorem).to_string())
}
