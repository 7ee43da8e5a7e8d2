//! The saved form of a strategy: writing it as it is found, reading it, and checking it.

use std::fmt::{self, Write};

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use crate::solver::NO_REPLY;
use crate::{Board, Code, CodeError, Lengths, Reply, Step, parallel};

const VERSION: u64 = 1;
const MOST_NODES: usize = 200_000_000;
const DEEPEST: usize = 50;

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
            let Reply { correct, misplaced } = step.reply();
            let _ = match self.depth.replace(step.played()).map(|last| last.checked_sub(step.played())) {
                None => {
                    let (pegs, colors, repeats) =
                        (self.board.pegs(), self.board.colors(), self.board.repeats());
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
        let (mut all, secrets) = (Lengths::default(), self.board.secrets());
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

/// Reads one node and all below it straight into the list, so that a huge file takes little memory.
struct NodeReader<'a> {
    nodes: &'a mut Vec<Node>,
    reply: Reply,
    depth: usize,
}

struct RepliesReader<'a>(NodeReader<'a>);

macro_rules! read_as_map {
    ($reader:ident) => {
        impl<'de> DeserializeSeed<'de> for $reader<'_> {
            type Value = ();

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
                deserializer.deserialize_map(self)
            }
        }
    };
}
read_as_map!(NodeReader);
read_as_map!(RepliesReader);

impl<'de> Visitor<'de> for NodeReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a node such as {"guess":"1122","replies":{}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let Self { nodes, reply, depth } = self;
        if depth > DEEPEST || nodes.len() == MOST_NODES {
            return Err(A::Error::custom(format!(
                "a strategy has at most {DEEPEST} levels and {MOST_NODES} nodes"
            )));
        }
        let (at, mut guess) = (nodes.len(), None);
        nodes.push(Node { guess: Code(0), reply, end: 0 });
        while let Some(key) = map.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "guess" if guess.is_none() => {
                    guess = Some(map.next_value::<String>()?.parse().map_err(A::Error::custom)?)
                }
                "replies" if nodes.len() == at + 1 => {
                    map.next_value_seed(RepliesReader(NodeReader { nodes, reply, depth }))?
                }
                "guess" | "replies" => return Err(A::Error::custom(format!("{key:?} is given twice"))),
                _ => return Err(A::Error::unknown_field(&key, &["guess", "replies"])),
            }
        }
        nodes[at] = Node {
            guess: guess.ok_or_else(|| A::Error::missing_field("guess"))?,
            reply,
            end: nodes.len() as u32,
        };
        Ok(())
    }
}

impl<'de> Visitor<'de> for RepliesReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"replies such as {"0,1":{"guess":"3344"}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = 0u64;
        while let Some(key) = map.next_key::<String>()? {
            let reply: Reply = key.parse().map_err(A::Error::custom)?;
            let bit = 1 << crate::kernel::reply_index(reply);
            if seen & bit != 0 {
                return Err(A::Error::custom(format!("the reply {key:?} is given twice")));
            }
            seen |= bit;
            map.next_value_seed(NodeReader { nodes: self.0.nodes, reply, depth: self.0.depth + 1 })?;
        }
        Ok(())
    }
}

struct FileReader;

impl<'de> Visitor<'de> for FileReader {
    type Value = SavedStrategy;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved strategy")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<SavedStrategy, A::Error> {
        let (mut version, mut pegs, mut colors, mut repeats, mut nodes) =
            (None, None, None, None, Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            match key.to_lowercase().as_str() {
                "version" => version = Some(map.next_value::<u64>()?),
                "pegs" => pegs = Some(map.next_value()?),
                "colors" => colors = Some(map.next_value()?),
                "repeats" => repeats = Some(map.next_value()?),
                "tree" if nodes.is_empty() => {
                    map.next_value_seed(NodeReader { nodes: &mut nodes, reply: NO_REPLY, depth: 1 })?
                }
                "tree" => return Err(A::Error::duplicate_field("tree")),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
            if let Some(other) = version.filter(|&version| version != VERSION) {
                return Err(A::Error::custom(format!(
                    "this release reads version {VERSION}, and the file has version {other}"
                )));
            }
        }
        let missing = A::Error::missing_field;
        version.ok_or(missing("version"))?;
        nodes.first().ok_or(missing("tree"))?;
        let board = Board::new(
            pegs.ok_or(missing("pegs"))?,
            colors.ok_or(missing("colors"))?,
            repeats.ok_or(missing("repeats"))?,
        );
        Ok(SavedStrategy { board: board.map_err(A::Error::custom)?, nodes })
    }
}

impl<'de> Deserialize<'de> for SavedStrategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FileReader)
    }
}
