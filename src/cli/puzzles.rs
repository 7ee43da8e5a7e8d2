//! What `mastermind puzzle` and `clue puzzle` share.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use deduce_answers::puzzle::{InWords, MOST_PUZZLES};
use deduce_answers::steps;
use deduce_files as files;
use deduce_mastermind::Palette;
use deduce_words::{Catalogue, english};
use serde_json::json;

use super::paths::note_kept;
use super::{Seed, Threads};
use crate::terminal::input::Input;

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
    #[arg(long, value_name = "CODE", requires = "sheet", value_parser = Catalogue::named)]
    lang: Option<Catalogue>,
    /// Solve them here: each answer stays hidden until you find it or give up
    #[arg(long, conflicts_with_all = ["sheet", "json"])]
    play: bool,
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

/// Given a puzzle's place in the list and an answer as it was typed, says what is wrong with that.
type Judge<'a> = &'a dyn Fn(usize, &str) -> Result<(), String>;

impl Puzzles {
    pub fn write_sheet(&self, worksheet: impl FnOnce(&Catalogue) -> String) -> Result<()> {
        let Some(path) = &self.sheet else { return Ok(()) };
        let words = self.lang.as_ref().unwrap_or(english());
        note_kept(files::save_keeping(path, &deduce_answers::worksheet::page(words, &worksheet(words)))?);
        note!("Open {} in a browser, and print it.", files::name(path));
        Ok(())
    }

    /// The answers come after all questions.
    pub fn show<P: InWords>(
        &self,
        puzzles: &[Shown<P>],
        seed: u64,
        palette: &Palette,
        judge: Judge<'_>,
    ) -> Result<()> {
        let ask = |number: usize| {
            say!("Puzzle {}, level {}, seed {seed}\n{}\n", number + 1, self.level, puzzles[number].question);
        };
        let answer = |number: usize| {
            let Shown { puzzle, answer, .. } = &puzzles[number];
            say!(
                "\nAnswer {}: {answer}\n{}",
                number + 1,
                steps::numbered(puzzle.steps(), english(), palette)
            );
        };
        if self.play {
            let mut input = Input::new();
            for number in 0..puzzles.len() {
                ask(number);
                let is_solved = |text: &str| {
                    if text == "give up" { Ok(false) } else { judge(number, text).map(|()| true) }
                };
                match input.choose("Your answer, or give up:", is_solved)? {
                    Some(true) => say!("Solved!"),
                    Some(false) => answer(number),
                    None => break,
                }
            }
        } else if self.json {
            let puzzles: Vec<_> =
                puzzles.iter().map(|shown| shown.puzzle.in_words(english(), palette)).collect();
            say!("{}", json!({"puzzles": puzzles, "seed": seed}));
        } else if self.sheet.is_none() {
            (0..puzzles.len()).for_each(ask);
            (0..puzzles.len()).for_each(answer);
        }
        Ok(())
    }
}
