//! Cards and names with their articles, as in "im Salon" or "d’Anne". The pages do the same in `web/js/nouns.js`.

use super::Catalogue;

/// An H is silent in the languages that elide.
const VOWELS: &str = "haeiouàâäéèêëîïôöùûü";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Suspect,
    Weapon,
    Room,
}

pub(super) struct Noun<'a> {
    pub(super) kind: Kind,
    /// Nouns of one class, such as a gender, have the same forms.
    class: &'a str,
}

/// What the catalogue knows of a card, which is given in the catalogue's language.
pub(super) fn card<'a>(words: &'a Catalogue, name: &str) -> Option<Noun<'a>> {
    let name = name.to_lowercase();
    words.messages().find_map(|(key, names)| {
        let (kind, class) = key.strip_prefix("nouns.")?.split_once('.')?;
        let kind = match kind {
            "suspect" => Kind::Suspect,
            "weapon" => Kind::Weapon,
            "room" => Kind::Room,
            _ => return None,
        };
        names.to_lowercase().split(", ").any(|known| known == name).then_some(Noun { kind, class })
    })
}

/// Each of `names` in a form such as `the`. With `The`, the first article begins with a capital.
pub(super) fn in_form(words: &Catalogue, names: &[String], form: &str, are_players: bool) -> Vec<String> {
    let inflected = |(place, name): (usize, &String)| {
        let class = card(words, name).filter(|_| !are_players).map(|noun| noun.class);
        let vowel = name.to_lowercase().starts_with(|initial| VOWELS.contains(initial)).then_some("vowel");
        let pattern = [class, vowel, Some("other")]
            .into_iter()
            .find_map(|class| words.message(&format!("form.{}.{}", form.to_lowercase(), class?)));
        let (before, after) = pattern.and_then(|pattern| pattern.split_once("{{name}}")).unwrap_or_default();
        let mut letters = before.chars();
        let initial = letters.next().map(String::from).unwrap_or_default();
        let is_capital = place == 0 && form.starts_with(char::is_uppercase);
        let initial = if is_capital { initial.to_uppercase() } else { initial };
        format!("{initial}{}{name}{after}", letters.as_str())
    };
    names.iter().enumerate().map(inflected).collect()
}
