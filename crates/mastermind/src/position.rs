//! The secrets that some rows leave, and why there may be none.

use crate::candidates::Candidates;
use crate::feedback::Turn;
use crate::rules::{Replies, Rules};
use crate::{Board, Code, Conflict, Row, SolveError};

impl Board {
    /// How many codes fit `rows`.
    pub fn remaining(self, rows: &[Row]) -> Result<usize, SolveError> {
        Rules::classic(self).remaining(&Turn::all_of(rows))
    }

    /// The codes that fit `rows`, lowest first. [`Self::remaining`] tells beforehand how many there are.
    pub fn fitting(self, rows: &[Row]) -> Result<Vec<Code>, SolveError> {
        Rules::classic(self).fitting(&Turn::all_of(rows))
    }
}

impl Rules {
    /// As [`Board::remaining`].
    pub fn remaining(self, rows: &[Turn]) -> Result<usize, SolveError> {
        self.candidates(rows).map(|candidates| candidates.len())
    }

    /// As [`Board::fitting`].
    pub fn fitting(self, rows: &[Turn]) -> Result<Vec<Code>, SolveError> {
        self.candidates(rows).map(|candidates| candidates.list())
    }

    /// Refuses rows that cannot be played, and rows that no secret fits.
    pub(crate) fn candidates(self, rows: &[Turn]) -> Result<Candidates, SolveError> {
        self.check_rows(rows)?;
        let all = Candidates::all(self);
        let left = all.after(rows.iter().copied());
        if left.len() > 0 { Ok(left) } else { Err(SolveError::Conflict(Conflict::find(&all, rows))) }
    }

    /// Checks each row by itself. Rows that conflict with each other pass, and so do guesses that are not hard, as
    /// mending a reply can leave such guesses after it.
    pub fn check_rows(self, rows: &[Turn]) -> Result<(), SolveError> {
        let marks = if self.replies == Replies::Positions { self.pegs() } else { 0 };
        for (row, &Turn { guess, feedback }) in rows.iter().enumerate() {
            self.guesses.check(guess).map_err(|cause| SolveError::BadGuess { row, cause })?;
            if (feedback.kind(), feedback.marked_pegs()) != (self.replies, marks)
                || feedback.index() > self.win()
            {
                return Err(SolveError::BadReply { row, reply: feedback.counts(), pegs: self.pegs() });
            }
        }
        Ok(())
    }

    /// Whether `guess` can win after `rows`. A free guess may fit them all, and still be no secret.
    pub(crate) fn may_be_the_secret(self, rows: &[Turn], guess: Code) -> bool {
        self.secrets.check(guess).is_ok() && rows.iter().all(|row| row.allows(guess))
    }

    /// In a hard game, the first of `rows` that forbids `guess`.
    pub fn row_against(self, rows: &[Turn], guess: Code) -> Option<usize> {
        rows.iter().position(|row| self.hard && !row.allows(guess))
    }
}
