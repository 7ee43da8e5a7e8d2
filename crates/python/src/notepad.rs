//! Notepads, which Python keeps as the JSON of their files.

use std::path::PathBuf;

use deduce_answers::notepad::{CellJson, OddsJson, error_in_words};
use deduce_clue::Notepad;
use deduce_clue::notepad::Analysis;
use pyo3::prelude::*;

use crate::{refusal, to_json};

fn analyse(notepad: &Notepad) -> PyResult<Analysis<'_>> {
    notepad.analyse().map_err(|error| refusal(error_in_words(notepad, &error)))
}

/// Gives it with every name in full.
#[pyfunction]
pub fn check_notepad(text: &str) -> PyResult<String> {
    Ok(text.parse::<Notepad>().map_err(refusal)?.to_string())
}

#[pyfunction]
pub fn read_notepad(path: PathBuf) -> PyResult<String> {
    Ok(deduce_files::load_notepad(&path).map_err(refusal)?.to_string())
}

#[pyfunction]
pub fn analyse_notepad(py: Python<'_>, text: &str) -> PyResult<String> {
    let notepad: Notepad = text.parse().map_err(refusal)?;
    py.detach(|| Ok(to_json(&OddsJson::of(&notepad, &analyse(&notepad)?))))
}

#[pyfunction]
pub fn explain_cell(py: Python<'_>, text: &str, holder: &str, card: &str) -> PyResult<String> {
    let notepad: Notepad = text.parse().map_err(refusal)?;
    let (holder, card) = (notepad.holder(holder).map_err(refusal)?, notepad.card(card).map_err(refusal)?);
    py.detach(|| {
        let analysis = analyse(&notepad)?;
        Ok(to_json(&CellJson::of(&notepad, &analysis, holder, card)))
    })
}
