//! `clue replay`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::count;
use deduce_files::log::LogLines;
use deduce_play::{LogReader, Match};
use serde_json::{Value, json};

use super::Pace;
use crate::cli::log::note_cut_off;
use crate::cli::web::GuiFlag;
use crate::terminal::{ending, floor};

#[derive(Args)]
pub struct Replay {
    /// A log written by `arena --log` or `serve --log`
    file: PathBuf,
    /// Show the game on this line of the file [default: check every game, and show the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    line: Option<u64>,
    /// Show the first game that has this `number`, from 0, as a foul gives it
    #[arg(long, value_name = "N", conflicts_with = "line")]
    number: Option<u64>,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    gui: GuiFlag,
    /// Only check the games, and print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let mut lines = LogLines::<Match>::open(&self.file, note_cut_off)?;
        let reads_all = self.json || (self.line.is_none() && self.number.is_none());
        let mut chosen = None;
        let mut winners = Vec::new();
        while (reads_all || chosen.is_none()) && lines.advance()? {
            let is_wanted = chosen.is_none() && self.is_wanted(&lines);
            if (reads_all || is_wanted)
                && let Some(table) = lines.game()?
            {
                winners.push(table.game().winner().map(|seat| seat as u8));
                chosen = chosen.or(is_wanted.then(|| lines.text.clone()));
            }
        }
        let cut_off = lines.cut_off;
        let checked = count(winners.len(), "whole game");
        let Some(line) = chosen else {
            let place = self.line.map(|line| format!(" on line {line}"));
            let place = place.or(self.number.map(|number| format!(" with the number {number}")));
            bail!("{} has no complete game{}", self.file.display(), place.unwrap_or_default())
        };
        if self.json {
            say!("{}", json!({"games": winners.len(), "cut_off": cut_off, "winners": winners}));
            return Ok(());
        }
        if let Some(gui) = self.gui.start(&deduce_clue::Board::classic())? {
            LogReader::default().replay(&line, &mut |table| gui.service.show(table))?;
            return gui.wait();
        }
        let table = LogReader::default().replay(&line, &mut |table| {
            floor::show(table);
            std::thread::sleep(self.pace.get());
        })?;
        ending::announce(&table);
        say!(
            "Checked {checked}: every move is legal.{}",
            if winners.len() > 1 { " --line N shows another." } else { "" }
        );
        Ok(())
    }

    fn is_wanted(&self, lines: &LogLines<'_, Match>) -> bool {
        let has_number = |number: u64| lines.text.parse().is_ok_and(|game: Value| game["number"] == number);
        self.line.is_none_or(|line| line == lines.number) && self.number.is_none_or(has_number)
    }
}
