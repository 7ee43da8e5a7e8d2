//! The real binary, as users and scripts run it.

mod arena;
mod as_typed;
mod claims;
mod class;
mod clue;
mod coach;
mod crowd;
mod downloads;
#[cfg(target_os = "linux")]
mod fairness;
mod files;
#[cfg(target_os = "linux")]
mod guests;
mod keeping;
mod mastermind;
mod proofs;
mod solver_log;
mod spellings;
#[cfg(unix)]
mod stdio;
mod stopping;
mod study;
mod support;
mod terminal;
mod variants;
mod web;
