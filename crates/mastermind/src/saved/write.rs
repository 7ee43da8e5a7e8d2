//! Writes a strategy as it is found, so that a huge one is never held whole.

use std::fmt::Write;

use super::VERSION;
use crate::{Board, Reply, Step};

/// Turns a tree's steps into the text of a saved strategy, piece by piece.
#[derive(Clone, Debug)]
pub struct StrategyWriter {
    board: Board,
    /// The depth of the last step.
    depth: Option<usize>,
}

impl StrategyWriter {
    /// For a tree that starts with the first guess of `board`.
    pub fn new(board: Board) -> Self {
        Self { board, depth: None }
    }

    /// The text for the next steps.
    pub fn steps(&mut self, steps: &[Step]) -> String {
        let mut text = String::new();
        for step in steps {
            let Reply { correct, misplaced } = step.reply;
            let _ = match self.depth.replace(step.played()).map(|last| last.checked_sub(step.played())) {
                None => {
                    let pegs = self.board.pegs();
                    let colors = self.board.colors();
                    let repeats = self.board.repeats();
                    write!(
                        text,
                        r#"{{"version":{VERSION},"pegs":{pegs},"colors":{colors},"repeats":{repeats},"tree":"#
                    )
                }
                Some(None) => write!(text, ",\"replies\":{{\n\"{correct},{misplaced}\":"),
                Some(Some(up)) => write!(text, "}}{},\n\"{correct},{misplaced}\":", "}}".repeat(up)),
            };
            let _ = write!(text, r#"{{"guess":"{}""#, step.guess());
        }
        text
    }

    /// The end of the text.
    pub fn finish(self) -> String {
        "}}".repeat(self.depth.unwrap_or(0) + 1) + "\n"
    }
}
