//! The results of a run of either game, ready to print as a table, as JSON, as CSV or as a page.

use std::collections::BTreeMap;
use std::time::Duration;

use deduce_answers::english::join;
use deduce_play::Cause;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::ranks::HeadToHead;

/// The entrants' results, in the order in which they were entered.
pub struct Ranking {
    /// Which game was played.
    pub game: String,
    /// How many games.
    pub extent: String,
    /// That of the games. It is not for students, as a regrade plays them again.
    pub seed: u64,
    /// Sentences on how to read it.
    pub remarks: Vec<String>,
    /// What [`Placing::interval`] is of.
    pub measure: &'static str,
    /// Whether that is a share of games, and not a number of guesses.
    pub is_a_rate: bool,
    /// The headings of [`Placing::cells`].
    pub columns: Vec<&'static str>,
    /// The share of all possible games that were not played, which is what makes the results uncertain.
    pub unplayed: f64,
    /// What the marks are measured by, if there are any.
    pub scale: Option<Scale>,
    /// Those who are ranked.
    pub placings: Vec<Placing>,
    /// The whole result.
    pub json: Value,
}

/// One entrant's result.
#[derive(Clone, Serialize, Deserialize)]
pub struct Placing {
    /// Safe to show.
    pub name: String,
    /// 1 plus the number of entrants that are better by more than chance explains.
    pub rank: usize,
    /// Orders those of one rank: lower comes first.
    pub order: f64,
    /// The measure, between the ends of its interval.
    pub interval: [f64; 3],
    /// For people.
    pub cells: Vec<String>,
    /// For programs and spreadsheets.
    pub row: Value,
    /// By game, where all play the same ones on their own: lower is better.
    pub scores: Vec<u8>,
    /// What to try next, once it plays legally.
    pub advice: String,
    /// Its mark, if there are any.
    pub mark: Option<FinalMark>,
    /// Why a student's program could not be run. It then has no mark.
    pub not_run: Option<String>,
}

/// From 0 to 100.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct FinalMark {
    /// The mark itself.
    pub value: f64,
    /// Half of its 95% interval.
    pub margin: f64,
}

/// The two reference players.
pub struct Scale {
    /// The one whose result earns nothing.
    pub low: Placing,
    /// The one whose result earns all that winning can.
    pub high: Placing,
    /// How many of the 100 are for the drills.
    pub legal_share: u8,
}

/// Ranks those who have all played the same games.
pub(crate) fn rank_by_scores(placings: &mut [&mut Placing]) {
    let ahead = |a: usize, b: usize| {
        placings[a].scores.iter().zip(&placings[b].scores).filter(|(a, b)| a < b).count() as u64
    };
    let ranks = HeadToHead::new(placings.len(), ahead)
        .ranks(|better, worse| placings[better].order < placings[worse].order);
    for (placing, rank) in placings.iter_mut().zip(ranks) {
        (placing.rank, placing.row["rank"]) = (rank, rank.into());
    }
}

/// A result does not show how a program works, so advice that rests on it alone may be old news.
pub(crate) fn as_an_idea(advice: &str) -> String {
    format!("Here's an idea, if your program doesn't do it yet. {advice}")
}

impl Ranking {
    /// How many games, and the seed.
    pub fn heading(&self) -> String {
        format!("{}, seed {}", self.extent, self.seed)
    }

    /// Its measure, such as `48.5%` or `4.476`.
    pub(crate) fn result_of(&self, placing: &Placing) -> String {
        let [_, measure, _] = placing.interval;
        if self.is_a_rate { format!("{:.1}%", 100.0 * measure) } else { format!("{measure:.3}") }
    }

    /// Brings the JSON up to date with the placings.
    pub(crate) fn refresh_json(&mut self) {
        self.json["players"] = self.rows().into();
    }

    /// Each placing's [`Placing::row`].
    pub fn rows(&self) -> Vec<Value> {
        self.placings.iter().map(|placing| placing.row.clone()).collect()
    }
}

/// What the results of both games have in common.
pub(crate) struct Conduct<'a> {
    pub(crate) slowest_reply: Option<Duration>,
    pub(crate) forfeits: &'a BTreeMap<Cause, u64>,
}

impl Conduct<'_> {
    /// `row` has the name and the game's own measures. Rank 0 is that of an entrant who is not ranked.
    pub(crate) fn complete_row(&self, mut row: Value, rank: usize) -> Value {
        row["slowest_reply"] = json!(self.slowest_reply.map(|time| time.as_secs_f64()));
        row["forfeits"] = self.forfeits.values().sum::<u64>().into();
        for cause in Cause::ALL {
            row[format!("forfeits_{cause}")] = self.forfeits.get(cause).copied().unwrap_or(0).into();
        }
        row["rank"] = json!((rank > 0).then_some(rank));
        row
    }

    /// Adds the slowest reply and the forfeits, such as `3 ms` and `2 illegal, 1 timeout`.
    pub(crate) fn complete_cells(&self, mut cells: Vec<String>) -> Vec<String> {
        cells.push(
            self.slowest_reply.map_or("-".into(), |time| format!("{:.0} ms", time.as_secs_f64() * 1e3)),
        );
        let forfeits = join(self.forfeits.iter().map(|(cause, times)| format!("{times} {cause}")), ", ");
        cells.push(if forfeits.is_empty() { "0".into() } else { forfeits });
        cells
    }
}
