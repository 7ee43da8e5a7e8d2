//! The tables of a public server. All are on disk, and only those in use are in memory, so it starts at once however
//! many there are. A table leaves only when its host deletes it, or when it has not changed for [`DAYS_KEPT`].
//!
//! A table's id lets people in, so no message has more than the start of one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use deduce_service::clue::is_table_id;
use deduce_service::{Refusal, Service};

use super::folder::TableFolder;
use super::lock::lock;

pub const DAYS_KEPT: u32 = 30;
/// Far longer than any request takes, so none can be at work on a table that is put away.
const IN_MEMORY: Duration = Duration::from_secs(300);

/// When it holds so much, it takes no new table.
#[derive(Clone, Copy)]
pub struct Room {
    tables: usize,
    bytes: u64,
    /// Of the tables in memory.
    bytes_in_use: u64,
}

impl Room {
    pub const USUAL: Self = Self { tables: 100_000, bytes: 4 << 30, bytes_in_use: 512 << 20 };
}

pub struct Shelf {
    pub folder: TableFolder,
    room: Room,
    index: Mutex<Index>,
}

#[derive(Default)]
struct Index {
    tables: HashMap<String, Kept>,
    bytes: u64,
    /// As of the last tidying, with what has been stored since.
    bytes_in_use: u64,
}

struct Kept {
    bytes: u64,
    changed: SystemTime,
    /// When it was last asked for, if it may be in memory.
    used: Option<Instant>,
    /// Held while it is read, so that no older copy can take the place of one that has been played on.
    reading: Arc<Mutex<()>>,
}

/// Tells the operator, and gives the cause for the visitor. Neither gets a path.
fn trouble(id: &str, what: &str, error: &anyhow::Error) -> String {
    let cause = error.root_cause().to_string();
    let cause = if cause.contains(id) { "its file is damaged".into() } else { cause };
    note!("The table {id:.6}… cannot be {what}: {cause}");
    cause
}

impl Shelf {
    pub fn new(folder: TableFolder, room: Room) -> Self {
        let mut index = Index::default();
        for (id, file) in folder.list().into_iter().filter(|(id, _)| is_table_id(id)) {
            let changed = file.modified().unwrap_or_else(|_| SystemTime::now());
            index.bytes += file.len();
            index.tables.insert(id, Kept { bytes: file.len(), changed, used: None, reading: Arc::default() });
        }
        Self { folder, room, index: index.into() }
    }

    pub fn has(&self, id: &str) -> bool {
        lock(&self.index).tables.contains_key(id)
    }

    pub fn bytes_of(&self, id: &str) -> u64 {
        lock(&self.index).tables.get(id).map_or(0, |kept| kept.bytes)
    }

    pub fn is_full(&self) -> bool {
        let index = lock(&self.index);
        index.tables.len() >= self.room.tables
            || index.bytes >= self.room.bytes
            || index.bytes_in_use >= self.room.bytes_in_use
    }

    /// Sees to it that the service has the table, if there is one. Call it before each request about it.
    pub fn fetch(&self, id: &str, service: &Service) -> Result<(), Refusal> {
        let reading = lock(&self.index).tables.get_mut(id).map(|kept| {
            kept.used = Some(Instant::now());
            kept.reading.clone()
        });
        let _reading = reading.as_deref().map(lock);
        if reading.is_some() && !service.has_table(id) && self.has(id) {
            self.folder
                .restore(id, service)
                .map_err(|error| Refusal::unforeseen(trouble(id, "read", &error)))?;
        }
        Ok(())
    }

    pub fn store(&self, id: &str, text: &str) -> Result<(), String> {
        self.folder.store(id, text).map_err(|error| trouble(id, "stored", &error))?;
        let (index, bytes, changed) = (&mut *lock(&self.index), text.len() as u64, SystemTime::now());
        let kept = index.tables.entry(id.into()).or_insert_with(|| Kept {
            bytes: 0,
            changed,
            used: None,
            reading: Arc::default(),
        });
        index.bytes = index.bytes + bytes - kept.bytes;
        index.bytes_in_use = (index.bytes_in_use + bytes).saturating_sub(kept.bytes);
        (kept.bytes, kept.changed, kept.used) = (bytes, changed, Some(Instant::now()));
        Ok(())
    }

    pub fn delete(&self, id: &str) -> Result<(), String> {
        self.folder.delete(id).map_err(|error| trouble(id, "deleted", &error))?;
        let mut index = lock(&self.index);
        index.bytes -= index.tables.remove(id).map_or(0, |kept| kept.bytes);
        Ok(())
    }

    /// Takes the tables that nobody asks for out of memory, and deletes those among them that have expired.
    pub fn tidy(&self, service: &Service, now: Instant) {
        let (mut index, mut expired) = (lock(&self.index), Vec::new());
        let lifetime = Duration::from_secs(u64::from(DAYS_KEPT) * 24 * 3600);
        index.tables.retain(|id, kept| {
            if kept.used.take_if(|used| now > *used + IN_MEMORY).is_some() {
                service.forget_table(id);
            }
            let has_expired = kept.used.is_none() && kept.changed.elapsed().is_ok_and(|idle| idle > lifetime);
            expired.extend(has_expired.then(|| id.clone()));
            !has_expired
        });
        index.bytes = index.tables.values().map(|kept| kept.bytes).sum();
        index.bytes_in_use =
            index.tables.values().filter(|kept| kept.used.is_some()).map(|kept| kept.bytes).sum();
        drop(index);
        expired.iter().for_each(|id| drop(self.delete(id)));
    }
}

#[cfg(test)]
mod tests {
    use deduce_clue::Board;

    use super::*;
    use crate::web::host::{Keeper, Machine};

    #[test]
    fn a_full_shelf_keeps_what_it_has_and_a_table_that_was_put_away_comes_back() {
        let (folder, id) = (tempfile::tempdir().unwrap(), "a".repeat(32));
        let shelf = Arc::new(Shelf::new(
            TableFolder::claim(folder.path().into()).unwrap(),
            Room { tables: 1, ..Room::USUAL },
        ));
        let service = Service::new(Board::classic(), Machine::new(Keeper::Shelf(shelf.clone()), None, None));
        assert!(!shelf.is_full());
        shelf.store(&id, include_str!("../../tests/fixtures/table-v1.jsonl")).unwrap();
        for (idle, stays) in [(IN_MEMORY / 2, true), (IN_MEMORY * 2, false), (Duration::ZERO, true)] {
            shelf.fetch(&id, &service).unwrap();
            shelf.tidy(&service, Instant::now() + idle);
            assert_eq!((service.has_table(&id), shelf.is_full()), (stays, true));
        }
        shelf.delete(&id).unwrap();
        assert!(!shelf.is_full());
    }
}
