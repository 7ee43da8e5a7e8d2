//! A saved strategy, and checking it.

mod read;
mod write;

pub use self::write::StrategyWriter;
use crate::{Board, Code, Lengths, Reply, parallel};

const VERSION: u64 = 1;

struct Node {
    guess: Code,
    reply: Reply,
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
    board: Board,
    nodes: Vec<Node>,
}

/// The lowest secret that a saved strategy does not find.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the strategy fails on the secret {secret}: {cause}")]
pub struct VerifyError {
    secret: Code,
    cause: String,
}

impl SavedStrategy {
    /// The board that it is for.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Plays every secret, with the plain scorer alone.
    pub fn verify(&self) -> Result<Lengths, VerifyError> {
        const CHUNK: u64 = 1 << 14;
        let mut all = Lengths::default();
        let secrets = self.board.secrets();
        let chunks = parallel::map((0..secrets).step_by(CHUNK as usize).collect(), |first| {
            let mut lengths = Lengths::default();
            for secret in (first..secrets.min(first + CHUNK)).map(|index| self.board.code(index)) {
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
        let mut at = 0;
        let mut guesses = 1;
        while self.nodes[at].guess != secret {
            let guess = self.nodes[at].guess;
            self.board.check(guess).map_err(|why| format!("guess {guesses} is {guess}, but {why}"))?;
            let reply = secret.score(guess);
            let next = self.children(at).find(|&child| self.nodes[child].reply == reply);
            at = next.ok_or_else(|| {
                format!("guess {guesses}, {guess}, gets {reply}, and that reply has no entry")
            })?;
            guesses += 1;
        }
        Ok(guesses)
    }
}
