//! The size of a game, and the codes that it allows.

use std::fmt;

use deduce_words::Phrase;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::rules::colors::colors_in;
use crate::{Code, CodeError, MAX_COLORS, MAX_PEGS};

/// How many pegs and colours a game has, and whether a code may repeat a colour.
///
/// ```
/// use deduce_mastermind::Board;
///
/// let bulls_and_cows = Board::new(4, 10, false)?;
/// assert_eq!(bulls_and_cows.secrets(), 10 * 9 * 8 * 7);
/// assert!(bulls_and_cows.check("1123".parse()?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pegs: u8,
    colors: u8,
    repeats: bool,
}

/// A size that the game does not allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum BoardError {
    Pegs(usize),
    Colors(usize),
    TooFewColors { pegs: usize, colors: usize },
}

impl BoardError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match *self {
            Self::Pegs(found) => CodeError::Size(found).phrase(),
            Self::Colors(found) => {
                Phrase::new("refusal.color_count").number("most", MAX_COLORS).number("found", found)
            }
            Self::TooFewColors { pegs, colors } => {
                Phrase::new("refusal.too_few_colors").number("pegs", pegs).number("colors", colors)
            }
        }
    }
}

impl Board {
    /// Without `repeats`, neither a secret nor a guess may use a colour twice.
    pub fn new(pegs: usize, colors: usize, repeats: bool) -> Result<Self, BoardError> {
        if !(1..=MAX_PEGS).contains(&pegs) {
            Err(BoardError::Pegs(pegs))
        } else if !(1..=MAX_COLORS).contains(&colors) {
            Err(BoardError::Colors(colors))
        } else if !repeats && colors < pegs {
            Err(BoardError::TooFewColors { pegs, colors })
        } else {
            Ok(Self { pegs: pegs as u8, colors: colors as u8, repeats })
        }
    }

    /// The length of a code.
    pub fn pegs(self) -> usize {
        self.pegs.into()
    }

    /// The number of colours in play.
    pub fn colors(self) -> usize {
        self.colors.into()
    }

    /// Whether a code may use a colour twice.
    pub fn repeats(self) -> bool {
        self.repeats
    }

    /// The number of different codes.
    pub fn secrets(self) -> u64 {
        (0..self.pegs()).map(|peg| self.choices(peg)).product()
    }

    /// Every code, lowest first.
    pub fn codes(self) -> impl Iterator<Item = Code> {
        (0..self.secrets()).map(move |index| self.code(index))
    }

    /// The same as a list, and far quicker.
    pub(crate) fn list(self) -> Vec<Code> {
        (0..self.pegs()).fold(vec![Code(0)], |starts, peg| {
            let mut longer = Vec::with_capacity(starts.len() * self.choices(peg) as usize);
            for start in starts {
                let taken = if self.repeats { 0 } else { colors_in(&[start]) };
                let colors = (0..self.colors).filter(|color| taken >> color & 1 == 0);
                longer.extend(colors.map(|color| start.with(peg, color)));
            }
            longer
        })
    }

    /// A uniformly random secret: number `game` of those that `seed` gives, in every release.
    pub fn secret(self, seed: u64, game: u64) -> Code {
        self.code(random_stream(seed, game).next_u64() % self.secrets())
    }

    /// Checks that `code` can be played on this board.
    pub fn check(self, code: Code) -> Result<(), CodeError> {
        if code.pegs() != self.pegs() {
            return Err(CodeError::Length { found: code.pegs(), wanted: self.pegs() });
        }
        for (peg, color) in code.colors().enumerate() {
            if usize::from(color) >= self.colors() {
                return Err(CodeError::NotInPlay { peg, colors: self.colors() });
            } else if !self.repeats && code.colors().take(peg).any(|earlier| earlier == color) {
                return Err(CodeError::Repeated { peg });
            }
        }
        Ok(())
    }

    pub(crate) fn with_repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    fn choices(self, peg: usize) -> u64 {
        (self.colors() - if self.repeats { 0 } else { peg }) as u64
    }

    pub(crate) fn code(self, mut index: u64) -> Code {
        let mut colors = [0; MAX_PEGS];
        for peg in (0..self.pegs()).rev() {
            colors[peg] = (index % self.choices(peg)) as u8;
            index /= self.choices(peg);
            if !self.repeats {
                // Later pegs were ranked among the colours that this one leaves.
                let taken = colors[peg];
                colors[peg + 1..].iter_mut().for_each(|later| *later += u8::from(*later >= taken));
            }
        }
        Code::pack(&colors[..self.pegs()])
    }
}

pub(crate) fn random_stream(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    let mut rng = ChaCha8Rng::from_seed(key);
    rng.set_stream(stream);
    rng
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{} peg{}, {} colour{}", self.pegs, plural(self.pegs), self.colors, plural(self.colors))?;
        f.write_str(if self.repeats { "" } else { ", no repeats" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_has_the_codes_in_their_order() {
        for (pegs, colors, repeats) in
            [(1, 1, true), (3, 10, true), (8, 2, true), (4, 10, false), (6, 6, false)]
        {
            let board = Board::new(pegs, colors, repeats).unwrap();
            assert!(board.codes().eq(board.list()), "{board}");
        }
    }
}
