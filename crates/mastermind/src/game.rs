//! One game: a secret, and the guesses at it so far.

use crate::dodge;
use crate::feedback::Turn;
use crate::rules::{Replies, Rules};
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
    rules: Rules,
    /// Where the codemaker dodges, the lowest code that fits all replies so far.
    secret: Code,
    dodges: bool,
    turns: Option<usize>,
    played: Vec<Turn>,
    /// The same, with their pegs counted.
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
    #[doc(hidden)]
    #[error("that does not fit the reply to guess {}, and in a hard game every guess has to", .row + 1)]
    NotHard { row: usize },
}

impl Rules {
    /// The guesses that a game allows unless the players agree otherwise: a limit that good play meets. Game codes rely
    /// on it, so it is fixed for good.
    pub fn usual_turns(self) -> usize {
        let (pegs, colors) = (self.pegs(), self.secrets.colors());
        let enough = match self.replies {
            _ if self.variant().is_classic() => Game::TURNS,
            Replies::Counts => (pegs + colors).saturating_sub(4),
            Replies::Black => pegs + colors + if self.hard { 6 } else { 4 },
            // In a hard game, the last peg may take a guess for each colour.
            Replies::Positions => colors + 2 * usize::from(self.hard),
        };
        enough.max(Game::TURNS)
    }

    /// Whether good play needs more than the ten guesses of the classic game.
    pub fn needs_more_turns(self) -> bool {
        self.usual_turns() > Game::TURNS
    }
}

impl Game {
    /// The number of guesses that a game allows unless the players agree otherwise.
    pub const TURNS: usize = 10;

    /// A game with `turns` guesses, or with no limit.
    pub fn new(board: Board, secret: Code, turns: Option<usize>) -> Result<Self, CodeError> {
        Self::under(Rules::classic(board), secret, turns)
    }

    #[doc(hidden)]
    pub fn under(rules: Rules, secret: Code, turns: Option<usize>) -> Result<Self, CodeError> {
        rules.secrets.check(secret)?;
        Ok(Self { secret, dodges: false, ..Self::dodging(rules, turns) })
    }

    /// A game against no secret, in which each reply keeps as many codes as it can.
    #[doc(hidden)]
    pub fn dodging(rules: Rules, turns: Option<usize>) -> Self {
        Self {
            rules,
            secret: rules.secrets.code(0),
            dodges: true,
            turns,
            played: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Plays a guess.
    pub fn guess(&mut self, guess: Code) -> Result<Reply, GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.rules.guesses.check(guess)?;
        if let Some(row) = self.rows.iter().position(|row| row.guess == guess) {
            return Err(GuessError::Repeated { row });
        } else if let Some(row) = self.rules.row_against(&self.played, guess) {
            return Err(GuessError::NotHard { row });
        } else if self.dodges {
            self.secret = dodge::hideout(self.rules, &self.played, guess);
        }
        let turn = Turn { guess, feedback: self.rules.feedback(self.secret, guess) };
        self.played.push(turn);
        self.rows.push(turn.counted());
        Ok(turn.feedback.counts())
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
        self.rules.secrets
    }

    #[doc(hidden)]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The rows, with their replies as the rules give them.
    #[doc(hidden)]
    pub fn played(&self) -> &[Turn] {
        &self.played
    }

    #[doc(hidden)]
    pub fn dodges(&self) -> bool {
        self.dodges
    }

    /// The code to be found.
    pub fn secret(&self) -> Code {
        self.secret
    }
}
