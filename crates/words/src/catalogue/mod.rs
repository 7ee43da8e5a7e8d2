//! The messages of one language, and how a phrase is filled in. `docs/languages.md` has the format.

mod nouns;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use intl_pluralrules::{PluralRuleType, PluralRules};
use serde::Deserialize;
use unic_langid::LanguageIdentifier;

use self::nouns::Kind;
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
        LazyLock::new(|| Catalogue::read("en", include_str!("../../locales/en.json")));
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
    sentences.join("; ").replace(['“', '”'], "\"").replace('’', "'").into()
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

    pub(crate) fn message(&self, key: &str) -> Option<&str> {
        self.messages.get(key).map(String::as_str)
    }

    pub(crate) fn messages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.messages.iter().map(|(key, text)| (key.as_str(), text.as_str()))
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

    /// Any format that is not named here is a form of a noun.
    fn formatted(&self, items: Vec<String>, format: &str, is_player: bool) -> Vec<String> {
        let joined = |between: Option<&str>, last_key: &str| {
            let last_join = format!(" {} ", self.message(last_key).unwrap_or("+"));
            match items.split_last() {
                Some((last, most @ [_, ..])) => most.join(between.unwrap_or(&last_join)) + &last_join + last,
                _ => items.concat(),
            }
        };
        match format {
            "number" => items,
            "list" => vec![joined(Some(", "), "list.and")],
            "or" => vec![joined(Some(", "), "list.or")],
            "nor" if self.message("list.nor") == self.message("list.or") => {
                vec![joined(Some(", "), "list.or")]
            }
            "nor" => vec![joined(None, "list.nor")],
            "sentences" => vec![items.join(" ")],
            "scene" => vec![self.scene(items)],
            form => nouns::in_form(self, &items, form, is_player),
        }
    }

    /// A suspect with a weapon in a room, or else a plain list.
    fn scene(&self, cards: Vec<String>) -> String {
        let kinds: Vec<_> = cards.iter().map(|card| nouns::card(self, card).map(|noun| noun.kind)).collect();
        let phrase = if kinds == [Kind::Suspect, Kind::Weapon, Kind::Room].map(Some) {
            let roles = ["suspect", "weapon", "room"].into_iter().zip(cards);
            roles.fold(Phrase::new("scene.whole"), |phrase, (role, card)| phrase.text(role, card))
        } else {
            Phrase::new("scene.other").with("cards", Value::Texts(cards))
        };
        self.say(&phrase)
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
            let mut formats = placeholder.split(", ");
            let name = formats.next().unwrap_or_default();
            let value = values.get(name);
            let is_player = matches!(value, Some(Value::Holders(_)));
            let items = value.map_or(vec![name.into()], items);
            formats.fold(items, |items, format| self.formatted(items, format, is_player)).concat()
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
    fn cards_get_their_articles_and_a_negated_list_its_own_word() {
        let say = |language: &str, key: &str, name: &str, cards: &[&str]| {
            let phrase = Phrase::new(key)
                .with("name", Value::Holders(vec![name.into()]))
                .with("cards", Value::Cards(cards.iter().map(|&card| card.into()).collect()))
                .number("count", cards.len());
            Catalogue::named(language).unwrap().say(&phrase)
        };
        let (suggested, lacks) = ("statement.suggested.player", "statement.lacks.player");
        let scene = ["Professor Plum", "Rope", "Hall"];
        assert_eq!(
            say("en", suggested, "Hall", &scene),
            "Hall suggested Professor Plum with the Rope in the Hall."
        );
        assert_eq!(say("en", suggested, "Bo", &["Rope", "Banana"]), "Bo suggested the Rope and Banana.");
        assert_eq!(
            say("it", suggested, "Bo", &scene),
            "Bo ha ipotizzato: il Professor Plum con la Corda nell’Ingresso."
        );
        assert_eq!(say("en", lacks, "Bo", &scene), "Bo doesn’t have Professor Plum, the Rope or the Hall.");
        assert_eq!(say("de", lacks, "bo", &["Knife"]), "bo hat den Dolch nicht.");
        assert_eq!(
            say("de", lacks, "Bo", &scene),
            "Bo hat weder Professor Bloom noch das Seil noch die Eingangshalle."
        );
        assert_eq!(say("fr", "statement.holds.envelope", "", &["Rope"]), "La Corde est dans l’enveloppe.");
        assert!(say("fr", "puzzles.look_column.player", "Élise", &[]).ends_with("la colonne d’Élise."));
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
