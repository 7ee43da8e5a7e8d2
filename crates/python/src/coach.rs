//! Puzzles, steps, and the review of a notepad.

use deduce_answers::puzzle::{self, CluePuzzle, ExplanationJson, InWords, MOST_PUZZLES, MastermindPuzzle};
use deduce_answers::review::ClueReview;
use deduce_answers::worksheet;
use deduce_clue::Notepad;
use deduce_mastermind::{self as mastermind, Palette};
use deduce_words::{Catalogue, english};
use pyo3::prelude::*;

use crate::rules::{Rows, Size, position, rules, unsolved};
use crate::threads::pooled;
use crate::{refusal, to_json};

/// The level, the count, the seed, and the language of the sheet.
type Order = (u8, u16, u64, String);

fn language((level, count, _, code): &Order) -> PyResult<Catalogue> {
    if !mastermind::Puzzle::LEVELS.contains(level) || !(1..=MOST_PUZZLES).contains(count) {
        return Err(refusal(format!("a level is from 1 to 5, and a count from 1 to {MOST_PUZZLES}")));
    }
    Catalogue::named(code).map_err(refusal)
}

fn listed(puzzles: impl Iterator<Item = impl InWords>) -> String {
    to_json(&puzzles.map(|puzzle| puzzle.in_words(english(), &Palette::default())).collect::<Vec<_>>())
}

/// Gives their JSON, and a page to print. Pegs or colours of 0 are those of the level.
#[pyfunction]
pub fn puzzles(py: Python<'_>, mut size: Size, order: Order) -> PyResult<(String, String)> {
    let (language, (level, count, seed, _), palette) = (language(&order)?, order, Palette::default());
    let usual = mastermind::Puzzle::board_for(level).expect("the level is checked");
    (size.0, size.1) =
        (if size.0 == 0 { usual.pegs() } else { size.0 }, if size.1 == 0 { usual.colors() } else { size.1 });
    let made = pooled(py, || puzzle::of_mastermind(rules(size)?, level, seed, count).map_err(refusal))?;
    let page = worksheet::page(&language, &worksheet::of_mastermind(&made, &language, &palette));
    Ok((listed(made.iter().map(|puzzle| MastermindPuzzle::of(puzzle, &palette))), page))
}

#[pyfunction]
pub fn clue_puzzles(py: Python<'_>, order: Order) -> PyResult<(String, String)> {
    let (language, (level, count, seed, _)) = (language(&order)?, order);
    let mut made = Vec::new();
    for number in 0..count {
        made.extend(py.detach(|| deduce_clue::notepad::Puzzle::new(level, seed, number.into())));
        py.check_signals()?;
    }
    Ok((
        listed(made.iter().map(CluePuzzle::of)),
        worksheet::page(&language, &worksheet::of_clue(&made, &language)),
    ))
}

#[pyfunction]
pub fn explain(py: Python<'_>, size: Size, rows: Rows<'_>) -> PyResult<String> {
    let (rules, rows) = position(size, &rows)?;
    let found = pooled(py, || mastermind::explain(rules, &rows).map_err(unsolved))?;
    Ok(ExplanationJson::of(&found, rules).in_words(english(), &Palette::default()).to_string())
}

#[pyfunction]
pub fn review_notepad(py: Python<'_>, text: &str) -> PyResult<String> {
    let notepad: Notepad = text.parse().map_err(refusal)?;
    let review = py.detach(|| ClueReview::of(&notepad, &Default::default())).map_err(refusal)?;
    Ok(review
        .ok_or_else(|| refusal("a review needs to know whose notepad it is: give `me`"))?
        .in_words(english())
        .to_string())
}
