//! What the service gets from this machine: chance, a clock, a folder for its tables, and the network's address.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deduce_service::{Grant, Host, Invitation};
use tokio::sync::Notify;

use super::lan::Lan;
use super::tables::TableFolder;

/// Wakes the requests that wait for news of a table. Tables share bells, so that there is no list to keep
/// up: a request that is woken for nothing looks, and waits again.
pub struct Bells {
    bells: [Notify; 1024],
    hasher: RandomState,
}

impl Bells {
    pub fn new() -> Self {
        Self { bells: [const { Notify::const_new() }; _], hasher: RandomState::new() }
    }

    pub fn of(&self, table: &str) -> &Notify {
        &self.bells[self.hasher.hash_one(table) as usize % self.bells.len()]
    }
}

pub struct Machine {
    pub started: Instant,
    pub bells: Arc<Bells>,
    /// `None` where tables last only as long as the command.
    pub folder: Option<TableFolder>,
    pub lan: Option<Lan>,
    pub seed: Option<u64>,
}

impl Host for Machine {
    fn entropy(&self) -> Result<u64, String> {
        crate::random::word().map_err(|error| error.to_string())
    }

    fn seed(&self) -> Result<u64, String> {
        self.seed.map_or_else(|| self.entropy(), Ok)
    }

    fn store_table(&self, id: &str, text: &str) -> Result<(), String> {
        self.folder.iter().try_for_each(|folder| folder.store(id, text)).map_err(|error| format!("{error:#}"))
    }

    fn delete_table(&self, id: &str) -> Result<(), String> {
        self.folder.iter().try_for_each(|folder| folder.delete(id)).map_err(|error| format!("{error:#}"))
    }

    fn announce(&self, id: &str) {
        self.bells.of(id).notify_waiters();
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn invitation(&self, page: &str, grant: &Grant) -> Option<Invitation> {
        self.lan.as_ref()?.invitation(page, grant)
    }
}
