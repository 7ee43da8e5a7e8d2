//! What every front end checks before it asks for a hint or a review.

use crate::feedback::Turn;

/// The most rows in a hint or a review.
pub const MOST_ROWS: usize = 100;

/// A game that is lost already, as its rows have used up its guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoGuessLeft {
    /// The guesses that it allows in all.
    pub turns: usize,
}

/// Checks that a game of `turns` guesses, if it has a limit, is won or has one left after `rows`.
pub fn check_turns(turns: Option<usize>, rows: &[Turn]) -> Result<(), NoGuessLeft> {
    match turns {
        Some(turns) if turns <= rows.len() && !rows.iter().any(|row| row.is_win()) => {
            Err(NoGuessLeft { turns })
        }
        _ => Ok(()),
    }
}
