//! Reads a reply in the ways that people and books write one.

use std::fmt;
use std::str::FromStr;

use crate::{MAX_PEGS, Reply};

/// Text that is not a reply, or that could be either of two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReplyError {
    readings: Option<[Reply; 2]>,
}

impl ReplyError {
    /// For Deduce's own front ends.
    #[doc(hidden)]
    pub fn has_two_readings(&self) -> bool {
        self.readings.is_some()
    }
}

impl fmt::Display for ReplyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some([one, other]) = self.readings else {
            return f.write_str(
                "a reply is two numbers, correct and misplaced, that add up to at most the pegs: \
                 write 1,2 or 1A2B or BWW or 1 black 2 white",
            );
        };
        let [first, second] = [one, other].map(|reply| format!("{},{}", reply.correct, reply.misplaced));
        write!(f, "that can mean {one} or {other}: write {first} or {second}")
    }
}

/// The names of the two kinds of key peg, in one way of writing. `B` alone does not tell which is meant.
struct Notation {
    correct: &'static [&'static str],
    misplaced: &'static [&'static str],
}

const NOTATIONS: [Notation; 6] = [
    Notation {
        correct: &["correct", "black", "red", "bull", "hit", "eat", "strike"],
        misplaced: &["misplaced", "white", "cow", "blow", "bite", "ball"],
    },
    // A and B; hit, eat or strike, and blow, bite or ball.
    Notation { correct: &["a", "h", "e", "s"], misplaced: &["b"] },
    Notation { correct: &["b", "r"], misplaced: &["w"] },
    Notation { correct: &["b"], misplaced: &["c"] },
    // Books differ on which of these is which.
    Notation { correct: &["x"], misplaced: &["o"] },
    Notation { correct: &["o"], misplaced: &["x"] },
];

/// The signs for a correct key peg, and for a misplaced one.
const KEY_PEGS: [(&str, &str); 3] = [("br●■", "w○"), ("x", "o"), ("o", "x")];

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
fn key_pegs(text: &str, (correct, misplaced): (&str, &str)) -> Option<Reply> {
    let count = |signs: &str| text.chars().filter(|&c| signs.contains(c)).count();
    let correct = count(correct);
    let misplaced = count(misplaced);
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
            let name = name.trim_end_matches("and");
            let name = name.strip_suffix('s').filter(|singular| !singular.is_empty()).unwrap_or(name);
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

/// Reads `1,2`, `1 2`, `12`, `1-2`, `1A2B`, `BWW`, `1 black 2 white`, `1 bull 2 cows`, `1H2B`, `1 eat 2 bite`, `1 correct, 2 misplaced`
/// or `none`, in any letter case. Counts that are named may come in either order.
impl FromStr for Reply {
    type Err = ReplyError;

    fn from_str(text: &str) -> Result<Self, ReplyError> {
        let text: String = text.to_lowercase().chars().filter(|&c| !c.is_whitespace() && c != ',').collect();
        if matches!(text.as_str(), "none" | "nothing") {
            return Ok(Self { correct: 0, misplaced: 0 });
        }
        let signs = KEY_PEGS.into_iter().filter_map(|signs| key_pegs(&text, signs));
        let counts = NOTATIONS.iter().filter_map(|notation| notation.read(&text));
        let mut readings = two_numbers(&text).into_iter().chain(signs).chain(counts);
        let reply = readings.next().filter(|reply| usize::from(reply.correct + reply.misplaced) <= MAX_PEGS);
        let reply = reply.ok_or(ReplyError { readings: None })?;
        readings
            .find(|&other| other != reply)
            .map_or(Ok(reply), |other| Err(ReplyError { readings: Some([reply, other]) }))
    }
}
