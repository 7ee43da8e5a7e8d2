//! Who chooses the guesses of a game: a solver, or a whole strategy that is followed.

use super::Name;
use crate::optimizer::best_guess;
use crate::{Board, Code, Hint, Row, SavedStrategy, SolveError, Solver};

/// A strategy, and any whole tree to follow for as long as the game stays on it.
pub struct Player {
    board: Board,
    name: Name,
    solver: Solver,
    tree: Option<SavedStrategy>,
}

impl Player {
    /// `tree` is what a strategy that plans ahead has planned. Off it, `optimal` solves each position as it comes.
    pub fn new(board: Board, name: Name, tree: Option<SavedStrategy>) -> Result<Self, SolveError> {
        Ok(Self { board, name, solver: name.solver(board, None)?, tree })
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

    /// Whether `auto` stands in after `rows`, as the tree does not have this game.
    pub fn has_left_its_tree(&self, rows: &[Row]) -> bool {
        let is_off_the_tree = self.tree.is_some() && self.guess_of_tree(rows).is_none();
        is_off_the_tree && self.name != Name::Optimal && !rows.iter().any(|row| row.is_win())
    }

    /// The guess to play after `rows`.
    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        self.planned(self.solver.hint(rows)?, rows)
    }

    /// The last guess is always one that can win. Also says whether `auto` stood in for the strategy.
    pub fn hint_within(&self, rows: &[Row], turns: Option<usize>) -> Result<(Hint, bool), SolveError> {
        let hint = self.solver.hint_within(rows, turns)?;
        let planned = self.planned(hint.clone(), rows)?;
        let would_lose = turns == Some(rows.len() + 1) && !planned.can_win;
        Ok(if would_lose { (hint, true) } else { (planned, self.has_left_its_tree(rows)) })
    }

    /// `hint` with the planned guess in place of the solver's, if there is one.
    fn planned(&self, mut hint: Hint, rows: &[Row]) -> Result<Hint, SolveError> {
        hint.guess = match self.guess_of_tree(rows) {
            Some(guess) => guess,
            None if self.name == Name::Optimal => best_guess(self.board, rows)?,
            None => hint.guess,
        };
        hint.can_win = rows.iter().all(|row| row.allows(hint.guess));
        Ok(hint)
    }
}
