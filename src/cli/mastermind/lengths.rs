//! How long a strategy's games are, as a chart or as JSON.

use deduce_mastermind::{Board, Lengths};
use serde_json::json;

use crate::output::{count, grouped};

pub fn report(board: Board, lengths: &Lengths, proven: Option<bool>, json: bool) {
    let secrets = lengths.secrets();
    let total = lengths.total();
    let max = lengths.max();
    let mean = lengths.mean();
    if json {
        let mut value =
            json!({"secrets": secrets, "total": total, "max": max, "mean": mean, "lengths": lengths.games()});
        if let Some(proven) = proven {
            value["proven"] = proven.into();
        }
        return say!("{value}");
    }
    say!("{board}: {}\n\nguesses      secrets", count(secrets, "secret"));
    let most = lengths.games().iter().copied().max().unwrap_or(1);
    for (guesses, &games) in (1..).zip(lengths.games()) {
        say!("{guesses:>7} {:>12}  {}", grouped(games), "█".repeat((games * 40).div_ceil(most) as usize));
    }
    let proof = if proven == Some(true) { ", proven optimal" } else { "" };
    say!("\ntotal {}{proof}; mean {mean:.4}; worst case {max}", grouped(total));
}
