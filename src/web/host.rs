//! What the service gets from this machine: chance, a clock, a folder for its tables, and the way in for other devices.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use deduce_service::{Grant, Host, Invitation, Reach};
use qrcode::{Color, QrCode};
use tokio::sync::Notify;

use super::folder::TableFolder;
use super::lan::Lan;
use super::public::Public;
use super::shelf::{DAYS_KEPT, Shelf};

/// Wakes the requests that wait for news of a table. Tables share bells, so that there is no list to keep
/// up: a request that is woken for nothing looks, and waits again.
pub struct Bells {
    bells: Vec<Notify>,
    hasher: RandomState,
}

impl Bells {
    fn new() -> Self {
        Self { bells: (0..1 << 16).map(|_| Notify::new()).collect(), hasher: RandomState::new() }
    }

    pub fn of(&self, table: &str) -> &Notify {
        &self.bells[self.hasher.hash_one(table) as usize % self.bells.len()]
    }
}

/// Where tables are kept.
#[derive(Clone)]
pub enum Keeper {
    /// They last only as long as the command.
    Nobody,
    Folder(Arc<TableFolder>),
    Shelf(Arc<Shelf>),
}

impl Keeper {
    pub fn can_store(&self) -> bool {
        match self {
            Self::Nobody => true,
            Self::Folder(folder) => folder.is_writable(),
            Self::Shelf(shelf) => shelf.folder.is_writable(),
        }
    }
}

/// How other devices get in.
#[derive(Clone)]
pub enum Opening {
    Lan(Lan),
    Public(Arc<Public>),
}

#[derive(Clone)]
pub struct Machine {
    started: Instant,
    pub bells: Arc<Bells>,
    pub keeper: Keeper,
    pub opening: Option<Opening>,
    /// It gives every table the same cards and dice.
    seed: Option<u64>,
}

impl Machine {
    pub fn new(keeper: Keeper, opening: Option<Opening>, seed: Option<u64>) -> Self {
        Self { started: Instant::now(), bells: Arc::new(Bells::new()), keeper, opening, seed }
    }
}

impl Host for Machine {
    fn entropy(&self) -> Result<u64, String> {
        crate::random::word().map_err(|error| error.to_string())
    }

    fn seed(&self) -> Result<u64, String> {
        self.seed.map_or_else(|| self.entropy(), Ok)
    }

    fn store_table(&self, id: &str, text: &str) -> Result<(), String> {
        match &self.keeper {
            Keeper::Nobody => Ok(()),
            Keeper::Folder(folder) => folder.store(id, text).map_err(|error| format!("{error:#}")),
            Keeper::Shelf(shelf) => shelf.store(id, text),
        }
    }

    fn delete_table(&self, id: &str) -> Result<(), String> {
        match &self.keeper {
            Keeper::Nobody => Ok(()),
            Keeper::Folder(folder) => folder.delete(id).map_err(|error| format!("{error:#}")),
            Keeper::Shelf(shelf) => shelf.delete(id),
        }
    }

    fn announce(&self, id: &str) {
        self.bells.of(id).notify_waiters();
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn reach(&self) -> Reach {
        match self.opening {
            None => Reach::ThisDevice,
            Some(Opening::Lan(_)) => Reach::Network,
            Some(Opening::Public(_)) => Reach::Anywhere { days_kept: DAYS_KEPT },
        }
    }

    fn invitation(&self, page: &str, grant: &Grant) -> Option<Invitation> {
        let links = match self.opening.as_ref()? {
            Opening::Lan(lan) => lan.links(&lan.token.query_for(grant), page),
            Opening::Public(public) => vec![format!("{}{page}", public.address)],
        };
        let rows = |code: QrCode| {
            let row = |squares: &[Color]| squares.iter().map(|&square| square == Color::Dark).collect();
            code.to_colors().chunks(code.width()).map(row).collect()
        };
        Some(Invitation { code: QrCode::new(links.first()?).map(rows).unwrap_or_default(), links })
    }
}
