//! The rules of Clue, its bots, and an exact [`Notepad`]. The crate does no I/O and reads no clock.
//! It turns on serde_json's `preserve_order`, as the order of a notepad's categories matters.
//!
//! ```
//! use deduce_clue::{Board, BotKind, Game, Rng};
//!
//! let mut game = Game::race(Board::classic());
//! let mut dice = Rng::new(1, 0);
//! let mut bot = BotKind::Sensible.bot(Rng::new(1, 1));
//! while let Some((seat, prompt)) = game.awaited() {
//!     let action = bot.act(&game.view(seat), prompt);
//!     game.apply(action, || dice.roll())?;
//! }
//! assert_eq!(game.rooms_visited(game.winner().unwrap()).count(), 9);
//! # Ok::<(), deduce_clue::Illegal>(())
//! ```

mod bots;
mod cards;
mod deals;
mod game;
mod illegal;
mod knowledge;
mod map;
pub mod notepad;
mod rng;
mod sets;
mod turn;
mod view;

pub use bots::{Bot, BotKind, Casual, Strength};
pub use cards::{Card, CardError, Deal, TOKENS, Theory};
pub use deals::Deals;
pub use game::Game;
pub use illegal::Illegal;
pub use knowledge::Limits;
pub use map::{Board, BoardError, Cell, Moves, ParseError, Place, Roll, Room, State, StateError, Tile};
pub use notepad::Notepad;
pub use rng::Rng;
pub use turn::{Action, Event, Prompt, Variant};
pub use view::{Follower, View};

#[cfg(feature = "bench")]
pub use bots::league::{Habits, LEAGUE};
