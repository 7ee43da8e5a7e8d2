//! Other programs as players: sockets, processes, and the protocols that they speak.

mod client;
mod confine;
mod family;
mod lobby;
mod program;
mod race;
mod runner;
mod server;
mod speed;
mod stdio;
mod text;
mod transcript;
mod wire;

use deduce_play::{Cause, Fault, Match, Seat};
use deduce_words::printable;

pub use self::client::{Client, ClientError, Notice};
pub use self::confine::Sandbox;
pub use self::program::{Heard, Program, WorkFolder};
pub use self::race::RaceOutcome;
pub use self::runner::{ProgramSeat, Runner};
pub use self::server::{Server, Watcher};
pub use self::speed::SpeedRecord;
pub use self::stdio::{ClueGame, ClueResult, Message, Seen, Session, read_action};
pub use self::text::quoted;
pub use self::transcript::Transcript;

/// The two protocols' readers, in builds for fuzzing only.
#[cfg(fuzzing)]
pub const FUZZ: [fn(&str); 2] = [race::fuzz, speed::fuzz];
