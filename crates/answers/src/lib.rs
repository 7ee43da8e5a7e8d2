//! The engines' answers as the front ends give them: JSON, and the English of the command and of Python.
//!
//! The JSON's keys are stable, and `docs/json.md` lists them.

pub mod english;
pub mod game;
#[allow(missing_docs, reason = "the fields are the keys in `docs/json.md`")]
pub mod mastermind;
#[allow(missing_docs, reason = "the fields are the keys in `docs/json.md`")]
pub mod notepad;
#[allow(missing_docs, reason = "the fields are the keys in `docs/json.md`")]
pub mod puzzle;
#[allow(missing_docs, reason = "the fields are the keys in `docs/json.md`")]
pub mod review;
pub mod statement;
pub mod steps;
pub mod worksheet;
