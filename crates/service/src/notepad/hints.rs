//! Help for somebody who marks a notepad by hand.

use deduce_answers::steps::{self, PencilMark, StepJson};
use deduce_clue::notepad::{Finding, Sheet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Answer, Context};

pub fn seen(context: Context<'_>, sheet: Sheet) -> Answer<Vec<PencilMark>> {
    Ok(PencilMark::of(&context.notepad(&sheet)?.seen()))
}

#[derive(Debug, Deserialize, TS)]
pub struct Marked {
    pub notepad: Sheet,
    pub marks: Vec<PencilMark>,
}

#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum NotepadHint {
    /// One of the person's marks, whose opposite is proven.
    Mistake { mark: PencilMark },
    /// There are none if nothing more is found.
    Steps { steps: Vec<StepJson> },
}

/// It builds on a person's mark only if that is proven.
pub fn hint(context: Context<'_>, Marked { notepad, marks }: Marked) -> Answer<NotepadHint> {
    let notepad = context.notepad(&notepad)?;
    let (analysis, mut known) = (notepad.analyse()?, Vec::new());
    for mark in marks
        .into_iter()
        .filter(|mark| mark.place < notepad.holders().len() && mark.thing < notepad.cards().len())
    {
        match analysis.holds(mark.place, mark.thing) {
            Some(has) if has == mark.is_there => {
                known.push(Finding { holder: mark.place, has, cards: vec![mark.thing] })
            }
            Some(_) => return Ok(NotepadHint::Mistake { mark }),
            None => {}
        }
    }
    Ok(NotepadHint::Steps { steps: steps::of_clue(&notepad, &notepad.next_steps(&known)) })
}
