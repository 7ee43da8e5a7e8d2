//! The odds of every card with every holder: exact within a budget of work, and estimated past it.

use super::automaton::Automata;
use super::facts::Facts;
use super::graph::{Graph, Grid};
use super::{Holders, MOST_HOLDERS, Unsolved};
use crate::rng::Rng;
use crate::sets::{CardSet, HolderSet};

/// Independent samples, whose spread says how good their mean is.
const SAMPLES: usize = 8;
/// Student's t for a 95% interval from that many.
const T_95: f64 = 2.365;

pub(crate) struct Odds {
    facts: Facts,
    /// The whole graph, or several samples of it.
    graphs: Vec<Graph>,
    /// A deal weighs the product of these, for each card and its holder. They are 1 unless tilted.
    bias: Grid,
    /// The weight of all deals, by graph.
    weights: Vec<f64>,
    grid: Grid,
    /// By card.
    possible_holders: Vec<HolderSet>,
    /// For an estimate: the widest 95% margin of any cell.
    pub(crate) margin: Option<f64>,
}

impl Odds {
    /// About two seconds of work, in steps of the automata.
    pub(crate) const BUDGET: usize = 30_000_000;

    pub(crate) fn new(facts: Facts) -> Result<Self, Unsolved> {
        Self::within(facts, Self::BUDGET, Self::BUDGET / 3)
    }

    /// Counts if that takes no more work than `counting`, and otherwise samples with about `sampling`.
    fn within(mut facts: Facts, counting: usize, sampling: usize) -> Result<Self, Unsolved> {
        let mut work = Self::BUDGET;
        let automata = Automata::new(&mut facts, &mut work)?;
        let cards = facts.card_count();
        let graphs = match Graph::new(&automata, None, &mut work.min(counting)) {
            Ok(graph) => vec![graph],
            Err(_) => {
                let width = sampling / SAMPLES / cards / facts.holders.len();
                let sample = |stream| {
                    Graph::new(&automata, Some((width, &mut Rng::new(0, stream))), &mut { usize::MAX })
                };
                (0..SAMPLES as u64).map(sample).collect::<Result<_, _>>()?
            }
        };
        let is_exact = graphs.len() == 1;
        let mut odds = Self {
            possible_holders: (0..cards).map(|card| facts.possible_holders(card)).collect(),
            facts,
            graphs,
            bias: vec![[1.0; MOST_HOLDERS]; cards],
            weights: Vec::new(),
            grid: Vec::new(),
            margin: None,
        };
        odds.reweigh();
        let found_a_deal = odds.weights.iter().any(|&weight| weight > 0.0);
        if !found_a_deal && is_exact {
            return Err(Unsolved::Contradiction);
        }
        if !found_a_deal {
            // The samples may have missed the few deals that there are.
            return odds.facts.check(&mut work).and(Err(Unsolved::TooHard));
        }
        if is_exact {
            let with_some_odds =
                |row: &[f64; MOST_HOLDERS]| (0..MOST_HOLDERS).filter(|&holder| row[holder] > 0.0).collect();
            odds.possible_holders = odds.grid.iter().map(with_some_odds).collect();
        }
        Ok(odds)
    }

    fn reweigh(&mut self) {
        let grids: Vec<Grid> = self.graphs.iter().map(|graph| graph.weigh(&self.bias)).collect();
        // Every deal gives the first card to somebody.
        self.weights = grids.iter().map(|grid| grid[0].iter().sum()).collect();
        let pooled_odds = |card: usize| {
            let pooled: [f64; MOST_HOLDERS] =
                std::array::from_fn(|holder| grids.iter().map(|grid| grid[card][holder]).sum());
            let total: f64 = pooled.iter().sum();
            pooled.map(|weight| weight / total)
        };
        self.grid = (0..self.bias.len()).map(pooled_odds).collect();
        self.margin = (grids.len() > 1).then(|| self.widest_margin(&grids));
    }

    /// By the usual standard error of a ratio of sums, from each sample's distance to the pooled odds.
    fn widest_margin(&self, samples: &[Grid]) -> f64 {
        // The spread means nothing unless most samples found deals.
        if 2 * self.weights.iter().filter(|&&weight| weight > 0.0).count() <= SAMPLES {
            return 1.0;
        }
        let count = samples.len() as f64;
        let total: f64 = self.weights.iter().sum();
        let margin = |card: usize, holder: usize| {
            let miss = |(sample, weight): (&Grid, &f64)| {
                (sample[card][holder] - self.grid[card][holder] * weight) / total
            };
            let squares: f64 = samples.iter().zip(&self.weights).map(miss).map(|miss| miss * miss).sum();
            T_95 * (squares * count / (count - 1.0)).sqrt()
        };
        let widest_for = |card| (0..MOST_HOLDERS).map(|holder| margin(card, holder)).fold(0.0, f64::max);
        (0..self.grid.len()).map(widest_for).fold(0.0, f64::max)
    }

    /// For each holder, card and factor, multiplies the weight of the deals in which that holder has that
    /// card. What is certain stays so, and nothing becomes impossible.
    pub(crate) fn tilt(&mut self, tilts: impl IntoIterator<Item = (usize, usize, f64)>) {
        for (holder, card, factor) in tilts {
            self.bias[card][holder] = (self.bias[card][holder] * factor).clamp(1e-4, 1e4);
        }
        self.reweigh();
    }

    /// The number of deals in decimal, if they were counted.
    pub(crate) fn deals(&self) -> Option<String> {
        self.margin.is_none().then(|| self.graphs[0].count().to_string())
    }

    pub(crate) fn categories(&self) -> &[CardSet] {
        &self.facts.categories
    }

    pub(crate) fn envelope(&self) -> usize {
        self.facts.envelope()
    }

    pub(crate) fn of(&self, holder: usize, card: usize) -> f64 {
        self.grid[card][holder]
    }

    /// The holders that are not ruled out. An estimate rules out only by plain deduction.
    pub(crate) fn possible_holders(&self, card: usize) -> HolderSet {
        self.possible_holders[card]
    }

    /// Who has `card`, if that is certain.
    pub(crate) fn holder(&self, card: usize) -> Option<usize> {
        self.possible_holders[card].only()
    }

    /// The envelope's card of each category, where it is certain.
    pub(crate) fn solution(&self) -> Vec<Option<usize>> {
        let solved =
            |category: &CardSet| category.iter().find(|&card| self.holder(card) == Some(self.envelope()));
        self.categories().iter().map(solved).collect()
    }

    /// About `count` deals, drawn by weight.
    pub(super) fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Holders> {
        let mut deals = Vec::with_capacity(count);
        let total: f64 = self.weights.iter().sum();
        for (graph, weight) in self.graphs.iter().zip(&self.weights) {
            let futures = graph.futures(&self.bias);
            let share = (count as f64 * weight / total).ceil() as usize;
            deals.extend((0..share).map(|_| graph.draw(&self.bias, &futures, rng)));
        }
        deals
    }

    /// What it costs to weigh the deals once.
    pub(super) fn edges(&self) -> usize {
        self.graphs.iter().map(Graph::size).sum()
    }

    /// For each card, the odds that the envelope holds both it and all of `others`.
    pub(super) fn in_envelope_with(&self, others: &[usize]) -> Vec<f64> {
        let envelope = self.envelope();
        if others.is_empty() {
            return self.grid.iter().map(|row| row[envelope]).collect();
        }
        let mut bias = self.bias.clone();
        for &card in others {
            bias[card][..envelope].fill(0.0);
        }
        let grids: Vec<Grid> = self.graphs.iter().map(|graph| graph.weigh(&bias)).collect();
        let total: f64 = self.weights.iter().sum();
        (0..bias.len())
            .map(|card| grids.iter().map(|grid| grid[card][envelope]).sum::<f64>() / total)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knowledge::Fact;

    #[test]
    fn an_estimate_is_close_and_claims_no_false_certainty() {
        let mut facts = Facts::new(crate::cards::categories().to_vec(), [3; 6].into_iter());
        (0..8).for_each(|turn| {
            facts.add(Fact::HasOneOf {
                holder: turn % 6,
                cards: CardSet::from_iter([turn % 5, 6 + turn % 4, 12 + turn]),
            })
        });
        let exact = Odds::new(facts.clone()).unwrap();
        let estimate = Odds::within(facts, 0, 250_000).unwrap();
        let margin = estimate.margin.unwrap();
        assert!(
            exact.margin.is_none() && estimate.deals().is_none() && (1e-6..0.25).contains(&margin),
            "{margin}"
        );
        for (holder, card) in (0..7).flat_map(|holder| (0..21).map(move |card| (holder, card))) {
            assert!((exact.of(holder, card) - estimate.of(holder, card)).abs() <= margin);
            assert!((exact.possible_holders(card) - estimate.possible_holders(card)).is_empty());
        }
    }
}
