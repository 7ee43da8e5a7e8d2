//! The game in the terminal.

use anyhow::Result;
use clap::Args;
use deduce_mastermind::internal::GameCode;
use deduce_mastermind::{Code, Game};

use super::notation::Notation;
use super::review;
use super::round::Round;
use super::setup::Setup;
use super::turns::Turns;
use crate::cli::{Seed, wrong_call};
use crate::terminal::input::Input;

#[derive(Args)]
pub struct Play {
    /// Guesses in a game: a number, or unlimited
    #[arg(long, value_name = "N", default_value = "10")]
    turns: Turns,
    /// The secret of the first game
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// Play the game of a code from the pages, such as 4x6-K7QF2M, or of a link to one
    #[arg(long, visible_alias = "code", value_name = "GAME")]
    #[arg(conflicts_with_all = ["secret", "seed", "pegs", "colors", "no_repeats"])]
    game: Option<GameCode>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    setup: Setup,
}

enum Next {
    Same,
    NewSizes,
    Stop,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut input = Input::new();
        let mut secret = None;
        // No code of pegs looks like a game code, so --secret takes one too.
        let shared = self.game.or_else(|| self.secret.as_ref()?.parse().ok());
        let mut board = if let Some(code @ GameCode { board, .. }) = shared {
            secret = Some(code.secret()?);
            Some(self.setup.sized(board.pegs(), board.colors()).map(|_| board).map_err(wrong_call)?)
        } else if self.setup.is_given() || self.secret.is_some() {
            let (board, mut codes) = self.setup.read(self.secret.as_deref().as_slice())?;
            secret = codes.pop();
            Some(board)
        } else {
            self.setup.ask(&mut input)?
        };
        let palette = self.setup.palette();
        let seed = shared.map_or_else(|| self.seed.get(), |code| Ok(code.seed))?;
        for number in 0.. {
            let Some(sizes) = board else { break };
            let secret = secret.take().unwrap_or_else(|| sizes.secret(seed, number));
            let mut round =
                Round { game: Game::new(sizes, secret, self.turns.0)?, palette: &palette, input: &mut input };
            if !round.play(number == 0)? {
                break;
            }
            board = match ask_what_next(round)? {
                Next::Same => board,
                Next::NewSizes => self.setup.ask(&mut input)?,
                Next::Stop => None,
            };
        }
        say!("Thanks for playing!");
        Ok(())
    }
}

fn ask_what_next(Round { game, palette, input }: Round) -> Result<Next> {
    let guesses: Vec<Code> = game.rows().iter().map(|row| row.guess).collect();
    let offer = if guesses.is_empty() { "" } else { "; or review this game" };
    loop {
        match input.ask(&format!("Play again? (yes, new sizes, no{offer})"))?.as_deref() {
            Some("y" | "yes" | "same" | "") => return Ok(Next::Same),
            Some("new" | "new sizes" | "sizes") => return Ok(Next::NewSizes),
            Some("n" | "no") | None => return Ok(Next::Stop),
            Some("r" | "review") if !guesses.is_empty() => {
                review::show(
                    palette,
                    Notation::default(),
                    &deduce_mastermind::review(game.board(), game.secret(), &guesses)?,
                );
            }
            Some(_) => tell!("Type yes for the same sizes, new for other sizes, or no{offer}."),
        }
    }
}
