//! What a referee shows of its games: who waits, the board, each result and the standings.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use deduce_answers::english::grouped;
use deduce_clue::Prompt;
use deduce_files::log::Log;
use deduce_play::Match;
use deduce_referee::Watcher;
use deduce_service::Service;

use crate::interrupt;
use crate::terminal::{columns, ending, floor};

/// Past this many, new names are counted together, as clients choose their own.
const MOST_NAMES: usize = 1000;

#[derive(Default)]
struct Score {
    seats: u64,
    wins: u64,
    forfeits: u64,
}

pub struct Announcer {
    /// How long each move is shown, if the board is drawn.
    pace: Option<Duration>,
    log: Option<Log<Match>>,
    pages: Option<Arc<Service>>,
    scores: Mutex<BTreeMap<String, Score>>,
}

impl Announcer {
    pub fn new(pace: Option<Duration>, log: Option<Log<Match>>, pages: Option<Arc<Service>>) -> Self {
        Self { pace, log, pages, scores: Mutex::default() }
    }

    fn count(&self, table: &Match) {
        let mut scores = self.scores.lock().unwrap_or_else(PoisonError::into_inner);
        for (seat, name) in table.names().iter().enumerate() {
            let has_room = scores.len() < MOST_NAMES || scores.contains_key(name);
            let score = scores.entry(if has_room { name } else { "(all others)" }.into()).or_default();
            score.seats += 1;
            score.wins += u64::from(table.game().winner() == Some(seat));
            score.forfeits += u64::from(table.fouls().iter().any(|foul| foul.seat == seat));
        }
    }

    /// By name, the best rate first.
    pub fn print_standings(self) {
        let mut scores = Vec::from_iter(self.scores.into_inner().unwrap_or_else(PoisonError::into_inner));
        if scores.is_empty() {
            return note!("No game was finished.");
        }
        let rate = |score: &Score| 100.0 * score.wins as f64 / score.seats as f64;
        scores.sort_by(|a, b| rate(&b.1).total_cmp(&rate(&a.1)));
        let rows = scores.into_iter().map(|(name, score)| {
            let rate = format!("{:.1}%", rate(&score));
            vec![name, grouped(score.seats), grouped(score.wins), rate, grouped(score.forfeits)]
        });
        say!(
            "\n{}",
            columns(["player", "seats", "wins", "rate", "forfeits"].map(String::from).to_vec(), rows)
        );
    }
}

impl Watcher for Announcer {
    fn waiting(&self, names: &[&str], needed: usize) {
        if (1..needed).contains(&names.len()) {
            note!("Waiting with {} of {needed} clients: {}", names.len(), names.join(", "));
        }
    }

    fn step(&self, table: &Match) {
        if interrupt::is_stopped() {
            return;
        }
        if let Some(pages) = &self.pages {
            pages.show(table);
        }
        if let (Some(pace), None | Some((_, Prompt::Declare))) = (self.pace, table.game().awaited()) {
            floor::show(table);
            interrupt::sleep(pace);
        }
    }

    fn finish(&self, table: &Match) -> std::io::Result<()> {
        self.count(table);
        ending::announce(table);
        self.log.as_ref().map_or(Ok(()), |log| log.add(table))
    }
}
