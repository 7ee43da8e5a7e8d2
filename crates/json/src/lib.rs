//! What all of Deduce's stored formats share: their encodings, keys in any letter case, and a `version`.
//!
//! ```
//! #[derive(serde::Deserialize)]
//! struct Peg {
//!     color: String,
//! }
//!
//! let deduce_json::AnyCase(Peg { color }) = serde_json::from_str(r#"{"COLOR": "Red"}"#)?;
//! assert_eq!(color, "Red");
//! # Ok::<(), serde_json::Error>(())
//! ```

pub mod decode;
mod fault;
mod kind;

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, IgnoredAny, IntoDeserializer, MapAccess, Visitor,
};

pub use self::fault::fault_in_words;
pub use self::kind::Kind;

/// Keys whose values are words of the format, and so may be in any letter case too.
const KEYS_OF_KEYWORDS: [&str; 2] = ["type", "cause"];

/// The form in which keys are compared.
pub fn fold_key(key: &str) -> String {
    key.to_ascii_lowercase()
}

/// The entries of an object, with their keys folded as they are read.
pub struct FoldedKeys<A> {
    entries: A,
    value_is_keyword: bool,
}

impl<A> FoldedKeys<A> {
    /// Wraps what a visitor is given.
    pub fn new(entries: A) -> Self {
        Self { entries, value_is_keyword: false }
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for FoldedKeys<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        let Some(key) = self.entries.next_key::<String>()? else { return Ok(None) };
        let key = fold_key(&key);
        self.value_is_keyword = KEYS_OF_KEYWORDS.contains(&key.as_str());
        seed.deserialize(key.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        if self.value_is_keyword {
            seed.deserialize(fold_key(&self.entries.next_value::<String>()?).into_deserializer())
        } else {
            self.entries.next_value_seed(seed)
        }
    }
}

/// An object whose own keys may be in any letter case. It is written as `T` is.
#[derive(serde::Serialize)]
pub struct AnyCase<T>(pub T);

struct ObjectReader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ObjectReader<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(FoldedKeys::new(entries)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for AnyCase<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ObjectReader(PhantomData)).map(Self)
    }
}

/// The `version` of a stored object, if it has one. Reading stops there, as the rest may be huge.
pub fn version<'de>(object: impl Deserializer<'de>) -> Option<u64> {
    let mut version = None;
    // Stopping early makes the reader report the unread rest as an error.
    let _ = object.deserialize_map(VersionFinder(&mut version));
    version
}

struct VersionFinder<'a>(&'a mut Option<u64>);

impl<'de> Visitor<'de> for VersionFinder<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            if fold_key(&key) == "version" {
                *self.0 = Some(entries.next_value()?);
                break;
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_outermost_version_counts_wherever_it_stands() {
        let version = |text: &str| super::version(&mut serde_json::Deserializer::from_str(text));
        assert_eq!(version(r#"{"note": {"version": 3}, "VERSION": 2, "cut off"#), Some(2));
        assert_eq!(version(r#"{"note": {"version": 3}}"#), None);
        assert_eq!(version(r#"my "version": 2, of the rules"#), None);
    }
}
