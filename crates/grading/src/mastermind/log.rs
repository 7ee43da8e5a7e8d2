//! A finished game of Mastermind, as a line of a log. `docs/formats.md` has the keys.

use deduce_files::log::Logged;
use deduce_mastermind::{Board, Code, Game, Status};
use deduce_play::internal::{Forfeit, check_version, read_keys};
use deduce_play::{Foul, LogError};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const GAME: &str = "mastermind";

/// One solver's game against one secret.
pub struct LoggedGame {
    pub(super) seed: u64,
    pub(super) number: u64,
    pub(super) player: String,
    pub(super) turns: usize,
    pub(super) game: Game,
    /// A game is either won or forfeited.
    pub(super) foul: Option<Box<Foul>>,
    pub(super) changes_of_mind: u64,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u32,
    game: String,
    seed: u64,
    number: u64,
    player: String,
    pegs: usize,
    colors: usize,
    repeats: bool,
    turns: usize,
    secret: String,
    guesses: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
    changes_of_mind: u64,
}

#[derive(Deserialize)]
struct Kind {
    game: String,
}

fn invalid(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> LogError {
    LogError::Invalid(format!("{place}: {cause}"))
}

impl Line {
    fn replay(&self) -> Result<Game, LogError> {
        let board =
            Board::new(self.pegs, self.colors, self.repeats).map_err(|cause| invalid("the size", cause))?;
        let secret = self.secret.parse().and_then(|secret| Game::new(board, secret, Some(self.turns)));
        let mut game = secret.map_err(|cause| invalid("the secret", cause))?;
        for (number, guess) in (1..).zip(&self.guesses) {
            let place = format_args!("guess {number}");
            let guess: Code = guess.parse().map_err(|cause| invalid(place, cause))?;
            game.guess(guess).map_err(|cause| invalid(place, cause))?;
        }
        if (game.status() == Status::Won) == self.forfeit.is_some() {
            return Err(invalid("the end", "a game is either won or forfeited"));
        }
        Ok(game)
    }
}

impl Logged for LoggedGame {
    type Reader = ();

    fn read((): &mut (), text: &str) -> Result<Self, LogError> {
        check_version(text)?;
        if read_keys::<Kind>(text)?.game != GAME {
            return Err(LogError::Invalid(
                "it is a game of Clue or of another kind, and one of Mastermind was expected".into(),
            ));
        }
        let line: Line = read_keys(text)?;
        let game = line.replay()?;
        let Line { seed, number, player, turns, forfeit, changes_of_mind, .. } = line;
        let foul = forfeit.map(|forfeit| Box::new(forfeit.into()));
        Ok(Self { seed, number, player, turns, game, foul, changes_of_mind })
    }

    fn line(&self) -> String {
        let board = self.game.board();
        let line = Line {
            version: VERSION,
            game: GAME.into(),
            seed: self.seed,
            number: self.number,
            player: self.player.clone(),
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            turns: self.turns,
            secret: self.game.secret().to_string(),
            guesses: self.game.rows().iter().map(|row| row.guess.to_string()).collect(),
            forfeit: self.foul.as_deref().map(Forfeit::from),
            changes_of_mind: self.changes_of_mind,
        };
        serde_json::to_string(&line).expect("plain data") + "\n"
    }

    fn seed(&self) -> u64 {
        self.seed
    }
}
