//! The log: one whole game on each line, as JSON, with all that is needed to replay it.

mod read;
mod write;

use serde::{Deserialize, Serialize};

pub use self::read::{LogError, LogReader};
use crate::Cause;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    game: String,
    seed: u64,
    number: u64,
    players: Vec<String>,
    winner: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    board: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    solution: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hands: Vec<Vec<String>>,
    events: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Entry {
    Move { seat: usize, roll: u8, to: String },
    Suggestion { by: usize, cards: Vec<String>, refuted_by: Option<usize>, shown: Option<String> },
    Accusation { by: usize, cards: Vec<String>, correct: bool },
    Forfeit { seat: usize, cause: Cause, explanation: String },
}
