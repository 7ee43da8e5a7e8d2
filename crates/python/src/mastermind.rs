//! Mastermind. Codes are strings of digits, and a board is its pegs, its colours and whether they may repeat.

use std::path::PathBuf;

use deduce_mastermind::{
    Board, Branch, Code, Lengths, Optimizer, Palette, Plan, Reply, Row, SavedStrategy, SolveError, Solver,
    Step, Strategy, StrategyWriter,
};
use deduce_play::service::mastermind as report;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::{interruptibly, refusal, to_json};

const MOST_LISTED: usize = 10_000_000;
const MOST_SCORES: usize = 1 << 31;
const USUAL_EFFORT: usize = 3;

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
        py.detach(|| deduce_mastermind::score_matrix(&guesses, &secrets, correct, misplaced));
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

/// `None` for the two that work out a whole tree before they can play.
fn solver_named(name: &str) -> PyResult<Option<Strategy>> {
    deduce::strategy_named(name).map_err(refusal)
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
    if let Some(turns) = turns.filter(|&turns| turns <= rows.len() && !rows.iter().any(|row| row.is_win())) {
        return Err(refusal(format!(
            "turns={turns} leaves no guess after these rows; it counts all guesses"
        )));
    }
    let strategy = solver_named(strategy)?
        .ok_or_else(|| refusal(format!("{strategy} plans a whole tree: ask strategy() for it")))?;
    let hint = py.detach(|| Solver::new(board, strategy)?.hint_within(&rows, turns)).map_err(unsolved)?;
    Ok(to_json(&report::Hint::of(&hint, &Palette::default())))
}

#[pyfunction]
pub fn review(py: Python<'_>, size: Size, secret: &str, guesses: Vec<String>) -> PyResult<String> {
    if guesses.len() > report::MOST_ROWS {
        return Err(refusal(format!("a review takes at most {} rows", report::MOST_ROWS)));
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

fn plan_tree(board: Board, strategy: Option<Strategy>, plan: Plan) -> Result<(Vec<Step>, bool), SolveError> {
    let Some(strategy) = strategy else {
        let outcome = Optimizer::new(board, plan)?.run();
        return Ok((outcome.steps.unwrap_or_default(), outcome.proven));
    };
    let mut steps = Vec::new();
    let solver = plan.first.into_iter().try_fold(Solver::new(board, strategy)?, Solver::starting_with)?;
    solver.walk_until(&[], &plan.stop, &mut |batch| {
        steps.extend(batch);
        true
    })?;
    Ok((steps, false))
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
    let (board, strategy) = (board(size)?, solver_named(name)?);
    let is_search = name.eq_ignore_ascii_case("search");
    if effort.is_some() && !is_search {
        return Err(refusal("effort is only for the strategy `search`"));
    } else if effort == Some(0) {
        return Err(refusal("effort is at least 1"));
    }
    let in_range = |most| {
        u8::try_from(most)
            .ok()
            .filter(|&most| most > 0)
            .ok_or_else(|| refusal("max_guesses is from 1 to 255"))
    };
    let max_guesses = max_guesses.map(in_range).transpose()?;
    let mut plan = Plan::default();
    plan.first = first.map(code).transpose()?;
    plan.max_guesses = max_guesses;
    plan.effort = is_search.then(|| effort.unwrap_or(USUAL_EFFORT));
    let stop = plan.stop.clone();
    let (steps, proven) = interruptibly(py, &stop, || plan_tree(board, strategy, plan))?.map_err(unsolved)?;
    let mut lengths = Lengths::default();
    lengths.add(&steps);
    if let Some(most) = max_guesses.filter(|&most| steps.is_empty() || lengths.max() > most.into()) {
        return Err(refusal(format!("{name} has no strategy that finds every secret within {most} guesses")));
    }
    py.detach(|| {
        let mut writer = StrategyWriter::new(board);
        let text = writer.steps(&steps) + &writer.finish();
        Tree::new(serde_json::from_str(&text).map_err(refusal)?, proven)
    })
}

#[pyfunction]
pub fn load_tree(py: Python<'_>, path: PathBuf) -> PyResult<Tree> {
    py.detach(|| Tree::new(deduce::load_strategy(&path).map_err(refusal)?, false))
}
