//! The messages of one language, and how a phrase is filled in. `docs/languages.md` has the format.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use intl_pluralrules::{PluralRuleType, PluralRules};
use serde::Deserialize;
use unic_langid::LanguageIdentifier;

use crate::{Phrase, Value, printable};

const LONGEST_ERROR: usize = 4000;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// The codes of the languages that have a catalogue.
pub fn languages() -> Vec<&'static str> {
    FILES.files().filter_map(|file| file.path().file_stem()?.to_str()).collect()
}

/// The JSON of a language's catalogue.
pub fn catalogue_file(language: &str) -> Option<&'static str> {
    FILES.get_file(format!("{language}.json"))?.contents_utf8()
}

/// The language of the terminal, and of JSON.
pub fn english() -> &'static Catalogue {
    // Not from `FILES`, so that a program which needs only English holds no other language.
    static ENGLISH: LazyLock<Catalogue> =
        LazyLock::new(|| Catalogue::read("en", include_str!("../locales/en.json")));
    &ENGLISH
}

/// A language that has no catalogue.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a language is one of {}", languages().join(", "))]
pub struct UnknownLanguage;

/// The messages of one language.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Catalogue {
    language: String,
    #[cfg_attr(feature = "typescript", ts(type = "Record<string, string>"))]
    messages: HashMap<String, String>,
}

/// Changes a message before its values are put in.
type Reshape = fn(&str) -> Cow<'_, str>;

/// `“A” is wrong. Try B.` as `"A" is wrong; try B`.
fn as_clause(message: &str) -> Cow<'_, str> {
    let lowered = |sentence: &str| {
        let (first, rest) = sentence.split_at_checked(1).unwrap_or(("", sentence));
        first.to_lowercase() + rest
    };
    let sentences: Vec<String> = message.trim_end_matches('.').split(". ").map(lowered).collect();
    sentences.join("; ").replace(['“', '”'], "\"").into()
}

impl Catalogue {
    fn read(language: &str, file: &str) -> Self {
        Self {
            language: language.into(),
            messages: serde_json::from_str(file).expect("the catalogues are sound"),
        }
    }

    /// `language` is such as `de`, in any letter case.
    pub fn named(language: &str) -> Result<Self, UnknownLanguage> {
        let language = language.to_lowercase();
        catalogue_file(&language).map(|file| Self::read(&language, file)).ok_or(UnknownLanguage)
    }

    /// Whether it is one of ours. A message of somebody else's making can grow without limit as it is filled in.
    pub fn is_built_in(&self) -> bool {
        Self::named(&self.language).is_ok_and(|own| own.messages == self.messages)
    }

    /// Its code.
    pub fn language(&self) -> &str {
        &self.language
    }

    fn message(&self, key: &str) -> Option<&str> {
        self.messages.get(key).map(String::as_str)
    }

    /// The word for a colour. Only the default colours have one in other languages.
    pub fn color(&self, name: &str) -> String {
        self.message(&format!("color.{name}")).unwrap_or(name).into()
    }

    /// The word for a card. Only the classic deck has one in other languages.
    pub fn card(&self, name: &str) -> String {
        let key = format!("card.{}", name.to_lowercase().replace('.', "").replace(' ', "_"));
        self.message(&key).filter(|_| english().message(&key) == Some(name)).unwrap_or(name).into()
    }

    /// The sentence, for a phrase that names no colour.
    pub fn say(&self, phrase: &Phrase) -> String {
        self.say_with(phrase, &[])
    }

    /// The sentence, where the colours have these names. A message or a value that is missing shows as its name.
    pub fn say_with(&self, phrase: &Phrase, colors: &[String]) -> String {
        self.filled(phrase, colors, |message| message.into())
    }

    /// The same as a part of a longer sentence: with no capital and no full stop.
    pub fn clause(&self, phrase: &Phrase) -> String {
        self.filled(phrase, &[], as_clause)
    }

    /// The form of a message that goes with `count` in this language, such as `_few`.
    fn plural(&self, key: &str, count: usize) -> Option<&str> {
        let rules =
            PluralRules::create(self.language.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL);
        self.message(&format!("{key}_{:?}", rules.ok()?.select(count).ok()?).to_lowercase())
    }

    fn filled(&self, Phrase { key, values }: &Phrase, colors: &[String], reshape: Reshape) -> String {
        let counted = || match values.get("count") {
            Some(&Value::Number(count)) => {
                self.plural(key, count).or_else(|| self.message(&format!("{key}_other")))
            }
            _ => None,
        };
        let items = |value: &Value| match value {
            Value::Number(number) => vec![number.to_string()],
            Value::Numbers(numbers) => numbers.iter().map(usize::to_string).collect(),
            Value::Colors(places) => places
                .iter()
                .filter_map(|&place| colors.get(usize::from(place)))
                .map(|name| self.color(name))
                .collect(),
            Value::Cards(cards) => cards.iter().map(|card| self.card(card)).collect(),
            Value::Holders(texts) | Value::Texts(texts) => texts.clone(),
            Value::Text(text) => vec![text.clone()],
            Value::Clauses(clauses) => {
                clauses.iter().map(|clause| self.filled(clause, colors, reshape)).collect()
            }
        };
        let filled = |placeholder: &str| {
            let (name, format) = placeholder.split_once(", ").unwrap_or((placeholder, ""));
            let items = values.get(name).map_or(vec![name.into()], items);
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
        reshape(self.message(key).or_else(counted).unwrap_or(key)).split("{{").map(piece).collect()
    }
}

/// In English, as a part of an error message.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&english().clause(self), LONGEST_ERROR))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_counts_by_its_own_rules() {
        let forms = |language: &str| {
            let messages =
                ["one", "few", "many", "other"].map(|form| (format!("n_{form}"), form.into())).into();
            let catalogue = Catalogue { language: language.into(), messages };
            [0usize, 1, 3, 22].map(|count| catalogue.say(&Phrase::new("n").number("count", count))).join(" ")
        };
        assert_eq!(forms("en"), "other one other other");
        assert_eq!(forms("fr"), "one one other other");
        assert_eq!(forms("pl"), "many one few few");
    }

    #[test]
    fn an_error_is_one_clause_that_leaves_its_values_alone() {
        let cause = Phrase::new("refusal.ambiguous_color").text("name", "B. Lue\x1b");
        assert_eq!(
            Phrase::new("refusal.bad_guess").number("row", 2usize).because(cause).to_string(),
            "row 2: \"B. Lue\u{fffd}\" could be more than one colour; type more of its name, or its digit"
        );
    }
}
