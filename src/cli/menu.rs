//! What `deduce` alone opens.

use anyhow::Result;
use clap::Parser;

use super::Cli;
use crate::output::{BOLD, DIM, paint};
use crate::terminal::input::Input;

const ITEMS: &[(&str, &str)] = &[
    ("Play Mastermind", "deduce mastermind"),
    ("Think of a code, and the program cracks it", "deduce mastermind solve"),
    ("Play Clue or keep a notepad, in a browser", "deduce web"),
    ("Watch our Clue player race five others", "deduce clue demo"),
    ("Play Mastermind for two", "deduce mastermind duel"),
    ("Solve a Mastermind puzzle", "deduce mastermind puzzle --play"),
    ("Solve a Clue puzzle", "deduce clue puzzle --play"),
];

fn choose() -> Result<Option<&'static str>> {
    say!("{}: Mastermind and Clue\n", paint(BOLD, "Deduce"));
    for (number, (title, command)) in (1..).zip(ITEMS) {
        say!("  {number}  {title:<43}{}", paint(DIM, command));
    }
    say!("\nEvery command is listed by `deduce --help`.");
    Input::new().choose(&format!("Choose 1-{}, or quit:", ITEMS.len()), |answer| {
        let item = answer.parse::<usize>().ok().and_then(|number| ITEMS.get(number.checked_sub(1)?));
        item.map(|&(_, command)| command)
            .ok_or_else(|| format!("Type a number from 1 to {}, or quit.", ITEMS.len()))
    })
}

pub fn run() -> Result<()> {
    while let Some(command) = choose()? {
        Cli::parse_from(command.split(' ')).run()?;
        crate::interrupt::release();
        say!();
    }
    Ok(())
}
