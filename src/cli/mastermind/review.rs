//! `mastermind review`.

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::{count, grouped};
use deduce_answers::mastermind as report;
use deduce_answers::mastermind::MOST_ROWS;
use deduce_mastermind::{Code, Grade, Palette, Row, Rules, review};

use super::notation::Notation;
use super::rows;
use super::setup::Setup;
use crate::cli::wrong_call;
use crate::output::say_json;
use crate::terminal::pegs;
use crate::terminal::progress::doing;

#[derive(Args)]
pub struct Review {
    /// The code that was to be found, and then at most 100 guesses. With their replies, as in 1122=0,1, the secret may
    /// be left out
    #[arg(required = true, value_name = "SECRET GUESS")]
    codes: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Review {
    pub fn run(self) -> Result<()> {
        let has_secret = !self.codes[0].contains('=');
        let (secret, typed) = self.codes.split_at(has_secret.into());
        if typed.is_empty() {
            return Err(wrong_call("give the secret and then the guesses, or rows such as 1122=0,1"));
        } else if typed.len() > MOST_ROWS {
            return Err(wrong_call(format!(
                "a review takes at most {MOST_ROWS} guesses, and that is {}",
                typed.len()
            )));
        }
        let guesses = match has_secret {
            true => typed.iter().map(|text| text.split('=').next().unwrap_or_default()).collect(),
            false => rows::guesses(typed)?,
        };
        let texts: Vec<&str> = secret.iter().map(String::as_str).chain(guesses).collect();
        let (rules, codes) = self.setup.read(&texts)?;
        let game = match codes.split_first().filter(|_| has_secret) {
            Some((&secret, guesses)) => {
                self.setup.check_secret(rules, secret, texts[0])?;
                scored(rules, secret, guesses, typed)?
            }
            None => rows::with_replies(rules, &codes, typed)?,
        };
        let grades = doing("Reviewing the game", || review(rules, &game))
            .map_err(|error| rows::refusal(error, &self.setup, rules, &game, typed))?;
        if grades.len() < game.len() {
            note!("Guess {} found the secret, so the later ones are not graded.", grades.len());
        }
        match self.json {
            true => say_json(&report::ReviewJson::of(&grades, &self.setup.palette())),
            false => show(&self.setup.palette(), Notation::of(typed), &grades),
        }
        Ok(())
    }
}

/// The rows that `secret` gives. Those that were typed with a reply have to agree.
fn scored(rules: Rules, secret: Code, guesses: &[Code], typed: &[String]) -> Result<Vec<Row>> {
    let row = |(number, (&guess, text)): (usize, (&Code, &String))| {
        let reply = rules.reply(secret, guess);
        if text.contains('=') && rows::with_reply(rules, guess, text)?.reply != reply {
            bail!("row {number}, {text}, does not fit that secret, which gives {reply}");
        }
        Ok(Row { guess, reply })
    };
    (1..).zip(guesses.iter().zip(typed)).map(row).collect()
}

fn amount(guesses: f64, exact: bool) -> String {
    format!("{}{:.2}", if exact { "" } else { "about " }, guesses.abs())
}

fn luck(guesses: f64, exact: bool) -> String {
    match guesses {
        ..-0.005 => format!("cost {}", amount(guesses, exact)),
        0.005.. => format!("saved {}", amount(guesses, exact)),
        _ => "played no part".into(),
    }
}

pub fn show(palette: &Palette, notation: Notation, grades: &[Grade]) {
    for (number, grade) in (1..).zip(grades) {
        say!("{}", pegs::row(palette, number, grade.row));
        let contradiction =
            grade.contradicts.map(|row| format!(" Reply {} had ruled this code out.", row + 1));
        say!(
            "     {} before, {} after.{}",
            count(grade.before, "code"),
            grouped(grade.after as u64),
            contradiction.unwrap_or_default()
        );
        let skill = match grade.better {
            Some(better) => format!(
                "{} was better by {}",
                notation.short(palette, better),
                amount(grade.cost, grade.exact)
            ),
            None if grade.exact => "a perfect guess".into(),
            None => "as good as the solver's guess".into(),
        };
        say!("     Skill: {skill}. Luck {}.", luck(grade.luck, grade.exact));
    }
    let exact = grades.iter().all(|grade| grade.exact);
    let (cost, saved) =
        grades.iter().fold((0.0, 0.0), |(cost, saved), grade| (cost + grade.cost, saved + grade.luck));
    tell!("In all, your choices cost {} and luck {}.", amount(cost, exact), luck(saved, exact));
    say!(
        "The figures are numbers of guesses, on average{}.",
        if exact { ", under perfect play" } else { "; \"about\" marks an estimate" }
    );
}
