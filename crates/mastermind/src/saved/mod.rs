//! A saved strategy, and checking it.

mod read;
mod write;

pub use self::write::StrategyWriter;
use crate::feedback::{Feedback, Turn};
use crate::rules::Rules;
use crate::{Board, Code, Lengths, Reply, Row, Step, parallel};

struct Node {
    guess: Code,
    reply: Feedback,
    /// The position after the last node below this one.
    end: u32,
}

/// A strategy read from its saved form, through serde.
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
    rules: Rules,
    nodes: Vec<Node>,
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
        self.branches().map(|(feedback, branch)| (feedback.counts(), branch))
    }

    /// The same under any rules.
    #[doc(hidden)]
    pub fn branches(self) -> impl Iterator<Item = (Feedback, Self)> + use<'a> {
        let strategy = self.strategy;
        strategy.children(self.at).map(move |at| (strategy.nodes[at].reply, Self { strategy, at }))
    }

    /// Where `reply` leads, if it has an entry.
    pub fn after(self, reply: Reply) -> Option<Self> {
        self.after_feedback(Feedback::of(reply))
    }

    #[doc(hidden)]
    pub fn after_feedback(self, feedback: Feedback) -> Option<Self> {
        let strategy = self.strategy;
        strategy
            .children(self.at)
            .find(|&at| strategy.nodes[at].reply == feedback)
            .map(|at| Self { strategy, at })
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
    /// `steps` are a whole tree.
    pub(crate) fn of_steps(rules: Rules, steps: &[Step]) -> Self {
        let end = steps.len() as u32;
        let mut nodes: Vec<Node> =
            steps.iter().map(|step| Node { guess: step.guess(), reply: step.reply, end }).collect();
        // The nodes above the current one, from the root down. Each ends where the next of its depth or less begins.
        let mut above: Vec<usize> = Vec::new();
        for (at, step) in steps.iter().enumerate() {
            above.drain(step.played()..).for_each(|ended| nodes[ended].end = at as u32);
            above.push(at);
        }
        Self { rules, nodes }
    }

    /// The board that it is for.
    pub fn board(&self) -> Board {
        self.rules.secrets
    }

    #[doc(hidden)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The first guess.
    pub fn root(&self) -> Branch<'_> {
        Branch { strategy: self, at: 0 }
    }

    /// The guess that follows `rows`, if they are a game of this strategy.
    pub fn after(&self, rows: &[Row]) -> Option<Branch<'_>> {
        self.after_turns(&Turn::all_of(rows))
    }

    pub(crate) fn after_turns(&self, rows: &[Turn]) -> Option<Branch<'_>> {
        rows.iter().try_fold(self.root(), |branch, row| {
            branch.after_feedback(row.feedback).filter(|_| branch.guess() == row.guess)
        })
    }

    /// Plays every secret, with the plain scorer alone.
    pub fn verify(&self) -> Result<Lengths, VerifyError> {
        const CHUNK: u64 = 1 << 14;
        let mut all = Lengths::default();
        let secrets = self.board().secrets();
        let chunks = parallel::map((0..secrets).step_by(CHUNK as usize).collect(), |first| {
            let mut lengths = Lengths::default();
            for secret in (first..secrets.min(first + CHUNK)).map(|index| self.board().code(index)) {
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
            let reply = self.rules.feedback(secret, guess);
            rows.extend(self.rules.hard.then_some(Turn { guess, feedback: reply }));
            branch = branch.after_feedback(reply).ok_or_else(|| {
                format!("guess {guesses}, {guess}, gets {reply}, and that reply has no entry")
            })?;
            guesses += 1;
        }
        Ok(guesses)
    }
}
