//! A finished game of Mastermind, as a line of a log. `docs/formats.md` has the keys.

use deduce_files::log::Logged;
use deduce_mastermind::{Code, Game, Rules, Status};
use deduce_play::{Forfeit, Foul, LogError, LogPlace, check_version, read_keys};
use serde::{Deserialize, Serialize};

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
struct GameLine {
    version: u64,
    game: String,
    seed: u64,
    number: u64,
    player: String,
    #[serde(flatten)]
    rules: Rules,
    turns: usize,
    secret: String,
    guesses: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<Forfeit>,
    changes_of_mind: u64,
}

#[derive(Deserialize)]
struct LineStart {
    version: u64,
    game: String,
}

impl GameLine {
    fn replay(&self) -> Result<Game, LogError> {
        let secret = self.secret.parse().and_then(|secret| Game::new(self.rules, secret, Some(self.turns)));
        let mut game = secret.map_err(|cause| LogError::of_key("the secret", cause))?;
        for (number, guess) in (1..).zip(&self.guesses) {
            let place = LogPlace::Guess(number);
            let guess: Code = guess.parse().map_err(|cause| LogError::at(place, Box::new(cause)))?;
            game.guess(guess).map_err(|cause| LogError::at(place, Box::new(cause)))?;
        }
        if (game.status() == Status::Won) == self.forfeit.is_some() {
            return Err(LogError::of_key("the end", "a game is either won or forfeited"));
        }
        Ok(game)
    }
}

impl Logged for LoggedGame {
    type Reader = ();

    fn read((): &mut (), text: &str) -> Result<Self, LogError> {
        // Games under other rules have a version of their own.
        if !read_keys::<LineStart>(text).is_ok_and(|kind| (kind.version, kind.game.as_str()) == (2, GAME)) {
            check_version(text)?;
        }
        if read_keys::<LineStart>(text)?.game != GAME {
            return Err(LogError::NotMastermind);
        }
        let line: GameLine = read_keys(text)?;
        if line.rules.variant().is_classic() {
            check_version(text)?;
        }
        let game = line.replay()?;
        let GameLine { seed, number, player, turns, forfeit, changes_of_mind, .. } = line;
        let foul = forfeit.map(|forfeit| Box::new(forfeit.into()));
        Ok(Self { seed, number, player, turns, game, foul, changes_of_mind })
    }

    fn line(&self) -> String {
        let line = GameLine {
            version: self.game.rules().variant().file_version(),
            game: GAME.into(),
            seed: self.seed,
            number: self.number,
            player: self.player.clone(),
            rules: self.game.rules(),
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
