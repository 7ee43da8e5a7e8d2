//! The tables that are open, and which one is closed to make room.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use ts_rs::TS;

use super::table::Table;
use crate::stepped::Match;

const MOST_TABLES: usize = 64;
/// The ids of games that are refereed elsewhere are this and their number. Links hold them.
const SHOWN: &str = "game-";

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Open {
    id: String,
    table: Arc<Mutex<Table>>,
}

/// The one that was looked at longest ago comes first.
#[derive(Default)]
pub(in crate::service) struct Tables(Mutex<VecDeque<Open>>);

#[derive(Debug, Serialize, TS)]
pub struct Listing {
    pub id: String,
    /// From 1.
    pub number: u64,
    pub players: Vec<String>,
    pub is_over: bool,
}

impl Tables {
    pub(super) fn get(&self, id: &str) -> Option<Arc<Mutex<Table>>> {
        let mut tables = lock(&self.0);
        let position = tables.iter().position(|open| open.id == id)?;
        let open = tables.remove(position)?;
        let table = open.table.clone();
        tables.push_back(open);
        Some(table)
    }

    /// When full, closes a finished game, or else a person's. A game under way elsewhere stays open, as
    /// its referee limits how many there are.
    pub(super) fn open(&self, id: String, table: Table) {
        let mut tables = lock(&self.0);
        tables.retain(|open| open.id != id);
        if tables.len() >= MOST_TABLES {
            let oldest =
                |wanted: fn(&Table) -> bool| tables.iter().position(|open| wanted(&lock(&open.table)));
            let finished = oldest(|table| table.game().awaited().is_none());
            if let Some(position) = finished.or_else(|| oldest(|table| table.person().is_some())) {
                tables.remove(position);
            }
        }
        tables.push_back(Open { id, table: Arc::new(Mutex::new(table)) });
    }

    pub(in crate::service) fn show(&self, game: &Match) {
        let id = format!("{SHOWN}{}", game.number() + 1);
        match self.get(&id) {
            Some(table) => lock(&table).catch_up(game),
            None if game.game().events().is_empty() => self.open(id, Table::watched(game.clone())),
            None => {}
        }
    }

    /// The games that are refereed elsewhere, by number.
    pub(super) fn shown(&self) -> Vec<Listing> {
        let listing = |open: &Open| {
            let table = lock(&open.table);
            Listing {
                id: open.id.clone(),
                number: table.game().number() + 1,
                players: table.game().names().to_vec(),
                is_over: table.game().awaited().is_none(),
            }
        };
        let mut games: Vec<_> =
            lock(&self.0).iter().filter(|open| open.id.starts_with(SHOWN)).map(listing).collect();
        games.sort_by_key(|game| game.number);
        games
    }
}
