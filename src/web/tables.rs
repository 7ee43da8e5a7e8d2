//! The Clue games that pages can watch or play.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use deduce_table::Match;
use serde_json::{Value, json};

use super::frames::{Chair, Table};

/// Past this many, the table that was looked at longest ago is closed.
const MOST_TABLES: usize = 64;

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
pub struct Tables(Mutex<VecDeque<(String, Arc<Mutex<Table>>)>>);

impl Tables {
    pub(super) fn get(&self, id: &str) -> Option<Arc<Mutex<Table>>> {
        let mut tables = lock(&self.0);
        let found = tables.iter().position(|(other, _)| other == id).and_then(|at| tables.remove(at))?;
        tables.push_back(found.clone());
        Some(found.1)
    }

    pub(super) fn open(&self, id: &str, chair: Option<Chair>) -> Arc<Mutex<Table>> {
        let mut tables = lock(&self.0);
        let table = Arc::new(Mutex::new(Table::new(chair)));
        // A TCP game under way is never closed; the referee limits how many there are.
        let first = |spare: fn(&Table) -> bool| tables.iter().position(|(_, table)| spare(&lock(table)));
        if tables.len() >= MOST_TABLES
            && let Some(index) =
                first(|table| table.result.is_some()).or_else(|| first(|table| table.chair.is_some()))
            && let Some((_, closed)) = tables.remove(index)
        {
            // Without its chair, a game stops waiting and ends.
            lock(&closed).chair = None;
        }
        tables.push_back((id.into(), table.clone()));
        table
    }

    /// The games of a TCP server or a log, by number.
    pub(super) fn public(&self) -> Vec<Value> {
        let mut games: Vec<(u64, Value)> = (lock(&self.0).iter())
            .filter_map(|(id, table)| {
                Some((id.strip_prefix("game-")?.parse().ok()?, json!({"id": id, "title": lock(table).title})))
            })
            .collect();
        games.sort_by_key(|(number, _)| *number);
        games.into_iter().map(|(_, game)| game).collect()
    }

    /// Shows a game that is refereed elsewhere to anybody who looks.
    pub fn show(&self, game: &Match) {
        let id = format!("game-{}", game.number() + 1);
        if let Some(table) =
            self.get(&id).or_else(|| game.game().events().is_empty().then(|| self.open(&id, None)))
        {
            lock(&table).record(game, None);
        }
    }
}
