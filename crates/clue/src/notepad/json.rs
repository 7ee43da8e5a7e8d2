//! Reads JSON values of the shapes that a notepad has, with keys in any letter case.

use deduce_json::fold_key;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::flaw::{Checked, FlawCause, Placed, Within};
use crate::knowledge::MOST_CARDS;

pub(super) fn parse(text: &str) -> Checked<Value> {
    let value = serde_json::from_str(text).and_then(|DistinctKeys| serde_json::from_str(text));
    value.map_err(|error| FlawCause::NotJson { detail: deduce_json::fault_in_words(&error) }.into())
}

#[derive(Clone, Copy)]
pub(super) struct Object<'a>(&'a Map<String, Value>);

impl<'a> Object<'a> {
    pub(super) fn new(value: &'a Value) -> Checked<Self> {
        Ok(Self(value.as_object().ok_or(FlawCause::NotAnObject)?))
    }

    /// Refuses any other key, as it is most likely misspelt.
    pub(super) fn only(self, keys: &[&str]) -> Checked<Self> {
        match self.0.keys().find(|key| !keys.contains(&fold_key(key).as_str())) {
            Some(key) => Err(FlawCause::UnknownKey {
                key: key.clone(),
                known: keys.iter().map(|&key| key.into()).collect(),
            }
            .into()),
            None => Ok(self),
        }
    }

    /// Even if it is null.
    pub(super) fn field(self, key: &str) -> Option<&'a Value> {
        self.0.iter().find(|(found, _)| fold_key(found) == key).map(|(_, value)| value)
    }

    /// A null counts as absent.
    pub(super) fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(&'a Value) -> Checked<T>,
    ) -> Checked<Option<T>> {
        self.field(key).filter(|value| !value.is_null()).map(read).transpose().at(key)
    }

    pub(super) fn get<T>(self, key: &str, read: impl FnOnce(&'a Value) -> Checked<T>) -> Checked<T> {
        self.optional(key, read)?.ok_or_else(|| FlawCause::MissingKey { key: key.into() }.into())
    }

    /// For an object whose keys are names.
    pub(super) fn each<T, C: FromIterator<(String, T)>>(
        self,
        read: impl Fn(&Value) -> Checked<T>,
    ) -> Checked<C> {
        self.0.iter().map(|(key, value)| Ok((key.clone(), read(value).at(key)?))).collect()
    }
}

pub(super) fn list<T>(
    value: &Value,
    item: fn(usize) -> Within,
    read: impl Fn(&Value) -> Checked<T>,
) -> Checked<Vec<T>> {
    let items = value.as_array().ok_or(FlawCause::NotAList)?;
    (1..).zip(items).map(|(number, value)| read(value).within(item(number))).collect()
}

pub(super) fn text(value: &Value) -> Checked<String> {
    Ok(value.as_str().ok_or(FlawCause::NotText)?.into())
}

pub(super) fn yes_or_no(value: &Value) -> Checked<bool> {
    Ok(value.as_bool().ok_or(FlawCause::NotYesOrNo)?)
}

pub(super) fn count(value: &Value) -> Checked<usize> {
    let count = value.as_u64().and_then(|count| usize::try_from(count).ok());
    Ok(count.ok_or(FlawCause::NotACount { most: MOST_CARDS })?)
}

/// Reads any JSON, only to refuse a key that is given twice, of which a `Value` would lose one.
struct DistinctKeys;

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
