//! The results of a run of either game, ready to print as a table, as JSON, as CSV or as a page.

use std::collections::BTreeMap;
use std::time::Duration;

use deduce_answers::english::join;
use deduce_play::Cause;
use serde_json::{Value, json};

/// The entrants' results, in the order in which they were entered.
pub struct Ranking {
    /// Which game was played.
    pub game: String,
    /// How many games, and the seed.
    pub heading: String,
    /// Sentences on how to read it.
    pub remarks: Vec<String>,
    /// What [`Placing::interval`] is of.
    pub measure: &'static str,
    /// The headings of [`Placing::cells`].
    pub columns: &'static [&'static str],
    /// Those who are ranked.
    pub placings: Vec<Placing>,
    /// The whole result.
    pub json: Value,
}

/// One entrant's result.
pub struct Placing {
    /// Safe to show.
    pub name: String,
    /// 1 plus the number of entrants that are better beyond chance.
    pub rank: usize,
    /// Orders those of one rank: lower comes first.
    pub order: f64,
    /// The measure, between the ends of its interval.
    pub interval: [f64; 3],
    /// For people.
    pub cells: Vec<String>,
    /// For programs and spreadsheets.
    pub row: Value,
}

impl Ranking {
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
