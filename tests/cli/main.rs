//! The real binary, as users and scripts run it.

mod clue;
mod mastermind;
mod support;
mod terminal;
