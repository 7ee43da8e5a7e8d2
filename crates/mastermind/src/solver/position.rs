//! The secrets that some rows leave, and why there may be none.

use crate::sets::candidates::Candidates;
use crate::{Code, Conflict, ReplyKind, Row, Rules, SolveError};

impl Rules {
    /// How many codes fit `rows`.
    pub fn remaining(self, rows: &[Row]) -> Result<usize, SolveError> {
        self.candidates(rows).map(|candidates| candidates.len())
    }

    /// The codes that fit `rows`, lowest first. [`Self::remaining`] tells beforehand how many there are.
    pub fn fitting(self, rows: &[Row]) -> Result<Vec<Code>, SolveError> {
        self.candidates(rows).map(|candidates| candidates.list())
    }

    /// Refuses rows that cannot be played, and rows that no secret fits.
    pub(crate) fn candidates(self, rows: &[Row]) -> Result<Candidates, SolveError> {
        self.check_rows(rows)?;
        let all = Candidates::all(self);
        let left = all.after(rows.iter().copied());
        if left.len() > 0 { Ok(left) } else { Err(SolveError::Conflict(Conflict::find(&all, rows))) }
    }

    /// Checks each row by itself. Rows that conflict with each other pass, and so do guesses that are not hard, as
    /// fixing a reply can leave such guesses after it.
    pub fn check_rows(self, rows: &[Row]) -> Result<(), SolveError> {
        let marks = if self.replies == ReplyKind::Positions { self.pegs() } else { 0 };
        for (row, &Row { guess, reply }) in rows.iter().enumerate() {
            self.guesses.check(guess).map_err(|cause| SolveError::BadGuess { row, cause })?;
            if (reply.kind(), reply.marked_pegs()) != (self.replies, marks) || reply.index() > self.win() {
                return Err(SolveError::BadReply { row, pegs: self.pegs() });
            }
        }
        Ok(())
    }
}
