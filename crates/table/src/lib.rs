//! Clue among programs: the wire protocols, the referee and its server, the client, the arena and logs.
//!
//! ```
//! use deduce_clue::{Board, BotKind, Variant};
//! use deduce_table::Match;
//!
//! let mut table = Match::new(Variant::Race, &Board::classic(), vec!["bot".into(); 6], 7, 0)?;
//! let mut seats: Vec<_> = (0..6).map(|seat| table.built_in(BotKind::Sensible, seat)).collect();
//! table.play(&mut seats, &mut |_| {});
//! assert!(table.game().winner().is_some());
//! # Ok::<(), deduce_clue::CardError>(())
//! ```

mod arena;
mod client;
mod drill;
mod foul;
mod lobby;
mod log;
mod program;
mod race;
mod referee;
mod server;
mod speed;
mod text;
mod wire;

pub use arena::{Arena, Comparison, Entrant, Standing};
pub use client::{Client, ClientError};
pub use drill::Drill;
pub use foul::{Cause, Fault, Foul};
pub use log::{LogError, LogReader};
pub use program::Program;
pub use race::RaceOutcome;
pub use referee::{Match, Seat};
pub use server::{Server, Watcher};
pub use speed::SpeedRecord;
pub use text::printable;

/// The two protocols' readers, in builds for fuzzing only.
#[cfg(fuzzing)]
pub const FUZZ: [fn(&str); 2] = [race::fuzz, speed::fuzz];
