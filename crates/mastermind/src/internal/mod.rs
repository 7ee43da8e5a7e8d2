//! What Deduce's own front ends share: the command, the pages and Python. None of it is stable.

mod duel;
mod game_code;
mod limits;
mod matrix;
mod name;
mod player;

pub use self::duel::{hider_points, unbroken_code_points};
pub use self::game_code::{GameCode, GameCodeError};
pub use self::limits::{MOST_ROWS, NoGuessLeft, check_rows, check_turns};
pub use self::matrix::score_matrix;
pub use self::name::{Name, PlanError, UnknownStrategy, WholeStrategy};
pub use self::player::Player;
pub use crate::optimizer::write_proof;
pub use crate::proof::{ProofError, check_provable};
pub use crate::review::review_rows;
use crate::rules::Rules;
use crate::{Board, Outcome, SavedStrategy};

/// The best strategy of a run on `board`, if it found one.
pub fn strategy_of(board: Board, outcome: &Outcome) -> Option<SavedStrategy> {
    outcome.steps.as_ref().map(|steps| SavedStrategy::of_steps(Rules::classic(board), steps))
}
