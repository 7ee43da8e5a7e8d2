//! Rows, hints and reviews as JSON. Codes are strings of digits.

use deduce_mastermind::{self as engine, CodeError, Palette, Reply};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Row {
    pub guess: String,
    pub correct: u8,
    pub misplaced: u8,
}

impl Row {
    pub fn of(row: &engine::Row, palette: &Palette) -> Self {
        Self { guess: palette.digits(row.guess), correct: row.reply.correct, misplaced: row.reply.misplaced }
    }

    pub fn read(&self) -> Result<engine::Row, CodeError> {
        let reply = Reply { correct: self.correct, misplaced: self.misplaced };
        Ok(engine::Row { guess: self.guess.parse()?, reply })
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Hint {
    pub guess: String,
    pub remaining: usize,
    pub can_win: bool,
    /// Listed only when they are few.
    pub candidates: Option<Vec<String>>,
}

impl Hint {
    pub fn of(hint: &engine::Hint, palette: &Palette) -> Self {
        let candidates: Vec<String> = hint.candidates.iter().map(|&code| palette.digits(code)).collect();
        Self {
            guess: palette.digits(hint.guess),
            remaining: hint.remaining,
            can_win: hint.can_win,
            candidates: (!candidates.is_empty()).then_some(candidates),
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Grade {
    #[serde(flatten)]
    pub row: Row,
    pub before: usize,
    pub after: usize,
    /// A row, from 1.
    pub contradicts: Option<usize>,
    pub better: Option<String>,
    pub cost: f64,
    pub luck: f64,
    pub exact: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Review {
    pub guesses: Vec<Grade>,
}

impl Review {
    pub fn of(grades: &[engine::Grade], palette: &Palette) -> Self {
        let grade = |grade: &engine::Grade| Grade {
            row: Row::of(&grade.row, palette),
            before: grade.before,
            after: grade.after,
            contradicts: grade.contradicts.map(|row| row + 1),
            better: grade.better.map(|code| palette.digits(code)),
            cost: grade.cost,
            luck: grade.luck,
            exact: grade.exact,
        };
        Self { guesses: grades.iter().map(grade).collect() }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Ranked {
    pub guess: String,
    #[ts(type = "number")]
    pub total: u64,
    pub can_win: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct Ranking {
    pub remaining: usize,
    pub guesses: Vec<Ranked>,
}

impl Ranking {
    pub fn of(remaining: usize, guesses: &[engine::Ranked], palette: &Palette) -> Self {
        let ranked = |&engine::Ranked { guess, total, can_win, .. }| Ranked {
            guess: palette.digits(guess),
            total,
            can_win,
        };
        Self { remaining, guesses: guesses.iter().map(ranked).collect() }
    }
}
