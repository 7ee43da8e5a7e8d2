//! The tables that are open: changing one, storing it, and which is closed to make space.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::chair::Key;
use super::table::{Absences, Bots, Table};
use crate::{Answer, Host, Refusal};
use deduce_play::{LogError, Match};

/// The longest that an adapter keeps a page waiting for news. So a page that is open looks at least this often.
pub const LONGEST_WAIT: Duration = Duration::from_secs(3);
const AWAY_AFTER: Duration = LONGEST_WAIT.saturating_mul(3);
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
    /// By seat, when its person's page last looked.
    last_seen: [Duration; 6],
    host_last_seen: Duration,
    bots: Bots,
    /// A request that found the table before it was closed must not store it again.
    is_closed: bool,
}

impl OpenTable {
    pub(super) fn new(table: Table) -> Self {
        Self {
            table,
            last_seen: Default::default(),
            host_last_seen: Duration::ZERO,
            bots: Bots::default(),
            is_closed: false,
        }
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

    /// Notes that the people with these keys are there.
    pub(super) fn see(&mut self, keys: &[Key], now: Duration) {
        for seat in self.table.seats_of(keys) {
            self.last_seen[seat] = now;
        }
        if self.table.is_hosted_by(keys) {
            self.host_last_seen = now;
        }
    }

    pub(super) fn absences(&self, now: Duration) -> Absences {
        let is_away = |seen| now > seen + AWAY_AFTER;
        Absences { seats: self.last_seen.map(is_away), host: is_away(self.host_last_seen) }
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

/// By id. The one that was looked at longest ago comes first. This is locked before any table is.
#[derive(Default)]
pub(crate) struct Tables(Mutex<IndexMap<String, Entry>>);

struct Entry {
    has_people: bool,
    open: Arc<Mutex<OpenTable>>,
}

impl Entry {
    fn new(open: OpenTable) -> Self {
        Self { has_people: open.table.host.is_some(), open: Arc::new(Mutex::new(open)) }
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
fn make_space(tables: &mut IndexMap<String, Entry>, has_people: bool, host: &dyn Host) -> Answer<bool> {
    let of_this_kind = || tables.iter().filter(|(_, entry)| entry.has_people == has_people);
    if of_this_kind().count() < if has_people { MOST_WITH_PEOPLE } else { MOST_WATCHED } {
        return Ok(true);
    }
    let close_if_over = |(id, entry): (&String, &Entry)| {
        let mut open = lock(&entry.open);
        open.table.is_over().then(|| open.close(id, host).map(|()| id.clone()))
    };
    let closed = of_this_kind().find_map(close_if_over).transpose()?;
    Ok(closed.is_some_and(|id| tables.shift_remove(&id).is_some()))
}

impl Tables {
    pub(crate) fn has(&self, id: &str) -> bool {
        lock(&self.0).contains_key(id)
    }

    pub(super) fn get(&self, id: &str) -> Option<Arc<Mutex<OpenTable>>> {
        let mut tables = lock(&self.0);
        let (position, last) = (tables.get_index_of(id)?, tables.len() - 1);
        tables.move_index(position, last);
        Some(tables[last].open.clone())
    }

    /// Gives the new table's id, which cannot be guessed, and shares nothing with the deal's seed.
    pub(super) fn open(&self, table: Table, host: &dyn Host) -> Answer<String> {
        let word = || host.entropy().map_err(Refusal::unforeseen);
        let id = format!("{:016x}{:016x}", word()?, word()?);
        let mut open = OpenTable::new(table);
        // The bots' first turns may take a while, so they come before the list is locked.
        open.table.let_bots_play(&mut open.bots);
        let mut tables = lock(&self.0);
        let has_people = open.table.host.is_some();
        if !make_space(&mut tables, has_people, host)? && has_people {
            return Err(Refusal::TooManyTables { most: MOST_WITH_PEOPLE });
        }
        host.store_table(&id, &open.table.write()).map_err(not_stored)?;
        tables.insert(id.clone(), Entry::new(open));
        Ok(id)
    }

    pub(super) fn close(&self, id: &str, host: &dyn Host) -> Answer<()> {
        let mut tables = lock(&self.0);
        if let Some(entry) = tables.get(id) {
            lock(&entry.open).close(id, host)?;
            tables.shift_remove(id);
            host.announce(id);
        }
        Ok(())
    }

    pub(crate) fn restore(&self, id: &str, text: &str) -> Result<usize, LogError> {
        if self.get(id).is_some_and(|open| lock(&open).table.write() == text) {
            return Ok(0);
        }
        let table = Table::read(text)?;
        let lost_games = table.lost_games();
        lock(&self.0).insert(id.into(), Entry::new(OpenTable::new(table)));
        Ok(lost_games)
    }

    pub(crate) fn forget(&self, id: &str) {
        lock(&self.0).shift_remove(id);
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
