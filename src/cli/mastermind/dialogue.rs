//! `mastermind solve` with a person, who keeps the secret and may mistype a reply.

use anyhow::Result;
use deduce_answers::english::{count, join};
use deduce_mastermind::{Code, Conflict, Palette, Reply, ReplyKind, Row, Rules, SolveError, Solver, review};

use super::notation::Notation;
use super::{coach, hint, review, rows, spelling};
use crate::terminal::input::Input;
use crate::terminal::pegs;
use crate::terminal::progress::doing;

pub struct Dialogue<'a> {
    rules: Rules,
    form: Form,
    solver: &'a Solver,
    palette: &'a Palette,
    input: Input,
    rows: Vec<Row>,
    /// How the person last wrote a guess of their own, if they have made one.
    own_notation: Option<Notation>,
}

/// How a reply is typed, under one kind of rules.
struct Form {
    explained: &'static str,
    question: &'static str,
    example: String,
    example_in_words: &'static str,
}

impl Form {
    fn of(rules: Rules) -> Self {
        match rules.variant().replies {
            ReplyKind::Counts => Self {
                explained: "Reply with two numbers, such as 1 2: correct (right colour, right place),\nthen misplaced (right colour, wrong place).",
                question: "Correct, misplaced:",
                example: "1,0".into(),
                example_in_words: "1 correct, 0 misplaced",
            },
            ReplyKind::Black => Self {
                explained: "Reply with the number of correct pegs (right colour, right place).",
                question: "Correct:",
                example: "1".into(),
                example_in_words: "1 correct",
            },
            ReplyKind::Positions => Self {
                explained: "Reply with a mark for each peg: B for correct, W for misplaced, - for absent.\nIf the guess has a colour more often than your code, give W to the leftmost ones.",
                question: "Marks:",
                example: format!("{:-<1$}", "B", rules.board().pegs()),
                example_in_words: "a correct first peg",
            },
        }
    }

    fn help(&self) -> String {
        let Self { explained, example, example_in_words, .. } = self;
        format!(
            "{explained}
  {:<13} you played this guess instead, and got this reply
  why           what the replies so far tell, step by step
  board         the rows so far
  undo          take back the last reply
  {:<13} change reply 2 to {example_in_words}
  secret CODE   tell me your code, and I check your replies
  quit          leave",
            format!("1122={example}"),
            format!("fix 2 {example}"),
        )
    }
}

impl<'a> Dialogue<'a> {
    pub fn new(solver: &'a Solver, palette: &'a Palette) -> Self {
        let rules = solver.rules();
        Self {
            rules,
            form: Form::of(rules),
            solver,
            palette,
            input: Input::new(),
            rows: Vec::new(),
            own_notation: None,
        }
    }

    pub fn run(mut self) -> Result<Vec<Row>> {
        say!(
            "Think of a code: {}.\n{}\n{}",
            self.rules,
            pegs::legend(self.palette, self.rules.board()),
            self.form.help()
        );
        loop {
            let guess = match doing("Finding the best guess", || {
                self.solver.hint(&self.rows, Some(self.rules.usual_turns()))
            }) {
                Ok(_) if self.rows.iter().any(|row| row.is_win()) => {
                    self.rows.truncate(1 + self.rows.iter().take_while(|row| !row.is_win()).count());
                    self.offer_review()?;
                    return Ok(self.rows);
                }
                Ok(hint) => {
                    let number = self.rows.len() + 1;
                    let left = count(hint.remaining, "code");
                    say!("\nGuess {number}: {}  ({left} left)", pegs::code(self.palette, hint.guess));
                    hint::explain(self.rules, &hint);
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
                self.form.question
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
                let (number, reply) = rest.trim().split_once(' ').ok_or(format!(
                    "Type fix, the row and its reply, such as fix 2 {}.",
                    self.form.example
                ))?;
                let reply = self.reply(reply)?;
                let row =
                    number.parse::<usize>().ok().and_then(|number| self.rows.get_mut(number.checked_sub(1)?));
                row.ok_or("There is no such row yet.")?.reply = reply;
            }
            (("secret", code), _) => {
                let secret = self.palette.read(code, self.rules.board()).map_err(|error| {
                    let advice = spelling::advice(&[code], &error, self.palette, self.rules.board().colors());
                    format!("Type secret and your code: {error}. {}", advice.unwrap_or_default())
                })?;
                self.check_replies(secret);
            }
            (("why", ""), Some(_)) => coach::show_reasoning(self.rules, &self.rows, self.palette)
                .map_err(|error| error.to_string())?,
            (("board", ""), _) => say!("{}", pegs::rows(self.palette, &self.rows)),
            (("help" | "?", _), _) => return Err(self.form.help()),
            (_, None) => {
                return Err(format!(
                    "Please correct an earlier reply first. For example, fix 2 {} changes row 2.",
                    self.form.example
                ));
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
        let is_a_code = |&(code, _): &(&str, &str)| self.palette.read(code, self.rules.guesses()).is_ok();
        let spaced = answer.match_indices(' ').map(|(at, _)| answer.split_at(at)).find(is_a_code);
        let (code, reply) = match (self.reply(answer), answer.split_once('=').or(spaced)) {
            (Err(_), Some(own)) => own,
            (reply, _) => return Ok(Row { guess: advised, reply: reply? }),
        };
        let guess = self
            .palette
            .read(code, self.rules.guesses())
            .map_err(|error| format!("In your guess: {error}."))?;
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
            review::show(
                self.palette,
                notation,
                &doing("Reviewing the game", || review(self.rules, &self.rows))?,
            );
        }
        Ok(())
    }

    fn reply(&self, text: &str) -> Result<Reply, String> {
        let (pegs, kind) = (self.rules.board().pegs(), self.rules.variant().replies);
        let fits = |reply: &Reply| usize::from(reply.correct() + reply.misplaced()) <= pegs;
        match kind.read(text, Some(pegs)) {
            Ok(reply) if fits(&reply) => Ok(reply),
            Err(error) if error.has_two_readings() || kind == ReplyKind::Positions => {
                Err(format!("I can't use that: {error}."))
            }
            _ if kind == ReplyKind::Black => {
                Err(format!("Type the number of correct pegs, from 0 to {pegs}."))
            }
            _ => Err(format!(
                "Type correct and misplaced: two numbers that add up to at most {pegs}, such as 1 2, 1A2B or BWW."
            )),
        }
    }

    fn show_conflict(&self, conflict: &Conflict) {
        let quote = |row: usize| {
            format!("{}: {}", pegs::code(self.palette, self.rows[row].guess), self.rows[row].reply)
        };
        tell!("\nA reply must be wrong, as {}", rows::describe(conflict, &quote));
    }

    /// Shows and fixes the replies that do not fit `secret`.
    fn check_replies(&mut self, secret: Code) {
        let wrong = (1..).zip(&mut self.rows).filter(|(_, row)| !row.allows(secret)).map(|(number, row)| {
            let typed = std::mem::replace(&mut row.reply, self.rules.reply(secret, row.guess));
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
