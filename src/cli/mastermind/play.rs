//! The game in the terminal.

use anyhow::Result;
use clap::Args;
use deduce_mastermind::{Game, GameCode, review};

use super::notation::Notation;
use super::review;
use super::round::Round;
use super::setup::Setup;
use super::turns::Turns;
use crate::cli::{Seed, wrong_call};
use crate::terminal::input::Input;
use crate::terminal::progress::doing;

#[derive(Args)]
pub struct Play {
    /// Guesses in a game: a number, or unlimited [default: 10, or more under rules that need more]
    #[arg(long, value_name = "N")]
    turns: Option<Turns>,
    /// Play against a code that keeps changing, but always fits every reply so far
    #[arg(long, conflicts_with = "secret")]
    dodge: bool,
    /// The secret of the first game
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// Play the game of a code from the pages, such as 4x6-K7QF2M, or of a link to one
    #[arg(long, visible_alias = "code", value_name = "GAME")]
    #[arg(conflicts_with_all = ["secret", "seed", "pegs", "colors", "no_repeats", "replies", "hard", "dodge"])]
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
        let dodges = self.dodge || shared.is_some_and(|code| code.dodges);
        let mut rules = if let Some(code @ GameCode { rules, .. }) = shared {
            secret = Some(code.secret()?);
            Some(
                self.setup
                    .sized(rules.board().pegs(), rules.board().colors())
                    .map(|_| rules)
                    .map_err(wrong_call)?,
            )
        } else if self.setup.is_given() || self.secret.is_some() {
            let (rules, mut codes) = self.setup.read(self.secret.as_deref().as_slice())?;
            secret = codes.pop();
            if let Some((secret, text)) = secret.zip(self.secret.as_ref()) {
                self.setup.check_secret(rules, secret, text)?;
            }
            Some(rules)
        } else {
            self.setup.ask(&mut input)?
        };
        let palette = self.setup.palette();
        let seed = shared.map_or_else(|| self.seed.get(), |code| Ok(code.seed))?;
        for number in 0.. {
            let Some(current) = rules else { break };
            let secret = secret.take().unwrap_or_else(|| current.board().secret(seed, number));
            let turns = self.turns.map_or(Some(current.usual_turns()), |turns| turns.0);
            let game =
                if dodges { Game::dodging(current, turns) } else { Game::new(current, secret, turns)? };
            let mut round = Round { game, palette: &palette, input: &mut input };
            if !round.play(number == 0)? {
                break;
            }
            rules = match ask_what_next(round)? {
                Next::Same => rules,
                Next::NewSizes => self.setup.ask(&mut input)?,
                Next::Stop => None,
            };
        }
        say!("Thanks for playing!");
        Ok(())
    }
}

fn ask_what_next(Round { game, palette, input }: Round) -> Result<Next> {
    let offer = if game.rows().is_empty() { "" } else { "; or review this game" };
    loop {
        match input.ask(&format!("Play again? (yes, new sizes, no{offer})"))?.as_deref() {
            Some("y" | "yes" | "same" | "") => return Ok(Next::Same),
            Some("new" | "new sizes" | "sizes") => return Ok(Next::NewSizes),
            Some("n" | "no") | None => return Ok(Next::Stop),
            Some("r" | "review") if !game.rows().is_empty() => {
                review::show(
                    palette,
                    Notation::default(),
                    &doing("Reviewing the game", || review(game.rules(), game.rows()))?,
                );
            }
            Some(_) => tell!("Type yes for the same sizes, new for other sizes, or no{offer}."),
        }
    }
}
