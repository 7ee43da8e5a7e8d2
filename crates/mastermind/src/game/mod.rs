//! One game: a secret, and the guesses at it so far.

pub(crate) mod dodge;
pub(crate) mod game_code;

use deduce_words::Phrase;

use crate::{Code, CodeError, Reply, Row, Rules};

/// A game of Mastermind. A refused guess changes nothing.
///
/// ```
/// use deduce_mastermind::{Board, Game, Rules, Status};
///
/// let mut game = Game::new(Rules::classic(Board::new(4, 6, true)?), "3632".parse()?, Some(2))?;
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
    rows: Vec<Row>,
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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
#[allow(missing_docs, reason = "the names say it")]
#[error("{}", self.phrase())]
pub enum GuessError {
    Code(CodeError),
    Repeated { row: usize },
    Over,
    NotHard { row: usize },
}

impl GuessError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        match self {
            Self::Code(cause) => cause.phrase(),
            Self::Repeated { row } => Phrase::new("refusal.repeated_guess").number("row", row + 1),
            Self::NotHard { row } => Phrase::new("refusal.not_hard").number("row", row + 1),
            Self::Over => Phrase::new("refusal.game_over"),
        }
    }
}

impl Rules {
    /// In a match for two, what the hider scores for a code that is not broken: one more than any other can give.
    /// Stored matches rely on it being 11 under the classic rules, even on the two boards that have eleven guesses.
    pub fn unbroken_code_points(self) -> usize {
        if self.variant().is_classic() { 11 } else { self.usual_turns() + 1 }
    }
}

impl Game {
    /// A game with `turns` guesses, or with no limit.
    pub fn new(rules: Rules, secret: Code, turns: Option<usize>) -> Result<Self, CodeError> {
        rules.secrets.check(secret)?;
        Ok(Self { secret, dodges: false, ..Self::dodging(rules, turns) })
    }

    /// A game against no secret, in which each reply keeps as many codes as it can.
    pub fn dodging(rules: Rules, turns: Option<usize>) -> Self {
        Self { rules, secret: rules.secrets.code(0), dodges: true, turns, rows: Vec::new() }
    }

    /// Plays a guess.
    pub fn guess(&mut self, guess: Code) -> Result<Reply, GuessError> {
        if self.status() != Status::Playing {
            return Err(GuessError::Over);
        }
        self.rules.guesses.check(guess).map_err(GuessError::Code)?;
        if let Some(row) = self.rows.iter().position(|row| row.guess == guess) {
            return Err(GuessError::Repeated { row });
        } else if let Some(row) = self.rules.row_against(&self.rows, guess) {
            return Err(GuessError::NotHard { row });
        } else if self.dodges {
            self.secret = dodge::hideout(self.rules, &self.rows, guess);
        }
        let reply = self.rules.reply(self.secret, guess);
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

    /// The guesses that it allows in all, if there is a limit.
    pub fn turns(&self) -> Option<usize> {
        self.turns
    }

    /// Those that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the codemaker chose no secret.
    pub fn dodges(&self) -> bool {
        self.dodges
    }

    /// In a match for two, what the hider scores once this round is over or given up: a point for each guess.
    pub fn hider_points(&self) -> usize {
        if self.status() == Status::Won { self.rows.len() } else { self.rules.unbroken_code_points() }
    }

    /// The code to be found.
    pub fn secret(&self) -> Code {
        self.secret
    }
}
