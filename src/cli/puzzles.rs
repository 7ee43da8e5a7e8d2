//! What `mastermind puzzle` and `clue puzzle` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use deduce_answers::phrase::Catalogue;
use deduce_answers::puzzle::{InWords, MOST_PUZZLES};
use deduce_answers::steps;
use deduce_files::{self as files, Draft};
use deduce_mastermind::Palette;
use serde_json::json;

use super::{Seed, Threads};
use crate::language::{Language, PAGE_START, english};

#[derive(Args)]
pub struct Puzzles {
    /// From 1, for a child, to 5
    #[arg(long, value_name = "1..5", default_value = "2", value_parser = clap::value_parser!(u8).range(1..=5))]
    pub level: u8,
    /// How many to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..=i64::from(MOST_PUZZLES)))]
    pub count: u16,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    _threads: Threads,
    /// Write a page to print, with the answers on a sheet of their own
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// The language of that page, such as de [default: en]
    #[arg(long, value_name = "CODE", requires = "sheet", value_parser = Language::named)]
    lang: Option<Language>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// A puzzle, with its question and its answer as the terminal shows them.
pub struct Shown<P> {
    pub puzzle: P,
    pub question: String,
    pub answer: String,
}

impl Puzzles {
    pub fn write_sheet(&self, worksheet: impl FnOnce(&Catalogue) -> String) -> Result<()> {
        let Some(path) = &self.sheet else { return Ok(()) };
        let language =
            self.lang.clone().map_or_else(|| Language::named("en"), Ok).map_err(anyhow::Error::msg)?;
        let mut draft = Draft::new(path)?;
        draft.write(&language.printable_page(&worksheet(&language.words)))?;
        if !files::is_empty_or_begins_with(path, PAGE_START) {
            note!("What was there is now {}.", files::name(&draft.move_old_file_aside()?));
        }
        draft.commit()?;
        note!("Open {} in a browser, and print it.", files::name(path));
        Ok(())
    }

    /// The answers come after all questions.
    pub fn print<P: InWords>(&self, puzzles: &[Shown<P>], seed: u64, palette: &Palette) {
        if self.json {
            let puzzles: Vec<_> =
                puzzles.iter().map(|shown| shown.puzzle.in_words(english(), palette)).collect();
            say!("{}", json!({"puzzles": puzzles, "seed": seed}));
        } else if self.sheet.is_none() {
            for (number, shown) in (1..).zip(puzzles) {
                say!("Puzzle {number}, level {}, seed {seed}\n{}\n", self.level, shown.question);
            }
            for (number, Shown { puzzle, answer, .. }) in (1..).zip(puzzles) {
                say!("\nAnswer {number}: {answer}\n{}", steps::numbered(puzzle.steps(), english(), palette));
            }
        }
    }
}
