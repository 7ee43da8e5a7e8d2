//! An estimate of the odds from several independent walks, whose disagreement says how good it is.

use super::facts::Facts;
use super::graph::Grid;
use super::walk::Terrain;
use super::{Holders, Limits, MOST_HOLDERS};
use crate::rng::Rng;

/// Together they take about a second.
pub(super) const WALKS: usize = 16;
const STEPS_OF_A_WALK: usize = 2_000_000;
/// Student's t for 95%, with the eight walks that a margin needs at least.
const T_95: f64 = 2.365;

/// Deals that fit, from each walk that found any.
pub(super) struct Sample {
    walks: Vec<Vec<Holders>>,
    cards: usize,
}

impl Sample {
    /// `None` if no walk finds a deal.
    pub(super) fn new(facts: &Facts, walks: usize, limits: &Limits) -> Option<Self> {
        let terrain = Terrain::new(facts);
        let walks = (0..walks as u64)
            .take_while(|_| !limits.is_stopped())
            .map(|stream| terrain.walk(STEPS_OF_A_WALK, Rng::new(0, stream)));
        let walks: Vec<_> = walks.filter(|deals| !deals.is_empty()).collect();
        (!walks.is_empty()).then_some(Self { walks, cards: facts.card_count() })
    }

    pub(super) fn len(&self) -> usize {
        self.walks.iter().map(Vec::len).sum()
    }

    /// For each card and holder, the share of `deals` that are `wanted` and have it so.
    fn shares(&self, deals: &[Holders], wanted: &impl Fn(&Holders) -> bool) -> Grid {
        let mut grid = vec![[0.0; MOST_HOLDERS]; self.cards];
        for deal in deals.iter().filter(|deal| wanted(deal)) {
            for (row, &holder) in grid.iter_mut().zip(deal) {
                row[usize::from(holder)] += 1.0;
            }
        }
        grid.into_iter().map(|row| row.map(|count| count / deals.len() as f64)).collect()
    }

    /// For each card and holder, the odds that a deal is `wanted` and has it so. Each walk counts the same.
    pub(super) fn odds_where(&self, wanted: impl Fn(&Holders) -> bool) -> Grid {
        let grids: Vec<Grid> = self.walks.iter().map(|deals| self.shares(deals, &wanted)).collect();
        let mean = |card: usize, holder: usize| {
            grids.iter().map(|grid| grid[card][holder]).sum::<f64>() / grids.len() as f64
        };
        (0..self.cards).map(|card| std::array::from_fn(|holder| mean(card, holder))).collect()
    }

    /// The widest 95% margin of any cell of `odds`, which are this sample's.
    pub(super) fn margin(&self, odds: &Grid) -> f64 {
        if 2 * self.walks.len() < WALKS {
            return 1.0;
        }
        let grids: Vec<Grid> = self.walks.iter().map(|deals| self.shares(deals, &|_| true)).collect();
        let count = grids.len() as f64;
        let margin = |card: usize, holder: usize| {
            let misses = grids.iter().map(|grid| grid[card][holder] - odds[card][holder]);
            T_95 * (misses.map(|miss| miss * miss).sum::<f64>() / (count - 1.0) / count).sqrt()
        };
        let widest_for = |card| (0..MOST_HOLDERS).map(|holder| margin(card, holder)).fold(0.0, f64::max);
        (0..self.cards).map(widest_for).fold(0.0, f64::max)
    }

    pub(super) fn draw(&self, rng: &mut Rng) -> Holders {
        let deals = &self.walks[rng.below(self.walks.len())];
        deals[rng.below(deals.len())]
    }
}
