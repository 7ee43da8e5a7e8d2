//! Rows as they are typed, such as `1122=0,1`, and what to say when no secret fits them.

use anyhow::{Result, anyhow};
use deduce_answers::english::{count, join};
use deduce_mastermind::{Board, Code, Conflict, MAX_COLORS, Reply, Row, SolveError};

use super::notation::Notation;
use super::setup::Setup;
use crate::cli::wrong_call;

/// A row's guess, as it was typed, and its reply.
pub fn split(text: &str) -> Result<(&str, Reply)> {
    let form = || {
        wrong_call(format!(
            "{text:?} has no reply: write GUESS=CORRECT,MISPLACED, such as 1122=0,1, in quotes if it has spaces"
        ))
    };
    let (guess, reply) = text.rsplit_once('=').ok_or_else(form)?;
    Ok((guess, reply.parse().map_err(|error| wrong_call(format!("in {text:?}: {error}")))?))
}

pub fn joined(guesses: &[Code], replies: &[Reply]) -> Vec<Row> {
    guesses.iter().zip(replies).map(|(&guess, &reply)| Row { guess, reply }).collect()
}

/// Where the number of colours was only assumed, the fewest more with which some secret fits.
fn with_more_colors(setup: &Setup, board: Board, rows: &[Row], notation: Notation) -> Option<String> {
    let larger = (board.colors() + 1..=MAX_COLORS).filter(|_| !setup.gives_colors());
    let mut larger = larger.filter_map(|colors| Board::new(board.pegs(), colors, board.repeats()).ok());
    let (board, remaining) = larger.find_map(|board| Some((board, board.remaining(rows).ok()?)))?;
    let fitting = match remaining {
        1 => format!("{} fits", notation.short(&setup.palette(), board.fitting(rows).ok()?[0])),
        _ => format!("{} fit", count(remaining, "code")),
    };
    Some(format!("with --colors {}, {fitting}.\nBut ", board.colors()))
}

/// Why `rows`, which were typed as `texts`, cannot be played on `board`.
pub fn refusal(
    error: SolveError,
    setup: &Setup,
    board: Board,
    rows: &[Row],
    texts: &[String],
) -> anyhow::Error {
    match error {
        SolveError::Conflict(conflict) => {
            let other_board = with_more_colors(setup, board, rows, Notation::of(texts)).unwrap_or_default();
            anyhow!("{other_board}with {board}: {}", describe(&conflict, &|row| texts[row].clone()))
        }
        SolveError::Contradiction(_) => error.into(),
        _ => wrong_call(error),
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
