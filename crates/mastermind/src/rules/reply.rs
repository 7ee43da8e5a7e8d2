//! Replies and rows. A reply is held as a number, which is how the searches use it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, MAX_COLORS, MAX_PEGS};

/// What a reply tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ReplyKind {
    /// How many pegs are correct, and how many misplaced.
    #[default]
    Counts,
    /// Only how many are correct.
    Black,
    /// Of each peg, whether it is correct, misplaced or absent.
    Positions,
}

impl ReplyKind {
    /// As it is typed.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::Black => "black",
            Self::Positions => "positions",
        }
    }
}

impl FromStr for ReplyKind {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let kinds = [Self::Counts, Self::Black, Self::Positions];
        kinds
            .into_iter()
            .find(|kind| kind.as_str().eq_ignore_ascii_case(text))
            .ok_or("replies are counts, black or positions")
    }
}

/// The most replies that count pegs. It includes one that cannot be given, which keeps the numbering simple.
pub(crate) const REPLIES: usize = 45;

/// Numbers the classic replies by shared colours, then by correct pegs. The winning reply is a board's last.
/// A reply of black pegs has the number of the classic one with none misplaced, so the kernel serves both.
pub(crate) const fn slot(shared: usize, correct: usize) -> usize {
    shared * (shared + 1) / 2 + correct
}

/// What one peg is told. Marks are numbered as the digits of a number in base 3, with the first peg highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Mark {
    Absent,
    Misplaced,
    Correct,
}

const MARKS: [Mark; 3] = [Mark::Absent, Mark::Misplaced, Mark::Correct];

fn correct_and_shared(secret: Code, guess: Code) -> (u8, u8) {
    let mut in_secret = [0u8; MAX_COLORS];
    let mut in_guess = [0u8; MAX_COLORS];
    let mut correct = 0;
    for (secret, guess) in secret.colors().zip(guess.colors()) {
        correct += u8::from(secret == guess);
        in_secret[usize::from(secret)] += 1;
        in_guess[usize::from(guess)] += 1;
    }
    (correct, in_secret.iter().zip(in_guess).map(|(&secret, guess)| secret.min(guess)).sum())
}

/// Where a guess has a colour too often, the leftmost are the misplaced ones.
pub(crate) fn marks_between(secret: Code, guess: Code) -> impl Iterator<Item = Mark> {
    let pairs = secret.colors().zip(guess.colors());
    let mut unmatched = [0u8; MAX_COLORS];
    pairs.clone().for_each(|(held, guessed)| unmatched[usize::from(held)] += u8::from(held != guessed));
    pairs.map(move |(held, guessed)| match &mut unmatched[usize::from(guessed)] {
        _ if held == guessed => Mark::Correct,
        0 => Mark::Absent,
        spare => {
            *spare -= 1;
            Mark::Misplaced
        }
    })
}

pub(crate) fn number_of(marks: impl Iterator<Item = Mark>) -> usize {
    marks.fold(0, |number, mark| 3 * number + mark as usize)
}

/// What a guess is told: two counts, the correct pegs alone, or a mark for each peg.
///
/// ```
/// use deduce_mastermind::{Mark, Reply, ReplyKind};
///
/// assert_eq!("1 black, 2 white".parse::<Reply>()?, Reply::new(1, 2));
/// let marks = ReplyKind::Positions.read("BW-", Some(3))?;
/// assert_eq!((marks.correct(), marks.marks().last()), (1, Some(Mark::Absent)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply(
    /// Its number, above the start of its kind: counts, black pegs, and marks for each number of pegs in turn.
    u16,
);

impl Reply {
    /// Stands for the reply before a tree's first guess.
    pub(crate) const NONE: Self = Self(u16::MAX);
    /// Higher counts fit no board either, and are cut down to this.
    const HIGHEST_COUNT: u8 = 15;
    const BLACK: usize = 512;
    const MARKS: usize = 1024;

    fn start(kind: ReplyKind, pegs: usize) -> usize {
        match kind {
            ReplyKind::Counts => 0,
            ReplyKind::Black => Self::BLACK,
            ReplyKind::Positions => Self::MARKS + 3usize.pow(pegs as u32),
        }
    }

    pub(crate) fn numbered(kind: ReplyKind, pegs: usize, index: usize) -> Self {
        Self((Self::start(kind, pegs) + index) as u16)
    }

    /// Its number among the replies of its rules.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - Self::start(self.kind(), self.marked_pegs())
    }

    /// Only marks have any.
    pub(crate) fn marked_pegs(self) -> usize {
        usize::from(self.0).saturating_sub(Self::MARKS).max(1).ilog(3) as usize
    }

    /// Under the classic rules: pegs of the right colour in the right place, and in a wrong place.
    pub fn new(correct: u8, misplaced: u8) -> Self {
        let [correct, misplaced] =
            [correct, misplaced].map(|count| usize::from(count.min(Self::HIGHEST_COUNT)));
        Self::numbered(ReplyKind::Counts, 0, slot(correct + misplaced, correct))
    }

    /// With black pegs only.
    pub fn black(correct: u8) -> Self {
        Self::numbered(ReplyKind::Black, 0, Self::new(correct, 0).index())
    }

    /// There is none of more marks than a code can have pegs.
    pub fn marked(marks: &[Mark]) -> Option<Self> {
        let fits = (1..=MAX_PEGS).contains(&marks.len());
        fits.then(|| Self::numbered(ReplyKind::Positions, marks.len(), number_of(marks.iter().copied())))
    }

    /// Under the classic rules. The two codes can be swapped.
    pub(crate) fn counted(secret: Code, guess: Code) -> Self {
        let (correct, shared) = correct_and_shared(secret, guess);
        Self::new(correct, shared - correct)
    }

    pub(crate) fn between(kind: ReplyKind, secret: Code, guess: Code) -> Self {
        assert_eq!(secret.pegs(), guess.pegs(), "codes of different lengths have no reply");
        match kind {
            ReplyKind::Counts => Self::counted(secret, guess),
            ReplyKind::Black => Self::black(correct_and_shared(secret, guess).0),
            ReplyKind::Positions => {
                Self::numbered(kind, guess.pegs(), number_of(marks_between(secret, guess)))
            }
        }
    }

    /// The rules under which it is given.
    pub fn kind(self) -> ReplyKind {
        match usize::from(self.0) {
            ..Self::BLACK => ReplyKind::Counts,
            Self::BLACK..Self::MARKS => ReplyKind::Black,
            _ => ReplyKind::Positions,
        }
    }

    /// One for each peg, or none at all under other rules.
    pub fn marks(self) -> impl Iterator<Item = Mark> + Clone {
        let number = self.index();
        (0..self.marked_pegs() as u32).rev().map(move |power| MARKS[number / 3usize.pow(power) % 3])
    }

    /// The pegs of the right colour in the right place.
    pub fn correct(self) -> u8 {
        self.counts().0
    }

    /// The pegs of a right colour in a wrong place. With black pegs only, none counts as that.
    pub fn misplaced(self) -> u8 {
        self.counts().1
    }

    /// Both of those.
    pub fn counts(self) -> (u8, u8) {
        if self.kind() == ReplyKind::Positions {
            let count = |wanted| self.marks().filter(|&mark| mark == wanted).count() as u8;
            return (count(Mark::Correct), count(Mark::Misplaced));
        }
        let shared = (1..).take_while(|&shared| slot(shared, 0) <= self.index()).count();
        let correct = self.index() - slot(shared, 0);
        (correct as u8, (shared - correct) as u8)
    }

    /// `1,2`, `1` or `BW--`.
    pub fn typed(self) -> String {
        let (correct, misplaced) = self.counts();
        match self.kind() {
            ReplyKind::Counts => format!("{correct},{misplaced}"),
            ReplyKind::Black => correct.to_string(),
            ReplyKind::Positions => self.marks().map(|mark| ['-', 'W', 'B'][mark as usize]).collect(),
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ReplyKind::Counts => write!(f, "{} correct, {} misplaced", self.correct(), self.misplaced()),
            ReplyKind::Black => write!(f, "{} correct", self.correct()),
            ReplyKind::Positions => f.write_str(&self.typed()),
        }
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { f.write_str("none") } else { f.write_str(&self.typed()) }
    }
}

/// A guess and the reply that it got.
///
/// ```
/// use deduce_mastermind::{Reply, Row};
///
/// let row = Row { guess: "1122".parse()?, reply: Reply::new(0, 4) };
/// assert!(row.allows("2211".parse()?) && !row.is_win());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row {
    /// What was asked.
    pub guess: Code,
    /// What was answered.
    pub reply: Reply,
}

impl Row {
    /// Whether the guess was the secret.
    pub fn is_win(self) -> bool {
        usize::from(self.reply.correct()) == self.guess.pegs()
    }

    /// Whether `secret` would have given this reply.
    pub fn allows(self, secret: Code) -> bool {
        secret.pegs() == self.guess.pegs()
            && Reply::between(self.reply.kind(), secret, self.guess) == self.reply
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_stands_for_one_reply() {
        for reply in (0..REPLIES).map(|index| Reply::numbered(ReplyKind::Counts, 8, index)) {
            assert_eq!(Reply::new(reply.correct(), reply.misplaced()), reply);
        }
    }
}
