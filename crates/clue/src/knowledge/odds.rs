//! The odds of every card with every holder: exact within a budget of work, and estimated past it.

use super::automaton::Automata;
use super::facts::Facts;
use super::graph::{Graph, Grid};
use super::{Holders, MOST_HOLDERS};
use crate::Rng;
use crate::cards::{members, set_of};

/// Independent samples, whose spread says how good their mean is.
const SAMPLES: usize = 8;
/// Student's t for a 95% interval from that many.
const T_95: f64 = 2.365;
/// Edges walked in the search for the likeliest solution.
const SOLUTION_WORK: usize = 150_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    Contradiction,
    TooHard,
}

pub(crate) struct Odds {
    facts: Facts,
    /// The whole graph, or several samples of it.
    graphs: Vec<Graph>,
    bias: Grid,
    /// The weight of all deals, by graph.
    weights: Vec<f64>,
    grid: Grid,
    /// For each card, the holders that are not ruled out.
    possible: Vec<u64>,
    /// For an estimate: the widest 95% margin of any cell.
    pub(crate) margin: Option<f64>,
}

impl Odds {
    /// About two seconds of work, in steps of the automata.
    pub(crate) const BUDGET: usize = 30_000_000;

    pub(crate) fn new(facts: Facts) -> Result<Self, Unsolved> {
        Self::within(facts, Self::BUDGET, Self::BUDGET / 3)
    }

    fn within(mut facts: Facts, counting: usize, sampling: usize) -> Result<Self, Unsolved> {
        let mut work = Self::BUDGET;
        let automata = Automata::new(&mut facts, &mut work)?;
        let graphs = match Graph::new(&automata, None, &mut work.min(counting)) {
            Ok(graph) => vec![graph],
            Err(_) => {
                let width = sampling / SAMPLES / facts.cards() / facts.holders.len();
                let sample = |stream| {
                    Graph::new(&automata, Some((width, &mut Rng::new(0, stream))), &mut { usize::MAX })
                };
                (0..SAMPLES as u64).map(sample).collect::<Result<_, _>>()?
            }
        };
        let bias = vec![[1.0; MOST_HOLDERS]; facts.cards()];
        let possible = (0..facts.cards()).map(|card| facts.candidates(card)).collect();
        let mut odds =
            Self { facts, graphs, weights: Vec::new(), grid: Vec::new(), bias, possible, margin: None };
        odds.reweigh();
        if odds.weights.iter().all(|&weight| weight == 0.0) {
            return Err(if odds.margin.is_some() {
                odds.facts.check(&mut work).err().unwrap_or(Unsolved::TooHard)
            } else {
                Unsolved::Contradiction
            });
        } else if odds.margin.is_none() {
            odds.possible = odds
                .grid
                .iter()
                .map(|row| set_of((0..MOST_HOLDERS).filter(|&holder| row[holder] > 0.0)))
                .collect();
        }
        Ok(odds)
    }

    fn reweigh(&mut self) {
        let grids: Vec<Grid> = self.graphs.iter().map(|graph| graph.weigh(&self.bias)).collect();
        self.weights = grids.iter().map(|grid| grid[0].iter().sum()).collect();
        let pooled = |card: usize| {
            std::array::from_fn::<f64, MOST_HOLDERS, _>(|holder| {
                grids.iter().map(|grid| grid[card][holder]).sum()
            })
        };
        self.grid = (0..self.bias.len())
            .map(pooled)
            .map(|row| row.map(|weight| weight / row.iter().sum::<f64>()))
            .collect();
        let count = grids.len() as f64;
        let total = self.weights.iter().sum::<f64>();
        let margin = |cell: usize| {
            let (card, holder) = (cell / MOST_HOLDERS, cell % MOST_HOLDERS);
            let misses = grids
                .iter()
                .zip(&self.weights)
                .map(|(grid, weight)| (grid[card][holder] - self.grid[card][holder] * weight) / total);
            T_95 * (misses.map(|miss| miss * miss).sum::<f64>() * count / (count - 1.0)).sqrt()
        };
        // The spread means nothing unless most samples found deals.
        let found = self.weights.iter().filter(|&&weight| weight > 0.0).count();
        self.margin = (grids.len() > 1).then(|| {
            if 2 * found > SAMPLES {
                (0..MOST_HOLDERS * self.grid.len()).map(margin).fold(0.0, f64::max)
            } else {
                1.0
            }
        });
    }

    /// Multiplies the weight of the deals in which a holder has a card. What is certain stays so.
    pub(crate) fn lean(&mut self, leanings: impl Iterator<Item = (usize, usize, f64)>) {
        leanings.for_each(|(holder, card, factor)| {
            self.bias[card][holder] = (self.bias[card][holder] * factor).clamp(1e-4, 1e4)
        });
        self.reweigh();
    }

    /// The number of deals in decimal, if they were counted.
    pub(crate) fn deals(&self) -> Option<String> {
        self.margin.is_none().then(|| self.graphs[0].count().to_string())
    }

    pub(crate) fn categories(&self) -> &[u64] {
        &self.facts.categories
    }

    pub(crate) fn envelope(&self) -> usize {
        self.facts.envelope()
    }

    pub(crate) fn of(&self, holder: usize, card: usize) -> f64 {
        self.grid[card][holder]
    }

    /// The holders that are not ruled out, a bit for each. An estimate rules out only by plain deduction.
    pub(crate) fn possible(&self, card: usize) -> u64 {
        self.possible[card]
    }

    pub(crate) fn holder(&self, card: usize) -> Option<usize> {
        self.possible[card].is_power_of_two().then(|| self.possible[card].ilog2() as usize)
    }

    /// The envelope's card of each category, where it is certain.
    pub(crate) fn solution(&self) -> Vec<Option<usize>> {
        self.categories()
            .iter()
            .map(|&category| members(category).find(|&card| self.holder(card) == Some(self.envelope())))
            .collect()
    }

    /// About `count` deals, drawn by weight.
    pub(super) fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Holders> {
        let mut deals = Vec::with_capacity(count);
        let total = self.weights.iter().sum::<f64>();
        for (graph, weight) in self.graphs.iter().zip(&self.weights) {
            let futures = graph.futures(&self.bias);
            deals.extend(
                (0..(count as f64 * weight / total).ceil() as usize)
                    .map(|_| graph.draw(&self.bias, &futures, rng)),
            );
        }
        deals
    }

    /// The likeliest contents of the envelope with their odds, if those are over `least`.
    pub(crate) fn likeliest(&self, least: f64) -> Option<(Vec<usize>, f64)> {
        let mut best = (Vec::new(), least);
        let size = self.graphs.iter().map(Graph::size).sum::<usize>();
        let joint = self.grid.iter().map(|row| row[self.envelope()]).collect();
        self.extend(
            &mut Vec::new(),
            joint,
            &mut best,
            &mut (SOLUTION_WORK / size.max(1)).max(self.categories().len()),
        );
        (!best.0.is_empty()).then_some(best)
    }

    /// `joint` gives the odds that the envelope holds all of `chosen` and each further card.
    fn extend(
        &self,
        chosen: &mut Vec<usize>,
        joint: Vec<f64>,
        best: &mut (Vec<usize>, f64),
        passes: &mut usize,
    ) {
        let categories = &self.categories()[chosen.len()..];
        let envelope = self.envelope();
        let ceiling = categories
            .iter()
            .map(|&category| members(category).map(|card| joint[card]).fold(0.0, f64::max))
            .fold(1.0, f64::min);
        let mut cards: Vec<usize> = members(categories[0]).collect();
        cards.sort_by(|&a, &b| joint[b].total_cmp(&joint[a]));
        for card in cards {
            if joint[card].min(ceiling) <= best.1 * (1.0 + 1e-9) {
                return;
            }
            chosen.push(card);
            if categories.len() == 1 {
                *best = (chosen.clone(), joint[card].min(1.0));
            } else if *passes > 0 {
                *passes -= 1;
                let mut bias = self.bias.clone();
                let total = self.weights.iter().sum::<f64>();
                chosen.iter().for_each(|&card| bias[card][..envelope].fill(0.0));
                let grids: Vec<Grid> = self.graphs.iter().map(|graph| graph.weigh(&bias)).collect();
                let joint = (0..bias.len())
                    .map(|card| grids.iter().map(|grid| grid[card][envelope]).sum::<f64>() / total)
                    .collect();
                self.extend(chosen, joint, best, passes);
            }
            chosen.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knowledge::Fact;

    #[test]
    fn an_estimate_is_close_and_claims_no_false_certainty() {
        let mut facts = Facts::new(crate::cards::CATEGORIES.map(set_of).to_vec(), [3; 6].into_iter());
        (0..8).for_each(|turn| {
            facts.add(Fact::HasOneOf(turn % 6, set_of([turn % 5, 6 + turn % 4, 12 + turn])))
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
            assert_eq!(exact.possible(card) & !estimate.possible(card), 0);
        }
    }
}
