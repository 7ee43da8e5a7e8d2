//! Rows as they are typed, such as `1122=0,1`, and what to say when no secret fits them.

use anyhow::{Result, anyhow};
use deduce_answers::english::{count, join};
use deduce_answers::mastermind::MOST_ROWS;
use deduce_mastermind::{Code, Conflict, MAX_COLORS, ReplyKind, Row, Rules, SolveError};

use super::notation::Notation;
use super::setup::Setup;
use crate::cli::wrong_call;

/// A row of marks may have thousands of corrections.
const MOST_OTHER_MARKS: usize = 8;

/// The guess of each row, as it was typed.
pub fn guesses(texts: &[String]) -> Result<Vec<&str>> {
    if texts.len() > MOST_ROWS {
        return Err(wrong_call(format!("a position has at most {MOST_ROWS} rows")));
    }
    texts.iter().map(|text| split(text).map(|(guess, _)| guess)).collect()
}

fn split(text: &str) -> Result<(&str, &str)> {
    text.rsplit_once('=').ok_or_else(|| {
        wrong_call(format!(
            "{text:?} has no reply: write GUESS=CORRECT,MISPLACED, such as 1122=0,1, in quotes if it has spaces"
        ))
    })
}

/// The row that was typed as `text`, whose guess is read already.
pub fn with_reply(rules: Rules, guess: Code, text: &str) -> Result<Row> {
    let reply = rules.variant().replies.read(split(text)?.1, Some(guess.pegs()));
    Ok(Row { guess, reply: reply.map_err(|error| wrong_call(format!("in {text:?}: {error}")))? })
}

/// The same for each of `texts`.
pub fn with_replies(rules: Rules, guesses: &[Code], texts: &[String]) -> Result<Vec<Row>> {
    let rows = guesses.iter().zip(texts).map(|(&guess, text)| with_reply(rules, guess, text));
    let rows: Vec<Row> = rows.collect::<Result<_>>()?;
    for (number, row) in rows.iter().enumerate() {
        if let Some(earlier) = rules.row_against(&rows[..number], row.guess) {
            note!("Guess {} does not fit reply {}, which a hard game forbids.", number + 1, earlier + 1);
        }
    }
    Ok(rows)
}

/// Reads rows, and the rules that the flags give for them.
pub fn read(setup: &Setup, texts: &[String]) -> Result<(Rules, Vec<Row>)> {
    let (rules, guesses) = setup.read(&guesses(texts)?)?;
    Ok((rules, with_replies(rules, &guesses, texts)?))
}

/// Where the number of colours was only assumed, the fewest more with which some secret fits.
fn with_more_colors(setup: &Setup, rules: Rules, rows: &[Row], notation: Notation) -> Option<String> {
    let larger = (rules.board().colors() + 1..=MAX_COLORS).filter(|_| !setup.gives_colors());
    let mut larger = larger.filter_map(|colors| rules.with_colors(colors));
    let (rules, remaining) = larger.find_map(|rules| Some((rules, rules.remaining(rows).ok()?)))?;
    let fitting = match remaining {
        1 => format!("{} fits", notation.short(&setup.palette(), rules.fitting(rows).ok()?[0])),
        _ => format!("{} fit", count(remaining, "code")),
    };
    Some(format!("with --colors {}, {fitting}.\nBut ", rules.board().colors()))
}

/// Why `rows`, which were typed as `texts`, cannot be played under `rules`.
pub fn refusal(
    error: SolveError,
    setup: &Setup,
    rules: Rules,
    rows: &[Row],
    texts: &[String],
) -> anyhow::Error {
    match error {
        SolveError::Conflict(conflict) => {
            let other_board = with_more_colors(setup, rules, rows, Notation::of(texts)).unwrap_or_default();
            anyhow!("{other_board}with {rules}: {}", describe(&conflict, &|row| texts[row].clone()))
        }
        SolveError::Contradiction(_) => error.into(),
        _ => wrong_call(error),
    }
}

/// Which rows conflict, and the single corrections that fix them. `quote` gives a row's text.
pub fn describe(conflict: &Conflict, quote: &dyn Fn(usize) -> String) -> String {
    let mut lines = vec![match conflict.rows.len() {
        1 => "no secret gives this reply:".to_owned(),
        _ => "no secret gives all of these replies:".to_owned(),
    }];
    lines.extend(conflict.rows.iter().map(|&row| format!("  row {}: {}", row + 1, quote(row))));
    lines.push(match conflict.corrections.first().map(|fix| fix.reply.kind()) {
        None => "Changing one reply isn't enough, so at least two are wrong.".into(),
        Some(ReplyKind::Counts) => {
            "Any one of these would fix it (correct,misplaced; smallest change first):".into()
        }
        Some(_) => "Any one of these would fix it (smallest change first):".into(),
    });
    for &row in &conflict.rows {
        let fixes = conflict.corrections.iter().filter(|fix| fix.row == row);
        let mut fixes: Vec<_> = fixes.map(|fix| fix.reply).collect();
        let has_more = fixes.len() > MOST_OTHER_MARKS && fixes[0].kind() == ReplyKind::Positions;
        fixes.truncate(if has_more { MOST_OTHER_MARKS } else { usize::MAX });
        let fixes =
            join(fixes.iter().map(|fix| fix.typed()).chain(has_more.then(|| "others".into())), " or ");
        lines.extend((!fixes.is_empty()).then(|| format!("  row {} was {fixes}", row + 1)));
    }
    lines.join("\n")
}
