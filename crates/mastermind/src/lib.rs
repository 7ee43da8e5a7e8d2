//! The rules of Mastermind, and codebreakers for every board. The crate does no I/O and reads no clock.
//!
//! ```
//! use deduce_mastermind::{Board, Game, Palette, Solver, Status, Strategy};
//!
//! let board = Board::new(4, 6, true)?;
//! let palette = Palette::default();
//! let mut game = Game::new(board, palette.read("orange blue purple orange", board)?, Some(10))?;
//! let reply = game.guess(palette.read("rorr", board)?)?;
//! assert_eq!(reply.to_string(), "0 correct, 1 misplaced");
//!
//! let solver = Solver::new(board, Strategy::Auto)?;
//! while game.status() == Status::Playing {
//!     game.guess(solver.hint(game.rows())?.guess)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod candidates;
mod catalog;
mod climb;
mod code;
mod colors;
mod conflict;
mod dodge;
mod estimate;
mod exact;
mod families;
mod feedback;
mod game;
mod guesses;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod optimizer;
mod palette;
mod parallel;
mod position;
mod proof;
mod puzzle;
mod reason;
mod reply;
mod review;
mod rules;
mod saved;
mod scale;
mod solver;
mod split;
mod symmetry;
mod tree;

pub use board::{Board, BoardError};
pub use code::{Code, CodeError, MAX_COLORS, MAX_PEGS, Reply, Row};
pub use conflict::{Conflict, Correction};
pub use exact::Contradiction;
pub use game::{Game, GuessError, Status};
pub use optimizer::{Checkpoint, CheckpointError, MergeError, Optimizer, Outcome, Part, Plan, Ranked, rank};
pub use palette::{Palette, PaletteError};
pub use reply::ReplyError;
pub use review::{Grade, review};
pub use saved::{Branch, SavedStrategy, StrategyWriter, VerifyError};
pub use solver::{Hint, SolveError, Solver, Strategy};
pub use tree::{Lengths, Step};

/// For this crate's benchmarks only, and free to change.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub fn kernel_workloads(board: Board) -> Vec<(&'static str, impl Fn(Code) -> Vec<u32>)> {
    let planes = kernel::Planes::new(&board.codes().collect::<Vec<_>>());
    let workload = |(name, kernel): (_, kernel::Kernel)| {
        let planes = planes.clone();
        (name, move |guess| kernel.histogram(&planes, &kernel::Probe::new(guess)).to_vec())
    };
    kernel::Kernel::available(board.pegs()).map(workload).collect()
}
