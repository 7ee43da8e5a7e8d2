//! Mastermind. Codes are strings of digits, and a board is its pegs, its colours and whether they may repeat.

use std::path::PathBuf;

use deduce_answers::mastermind as report;
use deduce_mastermind::internal::{self, MOST_ROWS, Name, NoGuessLeft, WholeStrategy, check_turns};
use deduce_mastermind::{Board, Branch, Code, Palette, Reply, Row, SavedStrategy, SolveError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::{interruptibly, refusal, to_json};

const MOST_LISTED: usize = 10_000_000;
const MOST_SCORES: usize = 1 << 31;

type Size = (usize, usize, bool);
type Rows = Vec<(String, (u8, u8))>;

fn board((pegs, colors, repeats): Size) -> PyResult<Board> {
    Board::new(pegs, colors, repeats).map_err(refusal)
}

fn code(text: &str) -> PyResult<Code> {
    let read = text.parse().or_else(|_| Palette::default().read_any(text));
    read.map_err(|error| refusal(format!("in the code {text:?}: {error}")))
}

fn codes(texts: &[String]) -> PyResult<Vec<Code>> {
    texts.iter().map(|text| code(text)).collect()
}

fn read_rows(rows: &Rows) -> PyResult<Vec<Row>> {
    rows.iter()
        .map(|&(ref guess, (correct, misplaced))| {
            Ok(Row { guess: code(guess)?, reply: Reply { correct, misplaced } })
        })
        .collect()
}

fn check_lengths(mut codes: impl Iterator<Item = Code>) -> PyResult<()> {
    let pegs = codes.next().map_or(0, Code::pegs);
    match codes.find(|code| code.pegs() != pegs) {
        Some(other) => {
            Err(refusal(format!("the codes must be equally long, and have {pegs} and {} pegs", other.pegs())))
        }
        None => Ok(()),
    }
}

fn unsolved(error: SolveError) -> PyErr {
    let SolveError::Conflict(conflict) = &error else { return refusal(error) };
    let rows: Vec<String> = conflict.rows.iter().map(|row| format!("row {}", row + 1)).collect();
    refusal(format!("no secret gives all of these replies: {}", rows.join(", ")))
}

#[pyfunction]
pub fn score(secret: &str, guess: &str) -> PyResult<(u8, u8)> {
    let (secret, guess) = (code(secret)?, code(guess)?);
    check_lengths([secret, guess].into_iter())?;
    let Reply { correct, misplaced } = secret.score(guess);
    Ok((correct, misplaced))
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
    PyByteArray::new_with(py, 2 * scores, |bytes| {
        let (correct, misplaced) = bytes.split_at_mut(scores);
        py.detach(|| internal::score_matrix(&guesses, &secrets, correct, misplaced));
        Ok(())
    })
}

#[pyfunction]
pub fn secret(size: Size, seed: u64) -> PyResult<String> {
    Ok(board(size)?.secret(seed, 0).to_string())
}

#[pyfunction]
pub fn candidates(py: Python<'_>, size: Size, rows: Rows) -> PyResult<Vec<String>> {
    let (board, rows) = (board(size)?, read_rows(&rows)?);
    py.detach(|| match board.remaining(&rows).map_err(unsolved)? {
        ..=MOST_LISTED => Ok(board.fitting(&rows).map_err(unsolved)?.iter().map(Code::to_string).collect()),
        remaining => Err(refusal(format!("{remaining} codes remain, and at most {MOST_LISTED} are listed"))),
    })
}

#[pyfunction]
pub fn hint(
    py: Python<'_>,
    size: Size,
    rows: Rows,
    strategy: &str,
    turns: Option<usize>,
) -> PyResult<String> {
    let (board, rows) = (board(size)?, read_rows(&rows)?);
    check_turns(turns, &rows).map_err(|NoGuessLeft { turns }| {
        refusal(format!("turns={turns} leaves no guess after these rows; it counts all guesses"))
    })?;
    let name: Name = strategy.parse().map_err(refusal)?;
    if name.plans_ahead() {
        return Err(refusal(format!("{strategy} plans a whole tree: ask strategy() for it")));
    }
    let hint = py.detach(|| name.solver(board, None)?.hint_within(&rows, turns)).map_err(unsolved)?;
    Ok(to_json(&report::Hint::of(&hint, &Palette::default())))
}

#[pyfunction]
pub fn review(py: Python<'_>, size: Size, secret: &str, guesses: Vec<String>) -> PyResult<String> {
    if guesses.len() > MOST_ROWS {
        return Err(refusal(format!("a review takes at most {MOST_ROWS} rows")));
    }
    let (board, secret, guesses) = (board(size)?, code(secret)?, codes(&guesses)?);
    let grades = py.detach(|| deduce_mastermind::review(board, secret, &guesses)).map_err(unsolved)?;
    Ok(to_json(&report::Review::of(&grades, &Palette::default())))
}

/// A whole strategy.
#[pyclass(frozen, module = "deduce_games._native")]
pub struct Tree {
    saved: SavedStrategy,
    #[pyo3(get)]
    lengths: Vec<u64>,
    #[pyo3(get)]
    proven: bool,
}

impl Tree {
    fn new(saved: SavedStrategy, proven: bool) -> PyResult<Self> {
        Ok(Self { lengths: saved.verify().map_err(refusal)?.games().to_vec(), saved, proven })
    }

    fn at(&self, replies: &[(u8, u8)]) -> PyResult<Branch<'_>> {
        let branch = replies.iter().try_fold(self.saved.root(), |branch, &(correct, misplaced)| {
            branch.after(Reply { correct, misplaced })
        });
        branch.ok_or_else(|| refusal("the strategy has no entry for these replies"))
    }
}

#[pymethods]
impl Tree {
    #[getter]
    fn size(&self) -> Size {
        let board = self.saved.board();
        (board.pegs(), board.colors(), board.repeats())
    }

    fn guess_after(&self, replies: Vec<(u8, u8)>) -> PyResult<String> {
        Ok(self.at(&replies)?.guess().to_string())
    }

    fn replies_after(&self, replies: Vec<(u8, u8)>) -> PyResult<Vec<(u8, u8)>> {
        Ok(self.at(&replies)?.replies().map(|(reply, _)| (reply.correct, reply.misplaced)).collect())
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| to_json(&self.saved))
    }
}

#[pyfunction]
pub fn build_tree(
    py: Python<'_>,
    size: Size,
    name: &str,
    first: Option<&str>,
    max_guesses: Option<usize>,
    effort: Option<usize>,
) -> PyResult<Tree> {
    let (board, name) = (board(size)?, name.parse::<Name>().map_err(refusal)?);
    let mut plan = name.plan(effort, max_guesses).map_err(refusal)?;
    plan.first = first.map(code).transpose()?;
    let (stop, most) = (plan.stop.clone(), plan.max_guesses.unwrap_or(u8::MAX));
    let WholeStrategy { tree, proven } =
        interruptibly(py, &stop, || name.whole_strategy(board, plan))?.map_err(unsolved)?;
    let none = || refusal(format!("{name} has no strategy that finds every secret within {most} guesses"));
    py.detach(|| Tree::new(tree.ok_or_else(none)?, proven))
}

#[pyfunction]
pub fn load_tree(py: Python<'_>, path: PathBuf) -> PyResult<Tree> {
    py.detach(|| Tree::new(deduce_files::load_strategy(&path).map_err(refusal)?, false))
}
