//! The conditions of a tournament of Clue.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_clue::{Board, Variant};
use deduce_play::Match;
use deduce_referee::ClueGame;

use crate::class::Trial;

/// The conditions of a tournament. Its results depend on the seed, and not on the threads.
#[derive(Clone, Debug)]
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

    /// How to tell whether a program plays this game on this map: by the first ask of a game that is not of this run.
    pub fn trial(&self) -> Trial {
        let sample = Match::new(self.variant, &self.board, vec![String::new(); 6], u64::MAX, 0);
        let sample = sample.expect("each game seats six");
        let (seat, prompt) = sample.game().awaited().expect("it has just begun");
        let question = ClueGame::sample_question(&sample.game().view(seat), prompt);
        Trial { question, keyword: "choices", has_tcp: self.variant != Variant::Full }
    }
}
