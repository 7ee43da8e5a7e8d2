//! What the service needs from the program that it runs in.

use std::time::Duration;

use serde::Serialize;
use ts_rs::TS;

use crate::Grant;

/// The service's only way to the world outside. An error is in the system's own words.
pub trait Host: Send + Sync {
    /// A number that nobody can foresee.
    fn entropy(&self) -> Result<u64, String>;

    /// What settles the cards and the dice of a new game.
    fn seed(&self) -> Result<u64, String> {
        self.entropy()
    }

    /// Keeps `text` for [`crate::Service::restore_table`]. A change is seen only once this has succeeded.
    fn store_table(&self, id: &str, text: &str) -> Result<(), String>;

    fn delete_table(&self, id: &str) -> Result<(), String>;

    /// Hears that a table has news for those who follow it.
    fn announce(&self, _id: &str) {}

    /// The time since any fixed moment. Where there is one device, nobody is away, and it may stand still.
    fn now(&self) -> Duration {
        Duration::ZERO
    }

    /// Who can come to its tables.
    fn reach(&self) -> Reach {
        Reach::ThisDevice
    }

    /// How another device reaches `page`, and gets `grant` and no more, if any can.
    fn invitation(&self, _page: &str, _grant: &Grant) -> Option<Invitation> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Reach {
    ThisDevice,
    /// Those on the same network who have a link.
    Network,
    /// Anybody. The adapter then limits how many tables there are, and deletes one that has not changed for so many days.
    Anywhere {
        days_kept: u32,
    },
}

#[derive(Debug, Serialize, TS)]
pub struct Invitation {
    /// One for each of the machine's addresses, the likeliest first.
    pub links: Vec<String>,
    /// The first link as a QR code: rows of squares, where true is dark. Empty if it is too long for one.
    pub code: Vec<Vec<bool>>,
}
