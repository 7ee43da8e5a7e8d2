//! What Deduce's own front ends share: the command, the pages and Python. None of it is stable.

mod duel;
mod game_code;
mod limits;
mod matrix;
mod name;
mod player;

pub use self::duel::{hider_points, unbroken_code_points};
pub use self::game_code::{GameCode, GameCodeError};
pub use self::limits::{MOST_ROWS, NoGuessLeft, check_turns};
pub use self::matrix::score_matrix;
pub use self::name::{Name, PlanError, UnknownStrategy, WholeStrategy};
pub use self::player::Player;
pub use crate::dodge::fewest_guesses_to_catch;
pub use crate::feedback::{Feedback, Mark, Turn};
pub use crate::optimizer::{rank_under, write_proof};
pub use crate::proof::{ProofError, check_provable};
pub use crate::puzzle::{LEVELS, Puzzle};
pub use crate::reason::{Because, Explanation, Fact, Inference, explain};
pub use crate::review::{review_guesses, review_rows};
pub use crate::rules::{Replies, Rules, RulesError, Variant};
use crate::{Outcome, SavedStrategy};

/// The best strategy of a run under `rules`, if it found one.
pub fn strategy_of(rules: Rules, outcome: &Outcome) -> Option<SavedStrategy> {
    outcome.steps.as_ref().map(|steps| SavedStrategy::of_steps(rules, steps))
}

/// The most codes on a board that can be proven.
pub const MOST_PROVEN_CODES: u64 = crate::exact::MOST_CODES;
