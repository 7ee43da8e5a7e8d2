//! `deduce_games._native`: the engines, for the Python in `python/`. It converts values, and holds no rules.
//!
//! Results with many parts cross as JSON, with the keys of the command line's `--json`.

#![cfg(feature = "python")]

mod arena;
mod clue;
mod encoding;
mod mastermind;
mod notepad;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;

/// The command line's message, as an ordinary exception.
fn refusal(error: impl Display) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain data")
}

/// Does `work` on a thread of its own, without the interpreter's lock. Ctrl-C sets `stop`, which `work` must heed.
fn interruptibly<T: Send>(py: Python<'_>, stop: &AtomicBool, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, finished) = mpsc::channel();
            scope.spawn(move || drop(sender.send(work())));
            loop {
                match finished.recv_timeout(Duration::from_millis(50)) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
                    }
                    ended => return ended.map_err(refusal),
                }
            }
        })
    })
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| deduce::run(arguments))
}

#[pyfunction]
fn save_text(path: PathBuf, text: &str) -> PyResult<()> {
    deduce_files::save(&path, text).map_err(|error| PyOSError::new_err(format!("{error:#}")))
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::arena::arena;
    #[pymodule_export]
    use super::clue::{Match, View};
    #[pymodule_export]
    use super::encoding::{action_names, observation_size};
    #[pymodule_export]
    use super::mastermind::{
        Tree, build_tree, candidates, hint, load_tree, review, score, score_matrix, secret,
    };
    #[pymodule_export]
    use super::notepad::{analyse_notepad, check_notepad, explain_cell, read_notepad};
    #[pymodule_export]
    use super::{run_command, save_text};
}
