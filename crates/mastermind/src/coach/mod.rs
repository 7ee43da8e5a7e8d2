//! What teaches a person: reasons in steps, puzzles, and the review of a game.

pub(crate) mod puzzle;
pub(crate) mod reason;
pub(crate) mod review;
