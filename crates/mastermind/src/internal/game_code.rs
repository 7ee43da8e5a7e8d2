//! Game codes such as `4x6-K7QF2M`, which give everybody the same Mastermind secret.

use std::fmt;
use std::str::FromStr;

use crate::{Board, BoardError, Code, CodeError};

/// Pegs, `x`, colours, an `n` for no repeats, a dash, and the seed in base 36. A secret that a person chose
/// adds a dash and its shift. Each game is written in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameCode {
    /// The size of the game.
    pub board: Board,
    /// The secret is the first of this seed, shifted.
    pub seed: u64,
    /// Its digits, in the base of the number of colours, are added to the pegs, the lowest to the first.
    shift: u64,
}

impl GameCode {
    /// The code of a chosen secret. With a random `seed` the secret cannot be read off it, though any
    /// program can work it out.
    pub fn hiding(board: Board, secret: Code, seed: u64) -> Result<Self, CodeError> {
        board.check(secret)?;
        let colors = board.colors() as u64;
        let pairs: Vec<(u8, u8)> = secret.colors().zip(board.secret(seed, 0).colors()).collect();
        let step = |&(chosen, drawn): &(u8, u8)| (colors + u64::from(chosen) - u64::from(drawn)) % colors;
        Ok(Self { board, seed, shift: pairs.iter().rev().fold(0, |shift, pair| shift * colors + step(pair)) })
    }

    /// Fails only if `board` or `seed` was changed so that the secret repeats a colour where none may.
    pub fn secret(self) -> Result<Code, CodeError> {
        let colors = self.board.colors() as u64;
        let shifted =
            |(peg, drawn): (u32, u8)| ((self.shift / colors.pow(peg) + u64::from(drawn)) % colors) as u8;
        let secret =
            Code::new(&(0..).zip(self.board.secret(self.seed, 0).colors()).map(shifted).collect::<Vec<_>>())?;
        self.board.check(secret).map(|_| secret)
    }
}

/// Text that is no game code.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum GameCodeError {
    #[error("a game code looks like 4x6-K7QF2M")]
    Form,
    #[error("a game code looks like 4x6-K7QF2M, and {0}")]
    Size(BoardError),
    #[error("that game code is mistyped: it gives no secret")]
    Shift,
}

/// Also takes a link to a game, and passes over punctuation and quotes around it.
impl FromStr for GameCode {
    type Err = GameCodeError;

    fn from_str(text: &str) -> Result<Self, GameCodeError> {
        let text = text.to_lowercase().replace('×', "x").replace(['–', '—'], "-");
        let after_last_slash =
            text.trim_matches(|c: char| !c.is_alphanumeric()).rsplit('/').next().unwrap_or("");
        let read = || {
            let (size, numbers) = after_last_slash.split_once('-')?;
            let (seed, shift) = numbers.split_once('-').unwrap_or((numbers, "0"));
            let (pegs, colors) = size.trim_end_matches('n').split_once('x')?;
            let board = Board::new(pegs.parse().ok()?, colors.parse().ok()?, !size.ends_with('n'));
            Some((board, u64::from_str_radix(seed, 36).ok()?, u64::from_str_radix(shift, 36).ok()?))
        };
        let (board, seed, shift) = read().ok_or(GameCodeError::Form)?;
        let board = board.map_err(GameCodeError::Size)?;
        let code = Self { board, seed, shift };
        let is_in_range = shift < (board.colors() as u64).pow(board.pegs() as u32);
        if is_in_range && code.secret().is_ok() { Ok(code) } else { Err(GameCodeError::Shift) }
    }
}

fn in_base_36(number: u64) -> String {
    let rests = std::iter::successors(Some(number), |rest| Some(rest / 36).filter(|&rest| rest > 0));
    let lowest_first: Vec<char> = rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    String::from_iter(lowest_first.into_iter().rev()).to_uppercase()
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, seed, shift } = *self;
        let no_repeats = if board.repeats() { "" } else { "n" };
        write!(f, "{}x{}{no_repeats}-{}", board.pegs(), board.colors(), in_base_36(seed))?;
        if shift == 0 { Ok(()) } else { write!(f, "-{}", in_base_36(shift)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chosen_secret_comes_back_from_its_written_code() {
        for (pegs, colors, repeats) in [(1, 1, true), (4, 6, true), (5, 5, false), (8, 10, true)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            for seed in 0..200 {
                let secret = board.secret(seed, 1);
                let written = GameCode::hiding(board, secret, seed).unwrap().to_string();
                assert_eq!(written.parse::<GameCode>().unwrap().secret().unwrap(), secret, "{written}");
            }
        }
    }

    #[test]
    fn a_shift_that_gives_no_secret_is_refused() {
        // The first makes both pegs the same colour, and the second is 6 to the power of 4.
        for text in ["2x2n-7-1", "4x6-7-100"] {
            assert!(matches!(text.parse::<GameCode>(), Err(GameCodeError::Shift)), "{text}");
        }
    }
}
