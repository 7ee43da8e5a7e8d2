//! The rules of Mastermind, and codebreakers for every board. The crate does no I/O and reads no clock.
//!
//! Everything starts from [`Rules`]: a [`Board`], and how the game departs from the classic one.
//!
//! ```
//! use deduce_mastermind::{Board, Game, Palette, Rules, Solver, Status, Strategy};
//!
//! let rules = Rules::classic(Board::new(4, 6, true)?);
//! let palette = Palette::default();
//! let mut game = Game::new(rules, palette.read("orange blue purple orange", rules.board())?, Some(10))?;
//! let reply = game.guess(palette.read("rorr", rules.guesses())?)?;
//! assert_eq!(reply.to_string(), "0 correct, 1 misplaced");
//!
//! let solver = Solver::new(rules, Strategy::Auto)?;
//! while game.status() == Status::Playing {
//!     game.guess(solver.hint(game.rows(), game.turns())?.guess)?;
//! }
//! assert_eq!(game.status(), Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | play | [`Game`], and [`GameCode`] to share one |
//! | find the next guess | [`Solver`], and [`rank`] for the exact total of each |
//! | find the least total or worst case, and prove it | [`Optimizer`] |
//! | keep a strategy | [`SavedStrategy`] and [`StrategyWriter`] |
//! | teach | [`review`], [`explain`] and [`Puzzle`] |

mod coach;
mod exact;
mod game;
mod kernel;
mod optimizer;
mod parallel;
mod rules;
mod sets;
mod solver;
mod tree;

pub use coach::puzzle::Puzzle;
pub use coach::reason::{Because, Explanation, Fact, Inference, Misfit, explain};
pub use coach::review::{Grade, par, review};
pub use exact::{Contradiction, MOST_PROVEN_CODES};
pub use game::dodge::fewest_guesses_to_catch;
pub use game::game_code::{GameCode, GameCodeError};
pub use game::{Game, GuessError, Status};
pub use kernel::matrix::score_matrix;
#[cfg(feature = "bench")]
pub use kernel::workloads;
pub use optimizer::proof::{ProofError, check_provable};
pub use optimizer::{Checkpoint, CheckpointError, MergeError, Optimizer, Outcome, Plan, Shard};
pub use rules::board::{Board, BoardError};
pub use rules::code::{Code, CodeError, MAX_COLORS, MAX_PEGS};
pub use rules::palette::{Palette, PaletteError};
pub use rules::reply::{Mark, Reply, ReplyKind, Row};
pub use rules::typed_reply::ReplyError;
pub use rules::{Rules, RulesError, Variant};
pub use sets::conflict::{Conflict, Correction};
pub use solver::error::SolveError;
pub use solver::rank::{Ranked, rank, rank_with_progress};
pub use solver::strategy::{Strategy, UnknownStrategy};
pub use solver::{Hint, Solver};
pub use tree::saved::{Branch, SavedStrategy, VerifyError};
pub use tree::write::StrategyWriter;
pub use tree::{Lengths, Node};
