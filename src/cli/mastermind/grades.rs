//! The results of `mastermind arena`: as a table, as JSON, as CSV and as a report.

use anyhow::Result;
use deduce_table::grading::{Contest, Score};
use serde_json::{Value, json};

use crate::cli::class::report::{Entry, Report};
use crate::cli::class::{Dossier, sheet, short_name};
use crate::output::{count, grouped};
use crate::terminal::columns;

const COLUMNS: [&str; 7] = ["player", "total", "mean", "worst", "over optimum", "slowest", "forfeits"];
const RANKS: &str =
    "A rank is 1 plus the number of solvers that are quicker on more secrets than chance explains.";

pub struct Grades<'a> {
    pub contest: &'a Contest,
    pub secrets: usize,
    pub optimum: Option<u64>,
    pub scores: Vec<(&'a str, &'a Score)>,
}

fn worst(score: &Score) -> usize {
    score.guesses.iter().copied().max().unwrap_or(0)
}

impl<'a> Grades<'a> {
    fn mean(&self, score: &Score) -> f64 {
        score.total() as f64 / self.secrets as f64
    }

    /// The mean between the ends of its 95% interval, which shrinks to nothing as the sample nears the whole board.
    fn interval(&self, score: &Score) -> [f64; 3] {
        let (mean, played) = (self.mean(score), self.secrets as f64);
        let squares: f64 = score.guesses.iter().map(|&guesses| (guesses as f64 - mean).powi(2)).sum();
        let unplayed = 1.0 - played / self.contest.board.secrets() as f64;
        let margin = 1.96 * (unplayed * squares / (played - 1.0).max(1.0) / played).sqrt();
        [mean - margin, mean, mean + margin]
    }

    fn over_optimum(&self, score: &Score) -> Option<i64> {
        Some(score.total() as i64 - self.optimum? as i64)
    }

    fn row(&self, name: &str, score: &Score) -> Value {
        let mut row = json!({
            "name": name,
            "total": score.total(),
            "max": worst(score),
            "mean": self.mean(score),
            "over_optimum": self.over_optimum(score),
            "slowest_reply": score.slowest.as_secs_f64(),
        });
        sheet::add_forfeits(&mut row, &score.forfeits);
        row["rank"] = score.rank.into();
        row
    }

    fn cells(&self, name: &str, score: &Score) -> Vec<String> {
        vec![
            short_name(name),
            grouped(score.total() as u64),
            format!("{:.4}", self.mean(score)),
            worst(score).to_string(),
            self.over_optimum(score).map_or("-".into(), |over| format!("{over:+}")),
            format!("{:.0} ms", score.slowest.as_secs_f64() * 1e3),
            sheet::forfeits_in_words(&score.forfeits),
        ]
    }

    fn title(&self) -> String {
        format!("{}: {}, seed {}", self.contest.board, count(self.secrets, "secret"), self.contest.seed)
    }

    fn remarks(&self) -> Vec<String> {
        let optimum = self.optimum.map(|total| format!("The optimum is {}.", grouped(total)));
        let has_forfeits = self.scores.iter().any(|(_, score)| !score.forfeits.is_empty());
        let forfeit =
            has_forfeits.then(|| format!("A forfeit counts as {}.", count(self.contest.turns + 1, "guess")));
        optimum.into_iter().chain(forfeit).chain((self.scores.len() > 1).then(|| RANKS.into())).collect()
    }

    pub fn print(&self, as_json: bool, as_csv: bool) -> Result<()> {
        let rows: Vec<Value> = self.scores.iter().map(|(name, score)| self.row(name, score)).collect();
        if as_json {
            say!(
                "{}",
                json!({"secrets": self.secrets, "seed": self.contest.seed, "optimum": self.optimum, "players": rows})
            );
        } else if as_csv {
            say!("{}", sheet::csv(&rows)?.trim_end());
        } else {
            let header = COLUMNS.iter().chain(&["rank"]).map(|&heading| heading.into()).collect();
            let rows = self
                .scores
                .iter()
                .map(|(name, score)| [self.cells(name, score), vec![score.rank.to_string()]].concat());
            say!(
                "{}",
                format!("{}\n{}\n\n{}", self.title(), columns(header, rows), self.remarks().join("\n"))
                    .trim_end()
            );
        }
        Ok(())
    }

    pub fn report(&self, dossiers: Vec<Dossier<'a>>) -> Report<'a> {
        let entry = |(&(name, score), dossier): (&(&str, &Score), Dossier<'a>)| Entry {
            rank: score.rank,
            order: self.mean(score),
            interval: self.interval(score),
            cells: self.cells(name, score),
            row: self.row(name, score),
            dossier,
        };
        Report {
            title: format!("Mastermind, {}", self.title()),
            remarks: self.remarks(),
            measure: "mean guesses, with its 95% interval",
            columns: COLUMNS.map(String::from).to_vec(),
            entries: self.scores.iter().zip(dossiers).map(entry).collect(),
        }
    }
}
