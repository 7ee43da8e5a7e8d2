//! Puzzles and explanations. The pages get their steps as phrases, and [`InWords`] gives the JSON of the command.

use deduce_clue::notepad::{self as clue, Sheet};
use deduce_mastermind::{self as mastermind, Palette, Rules, Variant};
use deduce_words::Catalogue;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::mastermind::RowJson;
use crate::steps::{self, StepJson};

/// The most puzzles that are made at once.
pub const MOST_PUZZLES: u16 = 1000;

/// Something whose JSON has `steps`.
pub trait InWords: Serialize {
    fn steps(&self) -> &[StepJson];

    /// Its JSON, with a sentence for each step.
    fn in_words(&self, words: &Catalogue, palette: &Palette) -> Value {
        let mut value = json!(self);
        value["steps"] = steps::sentences(self.steps(), words, palette).into();
        value
    }
}

#[derive(Debug, Serialize, TS)]
pub struct MastermindPuzzle {
    pub pegs: usize,
    pub colors: usize,
    pub repeats: bool,
    #[serde(flatten)]
    #[ts(skip)]
    pub variant: Variant,
    pub level: u8,
    pub rows: Vec<RowJson>,
    pub secret: String,
    pub steps: Vec<StepJson>,
}

impl MastermindPuzzle {
    pub fn of(puzzle: &mastermind::Puzzle, palette: &Palette) -> Self {
        let board = puzzle.rules.board();
        Self {
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            variant: puzzle.rules.variant(),
            level: puzzle.level,
            rows: puzzle.rows.iter().map(|row| RowJson::of(row, palette)).collect(),
            secret: palette.digits(puzzle.secret),
            steps: steps::of_mastermind(&puzzle.steps, board.colors()),
        }
    }
}

/// The first `count` puzzles of a seed, or why there are none.
pub fn of_mastermind(
    rules: Rules,
    level: u8,
    seed: u64,
    count: u16,
) -> Result<Vec<mastermind::Puzzle>, String> {
    if rules.variant().hard {
        return Err("a puzzle has no guesses to make, so it cannot be hard".into());
    }
    let puzzles: Option<_> =
        (0..count).map(|number| mastermind::Puzzle::new(rules, level, seed, number.into())).collect();
    puzzles.ok_or(format!("no puzzle of level {level} was found for {rules}; try another level or size"))
}

#[derive(Debug, Serialize, TS)]
pub struct CluePuzzle {
    pub level: u8,
    pub notepad: Sheet,
    pub solution: Vec<String>,
    pub steps: Vec<StepJson>,
}

impl CluePuzzle {
    pub fn of(clue::Puzzle { level, notepad, solution, steps }: &clue::Puzzle) -> Self {
        Self {
            level: *level,
            notepad: notepad.sheet(),
            solution: solution.iter().map(|&card| notepad.cards()[card].clone()).collect(),
            steps: steps::of_clue(notepad, steps),
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct ExplanationJson {
    pub remaining: usize,
    pub steps: Vec<StepJson>,
    /// Whether the rows force more than the steps show, which would take too many more to read.
    pub cut_short: bool,
}

impl ExplanationJson {
    pub fn of(found: &mastermind::Explanation, rules: Rules) -> Self {
        let steps = steps::of_mastermind(&found.steps, rules.board().colors());
        Self { remaining: found.remaining, steps, cut_short: found.is_cut_short }
    }
}

impl InWords for MastermindPuzzle {
    fn steps(&self) -> &[StepJson] {
        &self.steps
    }
}

impl InWords for CluePuzzle {
    fn steps(&self) -> &[StepJson] {
        &self.steps
    }
}

impl InWords for ExplanationJson {
    fn steps(&self) -> &[StepJson] {
        &self.steps
    }
}
