//! One game: a secret, and the guesses at it so far.

use crate::{Board, Code, CodeError, Reply, Row};

/// A game of Mastermind. A refused guess changes nothing.
///
/// ```
/// use deduce_mastermind::{Board, Game, Status};
///
/// let mut game = Game::new(Board::new(4, 6, true)?, "3632".parse()?, Some(2))?;
/// game.guess("1122".parse()?)?;
/// assert!(game.guess("1122".parse()?).is_err());
/// game.guess("3632".parse()?)?;
/// assert_eq!(game.status(), Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    secret: Code,
    turns: Option<usize>,
    rows: Vec<Row>,
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There are guesses left.
    Playing,
    /// The last guess was the secret.
    Won,
    /// The guesses ran out.
    Lost,
}

/// Why a guess was not taken. Rows count from 0, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum GuessError {
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("you already tried that, as guess {}", .row + 1)]
    Repeated { row: usize },
    #[error("the game is over")]
    Over,
}

impl Game {
    /// The number of guesses that a game allows unless the players agree otherwise.
    pub const TURNS: usize = 10;

    /// A game with `turns` guesses, or with no limit.
    pub fn new(board: Board, secret: Code, turns: Option<usize>) -> Result<Self, CodeError> {
        board.check(secret)?;
        Ok(Self { board, secret, turns, rows: Vec::new() })
    }

    /// Plays a guess.
    pub fn guess(&mut self, guess: Code) -> Result<Reply, GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.board.check(guess)?;
        if let Some(row) = self.rows.iter().position(|row| row.guess == guess) {
            return Err(GuessError::Repeated { row });
        }
        let reply = self.secret.score(guess);
        self.rows.push(Row { guess, reply });
        Ok(reply)
    }

    /// Whether the game goes on.
    pub fn status(&self) -> Status {
        match self.rows.last() {
            Some(row) if row.is_win() => Status::Won,
            _ if self.turns_left() == Some(0) => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// The guesses left, if there is a limit.
    pub fn turns_left(&self) -> Option<usize> {
        self.turns.map(|turns| turns - self.rows.len())
    }

    /// The guesses so far, with their replies.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The size of the game.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The code to be found.
    pub fn secret(&self) -> Code {
        self.secret
    }
}
