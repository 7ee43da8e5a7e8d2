//! Games among programs: the wire protocols, the referee's server, the client and the arena.
//!
//! This crate gathers what is stable in `deduce-play`, `deduce-referee` and `deduce-grading`.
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

pub use deduce_grading::clue::{Arena, Comparison, Drill, Entrant, Standing};
pub use deduce_play::{Cause, Fault, Foul, LogError, LogReader, Match, Seat, printable};
pub use deduce_referee::{Client, ClientError, Notice, Program, RaceOutcome, Server, SpeedRecord, Watcher};
