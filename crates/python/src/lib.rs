//! `deduce_games._native`: the engines, for the Python in `python/`. It converts values, and holds no rules.
//!
//! Results with many parts cross as JSON, with the keys of the command line's `--json`.

#![cfg(feature = "python")]

mod arena;
mod clue;
mod coach;
mod encoding;
mod mastermind;
mod notepad;
mod rules;
mod solvers;
mod strategy;
mod threads;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// The command line's message, as an ordinary exception.
fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| deduce::run(arguments))
}

#[pyfunction]
fn save_text(path: PathBuf, text: &str) -> PyResult<()> {
    deduce_files::save(&path, text).map_err(|error| PyOSError::new_err(format!("{error:#}")))
}

/// Warns if saving has moved a file aside.
fn warn_of_kept(py: Python<'_>, saved: anyhow::Result<Option<PathBuf>>) -> PyResult<()> {
    let Some(kept) = saved.map_err(|error| PyOSError::new_err(format!("{error:#}")))? else { return Ok(()) };
    warn(py, &format!("What was there is now {}.", deduce_files::name(&kept)))
}

fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}

#[pyfunction]
fn save_keeping(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    warn_of_kept(py, deduce_files::save_keeping(&path, text))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::arena::{arena, compare};
    #[pymodule_export]
    use super::clue::{Match, View};
    #[pymodule_export]
    use super::coach::{clue_puzzles, explain, puzzles, review_notepad};
    #[pymodule_export]
    use super::encoding::{action_names, observation_size};
    #[pymodule_export]
    use super::mastermind::{
        candidates, dodge, hint, rank, review, score, score_matrix, secret, usual_turns,
    };
    #[pymodule_export]
    use super::notepad::{analyse_notepad, check_notepad, explain_cell, read_notepad};
    #[pymodule_export]
    use super::solvers::mastermind_arena;
    #[pymodule_export]
    use super::strategy::{Tree, build_tree, check_proof, load_tree, prove_part, tree_from_json};
    #[pymodule_export]
    use super::{run_command, save_keeping, save_text};
}
