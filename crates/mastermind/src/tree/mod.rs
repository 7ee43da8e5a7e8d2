//! A strategy as a list of nodes, and the lengths of the games that it plays.
//!
//! Nodes are how a tree is built and handed on, a piece at a time. Whoever keeps one, to walk it or to save it, keeps a
//! [`crate::SavedStrategy`].

mod read;
pub(crate) mod saved;
pub(crate) mod write;

use crate::{Code, Reply};

/// One node of a strategy. A list of nodes gives each node before the nodes below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    guess: Code,
    pub(crate) reply: Reply,
    played: u8,
    can_win: bool,
}

impl Node {
    pub(crate) fn new(played: usize, reply: Reply, guess: Code, can_win: bool) -> Self {
        Self { guess, reply, played: u8::try_from(played).unwrap_or(u8::MAX), can_win }
    }

    /// What is guessed here.
    pub fn guess(self) -> Code {
        self.guess
    }

    /// The reply to the guess before, which leads here. A tree's first node has none.
    pub fn reply(self) -> Option<Reply> {
        (self.reply != Reply::NONE).then_some(self.reply)
    }

    /// How many guesses came before.
    pub fn played(self) -> usize {
        self.played.into()
    }

    /// Whether a game ends here.
    pub fn can_win(self) -> bool {
        self.can_win
    }
}

/// The subtrees below a tree's first node.
pub(crate) fn branches(tree: &[Node]) -> impl Iterator<Item = &[Node]> {
    let below = tree.get(1..).unwrap_or_default();
    below.chunk_by(|_, next| next.played() > tree[0].played() + 1)
}

/// How many secrets take each number of guesses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lengths(Vec<u64>);

impl Lengths {
    /// Those of the games that end in `nodes`.
    pub fn of(nodes: &[Node]) -> Self {
        let mut lengths = Self::default();
        lengths.add(nodes);
        lengths
    }

    /// Counts the games that end in `nodes`.
    pub fn add(&mut self, nodes: &[Node]) {
        nodes.iter().filter(|node| node.can_win).for_each(|node| self.count(node.played() + 1, 1));
    }

    pub(crate) fn count(&mut self, guesses: usize, games: u64) {
        self.0.resize(self.0.len().max(guesses), 0);
        self.0[guesses - 1] += games;
    }

    /// The number of secrets found with 1 guess, with 2, and so on up to the worst case.
    pub fn games(&self) -> &[u64] {
        &self.0
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The sum of guesses over all secrets.
    pub fn total(&self) -> u64 {
        (1..).zip(&self.0).map(|(guesses, games)| guesses * games).sum()
    }

    /// The mean number of guesses, or 0 with no secrets.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.secrets().max(1) as f64
    }

    /// The worst case.
    pub fn max(&self) -> usize {
        self.0.len()
    }
}
