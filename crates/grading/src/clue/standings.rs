//! Results, and how sure one can be of them.

use std::collections::BTreeMap;
use std::io;
use std::time::Duration;

use deduce_play::{Cause, Foul};

use crate::evidence::Evidence;
use crate::ranks::{SIGNIFICANCE, sign_test};

/// The normal quantile of a two-sided 95% interval.
const Z: f64 = 1.959_963_984_540_054;

/// One entrant's results.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    /// The entrant's name.
    pub name: String,
    /// The games that it sat in.
    pub games: u64,
    /// The games that it won.
    pub wins: u64,
    /// Its turns, summed over the games that it won.
    pub winning_turns: u64,
    /// Its forfeits.
    pub forfeits: BTreeMap<Cause, u64>,
    /// The first game that it forfeited, from 0, and how.
    pub first_foul: Option<(u64, Foul)>,
    /// Its slowest reply. Built-in players are not timed.
    pub slowest_reply: Option<Duration>,
    /// 1 plus the number of entrants that are better by more than chance explains.
    pub rank: usize,
    /// What explains its results.
    pub evidence: Evidence,
}

impl Standing {
    /// Fails for a program that could never be started.
    pub(super) fn check_started(&self) -> io::Result<()> {
        let failure = self.evidence.failure_to_start();
        failure.map_or(Ok(()), |fault| Err(io::Error::new(io::ErrorKind::NotFound, fault.to_string())))
    }

    /// The share of its games that it won.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Wilson's 95% interval for the win rate, which stays sound for few games and rates near 0 or 1.
    pub fn interval(&self) -> (f64, f64) {
        if self.games == 0 {
            return (0.0, 1.0);
        }
        let (wins, games) = (self.wins as f64, self.games as f64);
        let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
        let end = |spread: f64| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0);
        (end(-spread), end(spread))
    }

    /// The mean number of turns that its wins took.
    pub fn mean_turns(&self) -> Option<f64> {
        (self.wins > 0).then(|| self.winning_turns as f64 / self.wins as f64)
    }
}

/// Two entrants that each played the same games: same seat, same rivals, same dice and deal.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The results of each.
    pub standings: [Standing; 2],
    /// For each, the games that it won and the other did not. Only these tell them apart.
    pub won_alone: [u64; 2],
}

impl Comparison {
    /// The first's win rate less the second's.
    pub fn difference(&self) -> f64 {
        self.standings[0].win_rate() - self.standings[1].win_rate()
    }

    /// A 95% interval for the difference (Bonett and Price's, for paired proportions).
    pub fn interval(&self) -> (f64, f64) {
        let games = self.standings[0].games as f64 + 2.0;
        let [first, second] = self.won_alone.map(|wins| (wins as f64 + 1.0) / games);
        let spread = Z * ((first + second - (first - second).powi(2)) / games).sqrt();
        ((first - second - spread).max(-1.0), (first - second + spread).min(1.0))
    }

    /// How often two equally good players would split those games at least as unevenly: McNemar's exact test.
    pub fn p_value(&self) -> f64 {
        sign_test(self.won_alone[0], self.won_alone[1])
    }

    /// Which is better, if [`Self::p_value`] is at most 0.05.
    pub fn better(&self) -> Option<usize> {
        (self.p_value() <= SIGNIFICANCE).then(|| usize::from(self.won_alone[1] > self.won_alone[0]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_to_none_could_be_chance_and_six_to_none_could_not() {
        let better = |won_alone| Comparison { standings: Default::default(), won_alone }.better();
        assert_eq!([better([5, 0]), better([6, 0]), better([0, 6])], [None, Some(0), Some(1)]);
    }

    #[test]
    fn wilson_matches_worked_values() {
        for (wins, games, low, high) in
            [(0, 10, 0.0, 0.2775), (50, 100, 0.4038, 0.5962), (81, 263, 0.2553, 0.3662)]
        {
            let found = Standing { wins, games, ..Standing::default() }.interval();
            assert!((found.0 - low).abs() < 1e-4 && (found.1 - high).abs() < 1e-4, "{found:?}");
        }
    }
}
