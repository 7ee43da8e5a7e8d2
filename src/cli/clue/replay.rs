//! `clue replay`.

use std::io::{BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use deduce_table::{LogError, LogReader, Match};
use serde_json::json;

use super::Pace;
use super::log::LONGEST_LINE;
use crate::cli::web::GuiFlag;
use crate::files;
use crate::output::count;
use crate::terminal::{ending, floor};

#[derive(Args)]
pub struct Replay {
    /// A log written by `arena --log` or `serve --log`
    file: PathBuf,
    /// Show the game on this line of the file [default: the first game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    line: Option<u64>,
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
        let mut chosen = None;
        let mut winners = Vec::new();
        let cut_off = self.check(|number, line, table| {
            winners.push(table.game().winner().map(|seat| seat as u8));
            if chosen.is_none() && self.line.is_none_or(|wanted| wanted == number) {
                chosen = Some(line.to_owned());
            }
        })?;
        let checked = count(winners.len(), "whole game");
        let Some(line) = chosen else {
            let wanted = self.line.map(|line| format!(", and none on line {line}"));
            bail!("{} holds {checked}{}", self.file.display(), wanted.unwrap_or_default())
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

    /// Replays every game, and returns how many lines were cut off.
    fn check(&self, mut visit: impl FnMut(u64, &str, Match)) -> Result<u64> {
        let mut input = BufReader::new(files::open(&self.file)?);
        let mut reader = LogReader::default();
        let mut cut_off = 0;
        for number in 1u64.. {
            let place = || format!("{}, line {number}", files::name(&self.file));
            let mut bytes = Vec::new();
            match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes).with_context(place)? as u64
            {
                0 => break,
                LONGEST_LINE => bail!("{}: a line is at most {} MiB long", place(), LONGEST_LINE >> 20),
                _ => {}
            }
            let line = String::from_utf8_lossy(&bytes);
            if line.trim_start_matches('\u{feff}').trim().is_empty() {
                continue;
            }
            match reader.replay(&line, &mut |_| {}) {
                Err(LogError::CutOff) => {
                    note!("{}: this game is cut off, and is left out.", place());
                    cut_off += 1;
                }
                table => visit(number, &line, table.with_context(|| place() + " is not a game of a log")?),
            }
        }
        Ok(cut_off)
    }
}
