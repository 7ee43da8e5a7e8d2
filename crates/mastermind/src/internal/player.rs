//! Who chooses the guesses of a game: a solver, or a whole strategy that is followed.

use super::Name;
use crate::{Board, Code, Hint, Row, SavedStrategy, SolveError, Solver};

/// A solver, and any whole strategy to follow for as long as the game stays on it.
pub struct Player {
    board: Board,
    solver: Solver,
    tree: Option<SavedStrategy>,
}

impl Player {
    /// For a strategy that plans ahead, `tree` is what it has planned.
    pub fn new(board: Board, name: Name, tree: Option<SavedStrategy>) -> Result<Self, SolveError> {
        Ok(Self { board, solver: name.solver(board, None)?, tree })
    }

    /// The size of its games.
    pub fn board(&self) -> Board {
        self.board
    }

    fn guess_of_tree(&self, rows: &[Row]) -> Option<Code> {
        let guess = self.tree.as_ref()?.after(rows)?.guess();
        // A damaged file may hold any code, or the same one over and over.
        (self.board.check(guess).is_ok() && rows.iter().all(|row| row.guess != guess)).then_some(guess)
    }

    /// Whether there is a tree, and it does not have this game. `auto` then takes over.
    pub fn has_left_its_tree(&self, rows: &[Row]) -> bool {
        self.tree.is_some() && self.guess_of_tree(rows).is_none() && !rows.iter().any(|row| row.is_win())
    }

    /// The guess to play after `rows`.
    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        self.solver.hint(rows).map(|hint| self.follow_tree(hint, rows))
    }

    /// The last guess is always one that can win.
    pub fn hint_within(&self, rows: &[Row], turns: Option<usize>) -> Result<Hint, SolveError> {
        let hint = self.solver.hint_within(rows, turns)?;
        let planned = self.follow_tree(hint.clone(), rows);
        Ok(if turns == Some(rows.len() + 1) && !planned.can_win { hint } else { planned })
    }

    fn follow_tree(&self, mut hint: Hint, rows: &[Row]) -> Hint {
        if let Some(guess) = self.guess_of_tree(rows) {
            hint.guess = guess;
            hint.can_win = rows.iter().all(|row| row.allows(guess));
        }
        hint
    }
}
