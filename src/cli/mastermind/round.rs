//! One secret, guessed at in the terminal.

use anyhow::Result;
use deduce_answers::english::count;
use deduce_mastermind::{
    Board, Code, CodeError, Game, GuessError, Palette, ReplyKind, Solver, Status, Strategy,
    fewest_guesses_to_catch,
};

use super::notation::Notation;
use super::{coach, hint, spelling};
use crate::output::{BOLD, paint};
use crate::terminal::input::Input;
use crate::terminal::pegs;

pub struct Round<'a> {
    pub game: Game,
    pub palette: &'a Palette,
    pub input: &'a mut Input,
}

/// A legal guess to show as an example.
fn example(palette: &Palette, board: Board) -> String {
    let colors: Vec<u8> = (0..board.colors() as u8).cycle().take(board.pegs()).collect();
    Code::new(&colors).map(|code| pegs::symbols(palette, code)).unwrap_or_default()
}

impl Round<'_> {
    /// Says whether the game was played to its end, and not left.
    pub fn play(&mut self, first: bool) -> Result<bool> {
        let rules = self.game.rules();
        say!("\n{}: {rules}.\n{}", paint(BOLD, "Mastermind"), pegs::legend(self.palette, rules.board()));
        if first {
            self.explain();
        }
        while self.game.status() == Status::Playing {
            let number = self.game.rows().len() + 1;
            let limit =
                self.game.turns_left().map_or(String::new(), |left| format!(" of {}", number - 1 + left));
            match self.input.ask(&format!("Guess {number}{limit}:"))?.as_deref() {
                None => return Ok(false),
                Some("give up" | "giveup" | "resign") => break,
                Some("help" | "?") => self.help(),
                Some("hint") => self.hint()?,
                Some("why") => coach::show_reasoning(rules, self.game.rows(), self.palette)?,
                Some("board") => say!("{}", pegs::board(self.palette, &self.game)),
                Some("review") => {
                    tell!("You can review the game once it's over. Type give up to end it now.")
                }
                Some(text) => self.guess(text),
            }
        }
        let secret = pegs::code(self.palette, self.game.secret());
        match self.game.status() {
            Status::Won => say!(
                "{}",
                paint(BOLD, format_args!("You won in {}!", count(self.game.rows().len(), "guess")))
            ),
            Status::Lost => tell!("You are out of guesses. The secret was {secret}"),
            Status::Playing => tell!("The secret was {secret}"),
        }
        if self.game.dodges() {
            self.own_up();
        }
        Ok(true)
    }

    fn own_up(&self) {
        tell!(
            "I kept changing the code, but I never lied: {} fits every reply above.",
            pegs::code(self.palette, self.game.secret())
        );
        if let Some(fewest) = fewest_guesses_to_catch(self.game.rules()) {
            tell!("Perfect play wins in {}.", count(fewest, "guess"));
        }
    }

    fn explain(&self) {
        let rules = self.game.rules();
        let replies = match rules.variant().replies {
            ReplyKind::Counts => {
                "Correct = right colour, right place; misplaced = right colour, wrong place."
            }
            ReplyKind::Black => "You are told only how many pegs are correct: right colour, right place.",
            ReplyKind::Positions => {
                "Each peg is marked: B = right place, W = wrong place, - = no more of that colour."
            }
        };
        tell!("{replies}");
        if rules.variant().hard {
            tell!("Every guess has to fit all earlier replies.");
        }
        if self.game.dodges() {
            tell!("I keep changing the code to make things hard, but it always fits every reply so far.");
        }
        if rules.needs_more_turns() && self.game.turns_left() == Some(rules.usual_turns()) {
            tell!("These rules can need more than ten guesses, so you have {}.", rules.usual_turns());
        }
        tell!("Type a guess like {}, hint or help.", example(self.palette, rules.board()));
    }

    fn help(&self) {
        self.explain();
        say!("{}", pegs::legend(self.palette, self.game.rules().board()));
        let digits = if self.palette.counts_from_zero() {
            "0 for the first colour"
        } else {
            "1 for the first colour, 0 for the tenth"
        };
        tell!("Names, initials and digits ({digits}) all work.");
        say!("  hint      a good guess, and the codes that are still possible");
        say!("  why       what the rows so far tell you, step by step");
        say!("  board     the rows so far");
        say!("  give up   show the secret");
        say!("  quit      leave");
    }

    fn hint(&self) -> Result<()> {
        let hint =
            Solver::new(self.game.rules(), Strategy::Auto)?.hint(self.game.rows(), self.game.turns())?;
        hint::show(self.game.rules(), self.palette, Notation::default(), &hint);
        Ok(())
    }

    fn guess(&mut self, text: &str) {
        let board = self.game.rules().guesses();
        let guess = self.palette.read(text, board).map_err(GuessError::Code);
        match guess.and_then(|guess| self.game.guess(guess)) {
            Ok(_) if self.input.is_terminal() => say!("{}", pegs::board(self.palette, &self.game)),
            Ok(_) => {
                let rows = self.game.rows();
                say!("{}", pegs::row(self.palette, rows.len(), rows[rows.len() - 1]));
            }
            Err(error @ GuessError::Repeated { .. }) => {
                tell!("You keep your turn: {error}. Try another code.")
            }
            Err(GuessError::NotHard { row }) => tell!(
                "That can't be the secret, or this earlier guess would have got a different reply. You keep your turn.\n{}",
                pegs::row(self.palette, row + 1, self.game.rows()[row])
            ),
            Err(error) => {
                let problem = if text.is_empty() { "the line is empty".into() } else { error.to_string() };
                let length = count(board.pegs(), "colour");
                let names = self.palette.names()[..board.colors()].join(", ");
                tell!(
                    "You keep your turn: {problem}.\nType {length} from {names}, like {}.",
                    example(self.palette, board)
                );
                if matches!(&error, GuessError::Code(CodeError::Unknown(word)) if word.chars().count() > 1) {
                    tell!("The commands are hint, why, board, help, give up and quit.");
                }
                if let GuessError::Code(error) = &error
                    && let Some(advice) = spelling::advice(&[text], error, self.palette, board.colors())
                {
                    tell!("{advice}");
                }
            }
        }
    }
}
