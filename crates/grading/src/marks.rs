//! Marks: a result on the line between those of two reference players, all on the same games.

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::ranking::{FinalMark, Placing, Ranking, Scale, rank_by_scores};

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
    /// Takes the last two placings as the low and the high reference, and marks the others.
    pub fn give_marks(&mut self) -> Result<()> {
        let (high, low) =
            self.placings.pop().zip(self.placings.pop()).context("the reference players have not played")?;
        let scale = Scale { low, high };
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
        for placing in &mut self.placings {
            let mark @ FinalMark { value, margin } = scale.mark(placing, self.unplayed);
            (placing.mark, placing.row["mark"], placing.row["mark_margin"]) =
                (Some(mark), value.into(), margin.into());
            placing.cells.push(format!("{value:.0} ± {margin:.0}"));
        }
        self.columns.push("mark");
        self.remarks.push(format!(
            "Mark = 100 × (result − {low_result}) / ({high_result} − {low_result}), from 0 to 100: those are the results of {low} and {high} on the \
             same games. The margin is that of a 95% interval. A forfeit lowers the mark only as a lost game, and drills do not count."
        ));
        self.json["players"] = self.rows().into();
        self.json["references"] = json!([scale.low.row, scale.high.row]);
        self.scale = Some(scale);
        Ok(())
    }
}
