//! Marks: a result on the line between those of two reference players, all on the same games.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::class::Member;
use crate::evidence::Drilled;
use crate::ranking::{FinalMark, Placing, Ranking, Scale, rank_by_scores};
use crate::record::Record;

impl Scale {
    /// By game, how much better than the low reference.
    fn leads(&self, placing: &Placing) -> Vec<f64> {
        self.low
            .scores
            .iter()
            .zip(&placing.scores)
            .map(|(&low, &own)| f64::from(low) - f64::from(own))
            .collect()
    }

    /// A mark is a ratio of two sums over the same games, so its margin comes from each game's residual (the delta method).
    fn mark(&self, placing: &Placing, unplayed: f64) -> FinalMark {
        let (own, high) = (self.leads(placing), self.leads(&self.high));
        let (games, span) = (own.len() as f64, high.iter().sum::<f64>());
        let ratio = own.iter().sum::<f64>() / span;
        let squares: f64 = own.iter().zip(&high).map(|(own, high)| (own - ratio * high).powi(2)).sum();
        // One more game that differs keeps the margin from vanishing where all games were lost.
        let deviation = (unplayed * (squares + 1.0) * games / (games - 1.0).max(1.0)).sqrt() / span;
        FinalMark { value: 100.0 * ratio.clamp(0.0, 1.0) + 0.0, margin: 196.0 * deviation }
    }
}

impl Ranking {
    /// The first placings are those of `members`. One that we found no way to run, and that then made no move, loses
    /// its mark: the trouble may be ours.
    pub fn set_aside_unrun(&mut self, members: &[Member], records: &[Record]) {
        let has_marks = self.scale.is_some();
        for (place, placing) in self.placings.iter_mut().enumerate() {
            let trouble = members.get(place).and_then(|member| member.trouble.clone());
            placing.not_run = trouble.filter(|_| !records[place].evidence.has_moved);
            if placing.not_run.is_some() || !has_marks {
                (placing.mark, placing.row["mark"], placing.row["mark_margin"]) =
                    (None, json!(null), json!(null));
                if let Some(cell) = placing.cells.last_mut().filter(|_| has_marks) {
                    *cell = "not run".into();
                }
            }
            placing.row["not_run"] = json!(placing.not_run);
        }
        self.refresh_json();
    }

    /// Takes the last two placings as the low and the high reference, and marks the others. Of the 100, `legal_share`
    /// are for the `drills`, which are by entrant.
    pub fn give_marks(&mut self, legal_share: u8, drills: &[Vec<Drilled>]) -> Result<()> {
        let (high, low) =
            self.placings.pop().zip(self.placings.pop()).context("the reference players have not played")?;
        let scale = Scale { low, high, legal_share };
        let (low, high, [low_result, high_result]) = (
            &scale.low.name,
            &scale.high.name,
            [&scale.low, &scale.high].map(|placing| self.result_of(placing)),
        );
        let is_higher = scale.leads(&scale.high).iter().sum::<f64>() > 0.0;
        ensure!(
            is_higher,
            "there are no marks, as {high} ({high_result}) did not beat {low} ({low_result}); --marks takes LOW:HIGH"
        );
        rank_by_scores(&mut self.placings.iter_mut().collect::<Vec<_>>());
        let (legal, winning) = (f64::from(legal_share), 100 - legal_share);
        for (place, placing) in self.placings.iter_mut().enumerate() {
            let drills = drills.get(place).map_or(&[][..], Vec::as_slice);
            // A built-in player has no drills, and always plays legally.
            let failed = drills.iter().filter(|drilled| drilled.foul.is_some()).count() as f64
                / drills.len().max(1) as f64;
            let FinalMark { value, margin } = scale.mark(placing, self.unplayed);
            let weight = f64::from(winning) / 100.0;
            let (value, margin) = (legal * (1.0 - failed) + weight * value, weight * margin);
            let mark = FinalMark { value, margin };
            (placing.mark, placing.row["mark"], placing.row["mark_margin"]) =
                (Some(mark), value.into(), margin.into());
            placing.cells.push(format!("{value:.0} ± {margin:.0}"));
        }
        self.columns.push("mark");
        let (for_drills, drills_count) = match legal_share {
            0 => (String::new(), ", and drills do not count"),
            share => (format!("{share} × the share of drills passed + "), ""),
        };
        self.remarks.push(format!(
            "Mark = {for_drills}{winning} × (result − {low_result}) / ({high_result} − {low_result}), with that ratio kept from 0 to 1: those are the results of \
             {low} and {high} on the same games. The margin is that of a 95% interval. A forfeit lowers the mark only as a lost game{drills_count}."
        ));
        self.refresh_json();
        self.json["references"] = json!([scale.low.row, scale.high.row]);
        self.scale = Some(scale);
        Ok(())
    }
}
