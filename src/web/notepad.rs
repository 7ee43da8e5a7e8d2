//! The notepad for the pages, which keep it and send it whole with each question.

use anyhow::Result;
use deduce_clue::{Notepad, NotepadError, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use crate::reports;

pub fn editions(_: &App, _: Value) -> Result<Value> {
    Ok(Notepad::EDITIONS.parse()?)
}

/// Spells every name in full, so that the page needs no rules for matching names.
fn spell_out(notepad: &Notepad, key: &str, value: &mut Value) -> Result<(), NotepadError> {
    let holder = |name: &str| notepad.holder(name).map(|holder| notepad.holders()[holder].clone());
    let player = |name: &str| notepad.player(name).map(|player| notepad.holders()[player].clone());
    match (key, &mut *value) {
        ("hand" | "face_up" | "cards" | "card" | "shown", Value::String(name)) => {
            *name = notepad.cards()[notepad.card(name)?].clone()
        }
        ("me" | "by" | "refuted_by" | "skipped", Value::String(name)) => *name = player(name)?,
        ("player", Value::String(name)) => *name = holder(name)?,
        ("type", Value::String(kind)) => *kind = kind.trim().to_lowercase(),
        ("shown_by", Value::Object(shown)) => {
            shown.values_mut().try_for_each(|card| spell_out(notepad, "card", card))?;
            *shown = shown
                .iter()
                .map(|(name, card)| Ok((player(name)?, card.clone())))
                .collect::<Result<_, _>>()?;
        }
        ("categories", _) => {}
        (_, Value::Array(items)) => items.iter_mut().try_for_each(|item| spell_out(notepad, key, item))?,
        (_, Value::Object(fields)) => {
            fields.iter_mut().try_for_each(|(key, value)| spell_out(notepad, key, value))?
        }
        _ => {}
    }
    Ok(())
}

pub fn import(_: &App, text: String) -> Result<Value> {
    let notepad: Notepad = match text.parse() {
        Ok(notepad) => notepad,
        Err(error) => return Ok(json!({"refused": error.to_string()})),
    };
    let mut file: Value = text.parse()?;
    spell_out(&notepad, "", &mut file)?;
    file["categories"] = notepad
        .categories()
        .iter()
        .map(|(name, cards)| (name.clone(), json!(notepad.cards()[cards.clone()])))
        .collect();
    file["events"] = file["events"].as_array().cloned().unwrap_or_default().into();
    file.as_object_mut().map(|fields| fields.shift_remove("edition"));
    Ok(json!({"notepad": file}))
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
    answer["entries"] = (0..file["events"].as_array().map_or(0, Vec::len))
        .map(|index| notepad.describe(Source::Event(index)))
        .collect();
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
