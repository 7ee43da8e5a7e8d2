//! The score of a match for two, in which each hides a code in turn.

use crate::rules::Rules;
use crate::{Game, Status};

/// One more than any code that is broken in time can give.
pub fn unbroken_code_points(rules: Rules) -> usize {
    rules.usual_turns() + 1
}

/// What the hider scores for a round that is over, or was given up: a point for each guess.
pub fn hider_points(round: &Game) -> usize {
    if round.status() == Status::Won { round.rows().len() } else { unbroken_code_points(round.rules()) }
}
