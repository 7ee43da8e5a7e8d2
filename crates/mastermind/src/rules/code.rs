//! Codes, and how they are written in digits.

use std::fmt;
use std::str::FromStr;

use deduce_words::Phrase;

/// The most pegs in a code.
pub const MAX_PEGS: usize = 8;
/// The most colours in play.
pub const MAX_COLORS: usize = 10;

/// A row of coloured pegs. Colours are numbered from 0, and written as the digits `1`..`9`, `0`.
///
/// Codes of one length are ordered by their first peg, then their second, and so on.
///
/// ```
/// use deduce_mastermind::Code;
///
/// let secret = Code::new(&[0, 1, 2, 3])?;
/// assert_eq!(secret.to_string(), "1234");
/// assert!(secret < "1325".parse()?);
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
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum CodeError {
    Size(usize),
    Length { found: usize, wanted: usize },
    Unknown(String),
    Ambiguous(String),
    NotInPlay { peg: usize, colors: usize },
    Repeated { peg: usize },
    Blank { peg: usize },
}

impl CodeError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match *self {
            Self::Size(found) => {
                Phrase::new("refusal.peg_count").number("most", MAX_PEGS).number("found", found)
            }
            Self::Length { found, wanted } => {
                Phrase::new("refusal.code_length").number("count", found).number("wanted", wanted)
            }
            Self::Unknown(ref name) => Phrase::new("refusal.unknown_color").text("name", name),
            Self::Ambiguous(ref name) => Phrase::new("refusal.ambiguous_color").text("name", name),
            Self::NotInPlay { peg, colors } => {
                Phrase::new("refusal.color_not_in_play").number("peg", peg + 1).number("count", colors)
            }
            Self::Repeated { peg } => Phrase::new("refusal.repeated_color").number("peg", peg + 1),
            Self::Blank { peg } => Phrase::new("refusal.blank_peg").number("peg", peg + 1),
        }
    }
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
