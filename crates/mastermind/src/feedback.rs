//! Replies as numbers, which is how the searches hold them, and the scorer for one code at a time.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::colors::{ColorCounts, LOW_BITS};
use crate::{Code, MAX_COLORS, MAX_PEGS, Reply, Row};

/// What a guess is told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Replies {
    /// How many pegs are correct, and how many misplaced.
    #[default]
    Counts,
    /// Only how many are correct.
    Black,
    /// Of each peg, whether it is correct, misplaced or absent.
    Positions,
}

impl Replies {
    /// As it is typed.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Counts => "counts",
            Self::Black => "black",
            Self::Positions => "positions",
        }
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

/// Where a guess has a colour too often, the leftmost are the misplaced ones.
fn marks_between(secret: Code, guess: Code) -> impl Iterator<Item = Mark> {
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

fn number_of(marks: impl Iterator<Item = Mark>) -> usize {
    marks.fold(0, |number, mark| 3 * number + mark as usize)
}

/// What a guess is told, under any rules. A [`Reply`] is the classic kind alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feedback(
    /// Its number, above the start of its kind: counts, black pegs, and marks for each number of pegs in turn.
    u16,
);

impl Feedback {
    /// Stands for the reply before a tree's first guess.
    pub(crate) const NONE: Self = Self(u16::MAX);
    /// Higher counts fit no board either, and are cut down to this.
    const HIGHEST_COUNT: u8 = 15;
    const BLACK: usize = 512;
    const MARKS: usize = 1024;

    fn start(kind: Replies, pegs: usize) -> usize {
        match kind {
            Replies::Counts => 0,
            Replies::Black => Self::BLACK,
            Replies::Positions => Self::MARKS + 3usize.pow(pegs as u32),
        }
    }

    pub(crate) fn numbered(kind: Replies, pegs: usize, index: usize) -> Self {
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

    /// Under the classic rules.
    pub fn of(Reply { correct, misplaced }: Reply) -> Self {
        let [correct, misplaced] =
            [correct, misplaced].map(|count| usize::from(count.min(Self::HIGHEST_COUNT)));
        Self::numbered(Replies::Counts, 0, slot(correct + misplaced, correct))
    }

    /// With black pegs only.
    pub fn black(correct: u8) -> Self {
        Self::numbered(Replies::Black, 0, Self::of(Reply { correct, misplaced: 0 }).index())
    }

    /// There is none of more marks than a code can have pegs.
    pub fn marked(marks: &[Mark]) -> Option<Self> {
        let fits = (1..=MAX_PEGS).contains(&marks.len());
        fits.then(|| Self::numbered(Replies::Positions, marks.len(), number_of(marks.iter().copied())))
    }

    pub(crate) fn between(kind: Replies, secret: Code, guess: Code) -> Self {
        match kind {
            Replies::Counts => Self::of(secret.score(guess)),
            Replies::Black => Self::black(secret.score(guess).correct),
            Replies::Positions => Self::numbered(kind, guess.pegs(), number_of(marks_between(secret, guess))),
        }
    }

    /// The rules under which it is given.
    pub fn kind(self) -> Replies {
        match usize::from(self.0) {
            ..Self::BLACK => Replies::Counts,
            Self::BLACK..Self::MARKS => Replies::Black,
            _ => Replies::Positions,
        }
    }

    /// One for each peg, or none at all under other rules.
    pub fn marks(self) -> impl Iterator<Item = Mark> + Clone {
        let number = self.index();
        (0..self.marked_pegs() as u32).rev().map(move |power| MARKS[number / 3usize.pow(power) % 3])
    }

    /// With black pegs only, none counts as misplaced.
    pub fn counts(self) -> Reply {
        if self.kind() == Replies::Positions {
            let count = |wanted| self.marks().filter(|&mark| mark == wanted).count() as u8;
            return Reply { correct: count(Mark::Correct), misplaced: count(Mark::Misplaced) };
        }
        let shared = (1..).take_while(|&shared| slot(shared, 0) <= self.index()).count();
        let correct = self.index() - slot(shared, 0);
        Reply { correct: correct as u8, misplaced: (shared - correct) as u8 }
    }

    /// `1,2`, `1` or `BW--`.
    pub fn typed(self) -> String {
        let Reply { correct, misplaced } = self.counts();
        match self.kind() {
            Replies::Counts => format!("{correct},{misplaced}"),
            Replies::Black => correct.to_string(),
            Replies::Positions => self.marks().map(|mark| ['-', 'W', 'B'][mark as usize]).collect(),
        }
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            Replies::Counts => self.counts().fmt(f),
            Replies::Black => write!(f, "{} correct", self.counts().correct),
            Replies::Positions => f.write_str(&self.typed()),
        }
    }
}

/// A guess and what it was told, under any rules. A [`Row`] is the classic kind alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// What was asked.
    pub guess: Code,
    /// What was answered.
    pub feedback: Feedback,
}

impl Turn {
    /// Whether the guess was the secret.
    pub fn is_win(self) -> bool {
        self.counted().is_win()
    }

    /// Whether `secret` would have given this reply.
    pub fn allows(self, secret: Code) -> bool {
        secret.pegs() == self.guess.pegs()
            && Feedback::between(self.feedback.kind(), secret, self.guess) == self.feedback
    }

    pub(crate) fn counted(self) -> Row {
        Row { guess: self.guess, reply: self.feedback.counts() }
    }

    pub(crate) fn all_of(rows: &[Row]) -> Vec<Self> {
        rows.iter().copied().map(Self::from).collect()
    }
}

impl From<Row> for Turn {
    fn from(Row { guess, reply }: Row) -> Self {
        Self { guess, feedback: Feedback::of(reply) }
    }
}

fn differing_pegs(one: Code, other: Code) -> usize {
    let unlike = one.0 ^ other.0;
    let bit_for_each = (unlike | unlike >> 1 | unlike >> 2 | unlike >> 3) & LOW_BITS as u32;
    (bit_for_each.wrapping_mul(LOW_BITS as u32) >> 28) as usize
}

/// A guess, prepared for counting the pegs of one code at a time, with all of them side by side in one word.
pub(crate) struct Scorer {
    kind: Replies,
    guess: Code,
    counts: ColorCounts,
}

impl Scorer {
    pub(crate) fn new(kind: Replies, guess: Code) -> Self {
        Self { kind, guess, counts: ColorCounts::of(guess) }
    }

    /// How many colours `code` shares with the guess, in any place.
    #[inline]
    pub(crate) fn shared(&self, code: Code) -> usize {
        // The codes are equally long, so each has the same surplus over the other.
        let counts = ColorCounts::of(code);
        let (one, other) =
            if counts.has_eight_alike() { (self.counts, counts) } else { (counts, self.counts) };
        if one.has_eight_alike() {
            // Each is all of one colour.
            return if one == other { self.guess.pegs() } else { 0 };
        }
        self.guess.pegs() - one.surplus_over(other)
    }

    #[inline(always)]
    pub(crate) fn reply_index(&self, code: Code) -> usize {
        let correct = self.guess.pegs() - differing_pegs(code, self.guess);
        match self.kind {
            Replies::Counts => slot(self.shared(code), correct),
            Replies::Black => slot(correct, correct),
            Replies::Positions => self.marks_index(code),
        }
    }

    /// Apart, so that [`Self::reply_index`] is small enough to be inlined.
    #[inline(never)]
    fn marks_index(&self, code: Code) -> usize {
        number_of(marks_between(code, self.guess))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn every_number_stands_for_one_reply() {
        for feedback in (0..REPLIES).map(|index| Feedback::numbered(Replies::Counts, 8, index)) {
            assert_eq!(Feedback::of(feedback.counts()), feedback);
        }
    }

    #[test]
    fn the_packed_scorer_agrees_with_the_plain_one() {
        for (pegs, colors) in [(1, 10), (4, 6), (7, 2), (8, 2), (8, 3), (8, 10)] {
            let board = Board::new(pegs, colors, true).unwrap();
            let ends = [board.code(0), board.code(board.secrets() - 1)];
            let codes: Vec<Code> = (0..400).map(|game| board.secret(0, game)).chain(ends).collect();
            for &guess in &codes {
                let scorer = Scorer::new(Replies::Counts, guess);
                codes.iter().for_each(|&code| {
                    assert_eq!(scorer.reply_index(code), Feedback::of(code.score(guess)).index())
                });
            }
        }
    }
}
