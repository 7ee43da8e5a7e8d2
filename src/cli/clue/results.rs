//! A tournament's results as a table, as JSON and as CSV.

use anyhow::Result;
use deduce_table::{Cause, Comparison, Standing};
use serde_json::{Value, json};

use crate::output::{count, grouped, join};
use crate::terminal::{columns, is_screen};

pub struct Run {
    pub games: u64,
    pub seed: u64,
}

fn row(standing: &Standing) -> Value {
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
        "forfeits": standing.forfeits.values().sum::<u64>(),
    });
    for cause in Cause::ALL {
        row[format!("forfeits_{cause}")] = standing.forfeits.get(cause).copied().unwrap_or(0).into();
    }
    row
}

pub fn json(standings: &[Standing], run: &Run) -> Value {
    json!({"games": run.games, "seed": run.seed, "players": standings.iter().map(row).collect::<Vec<_>>()})
}

/// Every name starts with a bot's name or `exec:`, so none can be taken for a formula.
pub fn csv(standings: &[Standing]) -> Result<String> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for (index, standing) in standings.iter().enumerate() {
        let Value::Object(fields) = row(standing) else { continue };
        if index == 0 {
            csv.write_record(fields.keys())?;
        }
        csv.write_record(fields.values().map(|value| match value {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        }))?;
    }
    Ok(String::from_utf8(csv.into_inner()?)?)
}

/// On a narrow screen, only the end of a command, which is where two programs mostly differ.
fn short_name(name: &str) -> String {
    const OTHER_COLUMNS: usize = 60;
    let name = name.trim_start_matches("exec:").replace(" {host} {port}", "");
    let room = usize::from(console::Term::stdout().size().1).saturating_sub(OTHER_COLUMNS).max(20);
    match name.chars().count().saturating_sub(room) {
        excess @ 1.. if is_screen() => format!("…{}", name.chars().skip(excess + 1).collect::<String>()),
        _ => name,
    }
}

pub fn table(standings: &[Standing], run: &Run) {
    let header = ["player", "games", "wins", "rate", "95% interval", "turns", "slowest", "forfeits"];
    let rows = standings.iter().map(|standing| {
        let (low, high) = standing.interval();
        let forfeits = join(standing.forfeits.iter().map(|(cause, times)| format!("{times} {cause}")), ", ");
        vec![
            short_name(&standing.name),
            grouped(standing.games),
            grouped(standing.wins),
            format!("{:.1}%", 100.0 * standing.win_rate()),
            format!("{:.1}-{:.1}%", 100.0 * low, 100.0 * high),
            standing.mean_turns().map_or("-".into(), |turns| format!("{turns:.2}")),
            standing.slowest_reply.map_or("-".into(), |time| format!("{:.0} ms", time.as_secs_f64() * 1e3)),
            if forfeits.is_empty() { "0".into() } else { forfeits },
        ]
    });
    say!(
        "{}, seed {}\n{}",
        count(run.games, "game"),
        run.seed,
        columns(header.map(String::from).to_vec(), rows)
    );
}

pub fn note_fouls(standings: &[Standing]) {
    for standing in standings {
        if let Some((game, foul)) = &standing.first_foul {
            note!("{} first forfeited in game {}: {}", standing.name, game + 1, foul.explanation);
        }
    }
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
    match better {
        Some(side) => say!("The difference is real: {} is better.", comparison.standings[side].name),
        None => say!("That could be chance. Four times the games would halve the interval."),
    }
}
