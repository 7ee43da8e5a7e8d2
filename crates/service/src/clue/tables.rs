//! The tables that are open: changing one, storing it, and which is closed to make space.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use deduce_play::{LogError, Match};
use serde::Serialize;
use ts_rs::TS;

use super::chair::Key;
use super::presence::{Absences, Presence};
use super::table::{Bots, Table};
use crate::{Answer, Host, Reach, Refusal};

const MOST_WITH_PEOPLE: usize = 256;
const MOST_WATCHED: usize = 64;
/// The ids of games that are refereed elsewhere are this and their number. Links hold them.
const SHOWN: &str = "game-";

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A table, and what is known of it but not stored.
pub(super) struct OpenTable {
    pub(super) table: Table,
    presence: Presence,
    bots: Bots,
    /// A request that found the table before it was closed must not store it again.
    is_closed: bool,
}

impl OpenTable {
    pub(super) fn new(table: Table) -> Self {
        Self { table, presence: Presence::default(), bots: Bots::default(), is_closed: false }
    }

    /// Makes a change, lets the bots answer it and stores the result, or else does none of that.
    pub(super) fn change(
        &mut self,
        id: &str,
        host: &dyn Host,
        change: impl FnOnce(&mut Table) -> Answer<()>,
    ) -> Answer<()> {
        if self.is_closed {
            return Err(Refusal::TableClosed);
        }
        let mut changed = self.table.clone();
        change(&mut changed)?;
        // If storing fails, the bots have seen what did not happen, and are left behind.
        let mut bots = std::mem::take(&mut self.bots);
        changed.let_bots_play(&mut bots);
        changed.revision = changed.revision.wrapping_add(1);
        host.store_table(id, &changed.write()).map_err(not_stored)?;
        self.table = changed;
        self.bots = bots;
        host.announce(id);
        Ok(())
    }

    /// Notes that the people with these keys are there, and says who is not.
    pub(super) fn see(&mut self, keys: &[Key], now: Duration) -> Absences {
        self.presence.see(&self.table, keys, now)
    }

    fn close(&mut self, id: &str, host: &dyn Host) -> Answer<()> {
        host.delete_table(id).map_err(not_stored)?;
        self.is_closed = true;
        Ok(())
    }
}

fn not_stored(detail: String) -> Refusal {
    Refusal::NotStored { detail }
}

/// By id. This is locked before any table is.
#[derive(Default)]
pub(crate) struct Tables(Mutex<HashMap<String, Entry>>);

struct Entry {
    has_people: bool,
    /// Higher for one that was looked at later.
    last_look: u64,
    open: Arc<Mutex<OpenTable>>,
}

fn next_look() -> u64 {
    static LOOKS: AtomicU64 = AtomicU64::new(0);
    LOOKS.fetch_add(1, Relaxed)
}

impl Entry {
    fn new(open: OpenTable) -> Self {
        Self {
            has_people: open.table.host.is_some(),
            last_look: next_look(),
            open: Arc::new(Mutex::new(open)),
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub struct Listing {
    pub id: String,
    /// From 1.
    pub number: u64,
    pub players: Vec<String>,
    pub is_over: bool,
}

/// If there is no space for one more table of this kind, closes the oldest finished one. Says whether there is space.
fn make_space(tables: &mut HashMap<String, Entry>, has_people: bool, host: &dyn Host) -> Answer<bool> {
    if matches!(host.reach(), Reach::Anywhere { .. }) {
        return Ok(true);
    }
    let mut of_this_kind: Vec<_> =
        tables.iter().filter(|(_, entry)| entry.has_people == has_people).collect();
    if of_this_kind.len() < if has_people { MOST_WITH_PEOPLE } else { MOST_WATCHED } {
        return Ok(true);
    }
    of_this_kind.sort_by_key(|(_, entry)| entry.last_look);
    let close_if_over = |(id, entry): (&String, &Entry)| {
        let mut open = lock(&entry.open);
        open.table.is_over().then(|| open.close(id, host).map(|()| id.clone()))
    };
    let closed = of_this_kind.into_iter().find_map(close_if_over).transpose()?;
    Ok(closed.is_some_and(|id| tables.remove(&id).is_some()))
}

impl Tables {
    pub(crate) fn has(&self, id: &str) -> bool {
        lock(&self.0).contains_key(id)
    }

    pub(super) fn get(&self, id: &str) -> Option<Arc<Mutex<OpenTable>>> {
        let mut tables = lock(&self.0);
        let entry = tables.get_mut(id)?;
        entry.last_look = next_look();
        Some(entry.open.clone())
    }

    /// A table of that id and host has been opened by the same request already. The list is not locked while the bots
    /// take their first turns or the table is stored.
    pub(super) fn open(&self, id: &str, table: Table, host: &dyn Host) -> Answer<()> {
        let (has_people, mut tables) = (table.host.is_some(), lock(&self.0));
        if let Some(open) = tables.get(id).map(|entry| entry.open.clone()) {
            drop(tables);
            let open = lock(&open);
            return if open.table.host == table.host && !open.is_closed {
                Ok(())
            } else {
                Err(Refusal::NotHost)
            };
        } else if !make_space(&mut tables, has_people, host)? && has_people {
            return Err(Refusal::TooManyTables { most: MOST_WITH_PEOPLE });
        }
        let shared = tables.entry(id.into()).or_insert(Entry::new(OpenTable::new(table))).open.clone();
        let mut open = lock(&shared);
        drop(tables);
        let OpenTable { table, bots, .. } = &mut *open;
        table.let_bots_play(bots);
        let stored = host.store_table(id, &table.write()).map_err(not_stored);
        open.is_closed = stored.is_err();
        drop(open);
        stored.inspect_err(|_| self.forget(id))
    }

    pub(super) fn close(&self, id: &str, host: &dyn Host) -> Answer<()> {
        if let Some(open) = self.get(id) {
            lock(&open).close(id, host)?;
            self.forget(id);
            host.announce(id);
        }
        Ok(())
    }

    pub(crate) fn restore(&self, id: &str, text: &str) -> Result<usize, LogError> {
        if self.get(id).is_some_and(|open| lock(&open).table.write() == text) {
            return Ok(0);
        }
        let (table, lost_games) = Table::read(text)?;
        lock(&self.0).insert(id.into(), Entry::new(OpenTable::new(table)));
        Ok(lost_games)
    }

    pub(crate) fn forget(&self, id: &str) {
        lock(&self.0).remove(id);
    }

    /// Puts a table from a backup under `id`. One that is there already gives way only to its own host's, and
    /// unless it `may_go_back`, only to one that has been played further.
    pub(super) fn replace(
        &self,
        id: &str,
        mut table: Table,
        may_go_back: bool,
        host: &dyn Host,
    ) -> Answer<()> {
        let mut tables = lock(&self.0);
        if let Some(entry) = tables.get(id) {
            let mut open = lock(&entry.open);
            if open.table.host != table.host {
                return Err(Refusal::NotHost);
            } else if !may_go_back && !table.goes_on_from(&open.table) {
                return Ok(());
            }
            table.revision = open.table.revision.wrapping_add(1);
            host.store_table(id, &table.write()).map_err(not_stored)?;
            *open = OpenTable::new(table);
        } else if make_space(&mut tables, table.host.is_some(), host)? {
            host.store_table(id, &table.write()).map_err(not_stored)?;
            tables.insert(id.into(), Entry::new(OpenTable::new(table)));
        } else {
            return Err(Refusal::TooManyTables { most: MOST_WITH_PEOPLE });
        }
        host.announce(id);
        Ok(())
    }

    /// Such a game is not stored. While it is under way it stays open, as its referee limits how many there are.
    pub(crate) fn show(&self, refereed: &Match, host: &dyn Host) {
        let id = format!("{SHOWN}{}", refereed.number() + 1);
        if let Some(open) = self.get(&id) {
            let Table { game, revision, .. } = &mut lock(&open).table;
            while game.as_mut().is_some_and(|game| game.step_toward(refereed)) {
                *revision += 1;
            }
            host.announce(&id);
        } else if refereed.game().events().is_empty() {
            let mut tables = lock(&self.0);
            let _ = make_space(&mut tables, false, host);
            tables.insert(id, Entry::new(OpenTable::new(Table::watched(refereed.clone()))));
        }
    }

    /// The games that are refereed elsewhere, by number.
    pub(super) fn shown(&self) -> Vec<Listing> {
        let listing = |(id, entry): (&String, &Entry)| {
            let open = lock(&entry.open);
            let game = open.table.game.as_ref()?;
            Some(Listing {
                id: id.clone(),
                number: game.number() + 1,
                players: game.names().to_vec(),
                is_over: open.table.is_over(),
            })
        };
        let mut games: Vec<_> =
            lock(&self.0).iter().filter(|(id, _)| id.starts_with(SHOWN)).filter_map(listing).collect();
        games.sort_by_key(|game| game.number);
        games
    }
}
