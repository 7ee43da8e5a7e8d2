//! Mastermind for the pages. The server keeps nothing: a game is its code and its guesses.

use anyhow::{Context, Result, ensure};
use deduce_mastermind::{Board, Game, Reply, Row, SolveError, Solver, Status, Strategy};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use crate::reports;

const MOST_ROWS: usize = 30;

#[derive(Deserialize)]
pub struct Played {
    code: String,
    guesses: Vec<String>,
    #[serde(default)]
    gave_up: bool,
}

/// `4x6-K7QF2M`: pegs, colours, an `n` for no repeats, and the seed in base 36.
fn read_code(code: &str) -> Option<(Board, u64)> {
    let code = code.trim().to_lowercase();
    let (size, seed) = code.split_once('-')?;
    let (pegs, colors) = size.trim_end_matches('n').split_once('x')?;
    Some((
        Board::new(pegs.parse().ok()?, colors.parse().ok()?, !size.ends_with('n')).ok()?,
        u64::from_str_radix(seed, 36).ok()?,
    ))
}

impl Played {
    fn game(&self) -> Result<Game> {
        let (board, seed) = read_code(&self.code).context(
            "a game code looks like 4x6-K7QF2M, and without repeats there are no fewer colours than pegs",
        )?;
        let mut game = Game::new(board, board.secret(seed, 0), Some(Game::TURNS))?;
        for guess in &self.guesses {
            game.guess(guess.parse()?)?;
        }
        Ok(game)
    }
}

/// A refused guess or code is an ordinary answer, for the page to show.
pub fn game(_: &App, played: Played) -> Result<Value> {
    let game = match played.game() {
        Ok(game) => game,
        Err(error) => return Ok(json!({"refused": error.to_string()})),
    };
    let status = match game.status() {
        Status::Won => "won",
        Status::Playing if !played.gave_up => "playing",
        _ => "lost",
    };
    let board = game.board();
    Ok(json!({
        "pegs": board.pegs(),
        "colors": board.colors(),
        "repeats": board.repeats(),
        "turns": Game::TURNS,
        "rows": game.rows().iter().map(reports::row).collect::<Vec<_>>(),
        "remaining": board.remaining(game.rows())?,
        "status": status,
        "secret": (status != "playing").then(|| game.secret().to_string()),
    }))
}

pub fn review(_: &App, played: Played) -> Result<Value> {
    let game = played.game()?;
    ensure!(played.gave_up || game.status() != Status::Playing, "a game is reviewed once it is over");
    let guesses: Vec<_> = game.rows().iter().map(|row| row.guess).collect();
    Ok(reports::review(&deduce_mastermind::review(game.board(), game.secret(), &guesses)?))
}

#[derive(Deserialize)]
pub struct Position {
    pegs: usize,
    colors: usize,
    repeats: bool,
    rows: Vec<TypedRow>,
}

#[derive(Deserialize)]
struct TypedRow {
    guess: String,
    correct: u8,
    misplaced: u8,
}

pub fn hint(_: &App, position: Position) -> Result<Value> {
    ensure!(position.rows.len() <= MOST_ROWS, "a game here has at most {MOST_ROWS} rows");
    let row = |&TypedRow { ref guess, correct, misplaced }| {
        Ok(Row { guess: guess.parse()?, reply: Reply { correct, misplaced } })
    };
    let rows = position.rows.iter().map(row).collect::<Result<Vec<Row>>>()?;
    let board = Board::new(position.pegs, position.colors, position.repeats);
    Ok(match board.map(|board| Solver::new(board, Strategy::Auto)?.hint(&rows)) {
        Ok(Ok(hint)) => reports::hint(&hint),
        Ok(Err(SolveError::Conflict(conflict))) => {
            let fixes = conflict.corrections.iter().map(
                |fix| json!({"row": fix.row, "correct": fix.reply.correct, "misplaced": fix.reply.misplaced}),
            );
            json!({"conflict": conflict.rows, "corrections": fixes.collect::<Vec<_>>()})
        }
        Ok(Err(error)) => json!({"refused": error.to_string()}),
        Err(error) => json!({"refused": error.to_string()}),
    })
}
