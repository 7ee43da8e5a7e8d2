//! What a tournament of Clue has shown.

use std::io;

use deduce_answers::english::{count, grouped};
use deduce_clue::Variant;
use serde_json::{Value, json};

use super::advice::{Chances, next_step};
use super::field::{Field, Wins};
use super::standings::{Comparison, Standing};
use crate::ranking::{Conduct, Placing, Ranking};
use crate::ranks::HeadToHead;
use crate::record::Record;
use crate::tournament::Tournament;

const COLUMNS: &[&str] = &["games", "wins", "rate", "95% interval", "turns", "slowest", "forfeits"];
/// The gap in win rate for which we say how many games are needed.
const GAP_OF_INTEREST: f64 = 0.05;

/// The standings so far.
pub struct Results {
    variant: Variant,
    seed: u64,
    seats: usize,
    losses: Vec<Vec<u8>>,
    chances: Vec<Chances>,
    /// The games that everybody has played who was to.
    pub games: u64,
    /// Those who are ranked, in the order given.
    pub standings: Vec<Standing>,
    /// The rivals of a gauntlet.
    pub rivals: Vec<Standing>,
    /// The smallest gap in win rate that so many games are likely to show.
    pub visible_gap: Option<f64>,
}

fn standing((record, wins): (&Record, &Wins)) -> Standing {
    let Record { name, games, forfeits, slowest_reply, evidence } = record.clone();
    let first_foul = evidence.failures.first().map(|first| (first.number, first.foul.clone()));
    let (wins, winning_turns) = (wins.games, wins.turns);
    Standing { name, games, wins, winning_turns, forfeits, first_foul, slowest_reply, rank: 0, evidence }
}

impl Tournament<Field<'_>> {
    /// The games that `first` won and `second` did not.
    fn won_alone(&self, first: usize, second: usize) -> u64 {
        match self.contest.schedule.tested {
            Some(_) => self.books.tally.paired.ahead[first][second],
            // A game has one winner.
            None if first != second => self.books.tally.wins[first].games,
            None => 0,
        }
    }

    /// The standings, with their ranks.
    pub fn results(&self) -> Results {
        let Field { arena, schedule, .. } = self.contest;
        let mut standings: Vec<_> = self.records().iter().zip(&self.books.tally.wins).map(standing).collect();
        let rivals = standings.split_off(schedule.tested.unwrap_or(schedule.entrants));
        let head_to_head = HeadToHead::new(standings.len(), |first, second| self.won_alone(first, second));
        let ranks =
            head_to_head.ranks(|better, worse| standings[better].win_rate() > standings[worse].win_rate());
        standings.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
        let games_each =
            standings.iter().map(|standing| standing.games as f64).sum::<f64>() / standings.len() as f64;
        Results {
            variant: arena.variant,
            seed: arena.seed,
            seats: schedule.seats,
            losses: self.books.tally.losses.clone(),
            chances: self.books.tally.chances.clone(),
            games: self.counted() / schedule.matches_per_game(),
            standings,
            rivals,
            visible_gap: head_to_head.visible_gap(games_each),
        }
    }

    /// For a gauntlet of two. Fails if either could not be started, as one player alone cannot be compared.
    pub fn comparison(&self) -> io::Result<Comparison> {
        let standings = self.results().standings;
        standings.iter().try_for_each(Standing::check_started)?;
        let standings = [0, 1].map(|side| standings[side].clone());
        Ok(Comparison { standings, won_alone: [self.won_alone(0, 1), self.won_alone(1, 0)] })
    }
}

impl Standing {
    fn conduct(&self) -> Conduct<'_> {
        Conduct { slowest_reply: self.slowest_reply, forfeits: &self.forfeits }
    }

    /// As in the command's JSON.
    pub fn row(&self) -> Value {
        let (low, high) = self.interval();
        let measures = json!({
            "name": self.name,
            "games": self.games,
            "wins": self.wins,
            "win_rate": self.win_rate(),
            "win_rate_low": low,
            "win_rate_high": high,
            "mean_turns": self.mean_turns(),
        });
        self.conduct().complete_row(measures, self.rank)
    }

    fn placing(&self, scores: Vec<u8>, advice: String) -> Placing {
        let (low, high) = self.interval();
        let cells = vec![
            grouped(self.games),
            grouped(self.wins),
            format!("{:.1}%", 100.0 * self.win_rate()),
            format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high),
            self.mean_turns().map_or("-".into(), |turns| format!("{turns:.2}")),
        ];
        Placing {
            name: self.name.clone(),
            rank: self.rank,
            order: -self.win_rate(),
            interval: [low, self.win_rate(), high],
            cells: self.conduct().complete_cells(cells),
            row: self.row(),
            scores,
            advice,
            mark: None,
            not_run: None,
        }
    }
}

impl Results {
    /// Fails if none of the first `named` entrants could be started, as the results then say nothing.
    pub fn check_started(&self, named: usize) -> io::Result<()> {
        let mut checks = self.standings.iter().take(named).map(Standing::check_started);
        if checks.clone().any(|check| check.is_ok()) { Ok(()) } else { checks.next().unwrap_or(Ok(())) }
    }

    /// The games that would show [`GAP_OF_INTEREST`], to two digits. Noise falls with the root of the games.
    fn games_needed(&self) -> Option<u64> {
        let games = (self.games as f64 * (self.visible_gap? / GAP_OF_INTEREST).powi(2)).max(1.0);
        let unit = 10u64.pow((games as u64).ilog10().saturating_sub(1));
        Some((games as u64).next_multiple_of(unit))
    }

    /// What the ranks mean, and how many games would tell more.
    fn noise(&self) -> Option<String> {
        let meaning = "A rank is 1 plus the number of players that are better by more than chance explains.";
        let (gap, games) = (100.0 * self.visible_gap?, grouped(self.games_needed()?));
        let shown = if gap < 100.0 {
            format!("are enough to show a gap of about {gap:.1} points")
        } else {
            "are too few to show any gap".into()
        };
        let interest = 100.0 * GAP_OF_INTEREST;
        Some(format!(
            "{meaning}\nThese games {shown}. To show a gap of {interest} points would take about {games} games."
        ))
    }

    /// The standings alone, with no word on noise.
    fn bare_ranking(&self) -> Ranking {
        let placing = |(entrant, standing): (usize, &Standing)| {
            let advice =
                next_step(self.variant, standing.win_rate() * self.seats as f64, self.chances[entrant]);
            standing.placing(self.losses.get(entrant).cloned().unwrap_or_default(), advice)
        };
        let placings: Vec<_> = self.standings.iter().enumerate().map(placing).collect();
        let rows: Vec<_> = placings.iter().map(|placing| &placing.row).collect();
        Ranking {
            game: format!("Clue, {}", self.variant.name()),
            extent: count(self.games, "game"),
            seed: self.seed,
            remarks: Vec::new(),
            measure: "win rate, with its 95% interval",
            columns: COLUMNS.into(),
            is_a_rate: true,
            unplayed: 1.0,
            scale: None,
            json: json!({"games": self.games, "seed": self.seed, "players": rows}),
            placings,
        }
    }

    /// With how much so many games can tell.
    pub fn ranking(&self) -> Ranking {
        let mut ranking = self.bare_ranking();
        ranking.json["rivals"] = self.rivals.iter().map(Standing::row).collect();
        ranking.json["visible_gap"] = self.visible_gap.into();
        ranking.json["games_needed"] = self.games_needed().into();
        ranking.remarks.extend(self.noise());
        ranking
    }

    /// With the verdict of the `comparison` that these are the results of.
    pub fn compared(&self, comparison: &Comparison) -> Ranking {
        let (difference, (low, high)) = (comparison.difference(), comparison.interval());
        let mut ranking = self.bare_ranking();
        ranking.json["difference"] = difference.into();
        ranking.json["difference_low"] = low.into();
        ranking.json["difference_high"] = high.into();
        ranking.json["won_alone"] = json!(comparison.won_alone);
        ranking.json["p_value"] = comparison.p_value().into();
        ranking.json["better"] = json!(comparison.better());
        let [first, second] = comparison.won_alone.map(grouped);
        let [difference, low, high] = [difference, low, high].map(|share| 100.0 * share);
        let chance = format!("exact test, p = {:.3}", comparison.p_value()).replace("= 0.000", "< 0.001");
        ranking.remarks = vec![
            format!(
                "With the same luck, games that only the first won: {first}; that only the second won: {second}."
            ),
            format!("Difference: {difference:+.2} points (95% interval {low:+.2} to {high:+.2})."),
            match comparison.better().map(|side| &comparison.standings[side].name) {
                Some(better) => format!("The difference is real: {better} is better ({chance})."),
                None => {
                    format!("That could be chance ({chance}). Four times the games would halve the interval.")
                }
            },
        ];
        ranking
    }
}
