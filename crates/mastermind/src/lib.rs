//! The rules of Mastermind. The crate does no I/O and reads no clock.
//!
//! ```
//! use deduce_mastermind::{Board, Game, Palette};
//!
//! let board = Board::new(4, 6, true)?;
//! let palette = Palette::default();
//! let mut game = Game::new(board, palette.read("orange blue purple orange", board)?, Some(10))?;
//! let reply = game.guess(palette.read("rorr", board)?)?;
//! assert_eq!(reply.to_string(), "0 correct, 1 misplaced");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod code;
mod game;
mod palette;

pub use board::{Board, BoardError, MAX_COLORS, MAX_PEGS};
pub use code::{Code, CodeError, Reply, Row};
pub use game::{Game, GuessError, Status};
pub use palette::{Palette, PaletteError};
