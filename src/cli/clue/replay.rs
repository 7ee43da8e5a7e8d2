//! `clue replay`.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use deduce_table::{LogError, LogReader, Match};
use serde_json::json;

use super::log::LONGEST_LINE;
use super::{Pace, game_count};
use crate::cli::web::GuiFlag;
use crate::files;
use crate::output::count;
use crate::terminal::floor;

#[derive(Args)]
pub struct Replay {
    /// A log written by `arena --log` or `serve --log`
    file: PathBuf,
    /// Which game of the file to show, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = game_count())]
    game: u64,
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
        let (mut chosen, mut winners) = (None, Vec::new());
        let cut_off = self.check(|line, table| {
            winners.push(table.game().winner().map(|seat| seat as u8));
            if winners.len() as u64 == self.game {
                chosen = Some(line.to_owned());
            }
        })?;
        let checked = count(winners.len(), "whole game");
        let Some(line) = chosen else {
            bail!("{} holds {checked}, so there is no game {}", self.file.display(), self.game)
        };
        if self.json {
            say!("{}", json!({"games": winners.len(), "cut_off": cut_off, "winners": winners}));
            return Ok(());
        }
        if let Some(gui) = self.gui.start(&deduce_clue::Board::classic())? {
            LogReader::default().replay(&line, &mut |table| gui.tables.show(table))?;
            return gui.wait();
        }
        let table = LogReader::default().replay(&line, &mut |table| {
            floor::show(table);
            std::thread::sleep(self.pace.get());
        })?;
        crate::narrate::announce(&table);
        say!(
            "Checked {checked}: every move is legal.{}",
            if winners.len() > 1 { " --game N shows another." } else { "" }
        );
        Ok(())
    }

    /// Replays every game, and returns how many lines were cut off.
    fn check(&self, mut visit: impl FnMut(&str, Match)) -> Result<u64> {
        let mut input = BufReader::new(files::open(&self.file)?);
        let mut reader = LogReader::default();
        let mut cut_off = 0;
        for number in 1u64.. {
            let place = || format!("{}, line {number}", self.file.display());
            let mut bytes = Vec::new();
            match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).with_context(place)? as u64
            {
                0 => break,
                LONGEST_LINE => bail!("{}: a line is at most {} MiB long", place(), LONGEST_LINE >> 20),
                _ if bytes.trim_ascii().is_empty() => continue,
                _ => {}
            }
            let line = String::from_utf8_lossy(&bytes);
            match reader.replay(&line, &mut |_| {}) {
                Err(LogError::CutOff) => {
                    note!("{}: this game is cut off, and is left out.", place());
                    cut_off += 1;
                }
                table => visit(&line, table.with_context(place)?),
            }
        }
        Ok(cut_off)
    }
}
