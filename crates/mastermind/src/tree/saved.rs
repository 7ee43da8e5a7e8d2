//! A saved strategy, and checking it.

use crate::{Code, Lengths, Node, Reply, Row, Rules, parallel};

pub(super) struct StoredNode {
    pub(super) guess: Code,
    pub(super) reply: Reply,
    /// The position after the last node below this one.
    pub(super) end: u32,
}

/// A whole strategy in memory. Its file is read through serde, and written with `to_string`.
///
/// ```
/// use deduce_mastermind::SavedStrategy;
///
/// let saved: SavedStrategy = serde_json::from_str(
///     r#"{"version": 1, "pegs": 1, "colors": 2, "repeats": true,
///         "tree": {"guess": "1", "replies": {"0,0": {"guess": "2"}}}}"#,
/// )?;
/// assert_eq!(saved.verify()?.total(), 1 + 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SavedStrategy {
    pub(super) rules: Rules,
    pub(super) nodes: Vec<StoredNode>,
}

/// One guess of a [`SavedStrategy`], from which its tree can be walked.
///
/// ```
/// use deduce_mastermind::SavedStrategy;
///
/// let saved: SavedStrategy = serde_json::from_str(
///     r#"{"version": 1, "pegs": 1, "colors": 2, "repeats": true,
///         "tree": {"guess": "1", "replies": {"0,0": {"guess": "2"}}}}"#,
/// )?;
/// let next = saved.root().after("0,0".parse()?).unwrap();
/// assert_eq!((next.guess(), next.replies().count()), ("2".parse()?, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    strategy: &'a SavedStrategy,
    at: usize,
}

impl<'a> Branch<'a> {
    /// What is guessed here.
    pub fn guess(self) -> Code {
        self.strategy.nodes[self.at].guess
    }

    /// Each reply that has an entry, with where it leads, in the order of the file. The winning reply has none.
    pub fn replies(self) -> impl Iterator<Item = (Reply, Self)> + use<'a> {
        let strategy = self.strategy;
        strategy.children(self.at).map(move |at| (strategy.nodes[at].reply, Self { strategy, at }))
    }

    /// Where `reply` leads, if it has an entry.
    pub fn after(self, reply: Reply) -> Option<Self> {
        self.replies().find(|&(given, _)| given == reply).map(|(_, branch)| branch)
    }
}

/// The lowest secret that a saved strategy does not find.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the strategy fails on the secret {secret}: {cause}")]
pub struct VerifyError {
    secret: Code,
    cause: String,
}

impl SavedStrategy {
    /// The strategy of a whole `tree`, as a walk or an optimizer gives it. There is none of an empty one.
    pub fn new(rules: Rules, tree: &[Node]) -> Option<Self> {
        let end = tree.len() as u32;
        let mut nodes: Vec<StoredNode> =
            tree.iter().map(|node| StoredNode { guess: node.guess(), reply: node.reply, end }).collect();
        // The nodes above the current one, from the root down. Each ends where the next of its depth or less begins.
        let mut above: Vec<usize> = Vec::new();
        for (at, node) in tree.iter().enumerate() {
            above.drain(node.played().min(above.len())..).for_each(|ended| nodes[ended].end = at as u32);
            above.push(at);
        }
        (!nodes.is_empty()).then_some(Self { rules, nodes })
    }

    /// Those that it is for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The first guess.
    pub fn root(&self) -> Branch<'_> {
        Branch { strategy: self, at: 0 }
    }

    /// The guess that follows `rows`, if they are a game of this strategy.
    pub fn after(&self, rows: &[Row]) -> Option<Branch<'_>> {
        rows.iter().try_fold(self.root(), |branch, row| {
            branch.after(row.reply).filter(|_| branch.guess() == row.guess)
        })
    }

    /// Plays every secret, with the plain scorer alone.
    pub fn verify(&self) -> Result<Lengths, VerifyError> {
        const CHUNK: u64 = 1 << 14;
        let mut all = Lengths::default();
        let secrets = self.rules.secrets.secrets();
        let chunks = parallel::map((0..secrets).step_by(CHUNK as usize).collect(), |first| {
            let mut lengths = Lengths::default();
            for secret in (first..secrets.min(first + CHUNK)).map(|index| self.rules.secrets.code(index)) {
                lengths.count(self.play(secret).map_err(|cause| VerifyError { secret, cause })?, 1);
            }
            Ok(lengths)
        });
        for lengths in chunks {
            (1..).zip(lengths?.games()).for_each(|(guesses, &games)| all.count(guesses, games));
        }
        Ok(all)
    }

    /// Each child follows the last node below the child before it.
    fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        let end = |node: usize| self.nodes.get(node).map(|node| node.end as usize);
        let siblings = std::iter::successors(Some(parent + 1), move |&child| end(child));
        siblings.take_while(move |&child| Some(child) < end(parent))
    }

    fn play(&self, secret: Code) -> Result<usize, String> {
        let mut branch = self.root();
        let (mut guesses, mut rows) = (1, Vec::new());
        while branch.guess() != secret {
            let guess = branch.guess();
            self.rules
                .guesses
                .check(guess)
                .map_err(|why| format!("guess {guesses} is {guess}, but {why}"))?;
            if let Some(row) = self.rules.row_against(&rows, guess) {
                return Err(format!(
                    "guess {guesses}, {guess}, does not fit reply {}, and the game is hard",
                    row + 1
                ));
            }
            let reply = self.rules.reply(secret, guess);
            rows.extend(self.rules.hard.then_some(Row { guess, reply }));
            branch = branch.after(reply).ok_or_else(|| {
                format!("guess {guesses}, {guess}, gets {reply}, and that reply has no entry")
            })?;
            guesses += 1;
        }
        Ok(guesses)
    }
}
