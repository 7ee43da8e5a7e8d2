//! Tournaments of Clue, between built-in bots and other programs.

mod advice;
mod arena;
mod drawing;
mod drill;
mod entrant;
mod field;
mod results;
mod run;
mod schedule;
mod standings;

pub use self::arena::Arena;
pub use self::drill::Drill;
pub use self::entrant::Entrant;
pub use self::field::Field;
pub use self::results::Results;
pub use self::standings::{Comparison, Standing};
