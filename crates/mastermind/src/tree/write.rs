//! Writes a strategy as it is found, so that a huge one is never held whole.

use std::fmt::{self, Write};

use super::saved::SavedStrategy;
use crate::{Node, Rules, Variant};

/// Turns a tree's nodes into the text of a saved strategy, piece by piece.
#[derive(Clone, Debug)]
pub struct StrategyWriter {
    rules: Rules,
    /// The depth of the last node.
    depth: Option<usize>,
}

impl StrategyWriter {
    /// For a tree that starts with the first guess of a game.
    pub fn new(rules: Rules) -> Self {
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

    /// The text for the next nodes.
    pub fn text_of(&mut self, nodes: &[Node]) -> String {
        let mut text = String::new();
        for node in nodes {
            let _ = match self.depth.replace(node.played()).map(|last| last.checked_sub(node.played())) {
                None => text.write_str(&self.header()),
                Some(None) => write!(text, ",\"replies\":{{\n\"{}\":", node.reply.typed()),
                Some(Some(up)) => write!(text, "}}{},\n\"{}\":", "}}".repeat(up), node.reply.typed()),
            };
            let _ = write!(text, r#"{{"guess":"{}""#, node.guess());
        }
        text
    }

    /// The end of the text.
    pub fn finish(self) -> String {
        "}}".repeat(self.depth.unwrap_or(0) + 1) + "\n"
    }
}

/// As the text of its file.
impl fmt::Display for SavedStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut writer = StrategyWriter::new(self.rules);
        // Where each node above the current one ends.
        let mut above: Vec<u32> = Vec::new();
        for (at, node) in (0..).zip(&self.nodes) {
            above.retain(|&end| end > at);
            f.write_str(&writer.text_of(&[Node::new(above.len(), node.reply, node.guess, false)]))?;
            above.push(node.end);
        }
        f.write_str(&writer.finish())
    }
}
