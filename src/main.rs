//! The `deduce` program: the command line and the terminal, over the game libraries.

#[macro_use]
mod output;
mod cli;
mod files;
mod interrupt;
mod random;
mod terminal;
mod web;

use std::process::ExitCode;

fn main() -> ExitCode {
    match cli::Cli::from_arguments().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.is::<interrupt::Interrupted>() => ExitCode::from(interrupt::EXIT_CODE),
        Err(error) => {
            output::report(&error);
            ExitCode::from(if error.is::<cli::WrongCall>() { 2 } else { 1 })
        }
    }
}
