//! Tournaments between built-in bots and other programs.

mod entrant;
mod schedule;
mod standings;
mod tournament;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_clue::{Board, Variant};

pub use self::entrant::Entrant;
pub use self::standings::{Comparison, Standing};
pub use self::tournament::{Results, Tournament};
use crate::Match;

/// The conditions of a tournament. Its results depend on the seed, and not on the threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arena {
    /// Which game is played.
    pub variant: Variant,
    /// The map.
    pub board: Board,
    /// Settles seats, dice and deals.
    pub seed: u64,
    /// How many games to play.
    pub games: u64,
    /// How many are played at once.
    pub threads: usize,
    /// A program's time for each reply.
    pub timeout: Duration,
    /// Setting this ends the tournament early, with the results so far.
    pub stop: Arc<AtomicBool>,
}

impl Arena {
    /// The room race on one thread, with ten seconds for a reply.
    pub fn new(board: Board, seed: u64, games: u64) -> Self {
        Self {
            variant: Variant::Race,
            board,
            seed,
            games,
            threads: 1,
            timeout: Duration::from_secs(10),
            stop: Arc::default(),
        }
    }

    /// Plays the tournament, passing each game in order to `finished`. The standings are in the order
    /// of `entrants`, followed by the `sensible` players that filled the table.
    pub fn run(
        &self,
        entrants: &[Entrant],
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<Vec<Standing>> {
        let mut tournament = Tournament::open(self, entrants)?;
        tournament.play(finished)?;
        let results = tournament.results();
        results.check_started(entrants.len())?;
        Ok(results.standings)
    }

    /// Plays each game twice against `rivals`, once with each of `pair` in the same seat.
    pub fn compare(
        &self,
        pair: &[Entrant; 2],
        rivals: &[Entrant],
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<Comparison> {
        let mut tournament = Tournament::gauntlet(self, pair, rivals)?;
        tournament.play(finished)?;
        let results = tournament.results();
        // One player alone cannot be compared.
        results.standings.iter().try_for_each(Standing::check_started)?;
        let standings = [0, 1].map(|side| results.standings[side].clone());
        Ok(Comparison { standings, won_alone: [tournament.won_alone(0, 1), tournament.won_alone(1, 0)] })
    }
}
