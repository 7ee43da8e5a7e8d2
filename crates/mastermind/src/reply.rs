//! Reads a reply in the ways that people and books write one.

use std::str::FromStr;

use crate::{MAX_PEGS, Reply};

/// Text that is not a reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a reply is two numbers, correct and misplaced, that add up to at most the pegs: \
     write 1,2 or 1A2B or BWW or 1 black 2 white"
)]
#[non_exhaustive]
pub struct ReplyError;

/// The names of the two kinds of key peg, in one way of writing. `B` alone does not tell which is meant.
struct Notation {
    correct: &'static [&'static str],
    misplaced: &'static [&'static str],
}

const NOTATIONS: [Notation; 4] = [
    Notation { correct: &["correct", "black", "red", "bull"], misplaced: &["misplaced", "white", "cow"] },
    Notation { correct: &["a"], misplaced: &["b"] },
    Notation { correct: &["b", "r"], misplaced: &["w"] },
    Notation { correct: &["b"], misplaced: &["c"] },
];

fn digit(c: char) -> Option<u8> {
    c.to_digit(10).map(|digit| digit as u8)
}

/// `12`, `1-2`, `1/2` or `1:2`.
fn two_numbers(text: &str) -> Option<Reply> {
    match text.strip_suffix("misplaced").unwrap_or(text).chars().collect::<Vec<_>>()[..] {
        [correct, misplaced] | [correct, '-' | '–' | '/' | ':' | ';', misplaced] => {
            Some(Reply { correct: digit(correct)?, misplaced: digit(misplaced)? })
        }
        _ => None,
    }
}

/// A sign for each key peg, such as `bbw`, with dots or dashes for any empty holes.
fn key_pegs(text: &str) -> Option<Reply> {
    let count = |signs: &str| text.chars().filter(|&c| signs.contains(c)).count();
    let correct = count("br●■");
    let misplaced = count("w○");
    let length = text.chars().count();
    let is_all_signs = correct + misplaced + count(".-_·") == length;
    (is_all_signs && (1..=MAX_PEGS).contains(&length))
        .then_some(Reply { correct: correct as u8, misplaced: misplaced as u8 })
}

impl Notation {
    /// Counts with their names, such as `2black1white`, in either order. One may be left out.
    fn read(&self, text: &str) -> Option<Reply> {
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let mut correct = None;
        let mut misplaced = None;
        for (count, name) in
            text.chars().filter_map(digit).zip(text.split(|c: char| c.is_ascii_digit()).skip(1))
        {
            let name = name.trim_end_matches("and").trim_end_matches('s');
            let kind = match name {
                _ if self.correct.contains(&name) => &mut correct,
                _ if self.misplaced.contains(&name) => &mut misplaced,
                _ => return None,
            };
            if kind.replace(count).is_some() {
                return None;
            }
        }
        Some(Reply { correct: correct.unwrap_or(0), misplaced: misplaced.unwrap_or(0) })
    }
}

fn named_counts(text: &str) -> Option<Reply> {
    let mut readings = NOTATIONS.iter().filter_map(|notation| notation.read(text));
    let first = readings.next()?;
    readings.all(|other| other == first).then_some(first)
}

/// Reads `1,2`, `1 2`, `12`, `1-2`, `1A2B`, `BWW`, `1 black 2 white`, `1 bull 2 cows`, `1 correct, 2 misplaced`
/// or `none`, in any letter case. Counts that are named may come in either order.
impl FromStr for Reply {
    type Err = ReplyError;

    fn from_str(text: &str) -> Result<Self, ReplyError> {
        let text: String = text.to_lowercase().chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
        if matches!(text.as_str(), "none" | "nothing") {
            return Ok(Self { correct: 0, misplaced: 0 });
        }
        let reply = two_numbers(&text).or_else(|| key_pegs(&text)).or_else(|| named_counts(&text));
        reply.filter(|reply| usize::from(reply.correct + reply.misplaced) <= MAX_PEGS).ok_or(ReplyError)
    }
}
