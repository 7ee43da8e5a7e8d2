//! A JSON value that knows where it stands, so that every refusal names its place.

use deduce_json::fold_key;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::NotepadError;
use super::names::{self, Alias, LONGEST_NAME, fold};
use crate::knowledge::MOST_CARDS;

pub(super) type Read<T> = Result<T, NotepadError>;

#[derive(Clone)]
pub(super) struct At<'a> {
    pub(super) value: &'a Value,
    pub(super) place: String,
}

impl<'a> At<'a> {
    pub(super) fn refuse<T>(&self, cause: impl std::fmt::Display) -> Read<T> {
        Err(NotepadError::Invalid(if self.place.is_empty() {
            cause.to_string()
        } else {
            format!("{}: {cause}", self.place)
        }))
    }

    fn child(&self, value: &'a Value, step: impl std::fmt::Display) -> Self {
        Self {
            value,
            place: if self.place.is_empty() { step.to_string() } else { format!("{}, {step}", self.place) },
        }
    }

    pub(super) fn fields(&self) -> Read<Vec<(&'a str, Self)>> {
        let Some(object) = self.value.as_object() else { return self.refuse("expected an object in { }") };
        Ok(object
            .iter()
            .map(|(key, value)| (key.as_str(), self.child(value, format_args!("{key:?}"))))
            .collect())
    }

    /// Refuses any other key, as it is most likely misspelt.
    pub(super) fn only(&self, keys: &[&str]) -> Read<()> {
        match self.fields()?.into_iter().find(|(key, _)| !keys.contains(&fold_key(key).as_str())) {
            Some((key, _)) => {
                self.refuse(format!("unknown key {key:?}; the keys here are {}", keys.join(", ")))
            }
            None => Ok(()),
        }
    }

    /// The value of `key`, in any letter case.
    pub(super) fn field(&self, key: &str) -> Option<Self> {
        let (_, value) = self.value.as_object()?.iter().find(|(found, _)| fold_key(found) == key)?;
        Some(self.child(value, format_args!("{key:?}")))
    }

    /// A null counts as absent.
    pub(super) fn optional(&self, key: &str) -> Option<Self> {
        self.field(key).filter(|field| !field.value.is_null())
    }

    pub(super) fn get(&self, key: &str) -> Read<Self> {
        self.optional(key).map_or_else(|| self.refuse(format!("{key:?} is missing")), Ok)
    }

    /// The items of a list, each placed as `noun` and its number from 1.
    pub(super) fn items(&self, noun: &str, count: std::ops::RangeInclusive<usize>) -> Read<Vec<Self>> {
        match self.value.as_array() {
            Some(items) if count.contains(&items.len()) => Ok((1..)
                .zip(items)
                .map(|(number, item)| self.child(item, format_args!("{noun} {number}")))
                .collect()),
            Some(items) => self.refuse(format!(
                "expected from {} to {} items, not {}",
                count.start(),
                count.end(),
                items.len()
            )),
            None => self.refuse("expected a list in [ ]"),
        }
    }

    pub(super) fn text(&self) -> Read<&'a str> {
        self.value.as_str().map_or_else(|| self.refuse("expected text in quotes"), Ok)
    }

    pub(super) fn yes_or_no(&self) -> Read<bool> {
        self.value.as_bool().map_or_else(|| self.refuse("expected true or false, without quotes"), Ok)
    }

    pub(super) fn count(&self) -> Read<usize> {
        self.value.as_u64().filter(|&count| count <= MOST_CARDS as u64).map_or_else(
            || self.refuse(format!("expected a whole number from 0 to {MOST_CARDS}")),
            |count| Ok(count as usize),
        )
    }

    pub(super) fn find(&self, names: &[String], kind: &str) -> Read<usize> {
        self.find_with(names, &[], kind)
    }

    pub(super) fn find_with(&self, names: &[String], aliases: &[Alias], kind: &str) -> Read<usize> {
        names::find(names, aliases, self.text()?, kind).or_else(|cause| self.refuse(cause))
    }

    /// Adds `name` to `names`, if it is fit to show and differs from the others.
    pub(super) fn add_name(&self, names: &mut Vec<String>, name: &str) -> Read<()> {
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return self
                .refuse(format!("a name has 1 to {LONGEST_NAME} characters, and no control characters"));
        } else if names.iter().any(|other| fold(other) == fold(name)) {
            return self.refuse(format!("the name {name:?} is taken"));
        }
        names.push(name.to_owned());
        Ok(())
    }
}

/// Reads any JSON, only to refuse a key that is given twice, of which a `Value` would lose one.
pub(super) struct DistinctKeys;

impl<'de> Deserialize<'de> for DistinctKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($visit:ident($($kind:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $kind)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for DistinctKeys {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        let mut keys = std::collections::HashSet::new();
        while let Some(key) = fields.next_key::<String>()? {
            if !keys.insert(fold_key(&key)) {
                return Err(A::Error::custom(format!("the key {key:?} is given twice")));
            }
            fields.next_value::<Self>()?;
        }
        Ok(self)
    }
}
