//! Writes a strategy as it is found, so that a huge one is never held whole.

use std::fmt::Write;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Branch, SavedStrategy};
use crate::rules::{Rules, Variant};
use crate::{Board, Step};

/// Turns a tree's steps into the text of a saved strategy, piece by piece.
#[derive(Clone, Debug)]
pub struct StrategyWriter {
    rules: Rules,
    /// The depth of the last step.
    depth: Option<usize>,
}

impl StrategyWriter {
    /// For a tree that starts with the first guess of `board`.
    pub fn new(board: Board) -> Self {
        Self::under(Rules::classic(board))
    }

    #[doc(hidden)]
    pub fn under(rules: Rules) -> Self {
        Self { rules, depth: None }
    }

    /// All that comes before the tree.
    fn header(&self) -> String {
        let (board, variant @ Variant { replies, hard, free_guesses }) =
            (self.rules.secrets, self.rules.variant());
        let (version, pegs, colors, repeats) =
            (variant.file_version(), board.pegs(), board.colors(), board.repeats());
        let mut text =
            format!(r#"{{"version":{version},"pegs":{pegs},"colors":{colors},"repeats":{repeats},"#);
        if !variant.is_classic() {
            text +=
                &format!(r#""replies":"{}","hard":{hard},"free_guesses":{free_guesses},"#, replies.as_str());
        }
        text + r#""tree":"#
    }

    /// The text for the next steps.
    pub fn steps(&mut self, steps: &[Step]) -> String {
        let mut text = String::new();
        for step in steps {
            let _ = match self.depth.replace(step.played()).map(|last| last.checked_sub(step.played())) {
                None => text.write_str(&self.header()),
                Some(None) => write!(text, ",\"replies\":{{\n\"{}\":", step.reply.typed()),
                Some(Some(up)) => write!(text, "}}{},\n\"{}\":", "}}".repeat(up), step.reply.typed()),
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
        let variant = self.rules.variant();
        file.serialize_entry("version", &variant.file_version())?;
        file.serialize_entry("pegs", &self.board().pegs())?;
        file.serialize_entry("colors", &self.board().colors())?;
        file.serialize_entry("repeats", &self.board().repeats())?;
        if !variant.is_classic() {
            file.serialize_entry("replies", &variant.replies)?;
            file.serialize_entry("hard", &variant.hard)?;
            file.serialize_entry("free_guesses", &variant.free_guesses)?;
        }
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
        serializer.collect_map(self.0.branches().map(|(reply, below)| (reply.typed(), SavedNode(below))))
    }
}
