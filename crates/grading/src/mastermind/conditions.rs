//! The conditions of a tournament of Mastermind.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_answers::mastermind::RowJson;
use deduce_clue::Rng;
use deduce_mastermind::{Code, Palette, Row, Rules};
use serde_json::{Value, json};

use crate::class::Trial;

/// Of a larger board, so many are drawn unless another number is asked for.
pub const USUAL_SECRETS: u64 = 10_000;
/// The most that can be asked for.
pub const MOST_SECRETS: u64 = 1_000_000;

/// For a program's own random choices. One drawn from the run's seed would let it search for that, and so for the secrets.
const SEED_FOR_PROGRAMS: u32 = 1;

/// The conditions of a run.
pub struct Conditions {
    /// The size of the game, and its other rules.
    pub rules: Rules,
    /// How codes are written for programs.
    pub palette: Palette,
    /// A game that is not won in so many guesses is forfeited.
    pub turns: usize,
    /// Settles the secrets and their order.
    pub seed: u64,
    /// How many solvers play at once.
    pub threads: usize,
    /// A program's time for each guess.
    pub timeout: Duration,
    /// Setting this ends the run early.
    pub stop: Arc<AtomicBool>,
}

impl Conditions {
    /// `count` different secrets in a drawn order, or all if there are no more, each with its game's number.
    pub fn secrets(&self, count: u64) -> Vec<(u64, Code)> {
        let secrets: Vec<Code> = if count.saturating_mul(2) > self.rules.board().secrets() {
            let mut all: Vec<Code> = self.rules.board().codes().collect();
            Rng::new(self.seed, 0).shuffle(&mut all);
            all
        } else {
            let mut seen = HashSet::new();
            let drawn = (0..).map(|game| self.rules.board().secret(self.seed, game));
            drawn.filter(|&secret| seen.insert(secret)).take(count as usize).collect()
        };
        (0..count).zip(secrets).collect()
    }

    /// How to tell whether a program plays under these conditions.
    pub fn trial(&self) -> Trial {
        Trial { question: self.question(0, &[]), keyword: "rows", has_tcp: false }
    }

    /// The keys of an ask.
    pub(super) fn question(&self, number: u64, rows: &[Row]) -> Value {
        let variant = self.rules.variant();
        json!({
            "game": "mastermind",
            "number": number,
            "seed": SEED_FOR_PROGRAMS,
            "pegs": self.rules.board().pegs(),
            "colors": self.rules.board().colors(),
            "repeats": self.rules.board().repeats(),
            "replies": variant.replies,
            "hard": variant.hard,
            "free_guesses": variant.free_guesses,
            "digits": &(if self.palette.counts_from_zero() { "0123456789" } else { "1234567890" })[..self.rules.board().colors()],
            "turns": self.turns,
            "rows": rows.iter().map(|row| RowJson::of(row, &self.palette)).collect::<Vec<_>>(),
        })
    }
}
