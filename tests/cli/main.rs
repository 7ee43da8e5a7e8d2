//! The real binary, as users and scripts run it.

mod arena;
mod clue;
mod crowd;
mod files;
mod mastermind;
mod support;
mod terminal;
mod web;
