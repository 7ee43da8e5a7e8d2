//! What a tournament needs to know of a game.
//!
//! A run is a fixed list of matches, and a match's place in it is its *position*. A game has a *number*, which
//! settles its luck. Several matches share a number where entrants each play the same game on their own.

use std::io;
use std::ops::Range;

use deduce_files::log::Logged;

use crate::evidence::Drilled;
use crate::record::{Outing, Record};
use crate::workers::{Stint, Workers};

/// A match that is over.
pub struct Played<G> {
    pub game: G,
    pub number: u64,
    /// By seat.
    pub outings: Vec<Outing>,
}

/// The entrants and the matches of one run.
pub trait Contest: Sync {
    /// A finished match.
    type Game: Logged + Send;
    /// What this game counts beside each entrant's [`Record`].
    type Tally;

    /// By entrant.
    fn names(&self) -> Vec<String>;

    /// The tally before the first match.
    fn empty_tally(&self) -> Self::Tally;

    /// The positions of the matches to play.
    fn positions(&self) -> Range<u64>;

    /// The threads, and the flag that stops them.
    fn workers(&self) -> Workers<'_>;

    /// The matches that one thread plays in a row, from `position` on.
    fn stint(&self, position: u64) -> Stint;

    /// Plays one match. An error is our own trouble, not a player's.
    fn play(&self, position: u64) -> io::Result<Played<Self::Game>>;

    /// The first position, `from` that one on, whose match has the setup of a logged game.
    fn position_of(&self, logged: &Self::Game, from: u64) -> Option<u64>;

    /// Who plays the match.
    fn entrants_at(&self, position: u64) -> Vec<usize>;

    /// What a student may be shown of a seat's foul, as HTML. A regrade plays the same games, so that is no secret, no
    /// card, and no text of the program's own, in which it could pass on what it has seen.
    fn draw(&self, _game: &Self::Game, _seat: usize) -> String {
        String::new()
    }

    /// Takes a logged game of that `position` in place of playing it, unless it clashes with the games before it.
    fn restore(&self, position: u64, logged: Self::Game) -> Option<Played<Self::Game>>;

    /// Is given the matches in order.
    fn count(&self, tally: &mut Self::Tally, played: &Played<Self::Game>);

    /// How the entrant does in the drills, if it is a program.
    fn drill(&self, entrant: usize) -> io::Result<Vec<Drilled>>;

    /// A position that no thread starts before [`Self::end_trial`] has seen all that came before it.
    fn end_of_trial(&self) -> Option<u64> {
        None
    }

    /// May give up on entrants, whatever the number of threads.
    fn end_trial(&mut self, _records: &[Record]) {}
}
