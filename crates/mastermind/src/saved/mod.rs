//! A saved strategy, and checking it.

mod read;
mod write;

pub use self::write::StrategyWriter;
use crate::{Board, Code, CodeError, Lengths, Reply, parallel};

const VERSION: u64 = 1;

struct Node {
    guess: Code,
    reply: Reply,
    /// The position after the last node below this one.
    end: u32,
}

/// A strategy read from its saved form, through serde.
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

    fn play(&self, secret: Code) -> Result<usize, String> {
        let (mut at, mut guesses) = (0, 1);
        while self.nodes[at].guess != secret {
            let Node { guess, end, .. } = self.nodes[at];
            self.board
                .check(guess)
                .map_err(|why: CodeError| format!("guess {guesses} is {guess}, but {why}"))?;
            let reply = secret.score(guess);
            let below = std::iter::successors(Some(at + 1), |&node| {
                self.nodes.get(node).map(|node| node.end as usize)
            });
            at = (below
                .take_while(|&node| node < end as usize)
                .find(|&node| self.nodes[node].reply == reply))
            .ok_or_else(|| format!("guess {guesses}, {guess}, gets {reply}, and that reply has no entry"))?;
            guesses += 1;
        }
        Ok(guesses)
    }
}
