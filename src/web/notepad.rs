//! The notepad for the pages, which keep it and send it whole with each question.

use anyhow::Result;
use deduce_clue::{Edition, Notepad, NotepadError, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use crate::reports;

pub fn editions(_: &App, _: Value) -> Result<Value> {
    Ok(Edition::all()
        .into_iter()
        .map(|edition| (edition.name, Value::from_iter(edition.categories)))
        .collect())
}

/// Gives the notepad with every name in full, so that the page needs no rules for matching names.
pub fn import(_: &App, text: String) -> Result<Value> {
    Ok(match text.parse::<Notepad>() {
        Ok(notepad) => json!({"notepad": notepad.to_string().parse::<Value>()?}),
        Err(error) => json!({"refused": error.to_string()}),
    })
}

pub fn analyse(_: &App, file: Value) -> Result<Value> {
    let notepad: Notepad = file.to_string().parse()?;
    let mut answer = match notepad.analyse() {
        Ok(analysis) => json!({"report": reports::notepad(&notepad, &analysis)}),
        Err(NotepadError::Contradiction(reason)) => {
            json!({"contradiction": reports::reason(&notepad, &reason)})
        }
        Err(error) => json!({"refused": error.to_string()}),
    };
    answer["holders"] = notepad.holders().into();
    answer["entries"] = (0..).map_while(|index| notepad.describe(Source::Event(index))).collect();
    Ok(answer)
}

#[derive(Deserialize)]
pub struct Cell {
    notepad: Value,
    holder: String,
    card: String,
}

pub fn why(_: &App, cell: Cell) -> Result<Value> {
    let notepad: Notepad = cell.notepad.to_string().parse()?;
    Ok(reports::cell(
        &notepad,
        &notepad.analyse()?,
        (notepad.holder(&cell.holder)?, notepad.card(&cell.card)?),
    ))
}
