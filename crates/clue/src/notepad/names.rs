//! Finds the card or player that somebody meant.
//!
//! The ways of matching are tried from the strictest down, and the first that fits any name decides. New
//! ways go last, so that a stored notepad always reads as it did.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::flaw::FlawCause;

const LONGEST_NAME: usize = 60;

/// Another name for one of the names, by its position.
pub(super) type Alias = (usize, &'static str);

type Test<'a, Name> = dyn Fn(&Name) -> bool + 'a;

/// The form in which two names count as the same.
pub(super) fn fold(name: &str) -> String {
    name.trim().nfkc().collect::<String>().to_lowercase()
}

/// A name's words, without accents or punctuation.
fn plain_words(name: &str) -> Vec<String> {
    let mut plain = String::new();
    for c in fold(name).nfd() {
        match c {
            '\u{300}'..='\u{36f}' | '\'' | '’' | '‘' | 'ʼ' | '`' => {}
            'ß' => plain.push_str("ss"),
            'æ' => plain.push_str("ae"),
            'œ' => plain.push_str("oe"),
            'ø' => plain.push('o'),
            'ł' => plain.push('l'),
            'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            _ if c.is_alphanumeric() || is_combining_mark(c) => plain.push(c),
            _ => plain.push(' '),
        }
    }
    plain.split_whitespace().map(str::to_owned).collect()
}

/// Whether each typed word starts one of the name's words, in their order.
fn is_cut_short(typed: &[String], name: &[String]) -> bool {
    let mut words = name.iter();
    typed.iter().all(|typed| words.any(|word| word.starts_with(typed)))
}

/// The positions of the names that fit best.
fn best_fits(names: &[String], aliases: &[Alias], wanted: &str) -> Vec<usize> {
    let key = fold(wanted);
    let folded: Vec<String> = names.iter().map(|name| fold(name)).collect();
    let as_typed: [&Test<'_, str>; 3] =
        [&|name| name == key, &|name| name.starts_with(&key), &|name| name.contains(&format!(" {key}"))];
    for fits in as_typed.into_iter().filter(|_| !key.is_empty()) {
        let found: Vec<usize> = (0..names.len()).filter(|&index| fits(&folded[index])).collect();
        if !found.is_empty() {
            return found;
        }
    }

    let typed = plain_words(wanted);
    let spellings = names.iter().map(String::as_str).enumerate().chain(aliases.iter().copied());
    let spellings: Vec<(usize, Vec<String>)> =
        spellings.map(|(index, name)| (index, plain_words(name))).collect();
    let loosely: [&Test<'_, [String]>; 2] =
        [&|name| name.concat() == typed.concat(), &|name| is_cut_short(&typed, name)];
    for fits in loosely.into_iter().filter(|_| !typed.is_empty()) {
        let mut found: Vec<usize> =
            spellings.iter().filter(|(_, name)| fits(name)).map(|&(index, _)| index).collect();
        found.sort_unstable();
        found.dedup();
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

/// The position of the one name that fits. `none_fits` is given the name that was wanted, and all that there are.
pub(super) fn find(
    names: &[String],
    aliases: &[Alias],
    wanted: &str,
    none_fits: fn(String, Vec<String>) -> FlawCause,
) -> Result<usize, FlawCause> {
    let name = || wanted.chars().take(LONGEST_NAME).collect();
    match best_fits(names, aliases, wanted)[..] {
        [] => Err(none_fits(name(), names.to_vec())),
        [only] => Ok(only),
        [first, second, ..] => Err(FlawCause::AmbiguousName {
            name: name(),
            first: names[first].clone(),
            second: names[second].clone(),
        }),
    }
}

/// Adds `name` to `names`, if it is fit to show and differs from the others.
pub(super) fn add_name(names: &mut Vec<String>, name: &str) -> Result<(), FlawCause> {
    if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
        return Err(FlawCause::BadName { most: LONGEST_NAME });
    } else if names.iter().any(|other| fold(other) == fold(name)) {
        return Err(FlawCause::NameTaken { name: name.into() });
    }
    names.push(name.to_owned());
    Ok(())
}
