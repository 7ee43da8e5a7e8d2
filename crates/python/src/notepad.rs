//! Notepads, which Python keeps as the JSON of their files.

use std::path::PathBuf;

use deduce_clue::Notepad;
use deduce_play::service::notepad::{CellReport, Report};
use pyo3::prelude::*;

use crate::{refusal, to_json};

/// Gives it with every name in full.
#[pyfunction]
pub fn check_notepad(text: &str) -> PyResult<String> {
    Ok(text.parse::<Notepad>().map_err(refusal)?.to_string())
}

#[pyfunction]
pub fn read_notepad(path: PathBuf) -> PyResult<String> {
    let notepad = deduce::read_text(&path, 1024).map_err(refusal)?.parse::<Notepad>();
    let place = |error| refusal(format!("{} cannot be read as a notepad: {error}", path.display()));
    Ok(notepad.map_err(place)?.to_string())
}

#[pyfunction]
pub fn analyse_notepad(py: Python<'_>, text: &str) -> PyResult<String> {
    let notepad: Notepad = text.parse().map_err(refusal)?;
    py.detach(|| Ok(to_json(&Report::of(&notepad, &deduce::analyse_notepad(&notepad).map_err(refusal)?))))
}

#[pyfunction]
pub fn explain_cell(py: Python<'_>, text: &str, holder: &str, card: &str) -> PyResult<String> {
    let notepad: Notepad = text.parse().map_err(refusal)?;
    let (holder, card) = (notepad.holder(holder).map_err(refusal)?, notepad.card(card).map_err(refusal)?);
    py.detach(|| {
        let analysis = deduce::analyse_notepad(&notepad).map_err(refusal)?;
        Ok(to_json(&CellReport::of(&notepad, &analysis, holder, card)))
    })
}
