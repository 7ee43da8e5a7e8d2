//! The review of a notepad's game, and trying a suggestion again.

use deduce_answers::review::ClueReview;
use deduce_clue::Notepad;
use deduce_clue::internal::{Flaw, Setting, Sheet};
use serde::Deserialize;
use ts_rs::TS;

use super::check::check;
use super::unanalysed;
use crate::{Answer, Refusal, Service};

/// A card of each category that is named.
fn theory(notepad: &Notepad, names: &[String]) -> Answer<Vec<usize>> {
    let mut cards = names
        .iter()
        .map(|name| notepad.find_card(name))
        .collect::<Result<Vec<_>, _>>()
        .map_err(Flaw::from)?;
    cards.sort_unstable();
    let is_doubled = notepad
        .categories()
        .iter()
        .any(|(_, kind)| cards.iter().filter(|card| kind.contains(card)).count() > 1);
    if is_doubled || cards.is_empty() { Err(Refusal::NotATheory) } else { Ok(cards) }
}

#[derive(Debug, Deserialize, TS)]
pub struct Reviewed {
    pub notepad: Sheet,
    /// As in Speed Clue.
    pub has_no_board: bool,
    /// The accusation with which its owner won.
    pub won_with: Option<Vec<String>>,
}

/// Gives nothing for an onlooker.
pub fn review(
    _: &Service,
    Reviewed { notepad, has_no_board, won_with }: Reviewed,
) -> Answer<Option<ClueReview>> {
    let notepad = check(&notepad)?.notepad;
    let winning_accusation = won_with.map(|names| theory(&notepad, &names)).transpose()?;
    ClueReview::of(&notepad, &Setting { has_no_board, winning_accusation }).map_err(unanalysed)
}

#[derive(Debug, Deserialize, TS)]
pub struct Tried {
    pub notepad: Sheet,
    pub cards: Vec<String>,
}

pub fn expected_bits(_: &Service, Tried { notepad, cards }: Tried) -> Answer<f64> {
    let notepad = check(&notepad)?.notepad;
    notepad.expected_bits(&theory(&notepad, &cards)?).map_err(unanalysed)
}
