//! The odds of every card with every holder: exact within a budget of work, and estimated past it.

use super::automaton::Automata;
use super::facts::Facts;
use super::graph::{Graph, Grid};
use super::sample::{Sample, WALKS};
use super::{Holders, Limits, MOST_HOLDERS, Unsolved};
use crate::rng::Rng;
use crate::sets::{CardSet, HolderSet};

/// For rough odds, counting gets one in so many parts of its usual work.
const ROUGH_SHARE: usize = 32;
/// Their margins are then about three times as wide as usual.
const ROUGH_WALKS: usize = 2;

enum CountedDeals {
    Counted {
        graph: Graph,
        /// A deal weighs the product of these, for each card and its holder. They are 1 unless tilted.
        bias: Grid,
        /// The weight of all deals.
        total: f64,
    },
    Sampled {
        sample: Sample,
        /// The widest 95% margin of any cell.
        margin: f64,
    },
}

pub(crate) struct Odds {
    facts: Facts,
    deals: CountedDeals,
    grid: Grid,
    /// By card.
    possible_holders: Vec<HolderSet>,
}

/// The odds, and the weight of all deals.
fn weigh(graph: &Graph, bias: &Grid) -> (Grid, f64) {
    let weights = graph.weigh(bias);
    // Every deal gives the first card to somebody.
    let total = weights[0].iter().sum();
    let as_odds = |row: [f64; MOST_HOLDERS]| {
        let total: f64 = row.iter().sum();
        row.map(|weight| weight / total)
    };
    (weights.into_iter().map(as_odds).collect(), total)
}

impl Odds {
    pub(crate) fn new(facts: Facts) -> Result<Self, Unsolved> {
        Self::within(facts, &Limits::default())
    }

    pub(crate) fn within(facts: Facts, limits: &Limits) -> Result<Self, Unsolved> {
        Self::with_work(facts.budget(limits), WALKS, facts, limits)
    }

    /// For odds that only go into an estimate. A large table gets a small part of the usual work.
    pub(crate) fn rough(facts: Facts, limits: &Limits) -> Result<Self, Unsolved> {
        match Self::with_work(facts.budget(limits) / ROUGH_SHARE, ROUGH_WALKS, facts.clone(), limits) {
            Err(Unsolved::TooHard) => Self::within(facts, limits),
            odds => odds,
        }
    }

    /// If counting takes more than `work`, so many `walks` sample the deals.
    fn with_work(mut work: usize, walks: usize, mut facts: Facts, limits: &Limits) -> Result<Self, Unsolved> {
        if limits.is_stopped() {
            return Err(Unsolved::TooHard);
        }
        let graph = match Automata::new(&mut facts, &mut work) {
            Err(Unsolved::Contradiction) => return Err(Unsolved::Contradiction),
            automata => automata.ok().and_then(|automata| Graph::new(&automata, work)),
        };
        match graph {
            Some(graph) => Self::counted(facts, graph),
            None => Self::sampled(facts, walks, limits),
        }
    }

    fn counted(facts: Facts, graph: Graph) -> Result<Self, Unsolved> {
        let bias = vec![[1.0; MOST_HOLDERS]; facts.card_count()];
        let (grid, total) = weigh(&graph, &bias);
        if total == 0.0 {
            return Err(Unsolved::Contradiction);
        }
        let with_some_odds =
            |row: &[f64; MOST_HOLDERS]| (0..MOST_HOLDERS).filter(|&holder| row[holder] > 0.0).collect();
        let possible_holders = grid.iter().map(with_some_odds).collect();
        Ok(Self { facts, deals: CountedDeals::Counted { graph, bias, total }, grid, possible_holders })
    }

    /// `facts` must be propagated.
    fn sampled(facts: Facts, walks: usize, limits: &Limits) -> Result<Self, Unsolved> {
        let Some(sample) = Sample::new(&facts, walks, limits) else {
            // The walks may have missed the few deals that there are.
            let mut work = facts.budget(limits);
            return facts.check(&mut work).and(Err(Unsolved::TooHard));
        };
        let grid = sample.odds_where(|_| true);
        let margin = sample.margin(&grid);
        let possible_holders = (0..facts.card_count()).map(|card| facts.possible_holders(card)).collect();
        Ok(Self { facts, deals: CountedDeals::Sampled { sample, margin }, grid, possible_holders })
    }

    /// For each holder, card and factor, weighs the deals in which that holder has that card by the factor, in
    /// place of any earlier one. What is certain stays so, and nothing becomes impossible. An estimate is left as it is.
    pub(crate) fn tilt(&mut self, tilts: impl IntoIterator<Item = (usize, usize, f64)>) {
        let CountedDeals::Counted { graph, bias, total } = &mut self.deals else { return };
        for (holder, card, factor) in tilts {
            bias[card][holder] = factor;
        }
        (self.grid, *total) = weigh(graph, bias);
    }

    /// What `deal` weighs.
    pub(crate) fn tilt_of(&self, deal: &Holders) -> f64 {
        let CountedDeals::Counted { bias, .. } = &self.deals else { return 1.0 };
        bias.iter().zip(deal).map(|(row, &holder)| row[usize::from(holder)]).product()
    }

    /// The number of deals in decimal, if they were counted.
    pub(crate) fn deals(&self) -> Option<String> {
        match &self.deals {
            CountedDeals::Counted { graph, .. } => Some(graph.count().to_string()),
            CountedDeals::Sampled { .. } => None,
        }
    }

    /// For an estimate: the widest 95% margin of any cell.
    pub(crate) fn margin(&self) -> Option<f64> {
        match self.deals {
            CountedDeals::Counted { .. } => None,
            CountedDeals::Sampled { margin, .. } => Some(margin),
        }
    }

    pub(crate) fn is_larger_than_any_edition(&self) -> bool {
        self.facts.is_larger_than_any_edition()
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

    /// `count` deals, drawn by weight.
    pub(crate) fn draw(&self, count: usize, rng: &mut Rng) -> Vec<Holders> {
        match &self.deals {
            CountedDeals::Counted { graph, bias, .. } => {
                let futures = graph.futures(bias);
                (0..count).map(|_| graph.draw(bias, &futures, rng)).collect()
            }
            CountedDeals::Sampled { sample, .. } => (0..count).map(|_| sample.draw(rng)).collect(),
        }
    }

    /// What it costs to weigh the deals once, in edges of a graph.
    pub(super) fn work_to_weigh(&self) -> usize {
        match &self.deals {
            CountedDeals::Counted { graph, .. } => graph.size(),
            CountedDeals::Sampled { sample, .. } => 16 * sample.len(),
        }
    }

    /// For each card, the odds that the envelope holds both it and all of `others`.
    pub(crate) fn in_envelope_with(&self, others: &[usize]) -> Vec<f64> {
        let envelope = self.envelope();
        match &self.deals {
            _ if others.is_empty() => self.grid.iter().map(|row| row[envelope]).collect(),
            CountedDeals::Counted { graph, bias, total } => {
                let mut bias = bias.clone();
                for &card in others {
                    bias[card][..envelope].fill(0.0);
                }
                graph.weigh(&bias).iter().map(|row| row[envelope] / total).collect()
            }
            CountedDeals::Sampled { sample, .. } => {
                let grid =
                    sample.odds_where(|deal| others.iter().all(|&card| usize::from(deal[card]) == envelope));
                grid.iter().map(|row| row[envelope]).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::{Deal, Theory, categories};
    use crate::knowledge::Fact;

    /// What a spectator knows after some random turns. Odd seeds leave the hand sizes open.
    fn true_facts(seed: u64) -> Facts {
        let mut rng = Rng::new(seed, 0);
        let players = 4 + seed as usize % 3;
        let deal = Deal::shuffled(players, &mut rng).unwrap();
        let size = |hand: &Vec<_>| {
            if seed % 2 == 1 { 18 / players..=18usize.div_ceil(players) } else { hand.len()..=hand.len() }
        };
        let mut facts = Facts::new(categories().to_vec(), deal.hands().iter().map(size));
        for _ in 0..10 + 2 * seed {
            let cards = rng.pick(Theory::all()).unwrap().set();
            let holder = rng.below(players);
            let has_one = deal.hands()[holder].iter().any(|card| cards.contains(card.index()));
            facts.add(if has_one {
                Fact::HasOneOf { holder, cards }
            } else {
                Fact::LacksAll { holder, cards }
            });
        }
        let wrong = rng.pick(Theory::all().filter(|&theory| theory != deal.solution())).unwrap();
        facts.add(Fact::LacksOneOf { holder: players, cards: wrong.set() });
        facts
    }

    #[test]
    fn margins_hold_against_exact_counts_and_no_certainty_is_false() {
        let mut open_cells = 0;
        let mut outside_the_margin = 0;
        for seed in 0..20 {
            let exact = Odds::new(true_facts(seed)).unwrap();
            let estimate = Odds::sampled(exact.facts.clone(), WALKS / 2, &Limits::default()).unwrap();
            let margin = estimate.margin().unwrap();
            assert!(
                exact.margin().is_none() && estimate.deals().is_none() && margin < 0.1,
                "{seed}: {margin}"
            );
            for card in (0..21).filter(|&card| exact.holder(card).is_none()) {
                assert!((exact.possible_holders(card) - estimate.possible_holders(card)).is_empty());
                for holder in (0..=exact.envelope()).filter(|&holder| exact.of(holder, card) > 0.0) {
                    open_cells += 1;
                    outside_the_margin +=
                        usize::from((exact.of(holder, card) - estimate.of(holder, card)).abs() > margin);
                }
            }
        }
        assert!(
            open_cells > 1000 && 20 * outside_the_margin <= open_cells,
            "{outside_the_margin} of {open_cells}"
        );
    }
}
