//! Games among programs: the wire protocols, the referee's server, the client and the arena.
//!
//! [`Match`] and the log come from `deduce-play`, and are exported from here too.
//!
//! ```
//! use deduce_clue::{Board, BotKind};
//! use deduce_table::{Arena, Entrant};
//!
//! let arena = Arena::new(Board::classic(), 7, 60);
//! let standings = arena.run(&[Entrant::built_in(BotKind::Planner)], &mut |_finished| Ok(()))?;
//! assert_eq!((standings[0].name.as_str(), standings[0].games), ("planner", 60));
//! assert!(standings[0].win_rate() > 1.0 / 6.0);
//! # Ok::<(), std::io::Error>(())
//! ```

mod arena;
mod client;
mod codebreaking;
mod drill;
mod evidence;
mod lobby;
mod program;
mod race;
mod ranks;
mod server;
mod speed;
mod stdio;
mod text;
mod wire;
mod workers;

pub use arena::{Arena, Comparison, Entrant, Standing};
pub use client::{Client, ClientError, Notice};
pub use deduce_play::{Cause, Fault, Foul, LogError, LogReader, Match, Seat, printable};
pub use drill::Drill;
pub use program::Program;
pub use race::RaceOutcome;
pub use server::{Server, Watcher};
pub use speed::SpeedRecord;

/// What the `deduce` program and the Python package need to grade players. It is not stable.
#[doc(hidden)]
pub mod grading {
    pub use crate::arena::{Results, Tournament};
    pub use crate::codebreaking::{Codebreaker, Contest, Guesser, Score};
    pub use crate::drill::Drilled;
    pub use crate::evidence::{Evidence, Failure, cause_alone};
    pub use crate::program::Transcript;
    pub use crate::stdio::{Seen, read_action};
}

/// The two protocols' readers, in builds for fuzzing only.
#[cfg(fuzzing)]
pub const FUZZ: [fn(&str); 2] = [race::fuzz, speed::fuzz];
