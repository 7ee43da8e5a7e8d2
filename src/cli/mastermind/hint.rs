//! `mastermind hint`, and the words for hints and conflicts that other commands share.

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_answers::mastermind as report;
use deduce_mastermind::internal::{MOST_ROWS, NoGuessLeft, check_turns};
use deduce_mastermind::{Conflict, Game, Palette, Reply, Row, SolveError};

use super::player::StrategyFlags;
use super::setup::Setup;
use super::turns::Turns;
use crate::cli::wrong_call;
use crate::output::say_json;
use crate::terminal::pegs;

const MOST_LISTED: usize = 1_000_000;

#[derive(Args)]
pub struct Hint {
    /// Each guess so far with its reply, such as 1122=0,1 or rroo=0,1
    #[arg(value_name = "GUESS=CORRECT,MISPLACED")]
    rows: Vec<String>,
    /// The guesses that the game allows in all, to plan for: a number, or unlimited [default: 10]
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

/// A row's guess, as it was typed, and its reply.
fn split_row(text: &str) -> Result<(&str, Reply)> {
    let form = || {
        wrong_call(format!(
            "{text:?} has no reply: write GUESS=CORRECT,MISPLACED, such as 1122=0,1, in quotes if it has spaces"
        ))
    };
    let (guess, reply) = text.rsplit_once('=').ok_or_else(form)?;
    Ok((guess, reply.parse().map_err(|error| wrong_call(format!("in {text:?}: {error}")))?))
}

impl Hint {
    pub fn run(self) -> Result<()> {
        if self.rows.len() > MOST_ROWS {
            return Err(wrong_call(format!("a hint takes at most {MOST_ROWS} rows")));
        }
        let (guesses, replies): (Vec<_>, Vec<_>) =
            self.rows.iter().map(|text| split_row(text)).collect::<Result<_>>()?;
        let (player, guesses) = self.strategy.player(&self.setup, &guesses)?;
        let board = player.board();
        let rows: Vec<Row> =
            guesses.into_iter().zip(replies).map(|(guess, reply)| Row { guess, reply }).collect();
        check_turns(self.turns.and_then(|turns| turns.0), &rows).map_err(|NoGuessLeft { turns }| {
            wrong_call(format!("--turns {turns} leaves no guess after these rows; it counts all guesses"))
        })?;
        if self.setup.grew(board) && !self.strategy.is_saved() {
            note!(
                "These codes need {board}. If that is a typo, correct it; --colors N says how many there are."
            );
        }
        if player.has_left_its_tree(&rows) && board.remaining(&rows).is_ok() {
            note!("These guesses are not the ones that this strategy plays, so the hint is from `auto`.");
        }
        let mut hint = player.hint_within(&rows, self.turns.map_or(Some(Game::TURNS), |turns| turns.0));
        if let Ok(hint) = &mut hint
            && self.all
        {
            if hint.remaining > MOST_LISTED {
                bail!(
                    "{} remain, and --all lists at most {}",
                    count(hint.remaining, "code"),
                    count(MOST_LISTED, "code")
                );
            }
            hint.candidates = board.fitting(&rows)?;
        }
        match hint {
            Ok(hint) if self.json => say_json(&report::Hint::of(&hint, &self.setup.palette())),
            Ok(hint) if rows.iter().any(|row| row.is_win()) => {
                say!("{board}.\nThe secret is found: {}.", pegs::code(&self.setup.palette(), hint.guess));
            }
            Ok(hint) => {
                say!("{board}.");
                show(&self.setup.palette(), &hint);
            }
            Err(SolveError::Conflict(conflict)) => {
                bail!("with {board}: {}", describe(&conflict, &|row| self.rows[row].clone()))
            }
            Err(error) => return Err(wrong_call(error)),
        }
        Ok(())
    }
}

pub fn show(palette: &Palette, hint: &deduce_mastermind::Hint) {
    let listed = join(hint.candidates.iter().map(|&code| pegs::symbols(palette, code)), " ");
    let verb = if hint.remaining == 1 { "remains" } else { "remain" };
    say!("{} {verb}{}{listed}.", count(hint.remaining, "code"), if listed.is_empty() { "" } else { ": " });
    say!(
        "Try {} ({}, or {}).",
        pegs::code(palette, hint.guess),
        pegs::symbols(palette, hint.guess),
        palette.digits(hint.guess)
    );
    explain(hint);
}

/// Says why a guess is played, if it cannot be the secret.
pub fn explain(hint: &deduce_mastermind::Hint) {
    if !hint.can_win {
        let mut replies: Vec<Reply> = hint.candidates.iter().map(|code| code.score(hint.guess)).collect();
        replies.sort();
        replies.dedup();
        let gain = match replies.len() == hint.remaining {
            true => "each remaining code gives it a different reply, so the next guess wins",
            false => "its reply splits the remaining codes into smaller groups",
        };
        say!("That cannot be the secret, but it is the better question:\n{gain}.");
    }
}

/// Which rows conflict, and the single corrections that mend them. `quote` gives a row's text.
pub fn describe(conflict: &Conflict, quote: &dyn Fn(usize) -> String) -> String {
    let mut lines = vec![match conflict.rows.len() {
        1 => "no secret gives this reply:".to_owned(),
        _ => "no secret gives all of these replies:".to_owned(),
    }];
    lines.extend(conflict.rows.iter().map(|&row| format!("  row {}: {}", row + 1, quote(row))));
    lines.push(match conflict.corrections.is_empty() {
        true => "No single correction mends it: at least two replies are wrong.".into(),
        false => "Any one of these mends it (correct,misplaced; smallest change first):".into(),
    });
    for &row in &conflict.rows {
        let fixes = conflict.corrections.iter().filter(|fix| fix.row == row);
        let fixes = join(fixes.map(|fix| format!("{},{}", fix.reply.correct, fix.reply.misplaced)), " or ");
        lines.extend((!fixes.is_empty()).then(|| format!("  row {} was {fixes}", row + 1)));
    }
    lines.join("\n")
}
