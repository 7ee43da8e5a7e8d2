//! Tournaments of Mastermind: every solver gets the same secrets.

mod conditions;
mod drill;
mod field;
mod log;
mod optimum;
mod scores;
mod solver;

pub use self::conditions::{Conditions, MOST_SECRETS, USUAL_SECRETS};
pub use self::drill::drills;
pub use self::field::Field;
pub use self::log::LoggedGame;
pub use self::solver::{Codebreaker, Guesser};
