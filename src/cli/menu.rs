//! What `deduce` alone opens.

use anyhow::Result;
use clap::Parser;

use super::Cli;
use crate::output::{BOLD, DIM, paint};
use crate::terminal::input::Input;

const ITEMS: &[(&str, &str)] = &[
    ("Play Mastermind", "deduce mastermind"),
    ("Think of a code, and let us crack it", "deduce mastermind solve"),
    ("Play Clue or keep a notepad, in a browser", "deduce web"),
    ("Watch our Clue player race five others", "deduce clue demo"),
];

pub fn run() -> Result<()> {
    say!("{}: Mastermind and Clue\n", paint(BOLD, "Deduce"));
    for (number, (title, command)) in (1..).zip(ITEMS) {
        say!("  {number}  {title:<44}{}", paint(DIM, command));
    }
    say!("\nEvery command is listed by `deduce --help`.");
    let chosen = Input::new().choose(&format!("Choose 1-{}, or quit:", ITEMS.len()), |answer| {
        let item = answer.parse::<usize>().ok().and_then(|number| ITEMS.get(number.checked_sub(1)?));
        item.ok_or_else(|| format!("Type a number from 1 to {}, or quit.", ITEMS.len()))
    })?;
    chosen.map_or(Ok(()), |(_, command)| Cli::parse_from(command.split(' ')).run())
}
