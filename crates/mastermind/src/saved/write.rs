//! Writes a strategy as it is found, so that a huge one is never held whole.

use std::fmt::Write;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Branch, SavedStrategy, VERSION};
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
            let Reply { correct, misplaced } = step.reply().unwrap_or(Reply { correct: 0, misplaced: 0 });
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

impl Serialize for SavedStrategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut file = serializer.serialize_map(None)?;
        file.serialize_entry("version", &VERSION)?;
        file.serialize_entry("pegs", &self.board().pegs())?;
        file.serialize_entry("colors", &self.board().colors())?;
        file.serialize_entry("repeats", &self.board().repeats())?;
        file.serialize_entry("tree", &SavedNode(self.root()))?;
        file.end()
    }
}

struct SavedNode<'a>(Branch<'a>);
struct SavedReplies<'a>(Branch<'a>);

impl Serialize for SavedNode<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut node = serializer.serialize_map(None)?;
        node.serialize_entry("guess", &self.0.guess().to_string())?;
        if self.0.replies().next().is_some() {
            node.serialize_entry("replies", &SavedReplies(self.0))?;
        }
        node.end()
    }
}

impl Serialize for SavedReplies<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entries = self
            .0
            .replies()
            .map(|(reply, below)| (format!("{},{}", reply.correct, reply.misplaced), SavedNode(below)));
        serializer.collect_map(entries)
    }
}
