//! The game in the terminal.

use anyhow::Result;
use clap::Args;
use deduce_mastermind::{Board, Code, Game, GuessError, Palette, Solver, Status, Strategy};
use deduce_play::game_code::GameCode;

use super::setup::Setup;
use super::turns::Turns;
use super::{hint, review, spelling};
use crate::cli::{Seed, wrong_call};
use crate::output::{BOLD, count, paint};
use crate::terminal::input::Input;
use crate::terminal::pegs;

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
        let mut board = if let Some(GameCode { board, .. }) = shared {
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
            board = match round.play(number == 0)? {
                Next::Same => board,
                Next::NewSizes => self.setup.ask(&mut input)?,
                Next::Stop => None,
            };
        }
        say!("Thanks for playing!");
        Ok(())
    }
}

struct Round<'a> {
    game: Game,
    palette: &'a Palette,
    input: &'a mut Input,
}

/// A legal guess to show as an example.
fn example(palette: &Palette, board: Board) -> String {
    let colors: Vec<u8> = (0..board.colors() as u8).cycle().take(board.pegs()).collect();
    Code::new(&colors).map(|code| pegs::symbols(palette, code)).unwrap_or_default()
}

impl Round<'_> {
    fn play(&mut self, first: bool) -> Result<Next> {
        let board = self.game.board();
        say!("\n{}: {board}.\n{}", paint(BOLD, "Mastermind"), pegs::legend(self.palette, board));
        if first {
            self.explain();
        }
        while self.game.status() == Status::Playing {
            let number = self.game.rows().len() + 1;
            let limit =
                self.game.turns_left().map_or(String::new(), |left| format!(" of {}", number - 1 + left));
            match self.input.ask(&format!("Guess {number}{limit}:"))?.as_deref() {
                None => return Ok(Next::Stop),
                Some("give up" | "giveup" | "resign") => break,
                Some("help" | "?") => self.help(),
                Some("hint") => self.hint()?,
                Some("review") => say!("The review comes once the game is over. Type give up to end it now."),
                Some(text) => self.guess(text),
            }
        }
        let secret = pegs::code(self.palette, self.game.secret());
        match self.game.status() {
            Status::Won => say!(
                "{}",
                paint(BOLD, format_args!("You won in {}!", count(self.game.rows().len(), "guess")))
            ),
            Status::Lost => say!("You are out of guesses. The secret was {secret}"),
            Status::Playing => say!("The secret was {secret}"),
        }
        self.ask_what_next()
    }

    fn explain(&self) {
        let example = example(self.palette, self.game.board());
        say!(
            "Correct = right colour, right place; misplaced = right colour, wrong place.\n\
             Type a guess like {example}, hint or help."
        );
    }

    fn help(&self) {
        self.explain();
        say!("{}", pegs::legend(self.palette, self.game.board()));
        let digits = if self.palette.counts_from_zero() {
            "0 for the first colour"
        } else {
            "1 for the first colour, 0 for the tenth"
        };
        say!("Names, initials and digits ({digits}) all work.");
        say!("  hint      a good guess, and the codes that remain");
        say!("  give up   show the secret");
        say!("  quit      leave");
    }

    fn hint(&self) -> Result<()> {
        let hint = Solver::new(self.game.board(), Strategy::Auto)?.hint_in(&self.game)?;
        hint::show(self.palette, &hint);
        Ok(())
    }

    fn guess(&mut self, text: &str) {
        let board = self.game.board();
        let guess = self.palette.read(text, board).map_err(GuessError::from);
        match guess.and_then(|guess| self.game.guess(guess)) {
            Ok(_) if self.input.is_terminal() => say!("{}", pegs::board(self.palette, &self.game)),
            Ok(_) => {
                let rows = self.game.rows();
                say!("{}", pegs::row(self.palette, rows.len(), rows[rows.len() - 1]));
            }
            Err(error @ GuessError::Repeated { .. }) => say!("No guess used: {error}. Try another code."),
            Err(error) => {
                let problem = if text.is_empty() { "the line is empty".into() } else { error.to_string() };
                let length = count(board.pegs(), "colour");
                let names = self.palette.names()[..board.colors()].join(", ");
                say!(
                    "No guess used: {problem}.\nType {length} from {names}, like {}.",
                    example(self.palette, board)
                );
                if let GuessError::Code(error) = &error
                    && let Some(advice) = spelling::advice(&[text], error, self.palette, board.colors())
                {
                    say!("{advice}");
                }
            }
        }
    }

    fn ask_what_next(&mut self) -> Result<Next> {
        let guesses: Vec<Code> = self.game.rows().iter().map(|row| row.guess).collect();
        let offer = if guesses.is_empty() { "" } else { "; or review this game" };
        loop {
            match self.input.ask(&format!("Play again? (yes, new sizes, no{offer})"))?.as_deref() {
                Some("y" | "yes" | "same" | "") => return Ok(Next::Same),
                Some("new" | "new sizes" | "sizes") => return Ok(Next::NewSizes),
                Some("n" | "no") | None => return Ok(Next::Stop),
                Some("r" | "review") if !guesses.is_empty() => {
                    review::show(
                        self.palette,
                        &deduce_mastermind::review(self.game.board(), self.game.secret(), &guesses)?,
                    );
                }
                Some(_) => say!("Type yes for the same sizes, new for other sizes, or no{offer}."),
            }
        }
    }
}
