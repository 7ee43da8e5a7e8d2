//! Who chooses the guesses of a game: a solver, or a whole strategy that is followed.

use super::Name;
use crate::feedback::Turn;
use crate::optimizer::best_guess;
use crate::rules::Rules;
use crate::{Code, Hint, SavedStrategy, SolveError, Solver};

/// A strategy, and any whole tree to follow for as long as the game stays on it.
pub struct Player {
    rules: Rules,
    name: Name,
    solver: Solver,
    tree: Option<SavedStrategy>,
}

impl Player {
    /// `tree` is what a strategy that plans ahead has planned. Off it, `optimal` solves each position as it comes.
    pub fn new(rules: Rules, name: Name, tree: Option<SavedStrategy>) -> Result<Self, SolveError> {
        Ok(Self { rules, name, solver: name.solver(rules, None)?, tree })
    }

    /// Those of its games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    fn guess_of_tree(&self, rows: &[Turn]) -> Option<Code> {
        let guess = self.tree.as_ref()?.after_turns(rows)?.guess();
        // A damaged file may hold any code, or the same one over and over.
        let is_legal =
            self.rules.guesses.check(guess).is_ok() && self.rules.row_against(rows, guess).is_none();
        (is_legal && rows.iter().all(|row| row.guess != guess)).then_some(guess)
    }

    /// Whether `auto` stands in after `rows`, as the tree does not have this game.
    pub fn has_left_its_tree(&self, rows: &[Turn]) -> bool {
        let is_off_the_tree = self.tree.is_some() && self.guess_of_tree(rows).is_none();
        is_off_the_tree && self.name != Name::Optimal && !rows.iter().any(|row| row.is_win())
    }

    /// The guess to play after `rows`.
    pub fn hint(&self, rows: &[Turn]) -> Result<Hint, SolveError> {
        self.planned(self.solver.hint_after(rows)?, rows)
    }

    /// The last guess is always one that can win. Also says whether `auto` stood in for the strategy.
    pub fn hint_within(&self, rows: &[Turn], turns: Option<usize>) -> Result<(Hint, bool), SolveError> {
        let hint = self.solver.hint_after_within(rows, turns)?;
        let planned = self.planned(hint.clone(), rows)?;
        let would_lose = turns == Some(rows.len() + 1) && !planned.can_win;
        Ok(if would_lose { (hint, true) } else { (planned, self.has_left_its_tree(rows)) })
    }

    /// `hint` with the planned guess in place of the solver's, if there is one.
    fn planned(&self, mut hint: Hint, rows: &[Turn]) -> Result<Hint, SolveError> {
        hint.guess = match self.guess_of_tree(rows) {
            Some(guess) => guess,
            None if self.name == Name::Optimal => best_guess(self.rules, rows)?,
            None => hint.guess,
        };
        hint.can_win = self.rules.may_be_the_secret(rows, hint.guess);
        Ok(hint)
    }
}
