//! Drawing in the terminal, and reading from it.

pub mod floor;
pub mod input;
pub mod pegs;

use std::io::IsTerminal;

/// Whether results go to a screen that can be redrawn.
pub fn is_screen() -> bool {
    !crate::output::is_aside()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// A bar on stderr, drawn only on a terminal.
pub fn progress(length: u64, unit: &str) -> indicatif::ProgressBar {
    let template = format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left {{msg}}");
    let style = indicatif::ProgressStyle::with_template(&template).expect("the template is sound");
    indicatif::ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
