//! `mastermind hint`, and the words for hints that other commands share.

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_answers::mastermind::{self as report, has_a_guess_left};
use deduce_mastermind::{Palette, Reply, Rules};
use serde_json::json;

use super::notation::Notation;
use super::player::StrategyFlags;
use super::rows;
use super::setup::Setup;
use super::turns::Turns;
use crate::cli::wrong_call;
use crate::terminal::progress::doing;

const MOST_LISTED: usize = 1_000_000;

#[derive(Args)]
pub struct Hint {
    /// Each guess so far with its reply, such as 1122=0,1 or rroo=0,1
    #[arg(value_name = "GUESS=REPLY")]
    rows: Vec<String>,
    /// The guesses that the game allows in all, to plan for: a number, or unlimited [default: 10, or more under some rules]
    #[arg(long, value_name = "N")]
    turns: Option<Turns>,
    /// List every code that remains, up to 1,000,000
    #[arg(long)]
    all: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    strategy: StrategyFlags,
}

impl Hint {
    pub fn run(self) -> Result<()> {
        let (solver, guesses) =
            self.strategy.solver(&self.setup, &rows::guesses(&self.rows)?, !self.rows.is_empty())?;
        let rules = solver.rules();
        let rows = rows::with_replies(rules, &guesses, &self.rows)?;
        if let Some(turns) =
            self.turns.and_then(|turns| turns.0).filter(|&turns| !has_a_guess_left(turns, &rows))
        {
            return Err(wrong_call(format!(
                "--turns {turns} leaves no more guesses, as it includes the rows already played"
            )));
        }
        let hint = doing("Finding the best guess", || {
            solver.hint(&rows, self.turns.map_or(Some(rules.usual_turns()), |turns| turns.0))
        });
        let mut hint = hint.map_err(|error| rows::refusal(error, &self.setup, rules, &rows, &self.rows))?;
        if self.setup.grew(rules.board()) && !self.strategy.is_saved() {
            note!(
                "These codes need {}. If that is a typo, correct it; --colors N says how many there are.",
                rules.board()
            );
        }
        if solver.has_left_its_tree(&rows) {
            note!("These guesses are not the ones that this strategy plays, so the hint is from `auto`.");
        } else if hint.is_from_auto {
            note!("This strategy's guess could not win, and it is the last, so the hint is from `auto`.");
        }
        if self.all {
            if hint.remaining > MOST_LISTED {
                bail!(
                    "{} remain, and --all lists at most {}",
                    count(hint.remaining, "code"),
                    count(MOST_LISTED, "code")
                );
            }
            hint.candidates = rules.fitting(&rows)?;
        }
        let (palette, notation) = (self.setup.palette(), Notation::of(&self.rows));
        if self.json {
            let mut value = json!(report::HintJson::of(&hint, &palette));
            value["strategy"] = if hint.is_from_auto { "auto" } else { self.strategy.name() }.into();
            say!("{value}");
        } else if rows.iter().any(|row| row.is_win()) {
            tell!("{rules}.\nThe secret is found: {}.", notation.in_full(&palette, hint.guess));
        } else {
            say!("{rules}.");
            show(rules, &palette, notation, &hint);
        }
        Ok(())
    }
}

pub fn show(rules: Rules, palette: &Palette, notation: Notation, hint: &deduce_mastermind::Hint) {
    let listed = join(hint.candidates.iter().map(|&code| notation.short(palette, code)), " ");
    let verb = if hint.remaining == 1 { "remains" } else { "remain" };
    tell!("{} {verb}{}{listed}.", count(hint.remaining, "code"), if listed.is_empty() { "" } else { ": " });
    say!("Try {}.", notation.in_full(palette, hint.guess));
    explain(rules, hint);
}

/// Says why a guess is played, if it cannot be the secret.
pub fn explain(rules: Rules, hint: &deduce_mastermind::Hint) {
    if !hint.can_win {
        let mut replies: Vec<Reply> =
            hint.candidates.iter().map(|&code| rules.reply(code, hint.guess)).collect();
        replies.sort();
        replies.dedup();
        let gain = match replies.len() == hint.remaining {
            true => "each remaining code gives it a different reply, so the next guess wins",
            false => "its reply splits the remaining codes into smaller groups",
        };
        tell!("That can't be the secret, but it will tell you more:\n{gain}.");
    }
}
