//! Clue among programs: the wire protocols, the referee and its server, and the client.
//!
//! ```
//! use deduce_clue::{Board, BotKind, Game};
//! use deduce_table::Match;
//!
//! let mut table = Match::new(Game::race(Board::classic()), vec!["bot".into(); 6], 7, 0);
//! let mut seats: Vec<_> = (0..6).map(|seat| table.built_in(BotKind::Sensible, seat)).collect();
//! table.play(&mut seats, &mut |_| {});
//! assert!(table.game().winner().is_some());
//! ```

mod client;
mod foul;
mod lobby;
mod race_wire;
mod referee;
mod server;
mod text;
mod wire;

pub use client::{Client, ClientError, Outcome};
pub use foul::{Cause, Fault, Foul};
pub use referee::{Match, Seat};
pub use server::{Server, Watcher};
pub use text::printable;
