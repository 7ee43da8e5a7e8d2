//! A whole tournament in one call.

use std::io;

use deduce_play::Match;

use super::{Arena, Comparison, Entrant, Field, Standing};
use crate::tournament::Tournament;

impl Arena {
    /// Plays the tournament, passing each game in order to `finished`. The standings are in the order
    /// of `entrants`, followed by the `sensible` players that filled the table.
    pub fn run(
        &self,
        entrants: &[Entrant],
        finished: &mut dyn FnMut(&Match) -> io::Result<()>,
    ) -> io::Result<Vec<Standing>> {
        let mut tournament = Tournament::new(Field::open(self, entrants)?);
        tournament.play(&|_| {}, finished)?;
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
        let mut tournament = Tournament::new(Field::gauntlet(self, pair, rivals)?);
        tournament.play(&|_| {}, finished)?;
        tournament.comparison()
    }
}
