//! Reads a saved strategy through serde.

use std::fmt;

use deduce_json::FoldedKeys;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};

use super::saved::{SavedStrategy, StoredNode};
use crate::{Board, Code, Reply, ReplyKind, Rules, Variant};

const MOST_NODES: usize = 200_000_000;
const DEEPEST: usize = 50;
const LATEST_VERSION: u64 = 2;

fn given_twice<E: Error>(key: &str) -> E {
    E::custom(format!("{key:?} is given twice"))
}

fn unknown_version<E: Error>(version: u64) -> E {
    E::custom(format!(
        "this release reads version 1, or 2 with other rules than the classic ones, and the file has version {version}"
    ))
}

/// The reply that leads to each node, if replies are of this kind. The file may name its kind only after the tree.
struct KeysAsReplies {
    kind: ReplyKind,
    replies: Result<Vec<Reply>, String>,
}

impl KeysAsReplies {
    /// `seen` has the replies of the node's siblings.
    fn add(&mut self, key: &str, seen: &mut Vec<(ReplyKind, Reply)>) {
        let Ok(replies) = &mut self.replies else { return };
        match self.kind.read(key, None) {
            Ok(reply) if seen.contains(&(self.kind, reply)) => {
                self.replies = Err(format!("{key:?} is given twice"));
            }
            Ok(reply) => {
                seen.push((self.kind, reply));
                replies.push(reply);
            }
            Err(error) => self.replies = Err(error.to_string()),
        }
    }
}

/// Reads one node and all below it straight into the list, so that a huge file takes little memory.
struct NodeReader<'a> {
    nodes: &'a mut Vec<StoredNode>,
    readings: &'a mut [KeysAsReplies],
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

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        let mut map = FoldedKeys::new(map);
        let Self { nodes, readings, depth } = self;
        if depth > DEEPEST || nodes.len() == MOST_NODES {
            return Err(A::Error::custom(format!(
                "a strategy has at most {DEEPEST} levels and {MOST_NODES} nodes"
            )));
        }
        let at = nodes.len();
        let mut guess = None;
        nodes.push(StoredNode { guess: Code(0), reply: Reply::NONE, end: 0 });
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "guess" if guess.is_none() => {
                    guess = Some(map.next_value::<String>()?.parse().map_err(A::Error::custom)?)
                }
                "replies" if nodes.len() == at + 1 => {
                    map.next_value_seed(RepliesReader(NodeReader { nodes, readings, depth }))?
                }
                "guess" | "replies" => return Err(given_twice(&key)),
                _ => return Err(A::Error::unknown_field(&key, &["guess", "replies"])),
            }
        }
        nodes[at].guess = guess.ok_or_else(|| A::Error::missing_field("guess"))?;
        nodes[at].end = nodes.len() as u32;
        Ok(())
    }
}

impl<'de> Visitor<'de> for RepliesReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"replies such as {"0,1":{"guess":"3344"}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (NodeReader { nodes, readings, depth }, mut seen) = (self.0, Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            readings.iter_mut().for_each(|reading| reading.add(&key, &mut seen));
            if let [KeysAsReplies { replies: Err(cause), .. }, others @ ..] = &*readings
                && others.iter().all(|other| other.replies.is_err())
            {
                return Err(A::Error::custom(cause));
            }
            map.next_value_seed(NodeReader { nodes, readings, depth: depth + 1 })?;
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

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<SavedStrategy, A::Error> {
        let mut map = FoldedKeys::new(map);
        let mut version = None;
        let mut pegs = None;
        let mut colors = None;
        let mut repeats = None;
        let (mut replies, mut hard, mut free_guesses) = (None, None, None);
        let mut nodes = Vec::new();
        let kinds = [ReplyKind::Counts, ReplyKind::Black, ReplyKind::Positions];
        let mut readings =
            Vec::from(kinds.map(|kind| KeysAsReplies { kind, replies: Ok(vec![Reply::NONE]) }));
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "version" if version.is_none() => version = Some(map.next_value::<u64>()?),
                "pegs" if pegs.is_none() => pegs = Some(map.next_value()?),
                "colors" if colors.is_none() => colors = Some(map.next_value()?),
                "repeats" if repeats.is_none() => repeats = Some(map.next_value()?),
                "hard" if hard.is_none() && version != Some(1) => hard = Some(map.next_value()?),
                "free_guesses" if free_guesses.is_none() && version != Some(1) => {
                    free_guesses = Some(map.next_value()?)
                }
                "replies" if replies.is_none() && version != Some(1) => {
                    replies = Some(map.next_value::<String>()?.parse().map_err(A::Error::custom)?);
                }
                "hard" | "free_guesses" | "replies" if version != Some(1) => return Err(given_twice(&key)),
                "tree" if nodes.is_empty() => {
                    let known = replies.or((version == Some(1)).then_some(ReplyKind::Counts));
                    readings.retain(|reading| known.is_none_or(|kind| kind == reading.kind));
                    map.next_value_seed(NodeReader { nodes: &mut nodes, readings: &mut readings, depth: 1 })?
                }
                "version" | "pegs" | "colors" | "repeats" | "tree" => return Err(given_twice(&key)),
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
            if let Some(other) = version.filter(|version| !(1..=LATEST_VERSION).contains(version)) {
                return Err(unknown_version(other));
            }
        }
        let missing = A::Error::missing_field;
        let version = version.ok_or(missing("version"))?;
        nodes.first().ok_or(missing("tree"))?;
        let board = Board::new(
            pegs.ok_or(missing("pegs"))?,
            colors.ok_or(missing("colors"))?,
            repeats.ok_or(missing("repeats"))?,
        );
        let variant = Variant {
            replies: replies.unwrap_or_default(),
            hard: hard.unwrap_or_default(),
            free_guesses: free_guesses.unwrap_or_default(),
        };
        if version != variant.file_version() {
            return Err(unknown_version(version));
        }
        let rules = Rules::new(board.map_err(A::Error::custom)?, variant).map_err(A::Error::custom)?;
        for reading in readings.into_iter().filter(|reading| reading.kind == variant.replies) {
            let replies = reading.replies.map_err(A::Error::custom)?;
            nodes.iter_mut().zip(replies).for_each(|(node, reply)| node.reply = reply);
        }
        Ok(SavedStrategy { rules, nodes })
    }
}

impl<'de> Deserialize<'de> for SavedStrategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FileReader)
    }
}
