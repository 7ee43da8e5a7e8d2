//! A tournament's results as a table and as JSON.

use deduce_table::grading::Results;
use deduce_table::{Comparison, Standing};
use serde_json::{Value, json};

use crate::cli::class::{sheet, short_name};
use crate::output::{count, grouped};
use crate::terminal::columns;

pub const COLUMNS: [&str; 8] =
    ["player", "games", "wins", "rate", "95% interval", "turns", "slowest", "forfeits"];
/// The gap in win rate for which we say how many games are needed.
const GAP_OF_INTEREST: f64 = 0.05;

pub struct Run {
    pub games: u64,
    pub seed: u64,
}

pub fn row(standing: &Standing) -> Value {
    let (low, high) = standing.interval();
    let mut row = json!({
        "name": standing.name,
        "games": standing.games,
        "wins": standing.wins,
        "win_rate": standing.win_rate(),
        "win_rate_low": low,
        "win_rate_high": high,
        "mean_turns": standing.mean_turns(),
        "slowest_reply": standing.slowest_reply.map(|time| time.as_secs_f64()),
    });
    sheet::add_forfeits(&mut row, &standing.forfeits);
    row["rank"] = json!((standing.rank > 0).then_some(standing.rank));
    row
}

pub fn json(standings: &[Standing], run: &Run) -> Value {
    json!({"games": run.games, "seed": run.seed, "players": standings.iter().map(row).collect::<Vec<_>>()})
}

pub fn cells(standing: &Standing) -> Vec<String> {
    let (low, high) = standing.interval();
    vec![
        short_name(&standing.name),
        grouped(standing.games),
        grouped(standing.wins),
        format!("{:.1}%", 100.0 * standing.win_rate()),
        format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high),
        standing.mean_turns().map_or("-".into(), |turns| format!("{turns:.2}")),
        standing.slowest_reply.map_or("-".into(), |time| format!("{:.0} ms", time.as_secs_f64() * 1e3)),
        sheet::forfeits_in_words(&standing.forfeits),
    ]
}

pub fn table(standings: &[Standing], run: &Run) {
    let header = COLUMNS.iter().chain(&["rank"]).map(|&heading| heading.into()).collect();
    let rows = standings.iter().map(|standing| [cells(standing), vec![standing.rank.to_string()]].concat());
    say!("{}, seed {}\n{}", count(run.games, "game"), run.seed, columns(header, rows));
}

/// The `--games` that would show [`GAP_OF_INTEREST`], to two digits. Noise falls with the root of the games.
pub fn games_needed(results: &Results) -> Option<u64> {
    let games = (results.games as f64 * (results.visible_gap? / GAP_OF_INTEREST).powi(2)).max(1.0);
    let unit = 10u64.pow((games as u64).ilog10().saturating_sub(1));
    Some((games as u64).next_multiple_of(unit))
}

/// What the ranks mean, and how many games would tell more.
pub fn noise(results: &Results) -> Option<String> {
    let meaning = "A rank is 1 plus the number of players that are better beyond chance.";
    let (gap, games) = (100.0 * results.visible_gap?, grouped(games_needed(results)?));
    let shown = if gap < 100.0 { format!("gaps of about {gap:.1} points") } else { "almost nothing".into() };
    let interest = 100.0 * GAP_OF_INTEREST;
    Some(format!(
        "{meaning}\nThese games show {shown}. Telling apart players {interest} points apart takes about {games} games."
    ))
}

pub fn comparison(comparison: &Comparison, run: &Run, as_json: bool) {
    let difference = comparison.difference();
    let (low, high) = comparison.interval();
    let better = comparison.better();
    if as_json {
        let mut value = json(&comparison.standings, run);
        value["difference"] = difference.into();
        value["difference_low"] = low.into();
        value["difference_high"] = high.into();
        value["won_alone"] = json!(comparison.won_alone);
        value["p_value"] = comparison.p_value().into();
        value["better"] = json!(better);
        return say!("{value}");
    }
    table(&comparison.standings, run);
    let [first, second] = comparison.won_alone.map(grouped);
    say!("\nOn the same luck, games won by the first alone: {first}; by the second alone: {second}.");
    say!(
        "Difference: {:+.2} points (95% interval {:+.2} to {:+.2}).",
        100.0 * difference,
        100.0 * low,
        100.0 * high
    );
    let chance = format!("exact test, p = {:.3}", comparison.p_value()).replace("= 0.000", "< 0.001");
    match better {
        Some(side) => {
            say!("The difference is real: {} is better ({chance}).", comparison.standings[side].name)
        }
        None => say!("That could be chance ({chance}). Four times the games would halve the interval."),
    }
}
