//! The engines' answers as the front ends give them: JSON, and the English of the command and of Python.
//!
//! The JSON's keys are stable, and `docs/formats.md` lists them. The crate itself is not.

pub mod english;
pub mod game;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
pub mod mastermind;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
pub mod notepad;
pub mod phrase;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
pub mod puzzle;
#[allow(missing_docs, reason = "the fields are the keys in `docs/formats.md`")]
pub mod review;
pub mod steps;
pub mod worksheet;
