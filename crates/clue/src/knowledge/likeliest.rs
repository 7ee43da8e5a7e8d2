//! The likeliest contents of the envelope.
//!
//! The likeliest card of each category need not make the likeliest solution, as the categories are not
//! independent. So this is a branch and bound over the categories in order, which weighs the graph again
//! for each card that it tries.

use super::Odds;

/// The edges that may be walked. Past that, the best solution so far is given.
const WORK: usize = 150_000_000;
/// Odds that differ by less than this factor are a tie, which the first solution keeps.
const TIE: f64 = 1.0 + 1e-9;

/// One card of each category, and the odds that the envelope holds them all.
#[derive(Default)]
pub(crate) struct Solution {
    pub(crate) cards: Vec<usize>,
    pub(crate) odds: f64,
}

struct EnvelopeSearch<'a> {
    odds: &'a Odds,
    /// A card of each of the first few categories.
    chosen: Vec<usize>,
    best: Solution,
    weighings_left: usize,
}

impl Odds {
    /// The likeliest solution, if its odds are over `least`.
    pub(crate) fn likeliest(&self, least: f64) -> Option<Solution> {
        let mut search = EnvelopeSearch {
            odds: self,
            chosen: Vec::new(),
            best: Solution { cards: Vec::new(), odds: least },
            weighings_left: (WORK / self.work_to_weigh().max(1)).max(self.categories().len()),
        };
        search.extend(&self.in_envelope_with(&[]));
        Some(search.best).filter(|best| !best.cards.is_empty())
    }
}

impl EnvelopeSearch<'_> {
    /// `joint` has, for each card, the odds that the envelope holds it and all of `chosen`.
    fn extend(&mut self, joint: &[f64]) {
        let open = &self.odds.categories()[self.chosen.len()..];
        // No solution is likelier than the best card of any one category.
        let best_of_each =
            open.iter().map(|category| category.iter().map(|card| joint[card]).fold(0.0, f64::max));
        let ceiling = best_of_each.fold(1.0, f64::min);
        let mut cards: Vec<usize> = open[0].iter().collect();
        cards.sort_by(|&a, &b| joint[b].total_cmp(&joint[a]));
        for card in cards {
            if joint[card].min(ceiling) <= self.best.odds * TIE {
                return;
            }
            self.chosen.push(card);
            if open.len() == 1 {
                self.best = Solution { cards: self.chosen.clone(), odds: joint[card].min(1.0) };
            } else if self.weighings_left > 0 {
                self.weighings_left -= 1;
                self.extend(&self.odds.in_envelope_with(&self.chosen));
            }
            self.chosen.pop();
        }
    }
}
