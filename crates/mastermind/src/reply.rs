//! Reads a reply in the ways that people and books write one.

use std::fmt;
use std::str::FromStr;

use crate::feedback::{Feedback, Mark};
use crate::rules::Replies;
use crate::{MAX_PEGS, Reply};

/// Text that is not a reply, or that could be either of two.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReplyError(Fault);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Unreadable(Replies),
    TwoReadings([Reply; 2]),
    MarkCount { found: usize, pegs: usize },
}

impl ReplyError {
    /// For Deduce's own front ends.
    #[doc(hidden)]
    pub fn has_two_readings(&self) -> bool {
        matches!(self.0, Fault::TwoReadings(_))
    }
}

impl fmt::Display for ReplyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Fault::Unreadable(Replies::Counts) => f.write_str(
                "a reply is two numbers, correct and misplaced, that add up to at most the pegs: \
                 write 1,2 or 1A2B or BWW or 1 black 2 white",
            ),
            Fault::Unreadable(Replies::Black) => f.write_str("with black pegs only, a reply is the number of correct pegs, such as 1"),
            Fault::Unreadable(Replies::Positions) => {
                f.write_str("a reply has a mark for each peg, such as BW--: B for correct, W for misplaced and - for absent")
            }
            Fault::TwoReadings([one, other]) => {
                let [first, second] = [one, other].map(|reply| Feedback::of(reply).typed());
                write!(f, "that can mean {one} or {other}: write {first} or {second}")
            }
            Fault::MarkCount { found, pegs } => {
                write!(f, "a reply has a mark for each of the {pegs} pegs, with - for an absent one, and that has {found}")
            }
        }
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
        let reply = reply.ok_or(ReplyError(Fault::Unreadable(Replies::Counts)))?;
        readings
            .find(|&other| other != reply)
            .map_or(Ok(reply), |other| Err(ReplyError(Fault::TwoReadings([reply, other]))))
    }
}

/// The signs for a correct peg, a misplaced one and an absent one: our own, then Wordle's, in which B is absent.
const MARK_SIGNS: [[&str; 3]; 2] = [["b●■2", "w○1", "-–._·0"], ["g🟩", "y🟨", "-–._·bx⬛⬜"]];

fn marks(text: &str) -> Option<Vec<Mark>> {
    // Phones turn two hyphens into a dash, and follow some squares with an invisible sign.
    let text = text.to_lowercase().replace('—', "--").replace([' ', ',', '\u{fe0f}'], "");
    let mark = |signs: [&str; 3], sign: char| {
        let mut kinds = signs.into_iter().zip([Mark::Correct, Mark::Misplaced, Mark::Absent]);
        kinds.find(|(signs, _)| signs.contains(sign)).map(|(_, mark)| mark)
    };
    MARK_SIGNS.into_iter().find_map(|signs| text.chars().map(|sign| mark(signs, sign)).collect())
}

impl Replies {
    /// Reads a reply of this kind. Marks have to be as many as the `pegs`, if those are known.
    pub fn read(self, text: &str, pegs: Option<usize>) -> Result<Feedback, ReplyError> {
        let unreadable = ReplyError(Fault::Unreadable(self));
        match self {
            Self::Counts => text.parse().map(Feedback::of),
            Self::Black => {
                let counted = || {
                    text.parse::<Reply>().ok().filter(|reply| reply.misplaced == 0).map(|reply| reply.correct)
                };
                let correct = text.trim().parse().ok().or_else(counted);
                correct
                    .filter(|&correct| usize::from(correct) <= MAX_PEGS)
                    .map(Feedback::black)
                    .ok_or(unreadable)
            }
            Self::Positions => {
                let marks = marks(text.trim()).ok_or(unreadable.clone())?;
                match pegs {
                    Some(pegs) if pegs != marks.len() => {
                        Err(ReplyError(Fault::MarkCount { found: marks.len(), pegs }))
                    }
                    _ => Feedback::marked(&marks).ok_or(unreadable),
                }
            }
        }
    }
}
