//! How long a strategy's games are, as a chart or as JSON.

use anyhow::{Result, bail};
use deduce_answers::english::{count, grouped};
use deduce_mastermind::{Lengths, Rules};
use serde_json::{Value, json};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Total,
    WorstCase,
    /// The least worst case, and then the least total within it.
    Both,
}

/// What a run was asked for, which a proof holds under, and whether it has one.
pub struct Claim {
    pub is_proven: bool,
    pub first: Option<String>,
    pub max_guesses: Option<u8>,
    /// What the run looks for.
    pub goal: Goal,
}

impl Claim {
    fn add_to(&self, result: &mut Value) {
        result["proven"] = self.is_proven.into();
        result["first"] = json!(self.first);
        result["max_guesses"] = json!(self.max_guesses);
    }

    /// What is proven of the total, and what of the worst case.
    fn in_words(&self) -> (String, String) {
        let start =
            self.first.as_ref().map(|first| format!(" of those that start with {first}")).unwrap_or_default();
        let limit =
            self.max_guesses.map(|most| format!(" within {}", count(most, "guess"))).unwrap_or_default();
        match self.goal {
            _ if !self.is_proven => Default::default(),
            Goal::Total => (format!(", proven optimal{limit}{start}"), " in this strategy".into()),
            Goal::WorstCase => (String::new(), format!(", proven the least possible{start}")),
            Goal::Both => (format!(", proven optimal{limit} (the fewest possible){start}"), String::new()),
        }
    }
}

/// Fails, as no strategy was found. If it is proven that there is none, that is a result too.
pub fn report_none(rules: Rules, claim: &Claim, json: bool) -> Result<()> {
    let limit = count(claim.max_guesses.unwrap_or(u8::MAX), "guess");
    if !claim.is_proven {
        bail!("no strategy within {limit} was found; more --effort may find one");
    } else if json {
        let mut value = json!({"secrets": rules.board().secrets(), "total": null, "max": null, "mean": null, "lengths": []});
        claim.add_to(&mut value);
        say!("{value}");
    }
    let start = claim.first.as_ref().map(|first| format!(" that starts with {first}")).unwrap_or_default();
    bail!("no strategy{start} finds every secret within {limit}: the search has proven it")
}

pub fn report(rules: Rules, lengths: &Lengths, claim: Option<&Claim>, json: bool) {
    let secrets = lengths.secrets();
    let total = lengths.total();
    let max = lengths.max();
    let mean = lengths.mean();
    if json {
        let mut value =
            json!({"secrets": secrets, "total": total, "max": max, "mean": mean, "lengths": lengths.games()});
        if let Some(claim) = claim {
            claim.add_to(&mut value);
        }
        return say!("{value}");
    }
    say!("{rules}: {}\n\nguesses      secrets", count(secrets, "secret"));
    let most = lengths.games().iter().copied().max().unwrap_or(1);
    for (guesses, &games) in (1..).zip(lengths.games()) {
        say!("{guesses:>7} {:>12}  {}", grouped(games), "█".repeat((games * 40).div_ceil(most) as usize));
    }
    let (of_total, of_max) = claim.map(Claim::in_words).unwrap_or_default();
    say!("\ntotal {}{of_total}; mean {mean:.4}; worst case {max}{of_max}", grouped(total));
    if claim.is_some_and(|claim| claim.is_proven && claim.goal == Goal::Total) {
        tell!("Another strategy may have a lower worst case. `strategy least-worst-case` finds the least.");
    }
}
