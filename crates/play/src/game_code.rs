//! Game codes such as `4x6-K7QF2M`, which give everybody the same Mastermind secret.

use std::fmt;
use std::str::FromStr;

use deduce_mastermind::{Board, BoardError};

/// Pegs, `x`, colours, an `n` for no repeats, a dash, and the seed in base 36. Each game is written in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameCode {
    /// The size of the game.
    pub board: Board,
    /// The secret is the first of this seed.
    pub seed: u64,
}

/// Text that is no game code.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum GameCodeError {
    #[error("a game code looks like 4x6-K7QF2M")]
    Form,
    #[error("a game code looks like 4x6-K7QF2M, and {0}")]
    Size(BoardError),
}

/// Also takes a link to a game, and passes over punctuation and quotes around it.
impl FromStr for GameCode {
    type Err = GameCodeError;

    fn from_str(text: &str) -> Result<Self, GameCodeError> {
        let text = text.to_lowercase().replace('×', "x").replace(['–', '—'], "-");
        let after_last_slash =
            text.trim_matches(|c: char| !c.is_alphanumeric()).rsplit('/').next().unwrap_or("");
        let read = || {
            let (size, seed) = after_last_slash.split_once('-')?;
            let (pegs, colors) = size.trim_end_matches('n').split_once('x')?;
            let board = Board::new(pegs.parse().ok()?, colors.parse().ok()?, !size.ends_with('n'));
            Some((board, u64::from_str_radix(seed, 36).ok()?))
        };
        let (board, seed) = read().ok_or(GameCodeError::Form)?;
        Ok(Self { board: board.map_err(GameCodeError::Size)?, seed })
    }
}

impl fmt::Display for GameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, seed } = *self;
        let rests = std::iter::successors(Some(seed), |rest| Some(rest / 36).filter(|&rest| rest > 0));
        let lowest_first: Vec<char> =
            rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
        let seed = String::from_iter(lowest_first.into_iter().rev()).to_uppercase();
        write!(f, "{}x{}{}-{seed}", board.pegs(), board.colors(), if board.repeats() { "" } else { "n" })
    }
}
