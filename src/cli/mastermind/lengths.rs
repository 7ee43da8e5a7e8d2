//! How long a strategy's games are, as a chart or as JSON.

use deduce_answers::english::{count, grouped};
use deduce_mastermind::{Board, Lengths};
use serde_json::json;

/// What a run was asked for, which a proof holds under, and whether it has one.
pub struct Claim {
    pub is_proven: bool,
    pub first: Option<String>,
    pub max_guesses: Option<u8>,
}

impl Claim {
    fn in_words(&self) -> String {
        if !self.is_proven {
            return String::new();
        }
        let limit = self.max_guesses.map(|most| format!(" within {}", count(most, "guess")));
        let start = self.first.as_ref().map(|first| format!(" of those that start with {first}"));
        format!(", proven optimal{}{}", limit.unwrap_or_default(), start.unwrap_or_default())
    }
}

pub fn report(board: Board, lengths: &Lengths, claim: Option<&Claim>, json: bool) {
    let secrets = lengths.secrets();
    let total = lengths.total();
    let max = lengths.max();
    let mean = lengths.mean();
    if json {
        let mut value =
            json!({"secrets": secrets, "total": total, "max": max, "mean": mean, "lengths": lengths.games()});
        if let Some(claim) = claim {
            value["proven"] = claim.is_proven.into();
            value["first"] = json!(claim.first);
            value["max_guesses"] = json!(claim.max_guesses);
        }
        return say!("{value}");
    }
    say!("{board}: {}\n\nguesses      secrets", count(secrets, "secret"));
    let most = lengths.games().iter().copied().max().unwrap_or(1);
    for (guesses, &games) in (1..).zip(lengths.games()) {
        say!("{guesses:>7} {:>12}  {}", grouped(games), "█".repeat((games * 40).div_ceil(most) as usize));
    }
    let proof = claim.map(Claim::in_words).unwrap_or_default();
    say!("\ntotal {}{proof}; mean {mean:.4}; worst case {max}", grouped(total));
}
