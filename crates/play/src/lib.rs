//! Matches of Clue that are stepped one action at a time, and their logs. The crate does no I/O, reads
//! no clock and starts no thread.
//!
//! A [`Match`] never waits for anybody. Ask what it awaits, and submit the action whenever it comes.
//!
//! ```
//! use deduce_clue::{Action, Board, Prompt, Variant};
//! use deduce_play::{Match, Refused};
//!
//! let names = ["Ann", "Bo", "Cy"].map(String::from).to_vec();
//! let mut game = Match::new(Variant::Full, &Board::classic(), names, 7, 0)?;
//! let first = game.awaited().unwrap();
//! assert_eq!((first.seat, first.prompt), (0, Prompt::Declare));
//! game.submit(first.id, Action::Roll)?;
//! assert_eq!(game.submit(first.id, Action::Roll), Err(Refused::OldPrompt));
//!
//! let next_evening = Match::from_json(&game.to_json())?;
//! assert_eq!(next_evening.awaited(), game.awaited());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod foul;
mod imagined;
mod log;
mod seat;
mod stepped;
mod streams;

pub use foul::{Cause, Fault, Foul};
pub use log::{Forfeit, LogError, LogPlace, LogReader, check_version, read_keys};
pub use seat::Seat;
pub use stepped::{Awaited, Match, PromptId, Refused};
pub use streams::Stream;
