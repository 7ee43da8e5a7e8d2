//! `mastermind rank`: the exact total after each guess of a position.

use anyhow::Result;
use clap::{Args, ValueEnum};
use deduce_answers::english::{count, grouped};
use deduce_answers::mastermind::{RankedJson, RankingJson};
use deduce_mastermind::rank_with_progress;

use super::rows;
use super::setup::Setup;
use crate::cli::Threads;
use crate::terminal;

/// With more codes left, a whole ranking can take minutes.
const SLOW_CODES: usize = 5000;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Csv,
}

#[derive(Args)]
pub struct Rank {
    /// Each guess so far with its reply, such as 1122=0,1. With none, the openings are ranked
    #[arg(value_name = "GUESS=REPLY")]
    rows: Vec<String>,
    /// Rank only the best N, which is much quicker
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    top: Option<u16>,
    /// How to print the table
    #[arg(long, default_value = "text", conflicts_with = "json")]
    format: Format,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    setup: Setup,
}

impl Rank {
    pub fn run(self) -> Result<()> {
        let (rules, rows) = rows::read(&self.setup, &self.rows)?;
        let refusal = |error| rows::refusal(error, &self.setup, rules, &rows, &self.rows);
        let remaining = rules.remaining(&rows).map_err(refusal)?;
        if remaining > SLOW_CODES {
            note!(
                "Each guess on {} takes a proof of its own. --top makes it quicker.",
                count(remaining, "code")
            );
        }
        self.threads.start()?;
        let bar = terminal::progress::bar(0, "guesses");
        let show = |done, all| {
            bar.update(|state| {
                state.set_len(all as u64);
                state.set_pos(done as u64);
            })
        };
        let rank = || rank_with_progress(rules, &rows, self.top.map(usize::from), &show);
        let ranked = terminal::progress::ticking(&bar, rank).map_err(refusal)?;
        bar.finish_and_clear();
        let ranking = RankingJson::of(remaining, &ranked, &self.setup.palette());
        let mean = |ranked: &RankedJson| format!("{:.4}", ranked.total as f64 / remaining as f64);
        match self.format {
            _ if self.json => say!("{}", serde_json::json!(ranking)),
            Format::Csv => {
                say!("guess,total,mean,can_win");
                for ranked in &ranking.guesses {
                    say!("{},{},{},{}", ranked.guess, ranked.total, mean(ranked), ranked.can_win);
                }
            }
            Format::Text => {
                let row = |ranked: &RankedJson| {
                    let can_win = if ranked.can_win { "yes" } else { "no" };
                    vec![ranked.guess.clone(), grouped(ranked.total), mean(ranked), can_win.into()]
                };
                let header = ["guess", "total", "mean", "can win"].map(String::from).into();
                tell!("{rules}: {} left. Guesses count from here on.\n", count(remaining, "code"));
                say!("{}", terminal::columns(header, ranking.guesses.iter().map(row)));
            }
        }
        Ok(())
    }
}
