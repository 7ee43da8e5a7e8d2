//! The rules of Mastermind, codes and replies, as Python has them. Codes are strings of digits.

use deduce_mastermind::{Board, Code, Palette, Reply, ReplyKind, Row, Rules, SolveError, Variant};
use pyo3::prelude::*;

use crate::refusal;

/// Pegs, colours, repeats, replies, hard and free guesses.
pub type Size = (usize, usize, bool, String, bool, bool);
pub type Rows<'py> = Vec<(String, Bound<'py, PyAny>)>;

pub fn rules((pegs, colors, repeats, replies, hard, free_guesses): Size) -> PyResult<Rules> {
    let variant = Variant { replies: replies.parse().map_err(refusal)?, hard, free_guesses };
    Rules::new(Board::new(pegs, colors, repeats).map_err(refusal)?, variant).map_err(refusal)
}

pub fn size_of(rules: Rules) -> Size {
    let (board, Variant { replies, hard, free_guesses }) = (rules.board(), rules.variant());
    (board.pegs(), board.colors(), board.repeats(), replies.as_str().into(), hard, free_guesses)
}

pub fn code(text: &str) -> PyResult<Code> {
    let read = text.parse().or_else(|_| Palette::default().read_any(text));
    read.map_err(|error| refusal(format!("in the code {text:?}: {error}")))
}

pub fn codes(texts: &[String]) -> PyResult<Vec<Code>> {
    texts.iter().map(|text| code(text)).collect()
}

#[derive(IntoPyObject)]
pub enum Told {
    Counts((u8, u8)),
    Black(u8),
    Marks(String),
}

pub fn told(reply: Reply) -> Told {
    let (correct, misplaced) = (reply.correct(), reply.misplaced());
    match reply.kind() {
        ReplyKind::Counts => Told::Counts((correct, misplaced)),
        ReplyKind::Black => Told::Black(correct),
        ReplyKind::Positions => Told::Marks(reply.typed()),
    }
}

pub fn read_reply(rules: Rules, reply: &Bound<'_, PyAny>) -> PyResult<Reply> {
    match rules.variant().replies {
        ReplyKind::Counts => reply.extract().map(|(correct, misplaced)| Reply::new(correct, misplaced)),
        ReplyKind::Black => reply.extract().map(Reply::black),
        ReplyKind::Positions => ReplyKind::Positions
            .read(&reply.extract::<String>()?, Some(rules.board().pegs()))
            .map_err(refusal),
    }
}

pub fn position(size: Size, rows: &Rows<'_>) -> PyResult<(Rules, Vec<Row>)> {
    let rules = rules(size)?;
    let rows =
        rows.iter().map(|(guess, reply)| Ok(Row { guess: code(guess)?, reply: read_reply(rules, reply)? }));
    Ok((rules, rows.collect::<PyResult<_>>()?))
}

pub fn unsolved(error: SolveError) -> PyErr {
    let SolveError::Conflict(conflict) = &error else { return refusal(error) };
    let rows: Vec<String> = conflict.rows.iter().map(|row| format!("row {}", row + 1)).collect();
    refusal(format!("no secret gives all of these replies: {}", rows.join(", ")))
}
