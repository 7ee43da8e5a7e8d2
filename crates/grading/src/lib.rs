//! Grading players: one [`Tournament`] for both games, and the ranks, evidence and reports that it gives.
//!
//! ```
//! use deduce_clue::{Board, BotKind};
//! use deduce_grading::clue::{Arena, Entrant};
//!
//! let arena = Arena::new(Board::classic(), 7, 60);
//! let standings = arena.run(&[Entrant::built_in(BotKind::Planner)], &mut |_finished| Ok(()))?;
//! assert_eq!((standings[0].name.as_str(), standings[0].games), ("planner", 60));
//! assert!(standings[0].win_rate() > 1.0 / 6.0);
//! # Ok::<(), std::io::Error>(())
//! ```

pub mod class;
pub mod clue;
mod contest;
mod dossier;
mod evidence;
mod marks;
pub mod mastermind;
mod ranking;
mod ranks;
mod record;
pub mod report;
pub mod sheet;
mod tournament;
mod workers;

pub use self::contest::Contest;
pub use self::dossier::Dossier;
pub use self::evidence::{Drilled, Evidence, Failure};
pub use self::ranking::{FinalMark, Placing, Ranking, Scale};
pub use self::record::Record;
pub use self::tournament::{Resumed, Tournament};

/// What tells the page of a report from any other.
const REPORT_MARK: &str = r#"<meta name="generator" content="deduce report, version 1">"#;
