//! Grading players: one [`Tournament`] for both games, and the ranks, evidence and reports that come of it.
//!
//! What `deduce-table` exports from here is stable. The rest serves Deduce's own front ends.

pub mod class;
pub mod clue;
mod contest;
mod dossier;
mod evidence;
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
pub use self::ranking::{Placing, Ranking};
pub use self::record::Record;
pub use self::tournament::{Resumed, Tournament};
