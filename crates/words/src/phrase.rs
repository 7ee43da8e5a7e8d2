//! Sentences before they have a language. The pages say one in `web/js/phrases.js`.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Json;

/// A message of the catalogue, with its values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Phrase {
    pub(crate) key: String,
    pub(crate) values: BTreeMap<String, Value>,
}

/// What a message can hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Value {
    /// It also chooses the plural, if it is called `count`.
    Number(usize),
    /// Such as those of rows.
    Numbers(Vec<usize>),
    /// Each by its place in the palette.
    Colors(Vec<u8>),
    /// As the notepad spells them.
    Cards(Vec<String>),
    /// Likewise.
    Holders(Vec<String>),
    /// What stays as it is in every language.
    Text(String),
    /// Several of those.
    Texts(Vec<String>),
    /// Parts of the sentence.
    Clauses(Vec<Phrase>),
}

impl Phrase {
    /// One with no values yet.
    pub fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), values: BTreeMap::new() }
    }

    /// The message `GROUP.KIND`, for a value that serde tags with its `kind`. Its fields are numbers, texts or lists of texts.
    pub fn of_kind(group: &str, tagged: &impl Serialize) -> Self {
        let Ok(Json::Object(mut fields)) = serde_json::to_value(tagged) else { return Self::new(group) };
        let text = |field: &Json| field.as_str().map_or_else(|| field.to_string(), str::to_owned);
        let kind = fields.remove("kind").as_ref().map(text).unwrap_or_default();
        let value =
            |field: Json| match (field.as_array(), field.as_u64().and_then(|whole| whole.try_into().ok())) {
                (Some(items), _) => Value::Texts(items.iter().map(text).collect()),
                (_, Some(number)) => Value::Number(number),
                _ => Value::Text(text(&field)),
            };
        let values = fields.into_iter().map(|(name, field)| (name, value(field))).collect();
        Self { key: format!("{group}.{kind}"), values }
    }

    /// Adds a value.
    pub fn with(mut self, name: &str, value: Value) -> Self {
        self.values.insert(name.into(), value);
        self
    }

    /// The value of this name, if it has one.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// Adds a number.
    pub fn number(self, name: &str, number: impl Into<usize>) -> Self {
        self.with(name, Value::Number(number.into()))
    }

    /// Adds what stays as it is in every language.
    pub fn text(self, name: &str, text: impl Into<String>) -> Self {
        self.with(name, Value::Text(text.into()))
    }

    /// Adds the sentence that says why.
    pub fn because(self, cause: Self) -> Self {
        self.with("cause", Value::Clauses(vec![cause]))
    }

    /// Adds `places`, which count from 0, and are said from 1.
    pub fn places(self, name: &str, places: &[usize]) -> Self {
        self.with(name, Value::Numbers(places.iter().map(|place| place + 1).collect()))
    }
}
