//! For a code that could not be read: the flag that would read it as it was most likely meant.

use deduce_mastermind::{CodeError, MAX_COLORS, Palette};

/// Colours of real sets that the default palette lacks.
const OTHER_COLORS: [&str; 10] =
    ["black", "pink", "brown", "grey", "gray", "silver", "gold", "violet", "turquoise", "lime"];

/// One sentence, if there is a likely cause. `texts` are all the codes at hand, for a board of `colors`.
pub fn advice(texts: &[&str], error: &CodeError, palette: &Palette, colors: usize) -> Option<String> {
    let text = texts.join(" ").to_lowercase();
    if matches!(error, CodeError::NotInPlay { .. }) && has_zero_for_ten(&text, palette) {
        return Some("0 stands for the tenth colour; if your colours count from 0, add --from-zero.".into());
    }
    if !matches!(error, CodeError::Unknown(_) | CodeError::NotInPlay { .. }) {
        return None;
    }
    let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c == ',').collect();
    let names = set_with_other_colors(&words, palette, colors).or_else(|| lettered_set(&words, colors))?;
    let is_new = names != palette.names()[..names.len().min(palette.names().len())];
    is_new.then(|| format!("Name the colours of your own set, as in --palette {}", names.join(",")))
}

pub fn has_zero_for_ten(text: &str, palette: &Palette) -> bool {
    text.contains('0') && !palette.counts_from_zero()
}

/// The colours that were named, filled up from `palette`.
fn set_with_other_colors(words: &[&str], palette: &Palette, colors: usize) -> Option<Vec<String>> {
    let known = || palette.names().iter().map(String::as_str);
    let others: Vec<&str> = OTHER_COLORS
        .into_iter()
        .filter(|name| words.contains(name) && !known().any(|known| known == *name))
        .collect();
    if others.is_empty() {
        return None;
    }
    let (mut names, unused): (Vec<&str>, Vec<&str>) = known().partition(|name| words.contains(name));
    names.extend(others);
    names.extend(unused.into_iter().take(colors.saturating_sub(names.len())));
    Some(names.into_iter().take(MAX_COLORS).map(str::to_owned).collect())
}

/// `a,b,c,d,e,f`, for codes such as `ABCD`.
fn lettered_set(words: &[&str], colors: usize) -> Option<Vec<String>> {
    let letters = words.concat();
    let highest = letters.chars().max().filter(|_| letters.chars().all(|c| ('a'..='j').contains(&c)))?;
    let count = colors.max(('a'..=highest).count());
    Some(('a'..='j').take(count).map(String::from).collect())
}
