//! Grading players: one [`Tournament`] for both games, and the ranks, evidence and reports that come of it.
//!
//! What `deduce-table` exports from here is stable. The rest serves Deduce's own front ends.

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
pub use self::ranking::{Mark, Placing, Ranking, Scale};
pub use self::record::Record;
pub use self::tournament::{Resumed, Tournament};

/// What tells the page of a report from any other.
const REPORT_MARK: &str = r#"<meta name="generator" content="deduce report, version 1">"#;
