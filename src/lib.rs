//! The `deduce` program: the command line and the terminal, over the game libraries.
//!
//! It is a library only so that the Python package can hold the same program.

#[macro_use]
mod output;
mod cli;
mod interrupt;
mod random;
mod terminal;
mod web;

use std::ffi::OsString;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// Runs a command line, which begins with the program's name, and gives its exit code.
pub fn run(arguments: Vec<OsString>) -> u8 {
    match cli::Cli::from_arguments(arguments).run() {
        Ok(()) => 0,
        Err(error) if error.is::<interrupt::Interrupted>() => interrupt::EXIT_CODE,
        Err(error) => {
            output::report(&error);
            if error.is::<cli::WrongCall>() { 2 } else { 1 }
        }
    }
}
