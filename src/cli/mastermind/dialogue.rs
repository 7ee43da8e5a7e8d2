//! `mastermind solve` with a person, who keeps the secret and may mistype a reply.

use anyhow::Result;
use deduce_answers::english::{count, join};
use deduce_mastermind::internal::{Player, review_rows};
use deduce_mastermind::{Board, Code, Conflict, Palette, Reply, ReplyError, Row, SolveError};

use super::notation::Notation;
use super::{hint, review, rows, spelling};
use crate::terminal::input::Input;
use crate::terminal::pegs;

pub struct Dialogue<'a> {
    board: Board,
    solver: &'a Player,
    palette: &'a Palette,
    input: Input,
    rows: Vec<Row>,
    /// How the person last wrote a guess of their own, if they have made one.
    own_notation: Option<Notation>,
}

const HELP: &str = "Reply with two numbers, such as 1 2: correct (right colour, right place),
then misplaced (right colour, wrong place).
  1122=1,0      you played this guess instead, and got this reply
  undo          take back the last reply
  fix 2 1,0     change reply 2 to 1 correct, 0 misplaced
  secret CODE   tell me your code, and I check your replies
  quit          leave";

impl<'a> Dialogue<'a> {
    pub fn new(board: Board, solver: &'a Player, palette: &'a Palette) -> Self {
        Self { board, solver, palette, input: Input::new(), rows: Vec::new(), own_notation: None }
    }

    pub fn run(mut self) -> Result<Vec<Row>> {
        say!("Think of a code: {}.\n{}\n{HELP}", self.board, pegs::legend(self.palette, self.board));
        loop {
            let guess = match self.solver.hint(&self.rows) {
                Ok(_) if self.rows.iter().any(|row| row.is_win()) => {
                    self.rows.truncate(1 + self.rows.iter().take_while(|row| !row.is_win()).count());
                    self.offer_review()?;
                    return Ok(self.rows);
                }
                Ok(hint) => {
                    let number = self.rows.len() + 1;
                    let left = count(hint.remaining, "code");
                    say!("\nGuess {number}: {}  ({left} left)", pegs::code(self.palette, hint.guess));
                    hint::explain(&hint);
                    Some(hint.guess)
                }
                Err(SolveError::Conflict(conflict)) if self.rows.last().is_some_and(|row| row.is_win()) => {
                    self.show_conflict(&conflict);
                    self.check_replies(self.rows[self.rows.len() - 1].guess);
                    continue;
                }
                Err(SolveError::Conflict(conflict)) => {
                    self.show_conflict(&conflict);
                    None
                }
                Err(error) => return Err(error.into()),
            };
            let question = if guess.is_some() {
                "Correct, misplaced:"
            } else {
                "Type fix ROW REPLY, undo, or secret CODE:"
            };
            loop {
                let Some(answer) = self.input.ask(question)? else { return Ok(self.rows) };
                match self.take(&answer, guess) {
                    Ok(()) => break,
                    Err(advice) => tell!("{advice}"),
                }
            }
        }
    }

    fn take(&mut self, answer: &str, guess: Option<Code>) -> Result<(), String> {
        match (answer.split_once(' ').unwrap_or((answer, "")), guess) {
            (("undo", ""), _) => drop(self.rows.pop().ok_or("There is no reply to take back.")?),
            (("fix", rest), _) => {
                let (number, reply) = rest
                    .trim()
                    .split_once(' ')
                    .ok_or("Type fix, the row and its reply, such as fix 2 1,0.")?;
                let reply = self.reply(reply)?;
                let row =
                    number.parse::<usize>().ok().and_then(|number| self.rows.get_mut(number.checked_sub(1)?));
                row.ok_or("There is no such row yet.")?.reply = reply;
            }
            (("secret", code), _) => {
                let secret = self.palette.read(code, self.board).map_err(|error| {
                    let advice = spelling::advice(&[code], &error, self.palette, self.board.colors());
                    format!("Type secret and your code: {error}. {}", advice.unwrap_or_default())
                })?;
                self.check_replies(secret);
            }
            (("help" | "?", _), _) => return Err(HELP.into()),
            (_, None) => {
                return Err(
                    "A reply above must be mended first: fix 2 1,0 would change row 2, for example.".into()
                );
            }
            (_, Some(guess)) => {
                let row = self.row(answer, guess)?;
                self.rows.push(row);
            }
        }
        Ok(())
    }

    /// The reply to `advised`, or the person's own guess with its reply, as `1122=1,0` or `1122 1,0`.
    fn row(&mut self, answer: &str, advised: Code) -> Result<Row, String> {
        let is_a_code = |&(code, _): &(&str, &str)| self.palette.read(code, self.board).is_ok();
        let spaced = answer.match_indices(' ').map(|(at, _)| answer.split_at(at)).find(is_a_code);
        let (code, reply) = match (self.reply(answer), answer.split_once('=').or(spaced)) {
            (Err(_), Some(own)) => own,
            (reply, _) => return Ok(Row { guess: advised, reply: reply? }),
        };
        let guess =
            self.palette.read(code, self.board).map_err(|error| format!("In your guess: {error}."))?;
        let reply = self.reply(reply)?;
        self.own_notation = Some(Notation::of(&[code]));
        Ok(Row { guess, reply })
    }

    /// Only somebody who has made guesses has any to be reviewed.
    fn offer_review(&mut self) -> Result<()> {
        if let Some(notation) = self.own_notation
            && let Some("" | "y" | "yes" | "review") =
                self.input.ask("Review this game? (yes, no)")?.as_deref()
        {
            review::show(self.palette, notation, &review_rows(self.board, &self.rows)?);
        }
        Ok(())
    }

    fn reply(&self, text: &str) -> Result<Reply, String> {
        let pegs = self.board.pegs();
        let reply = text.parse::<Reply>();
        if let Some(error) = reply.as_ref().err().filter(|error| ReplyError::has_two_readings(error)) {
            return Err(format!("Not taken, as {error}."));
        }
        let reply = reply.ok().filter(|reply| usize::from(reply.correct + reply.misplaced) <= pegs);
        reply.ok_or_else(|| {
            format!("Type correct and misplaced: two numbers that add up to at most {pegs}, such as 1 2, 1A2B or BWW.")
        })
    }

    fn show_conflict(&self, conflict: &Conflict) {
        let quote = |row: usize| {
            format!("{}: {}", pegs::code(self.palette, self.rows[row].guess), self.rows[row].reply)
        };
        tell!("\nA reply must be wrong, as {}", rows::describe(conflict, &quote));
    }

    /// Shows and mends the replies that do not fit `secret`.
    fn check_replies(&mut self, secret: Code) {
        let wrong = (1..).zip(&mut self.rows).filter(|(_, row)| !row.allows(secret)).map(|(number, row)| {
            let typed = std::mem::replace(&mut row.reply, secret.score(row.guess));
            format!(
                "Row {number}, {}, was wrong: you said {typed}, and it is {}.",
                pegs::code(self.palette, row.guess),
                row.reply
            )
        });
        match join(wrong, "\n").as_str() {
            "" => say!("All of your replies fit that code."),
            wrong => tell!("{wrong}"),
        }
    }
}
