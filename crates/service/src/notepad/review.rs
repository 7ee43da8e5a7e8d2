//! The review of a notepad's game, and trying a suggestion again.

use deduce_answers::review::{ClueReview, Reviewed};
use deduce_clue::notepad::{Setting, Sheet};
use deduce_clue::{CardError, Notepad};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Context, Refusal};

/// A card of each category that is named.
fn theory(notepad: &Notepad, names: &[String]) -> Answer<Vec<usize>> {
    let mut cards = names.iter().map(|name| notepad.card(name)).collect::<Result<Vec<_>, _>>()?;
    cards.sort_unstable();
    let is_doubled = notepad
        .categories()
        .iter()
        .any(|(_, kind)| cards.iter().filter(|card| kind.contains(card)).count() > 1);
    if is_doubled || cards.is_empty() { Err(CardError::NotATheory.into()) } else { Ok(cards) }
}

/// Gives nothing for a spectator.
pub fn review(
    context: Context<'_>,
    Reviewed { notepad, has_no_board, won_with, turns_ended }: Reviewed,
) -> Answer<Option<ClueReview>> {
    let notepad = context.notepad(&notepad)?;
    let winning_accusation = won_with.map(|names| theory(&notepad, &names)).transpose()?;
    ClueReview::of(&notepad, &Setting { has_no_board, winning_accusation, turns_ended })
        .map_err(Refusal::from)
}

#[derive(Debug, Deserialize, TS)]
pub struct Tried {
    pub notepad: Sheet,
    pub cards: Vec<String>,
}

pub fn expected_bits(context: Context<'_>, Tried { notepad, cards }: Tried) -> Answer<f64> {
    let notepad = context.notepad(&notepad)?;
    notepad.expected_bits(&theory(&notepad, &cards)?).map_err(Refusal::from)
}
