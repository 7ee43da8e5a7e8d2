//! `mastermind review`.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::{count, grouped};
use deduce_answers::mastermind as report;
use deduce_mastermind::internal::MOST_ROWS;
use deduce_mastermind::{Grade, Palette};

use super::setup::Setup;
use crate::cli::wrong_call;
use crate::output::say_json;
use crate::terminal::pegs;

#[derive(Args)]
pub struct Review {
    /// The code that was to be found
    secret: String,
    /// The guesses, in order: at most 100
    #[arg(required = true, value_name = "GUESS")]
    guesses: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Review {
    pub fn run(self) -> Result<()> {
        if self.guesses.len() > MOST_ROWS {
            return Err(wrong_call(format!(
                "a review takes at most {MOST_ROWS} guesses, and that is {}",
                self.guesses.len()
            )));
        }
        let texts: Vec<&str> =
            std::iter::once(&self.secret).chain(&self.guesses).map(String::as_str).collect();
        let (board, codes) = self.setup.read(&texts)?;
        let grades = deduce_mastermind::review(board, codes[0], &codes[1..])?;
        if grades.len() < self.guesses.len() {
            note!("Guess {} found the secret, so the later ones are not graded.", grades.len());
        }
        match self.json {
            true => say_json(&report::Review::of(&grades, &self.setup.palette())),
            false => show(&self.setup.palette(), &grades),
        }
        Ok(())
    }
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

pub fn show(palette: &Palette, grades: &[Grade]) {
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
                pegs::symbols(palette, better),
                amount(grade.cost, grade.exact)
            ),
            None if grade.exact => "a perfect guess".into(),
            None => "as good as our own guess".into(),
        };
        say!("     Skill: {skill}. Luck {}.", luck(grade.luck, grade.exact));
    }
    let exact = grades.iter().all(|grade| grade.exact);
    let (cost, saved) =
        grades.iter().fold((0.0, 0.0), |(cost, saved), grade| (cost + grade.cost, saved + grade.luck));
    say!("In all, your choices cost {} and luck {}.", amount(cost, exact), luck(saved, exact));
    say!(
        "Figures are expected guesses{}.",
        if exact { ", under perfect play" } else { "; \"about\" marks an estimate" }
    );
}
