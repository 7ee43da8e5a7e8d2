//! Sentences before they have a language, and the catalogue that gives them one.
//!
//! The pages have the same catalogues, and say a phrase in `web/js/phrases.js`.

use std::collections::{BTreeMap, HashMap};

use deduce_clue::Card;
use deduce_mastermind::Palette;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A message of the catalogue, with its values.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Phrase {
    key: String,
    values: BTreeMap<&'static str, Value>,
}

/// What a message can hold.
#[derive(Clone, Debug, Serialize, TS)]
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
    /// Parts of the sentence.
    Clauses(Vec<Phrase>),
}

impl Phrase {
    pub(crate) fn new(key: impl Into<String>) -> Self {
        Self { key: key.into(), values: BTreeMap::new() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: Value) -> Self {
        self.values.insert(name, value);
        self
    }

    /// It must have one of this name.
    pub(crate) fn value(&self, name: &str) -> &Value {
        &self.values[name]
    }

    pub(crate) fn number(self, name: &'static str, number: impl Into<usize>) -> Self {
        self.with(name, Value::Number(number.into()))
    }

    /// `places` count from 0, and are said from 1.
    pub(crate) fn places(self, name: &'static str, places: &[usize]) -> Self {
        self.with(name, Value::Numbers(places.iter().map(|place| place + 1).collect()))
    }
}

/// The messages of one language, as a file of `web/locales` has them.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Catalogue(#[ts(type = "Record<string, string>")] HashMap<String, String>);

impl Catalogue {
    fn message(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }

    pub(crate) fn color(&self, palette: &Palette, color: u8) -> String {
        let name = &palette.names()[usize::from(color)];
        self.message(&format!("color.{name}")).unwrap_or(name).into()
    }

    /// Only the classic deck has names in other languages.
    pub(crate) fn card(&self, name: &str) -> String {
        let key = format!("card.{}", name.to_lowercase().replace('.', "").replace(' ', "_"));
        self.message(&key).filter(|_| Card::all().any(|card| card.name() == name)).unwrap_or(name).into()
    }

    fn items(&self, value: &Value, palette: &Palette) -> Vec<String> {
        match value {
            Value::Number(number) => vec![number.to_string()],
            Value::Numbers(numbers) => numbers.iter().map(usize::to_string).collect(),
            Value::Colors(colors) => colors.iter().map(|&color| self.color(palette, color)).collect(),
            Value::Cards(cards) => cards.iter().map(|card| self.card(card)).collect(),
            Value::Holders(names) => names.clone(),
            Value::Text(text) => vec![text.clone()],
            Value::Clauses(clauses) => clauses.iter().map(|clause| self.say_with(clause, palette)).collect(),
        }
    }

    /// The sentence, for a phrase that names no colour.
    pub fn say(&self, phrase: &Phrase) -> String {
        self.say_with(phrase, &Palette::default())
    }

    /// The sentence. A message or a value that is missing shows as its name.
    pub fn say_with(&self, Phrase { key, values }: &Phrase, palette: &Palette) -> String {
        let plural = if matches!(values.get("count"), Some(Value::Number(1))) { "one" } else { "other" };
        let message = self.message(key).or_else(|| self.message(&format!("{key}_{plural}"))).unwrap_or(key);
        let filled = |placeholder: &str| {
            let (name, format) = placeholder.split_once(", ").unwrap_or((placeholder, ""));
            let items = values.get(name).map_or(vec![name.into()], |value| self.items(value, palette));
            let last_join = self.message(if format.contains("disjunction") { "list.or" } else { "list.and" });
            match items.split_last() {
                Some((last, most @ [_, ..])) => {
                    format!("{} {} {last}", most.join(", "), last_join.unwrap_or("+"))
                }
                _ => items.concat(),
            }
        };
        let piece =
            |piece: &str| piece.split_once("}}").map_or(piece.into(), |(name, rest)| filled(name) + rest);
        message.split("{{").map(piece).collect()
    }
}
