//! What a tournament of Mastermind has shown.

use deduce_answers::english::{count, grouped};
use serde_json::json;

use super::field::{Field, Score};
use super::optimum::optimum;
use crate::ranking::{Conduct, Placing, Ranking, as_an_idea, rank_by_scores};
use crate::record::Record;
use crate::tournament::Tournament;

const COLUMNS: &[&str] = &["total", "mean", "worst", "over optimum", "slowest", "forfeits"];
const RANKS: &str =
    "A rank is 1 plus the number of solvers that are quicker on more secrets than chance explains.";
/// A board with more secrets is never proven in the time that a baseline is waited for.
const MOST_SECRETS_WITH_OPTIMUM: u64 = 10_000;

impl Score {
    fn total(&self) -> usize {
        self.guesses.iter().sum()
    }

    /// The mean between the ends of its 95% interval, which shrinks to nothing as the sample nears all `secrets`.
    fn interval(&self, secrets: u64) -> [f64; 3] {
        let played = self.guesses.len() as f64;
        let mean = self.total() as f64 / played;
        let squares: f64 = self.guesses.iter().map(|&guesses| (guesses as f64 - mean).powi(2)).sum();
        let unplayed = 1.0 - played / secrets as f64;
        let margin = 1.96 * (unplayed * squares / (played - 1.0).max(1.0) / played).sqrt();
        [mean - margin, mean, mean + margin]
    }
}

/// What a solver that plays legally could try next. `excess` is its mean over the guesses that good play needs.
fn next_step(excess: f64) -> &'static str {
    match excess {
        1.5.. => "Use the replies: keep a list of the codes that fit all `rows`, and guess one of those.",
        1.15.. => "Open with two or three colours, and choose with care among the codes that still fit.",
        1.04.. => {
            "Look one guess ahead: for each guess, count how many fitting codes give each reply, and take the guess with the most different replies."
        }
        _ => "Also try guesses that cannot win, and search to the end of the game when few codes are left.",
    }
}

impl Tournament<Field<'_>> {
    /// By solver, how often it answered the same rows otherwise than the first time.
    pub fn changes_of_mind(&self) -> impl Iterator<Item = u64> {
        self.books.tally.iter().map(|score| score.changes_of_mind)
    }

    fn placing(&self, record: &Record, score: &Score, optimum: Option<u64>, good_mean: f64) -> Placing {
        let (total, worst) = (score.total(), score.guesses.iter().copied().max().unwrap_or(0));
        let interval @ [_, mean, _] = score.interval(self.contest.conditions.rules.board().secrets());
        let over_optimum = optimum.map(|optimum| total as i64 - optimum as i64);
        let conduct = Conduct {
            slowest_reply: Some(record.slowest_reply.unwrap_or_default()),
            forfeits: &record.forfeits,
        };
        let measures = json!({"name": record.name, "total": total, "max": worst, "mean": mean, "over_optimum": over_optimum});
        let cells = vec![
            grouped(total as u64),
            format!("{mean:.4}"),
            worst.to_string(),
            over_optimum.map_or("-".into(), |over| format!("{over:+}")),
        ];
        let (cells, row) = (conduct.complete_cells(cells), conduct.complete_row(measures, 1));
        let (scores, advice) = (
            score.guesses.iter().map(|&guesses| guesses as u8).collect(),
            as_an_idea(next_step(mean / good_mean)),
        );
        Placing {
            name: record.name.clone(),
            rank: 1,
            order: mean,
            interval,
            cells,
            row,
            scores,
            advice,
            mark: None,
            not_run: None,
        }
    }

    /// The solvers that have played every secret. If those are the whole board, it waits a few seconds for a
    /// proof of the optimum.
    pub fn ranking(&self) -> Ranking {
        let (conditions, secrets) = (self.contest.conditions, self.contest.secrets.len());
        let whole = self.books.tally.iter().take_while(|score| score.guesses.len() == secrets).count();
        let (records, scores) = (&self.records()[..whole], &self.books.tally[..whole]);
        let has_optimum = secrets as u64 == conditions.rules.board().secrets()
            && secrets as u64 <= MOST_SECRETS_WITH_OPTIMUM;
        let optimum = has_optimum.then(|| optimum(conditions.rules, &conditions.stop)).flatten();
        let all = conditions.rules.board().secrets() as f64;
        // Without the optimum, half of the usual limit is near enough for advice.
        let good_mean =
            optimum.map_or(conditions.rules.usual_turns() as f64 / 2.0, |total| total as f64 / all);
        let mut placings: Vec<_> = records
            .iter()
            .zip(scores)
            .map(|(record, score)| self.placing(record, score, optimum, good_mean))
            .collect();
        rank_by_scores(&mut placings.iter_mut().collect::<Vec<_>>());
        let has_forfeits = records.iter().any(|record| !record.forfeits.is_empty());
        let remarks = [
            optimum.map(|total| format!("The optimum is {}.", grouped(total))),
            has_forfeits.then(|| format!("A forfeit counts as {}.", count(conditions.turns + 1, "guess"))),
            (whole > 1).then(|| RANKS.into()),
        ];
        let rows: Vec<_> = placings.iter().map(|placing| &placing.row).collect();
        Ranking {
            game: "Mastermind".into(),
            extent: format!("{}: {}", conditions.rules, count(secrets, "secret")),
            seed: conditions.seed,
            remarks: remarks.into_iter().flatten().collect(),
            measure: "mean guesses, with its 95% interval",
            columns: COLUMNS.into(),
            is_a_rate: false,
            unplayed: 1.0 - secrets as f64 / all,
            scale: None,
            json: json!({"secrets": secrets, "seed": conditions.seed, "optimum": optimum, "players": rows}),
            placings,
        }
    }
}
