//! Who chooses the guesses in `solve`.

use deduce_mastermind::{Hint, Outcome, Row, SolveError, Solver};

/// A solver, and a search's strategy to follow for as long as the game stays on it.
pub struct Player {
    pub solver: Solver,
    pub planned: Option<Outcome>,
}

impl Player {
    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        let mut hint = self.solver.hint(rows)?;
        if let Some(step) = self.planned.as_ref().and_then(|planned| planned.step_after(rows)) {
            hint.guess = step.guess();
            hint.can_win = step.can_win();
        }
        Ok(hint)
    }
}
