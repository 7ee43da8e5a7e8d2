//! The map and how tokens move on it.

mod board;
mod moves;
mod parse;
mod place;
mod routes;
mod spot;

pub use board::{Board, StateError, Tile};
pub(crate) use moves::Destination;
pub use moves::Moves;
pub use parse::BoardError;
pub use place::{Cell, ParseError, Place, Roll, Room, State};
pub(crate) use spot::{ROOMS, RoomSet, Spot};
