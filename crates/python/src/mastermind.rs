//! Mastermind: scores, hints and reviews.

use deduce_answers::mastermind::{self as report, MOST_ROWS, has_a_guess_left};
use deduce_mastermind::{Code, Game, Palette, Row, Solver, Strategy};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::rules::{Rows, Size, Told, code, codes, position, rules, told, unsolved};
use crate::threads::{pool, pooled};
use crate::{refusal, to_json};

const MOST_LISTED: usize = 10_000_000;
const MOST_SCORES: usize = 1 << 31;

fn check_lengths(mut codes: impl Iterator<Item = Code>) -> PyResult<()> {
    let pegs = codes.next().map_or(0, Code::pegs);
    match codes.find(|code| code.pegs() != pegs) {
        Some(other) => {
            Err(refusal(format!("the codes must be equally long, and have {pegs} and {} pegs", other.pegs())))
        }
        None => Ok(()),
    }
}

#[pyfunction]
pub fn score(secret: &str, guess: &str, replies: String) -> PyResult<Told> {
    let (secret, guess) = (code(secret)?, code(guess)?);
    check_lengths([secret, guess].into_iter())?;
    Ok(told(
        rules((secret.pegs(), deduce_mastermind::MAX_COLORS, true, replies, false, false))?
            .reply(secret, guess),
    ))
}

#[pyfunction]
pub fn score_matrix(
    py: Python<'_>,
    guesses: Vec<String>,
    secrets: Vec<String>,
) -> PyResult<Bound<'_, PyByteArray>> {
    let (guesses, secrets) = (codes(&guesses)?, codes(&secrets)?);
    check_lengths(guesses.iter().chain(&secrets).copied())?;
    let scores = guesses.len().checked_mul(secrets.len()).filter(|&scores| scores <= MOST_SCORES);
    let scores = scores.ok_or_else(|| refusal(format!("a matrix has at most {MOST_SCORES} scores")))?;
    let pool = pool(py)?;
    PyByteArray::new_with(py, 2 * scores, |bytes| {
        let (correct, misplaced) = bytes.split_at_mut(scores);
        py.detach(|| {
            pool.install(|| deduce_mastermind::score_matrix(&guesses, &secrets, correct, misplaced))
        });
        Ok(())
    })
}

#[pyfunction]
pub fn secret(size: Size, seed: u64) -> PyResult<String> {
    Ok(rules(size)?.board().secret(seed, 0).to_string())
}

#[pyfunction]
pub fn usual_turns(size: Size) -> PyResult<usize> {
    Ok(rules(size)?.usual_turns())
}

#[pyfunction]
pub fn candidates(py: Python<'_>, size: Size, rows: Rows<'_>) -> PyResult<Vec<String>> {
    let (rules, rows) = position(size, &rows)?;
    pooled(py, || match rules.remaining(&rows).map_err(unsolved)? {
        ..=MOST_LISTED => Ok(rules.fitting(&rows).map_err(unsolved)?.iter().map(Code::to_string).collect()),
        remaining => Err(refusal(format!("{remaining} codes remain, and at most {MOST_LISTED} are listed"))),
    })
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    size: Size,
    rows: Rows<'_>,
    strategy: &str,
    turns: Option<usize>,
) -> PyResult<String> {
    let (rules, rows) = position(size, &rows)?;
    if let Some(turns) = turns.filter(|&turns| !has_a_guess_left(turns, &rows)) {
        return Err(refusal(format!(
            "turns={turns} leaves no guess after these rows; it counts all guesses"
        )));
    }
    let name: Strategy = strategy.parse().map_err(refusal)?;
    if name.plans_ahead() {
        return Err(refusal(format!("{strategy} plans a whole tree: ask strategy() for it")));
    }
    let hint = pooled(py, || {
        Solver::new(rules, name).and_then(|solver| solver.hint(&rows, turns)).map_err(unsolved)
    })?;
    Ok(to_json(&report::HintJson::of(&hint, &Palette::default())))
}

#[pyfunction]
pub fn review(py: Python<'_>, size: Size, secret: &str, guesses: Vec<String>) -> PyResult<String> {
    if guesses.len() > MOST_ROWS {
        return Err(refusal(format!("a review takes at most {MOST_ROWS} rows")));
    }
    let (rules, secret, guesses) = (rules(size)?, code(secret)?, codes(&guesses)?);
    rules.board().check(secret).map_err(|cause| refusal(format!("the secret: {cause}")))?;
    let row = |(row, guess)| match rules.guesses().check(guess) {
        Ok(()) => Ok(Row { guess, reply: rules.reply(secret, guess) }),
        Err(cause) => Err(refusal(deduce_mastermind::SolveError::BadGuess { row, cause })),
    };
    let rows: Vec<Row> = guesses.into_iter().enumerate().map(row).collect::<PyResult<_>>()?;
    let grades = pooled(py, || deduce_mastermind::review(rules, &rows).map_err(unsolved))?;
    Ok(to_json(&report::ReviewJson::of(&grades, &Palette::default())))
}

#[pyfunction]
pub fn rank(
    py: Python<'_>,
    size: Size,
    rows: Rows<'_>,
    top: Option<std::num::NonZeroUsize>,
) -> PyResult<String> {
    let (rules, rows) = position(size, &rows)?;
    pooled(py, || {
        let ranked = deduce_mastermind::rank(rules, &rows, top.map(usize::from)).map_err(unsolved)?;
        Ok(to_json(&report::RankingJson::of(
            rules.remaining(&rows).map_err(unsolved)?,
            &ranked,
            &Palette::default(),
        )))
    })
}

#[pyfunction]
pub fn dodge(py: Python<'_>, size: Size, guesses: Vec<String>) -> PyResult<Vec<Told>> {
    let (mut game, guesses) = (Game::dodging(rules(size)?, Some(MOST_ROWS)), codes(&guesses)?);
    pooled(py, || guesses.iter().try_for_each(|&guess| game.guess(guess).map(drop).map_err(refusal)))?;
    Ok(game.rows().iter().map(|row| told(row.reply)).collect())
}
