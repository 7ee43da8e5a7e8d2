//! Rows, hints and reviews as JSON. Codes are strings of digits.

use deduce_mastermind::internal::{Feedback, Replies, Turn};
use deduce_mastermind::{self as engine, CodeError, Palette};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Reply {
    pub correct: u8,
    /// Not told with black pegs only.
    pub misplaced: Option<u8>,
    /// Such as `BW--`, where each peg is marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub marks: Option<String>,
}

impl Reply {
    pub fn of(feedback: Feedback) -> Self {
        let engine::Reply { correct, misplaced } = feedback.counts();
        Self {
            correct,
            misplaced: (feedback.kind() != Replies::Black).then_some(misplaced),
            marks: (feedback.kind() == Replies::Positions).then(|| feedback.typed()),
        }
    }

    /// Marks that cannot be read count for nothing, which leaves a reply that their rules refuse.
    pub fn read(&self) -> Feedback {
        let marks = self.marks.as_ref().and_then(|marks| Replies::Positions.read(marks, None).ok());
        marks.unwrap_or_else(|| match self.misplaced {
            Some(misplaced) => Feedback::of(engine::Reply { correct: self.correct, misplaced }),
            None => Feedback::black(self.correct),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Row {
    pub guess: String,
    #[serde(flatten)]
    pub reply: Reply,
}

impl Row {
    pub fn of(row: &Turn, palette: &Palette) -> Self {
        Self { guess: palette.digits(row.guess), reply: Reply::of(row.feedback) }
    }

    pub fn read(&self) -> Result<Turn, CodeError> {
        Ok(Turn { guess: self.guess.parse()?, feedback: self.reply.read() })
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
            row: Row::of(&Turn { guess: grade.row.guess, feedback: grade.feedback }, palette),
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

/// What a proof has shown. Only other rules than the classic ones are named.
pub fn proven(
    deduce_checker::Theorem { rules, first, max_guesses, total, claims }: &deduce_checker::Theorem,
) -> serde_json::Value {
    let deduce_checker::Rules { pegs, colors, repeats, replies, hard, free_guesses } = *rules;
    let mut value = serde_json::json!({"pegs": pegs, "colors": colors, "repeats": repeats, "first": first,
        "max_guesses": max_guesses, "total": total, "claims": claims});
    if replies != deduce_checker::Replies::Counts || hard || free_guesses {
        value["replies"] = format!("{replies:?}").to_lowercase().into();
        value["hard"] = hard.into();
        value["free_guesses"] = free_guesses.into();
    }
    value
}
