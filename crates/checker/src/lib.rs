//! Checks a proof that a Mastermind strategy has the least total. `docs/proofs.md` has the format and the lemmas.
//!
//! This crate is all that a reader has to trust, so it uses no other. To audit it, read `board`, `floors`, `claims`,
//! `read` and then [`check`]. Its types are public for the program that writes proofs.

#![forbid(unsafe_code)]

mod board;
mod claims;
mod floors;
mod read;

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use board::{Board, Code, Relabelling, Replies, Rules};
pub use claims::{Claim, Claims, Gap, Part};
pub use floors::{Left, NEVER};

/// Why a proof does not hold, and where.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    /// From 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.cause)
    }
}

impl std::error::Error for Flaw {}

/// What a proof says.
#[derive(Debug, PartialEq, Eq)]
pub struct Theorem {
    /// The game.
    pub rules: Rules,
    /// Only strategies that start with this guess count.
    pub first: Option<String>,
    /// Only strategies that find every secret within so many guesses count.
    pub max_guesses: Option<usize>,
    /// The least total of those, or `None` if there is no such strategy.
    pub total: Option<u64>,
    /// How many claims it took.
    pub claims: usize,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { pegs, colors, repeats, replies, hard, free_guesses } = self.rules;
        write!(f, "Proven for {pegs}x{colors} {} repeats", if repeats { "with" } else { "without" })?;
        let departures = [
            (free_guesses, ", free guesses"),
            (replies == Replies::Black, ", black pegs only"),
            (replies == Replies::Positions, ", each peg marked"),
            (hard, ", hard"),
        ];
        departures.iter().filter(|(applies, _)| *applies).try_for_each(|(_, words)| f.write_str(words))?;
        self.first.iter().try_for_each(|first| write!(f, ", starting with {first}"))?;
        self.max_guesses.iter().try_for_each(|most| write!(f, ", with no game longer than {most}"))?;
        match self.total {
            Some(total) => write!(f, ": the least total is {total}."),
            None => write!(f, ": there is no strategy."),
        }
    }
}

/// Checks a proof on so many `threads`. Now and then, `progress` is told how many claims are done, and of how many.
pub fn check(text: &str, threads: usize, progress: impl Fn(usize, usize) + Sync) -> Result<Theorem, Flaw> {
    // Reading plays the strategy, and finds the set of each claim.
    let read::Proof { theorem, claims, listed } = read::proof(text)?;
    let (next, first_false) = (AtomicUsize::new(0), AtomicUsize::new(listed.len()));
    let check_claims = || {
        for number in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)) {
            if number >= first_false.load(Relaxed) {
                break;
            } else if !claims.gaps(&listed[number].claim).is_empty() {
                first_false.fetch_min(number, Relaxed);
            } else if number % 1000 == 0 {
                progress(number, listed.len());
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..threads.max(1) {
            scope.spawn(check_claims);
        }
    });
    let number = first_false.into_inner();
    let Some(read::Listed { line, claim }) = listed.get(number) else { return Ok(theorem) };
    let gap = claims.gaps(claim).swap_remove(0);
    let (bound, guess, shown) = (claim.bound, claims.board.digits(gap.guess), gap.shown);
    let cause =
        format!("claim {number} has the bound {bound}, but after the guess {guess} only {shown} is shown");
    Err(Flaw { line: *line, cause })
}
