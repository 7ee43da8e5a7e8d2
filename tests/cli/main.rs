//! The real binary, as users and scripts run it.

mod arena;
mod as_typed;
mod claims;
mod class;
mod classroom;
mod clue;
mod coach;
#[cfg(target_os = "linux")]
mod confinement;
mod crowd;
mod downloads;
#[cfg(target_os = "linux")]
mod fairness;
mod files;
#[cfg(unix)]
mod gradebooks;
#[cfg(target_os = "linux")]
mod guests;
mod keeping;
mod mastermind;
mod proofs;
#[cfg(unix)]
mod public;
mod solver_log;
mod spellings;
#[cfg(unix)]
mod stdio;
mod stopping;
mod study;
#[cfg(target_os = "linux")]
mod submissions;
mod support;
mod terminal;
mod variants;
mod web;
