//! `mastermind puzzle` and `mastermind explain`.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_answers::puzzle::{self, ExplanationJson, InWords, MastermindPuzzle};
use deduce_answers::{steps, worksheet};
use deduce_mastermind::{Code, Palette, Puzzle, Row, Rules, SolveError, explain};
use deduce_words::english;

use super::notation::Notation;
use super::rows;
use super::setup::Setup;
use crate::cli::puzzles::{Puzzles, Shown};
use crate::cli::wrong_call;

#[derive(Args)]
pub struct Make {
    #[command(flatten)]
    puzzles: Puzzles,
    #[command(flatten)]
    setup: Setup,
}

impl Make {
    pub fn run(self) -> Result<()> {
        let (Puzzles { level, count, .. }, seed) = (&self.puzzles, self.puzzles.seed.get()?);
        let rules = self.setup.rules_or(Puzzle::board_for(*level).expect("the level is one of the five"))?;
        let refusal = |why| if rules.variant().hard { wrong_call(why) } else { anyhow::Error::msg(why) };
        let (made, palette) =
            (puzzle::of_mastermind(rules, *level, seed, *count).map_err(refusal)?, self.setup.palette());
        self.puzzles.write_sheet(|words| worksheet::of_mastermind(&made, words, &palette))?;
        let names = |code: Code| {
            join(code.colors().map(|color| format!("{:8}", palette.names()[usize::from(color)])), " ")
        };
        let row = |(number, row): (usize, &Row)| format!("{number:>3}. {} {}", names(row.guess), row.reply);
        let shown = |puzzle: &Puzzle| Shown {
            puzzle: MastermindPuzzle::of(puzzle, &palette),
            question: format!("{rules}\n{}", join((1..).zip(&puzzle.rows).map(row), "\n")),
            answer: join(names(puzzle.secret).split_whitespace(), " "),
        };
        let judge = |number: usize, text: &str| judge(&made[number], text, &palette);
        self.puzzles.show(&made.iter().map(shown).collect::<Vec<_>>(), seed, &palette, &judge)
    }
}

fn judge(puzzle: &Puzzle, text: &str, palette: &Palette) -> Result<(), String> {
    let code = palette.read(text, puzzle.rules.board()).map_err(|error| format!("Not a code: {error}."))?;
    let broken = (1..).zip(&puzzle.rows).find(|(_, row)| !row.allows(code));
    broken.map_or(Ok(()), |(number, row)| {
        Err(format!(
            "That can't be the code, or row {number} would have got {}.",
            puzzle.rules.reply(code, row.guess)
        ))
    })
}

#[derive(Args)]
pub struct Explain {
    /// Each guess with its reply, such as 1122=0,1
    #[arg(value_name = "GUESS=REPLY", required = true)]
    rows: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Explain {
    pub fn run(self) -> Result<()> {
        let ((rules, rows), palette) = (rows::read(&self.setup, &self.rows)?, self.setup.palette());
        let found = explain(rules, &rows)
            .map_err(|error| rows::refusal(error, &self.setup, rules, &rows, &self.rows))?;
        let (found, notation) = (ExplanationJson::of(&found, rules), Notation::of(&self.rows));
        if self.json {
            say!("{}", found.in_words(english(), &notation.for_sentences(&palette)));
            return Ok(());
        }
        show_steps(&found, &notation.for_sentences(&palette));
        match found.remaining {
            1 => say!("1 code left: {}.", notation.in_full(&palette, rules.fitting(&rows)?[0])),
            several => say!("{} left.", count(several, "code")),
        }
        Ok(())
    }
}

fn show_steps(found: &ExplanationJson, palette: &Palette) {
    if !found.steps.is_empty() {
        say!("{}", steps::numbered(&found.steps, english(), palette));
    }
    if found.cut_short {
        tell!("The rows rule out even more, but it would take too many steps to show.");
    }
}

/// `why`, in the middle of a game.
pub fn show_reasoning(rules: Rules, rows: &[Row], palette: &Palette) -> Result<(), SolveError> {
    let found = ExplanationJson::of(&explain(rules, rows)?, rules);
    if found.steps.is_empty() && !found.cut_short {
        tell!("We can't rule anything out yet.");
    }
    show_steps(&found, palette);
    say!("{} left.", count(found.remaining, "code"));
    Ok(())
}
