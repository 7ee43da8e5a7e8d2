//! What a file seems to be, for the message when it is not what was expected.

use std::fmt;
use std::io::Read;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::fold_key;

/// The keys that tell the kinds apart come early in a file.
const BYTES_READ: u64 = 4 << 20;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the manual has each")]
pub enum Kind {
    Notepad,
    Strategy,
    Checkpoint,
    Log,
    SavedMatch,
    Table,
    Backup,
    /// JSON with none of our formats' keys.
    OtherJson,
    /// It does not begin as JSON does.
    OtherText,
}

/// The first kind of which a file has all the keys. Files that are incomplete are still known for what they are.
const KINDS: [(Kind, &[&str]); 13] = [
    (Kind::Backup, &["format", "items"]),
    (Kind::Table, &["game", "chairs"]),
    (Kind::SavedMatch, &["game", "actions"]),
    (Kind::Log, &["game", "seed"]),
    (Kind::Log, &["game", "events"]),
    (Kind::Checkpoint, &["job"]),
    (Kind::Strategy, &["version", "tree"]),
    (Kind::Strategy, &["version", "pegs"]),
    (Kind::Strategy, &["pegs", "colors", "repeats"]),
    (Kind::Notepad, &["edition"]),
    (Kind::Notepad, &["categories"]),
    (Kind::Notepad, &["players"]),
    (Kind::Notepad, &["events"]),
];

struct KeyLister<'a>(&'a mut Vec<String>);

impl<'de> Visitor<'de> for KeyLister<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            self.0.push(fold_key(&key));
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

impl Kind {
    /// Goes by the keys of the first object. It is `None` for a file that breaks off before they tell.
    pub fn of(file: impl Read) -> Option<Self> {
        let (mut start, mut keys) = (Vec::new(), Vec::new());
        file.take(BYTES_READ).read_to_end(&mut start).ok()?;
        if !b"{[".contains(start.trim_ascii_start().first()?) {
            return Some(Self::OtherText);
        }
        let read = serde_json::Deserializer::from_slice(&start).deserialize_map(KeyLister(&mut keys));
        let has = |key: &&str| keys.iter().any(|found| found == key);
        match (KINDS.iter().find(|(_, needed)| needed.iter().all(has)), read) {
            (Some(&(kind, _)), _) => Some(kind),
            (None, Err(error)) if !error.is_data() => None,
            (None, _) => (!has(&"version")).then_some(Self::OtherJson),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Notepad => "a Clue notepad",
            Self::Strategy => "a Mastermind strategy",
            Self::Checkpoint => "a checkpoint of a search",
            Self::Log => "a log of games",
            Self::SavedMatch => "a saved match of Clue",
            Self::Table => "a stored table of Clue",
            Self::Backup => "a backup of the pages",
            Self::OtherJson => "JSON in another program's format",
            Self::OtherText => "text that is not JSON",
        })
    }
}
