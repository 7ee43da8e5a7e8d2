//! The steps of an argument, as phrases.

mod clue;
mod mastermind;

use deduce_mastermind::Palette;
use deduce_words::{Catalogue, Phrase, Value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::clue::cards;
pub use self::clue::{of_clue, to_cell};
pub use self::mastermind::of_mastermind;

/// One sentence of an argument.
#[derive(Clone, Debug, Serialize, TS)]
pub struct StepJson {
    /// What it says.
    pub phrase: Phrase,
    /// Where to look, for somebody who wants to find it unaided.
    pub nudge: Phrase,
    /// The rows or entries that it uses, from 0.
    pub uses: Vec<usize>,
    /// Whether it holds only under the last supposition.
    pub is_in_case: bool,
    /// What it adds to the pencil marks for good.
    pub marks: Vec<PencilMark>,
    /// What it adds to a sheet of Clue for as long as the supposition lasts.
    pub supposed: Vec<PencilMark>,
}

/// A tick or a cross.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PencilMark {
    /// A peg, or a holder.
    pub place: usize,
    /// A colour, or a card.
    pub thing: usize,
    /// Whether the thing is in that place.
    pub is_there: bool,
}

/// Each step's sentence.
pub fn sentences(steps: &[StepJson], words: &Catalogue, palette: &Palette) -> Vec<String> {
    steps.iter().map(|step| words.say_with(&step.phrase, palette.names())).collect()
}

/// A numbered line for each, with those of a case indented. Any of them may hold a user's names.
pub fn numbered(steps: &[StepJson], words: &Catalogue, palette: &Palette) -> String {
    let line = |(number, step): (usize, &StepJson)| {
        let sentence = deduce_words::printable(&words.say_with(&step.phrase, palette.names()), 4000);
        format!("{number:>3}. {}{sentence}", if step.is_in_case { "  " } else { "" })
    };
    crate::english::join((1..).zip(steps).map(line), "\n")
}

/// The message `key`, which says something more before `step`.
fn introduced(key: &str, name: &str, clauses: Value, step: Phrase) -> Phrase {
    Phrase::new(key).with(name, clauses).with("step", Value::Clauses(vec![step]))
}

/// A hint shows one step alone, so each that rests on a supposition repeats it, and so does the one that refutes it.
fn with_suppositions(mut steps: Vec<StepJson>) -> Vec<StepJson> {
    let mut supposed = None;
    for StepJson { phrase, is_in_case, .. } in &mut steps {
        let Some(case) = supposed.take() else {
            supposed = phrase.value("facts").filter(|_| *is_in_case).cloned();
            continue;
        };
        supposed = is_in_case.then(|| Value::clone(&case));
        let key = if *is_in_case { "step.supposing" } else { "step.refuted" };
        *phrase = introduced(key, "case", case, phrase.clone());
    }
    steps
}

/// Nothing if there are no `places`.
fn look_at(key: &str, places: &[usize]) -> Option<Phrase> {
    (!places.is_empty()).then(|| Phrase::new(key).places("numbers", places).number("count", places.len()))
}
