//! Rows, hints and reviews as JSON. Codes are strings of digits.

use deduce_mastermind::{CodeError, Grade, Hint, Palette, Ranked, Reply, ReplyKind, Row};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The most rows that a front end takes for a hint or a review.
pub const MOST_ROWS: usize = 100;

/// Whether a game of `turns` guesses is won, or has one left after `rows`.
pub fn has_a_guess_left(turns: usize, rows: &[Row]) -> bool {
    rows.len() < turns || rows.iter().any(|row| row.is_win())
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ReplyJson {
    pub correct: u8,
    /// Not told with black pegs only.
    pub misplaced: Option<u8>,
    /// Such as `BW--`, where each peg is marked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub marks: Option<String>,
}

impl ReplyJson {
    pub fn of(reply: Reply) -> Self {
        Self {
            correct: reply.correct(),
            misplaced: (reply.kind() != ReplyKind::Black).then_some(reply.misplaced()),
            marks: (reply.kind() == ReplyKind::Positions).then(|| reply.typed()),
        }
    }

    /// Marks that cannot be read count for nothing, which leaves a reply that their rules refuse.
    pub fn read(&self) -> Reply {
        let marks = self.marks.as_ref().and_then(|marks| ReplyKind::Positions.read(marks, None).ok());
        marks.unwrap_or_else(|| match self.misplaced {
            Some(misplaced) => Reply::new(self.correct, misplaced),
            None => Reply::black(self.correct),
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct RowJson {
    pub guess: String,
    #[serde(flatten)]
    pub reply: ReplyJson,
}

impl RowJson {
    pub fn of(row: &Row, palette: &Palette) -> Self {
        Self { guess: palette.digits(row.guess), reply: ReplyJson::of(row.reply) }
    }

    pub fn read(&self) -> Result<Row, CodeError> {
        Ok(Row { guess: self.guess.parse()?, reply: self.reply.read() })
    }
}

#[derive(Debug, Serialize, TS)]
pub struct HintJson {
    pub guess: String,
    pub remaining: usize,
    pub can_win: bool,
    /// Listed only when they are few.
    pub candidates: Option<Vec<String>>,
}

impl HintJson {
    pub fn of(hint: &Hint, palette: &Palette) -> Self {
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
pub struct GradeJson {
    #[serde(flatten)]
    pub row: RowJson,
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
pub struct ReviewJson {
    pub guesses: Vec<GradeJson>,
}

impl ReviewJson {
    pub fn of(grades: &[Grade], palette: &Palette) -> Self {
        let grade = |grade: &Grade| GradeJson {
            row: RowJson::of(&grade.row, palette),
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
pub struct RankedJson {
    pub guess: String,
    #[ts(type = "number")]
    pub total: u64,
    pub can_win: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct RankingJson {
    pub remaining: usize,
    pub guesses: Vec<RankedJson>,
}

impl RankingJson {
    pub fn of(remaining: usize, guesses: &[Ranked], palette: &Palette) -> Self {
        let ranked = |&Ranked { guess, total, can_win, .. }| RankedJson {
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
