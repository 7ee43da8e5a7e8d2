//! Codes, replies, and the plain scorer that every faster one is tested against.

use std::fmt;
use std::str::FromStr;

/// The most pegs in a code.
pub const MAX_PEGS: usize = 8;
/// The most colours in play.
pub const MAX_COLORS: usize = 10;

/// A row of coloured pegs. Colours are numbered from 0, and written as the digits `1`..`9`, `0`.
///
/// Codes of one length are ordered by their first peg, then their second, and so on.
///
/// ```
/// use deduce_mastermind::{Code, Reply};
///
/// let secret = Code::new(&[0, 1, 2, 3])?;
/// assert_eq!(secret.to_string(), "1234");
/// assert_eq!(secret.score("1325".parse()?), Reply { correct: 1, misplaced: 2 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Code(
    /// Four bits a peg from the top down, holding the colour plus one; 0 where there is no peg.
    pub(crate) u32,
);

/// Text or pegs that do not make a code. Pegs count from 0, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum CodeError {
    #[error("a code has 1 to {MAX_PEGS} pegs, and that has {0}")]
    Size(usize),
    #[error("that has {found} peg{}, and this board has {wanted}", if *.found == 1 { "" } else { "s" })]
    Length { found: usize, wanted: usize },
    #[error("{0:?} is not a colour")]
    Unknown(String),
    #[error("{0:?} could be more than one colour; type more of its name, or its digit")]
    Ambiguous(String),
    #[error("peg {} is not one of the {colors} colours in play", .peg + 1)]
    NotInPlay { peg: usize, colors: usize },
    #[error("peg {} repeats a colour, and this game has no repeats", .peg + 1)]
    Repeated { peg: usize },
    #[error("peg {} is blank, and a blank is entered as a colour of its own", .peg + 1)]
    Blank { peg: usize },
}

impl Code {
    /// A code of these colours.
    pub fn new(colors: &[u8]) -> Result<Self, CodeError> {
        if !(1..=MAX_PEGS).contains(&colors.len()) {
            return Err(CodeError::Size(colors.len()));
        }
        match colors.iter().position(|&color| usize::from(color) >= MAX_COLORS) {
            Some(peg) => Err(CodeError::NotInPlay { peg, colors: MAX_COLORS }),
            None => Ok(Self::pack(colors)),
        }
    }

    pub(crate) fn pack(colors: &[u8]) -> Self {
        Self(
            colors
                .iter()
                .enumerate()
                .fold(0, |bits, (peg, &color)| bits | u32::from(color + 1) << (28 - 4 * peg)),
        )
    }

    /// The number of pegs.
    pub fn pegs(self) -> usize {
        MAX_PEGS - self.0.trailing_zeros() as usize / 4
    }

    /// The colour of each peg.
    pub fn colors(self) -> impl Iterator<Item = u8> + Clone {
        (0..self.pegs()).map(move |peg| self.color(peg))
    }

    pub(crate) fn color(self, peg: usize) -> u8 {
        (self.0 >> (28 - 4 * peg) & 15) as u8 - 1
    }

    pub(crate) fn with(self, peg: usize, color: u8) -> Self {
        Self(self.0 & !(15 << (28 - 4 * peg)) | u32::from(color + 1) << (28 - 4 * peg))
    }

    /// The reply that `guess` gets when this code is the secret. The two can be swapped.
    ///
    /// # Panics
    /// If the two differ in length.
    pub fn score(self, guess: Self) -> Reply {
        assert_eq!(self.pegs(), guess.pegs(), "codes of different lengths have no reply");
        let mut in_secret = [0u8; MAX_COLORS];
        let mut in_guess = [0u8; MAX_COLORS];
        let mut correct = 0;
        for (secret, guess) in self.colors().zip(guess.colors()) {
            correct += u8::from(secret == guess);
            in_secret[usize::from(secret)] += 1;
            in_guess[usize::from(guess)] += 1;
        }
        let shared: u8 = in_secret.iter().zip(in_guess).map(|(&secret, guess)| secret.min(guess)).sum();
        Reply { correct, misplaced: shared - correct }
    }
}

pub(crate) fn digit_of(color: u8) -> char {
    b"1234567890".get(usize::from(color)).map_or('?', |&digit| digit.into())
}

pub(crate) fn color_of(digit: char) -> Option<u8> {
    digit.to_digit(10).map(|digit| (digit as u8 + 9) % 10)
}

/// Reads digits only; [`Palette`](crate::Palette) reads names and initials too.
impl FromStr for Code {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let colors =
            text.trim().chars().map(|digit| color_of(digit).ok_or_else(|| CodeError::Unknown(digit.into())));
        Self::new(&colors.collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.colors().map(digit_of).collect::<String>())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The answer to a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reply {
    /// Pegs of the right colour in the right place.
    pub correct: u8,
    /// Pegs of a right colour in the wrong place.
    pub misplaced: u8,
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} correct, {} misplaced", self.correct, self.misplaced)
    }
}

/// A guess and the reply that it got.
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
        usize::from(self.reply.correct) == self.guess.pegs()
    }

    /// Whether `secret` would have given this reply.
    pub fn allows(self, secret: Code) -> bool {
        secret.pegs() == self.guess.pegs() && secret.score(self.guess) == self.reply
    }
}
