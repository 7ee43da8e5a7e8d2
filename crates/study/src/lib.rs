//! Works out a whole strategy for Mastermind, with its checkpoints, parts and proof on disk. The command and Python both
//! run their searches here.
//!
//! ```
//! use deduce_mastermind::{Board, Rules, Strategy};
//! use deduce_study::{Job, Limit};
//!
//! let job = Job { limit: Some(Limit::Fewest), ..Job::new(Rules::classic(Board::new(4, 4, true)?), Strategy::Optimal) };
//! let found = job.run(&mut |_nodes| Ok(()), &|_progress| {})?;
//! assert_eq!((found.is_proven, found.max_guesses), (true, Some(4)));
//! assert_eq!(found.lengths.map(|lengths| lengths.total()), Some(905));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoints;
mod job;
mod parts;
mod run;

use std::path::Path;

use anyhow::{Context, Result};
use deduce_checker::Theorem;
use deduce_files as files;

pub use self::checkpoints::Progress;
pub use self::job::{Job, Limit, Misfit};
pub use self::parts::job_of_parts;
pub use self::run::Found;

/// Checks the proof in a file. `progress` is told how many claims are checked, of how many.
pub fn check_proof(path: &Path, threads: usize, progress: impl Fn(usize, usize) + Sync) -> Result<Theorem> {
    deduce_checker::check(&files::read_proof(path)?, threads, progress)
        .with_context(|| format!("nothing is proven by {}", files::name(path)))
}
