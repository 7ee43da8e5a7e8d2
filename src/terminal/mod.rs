//! Drawing in the terminal, and reading from it.

pub mod floor;
pub mod input;
pub mod pegs;

use std::io::IsTerminal;

/// Whether results go to a screen that can be redrawn.
pub fn is_screen() -> bool {
    std::io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}
