//! Which deals are likely, once the rivals' questions are read.
//!
//! Deals are drawn from the exact counter, and each is weighed by the chance that the rivals would have asked as
//! they did. Most deals explain the questions badly, so the counter is *tilted* toward those that weighed most so
//! far, and the tilt is divided out again. It changes where we look, and never what we believe.

use rustc_hash::FxHashMap;

use super::world::{Asked, World};
use crate::cards::{CARDS, Theory};
use crate::knowledge::{Holders, Odds};
use crate::rng::Rng;

/// The deals that are drawn to correct the tilt, and then those that are believed in.
const TRIAL_DEALS: usize = 300;
const DEALS: usize = 800;
/// The power to which the chance of the rivals' questions is taken. Under 1, it allows for styles that we lack.
const TRUST: f64 = 0.85;

/// By card and holder.
pub(super) type Tilt = [[f64; 7]; CARDS];

pub(super) struct Belief {
    deals: Vec<Holders>,
    /// They sum to 1.
    weights: Vec<f64>,
}

fn tilts(tilt: &Tilt) -> impl Iterator<Item = (usize, usize, f64)> {
    (0..CARDS).flat_map(move |card| (0..7).map(move |holder| (holder, card, tilt[card][holder])))
}

impl Belief {
    /// `tilt` is improved, for the next time.
    pub(super) fn new(odds: &mut Odds, us: usize, history: &[Asked], tilt: &mut Tilt, rng: &mut Rng) -> Self {
        let players = odds.envelope();
        let weigh = |odds: &Odds, count: usize, rng: &mut Rng| {
            let deals = odds.draw(count, rng);
            let weight =
                |deal| libm::pow(World::new(deal, players, us, history, rng).1, TRUST) / odds.tilt_of(deal);
            let mut weights: Vec<f64> = deals.iter().map(weight).collect();
            let total: f64 = weights.iter().sum();
            weights
                .iter_mut()
                .for_each(|weight| *weight = if total > 0.0 { *weight / total } else { 1.0 / count as f64 });
            Self { deals, weights }
        };
        odds.tilt(tilts(tilt));
        weigh(odds, TRIAL_DEALS, rng).improve(tilt, odds);
        odds.tilt(tilts(tilt));
        let belief = weigh(odds, DEALS, rng);
        belief.improve(tilt, odds);
        belief
    }

    /// Moves `tilt` half of the way from the odds that it gave to what we now believe.
    fn improve(&self, tilt: &mut Tilt, odds: &Odds) {
        /// Keeps a cell that few deals had from being written off.
        const FLOOR: f64 = 0.02;
        let mut believed = [[0.0; 7]; CARDS];
        for (deal, weight) in self.deals.iter().zip(&self.weights) {
            believed.iter_mut().zip(deal).for_each(|(row, &holder)| row[usize::from(holder)] += weight);
        }
        for (card, row) in tilt.iter_mut().enumerate() {
            for (holder, factor) in row.iter_mut().enumerate() {
                let ratio = (believed[card][holder] + FLOOR) / (odds.of(holder, card) + FLOOR);
                *factor = (*factor * ratio.sqrt()).clamp(1e-2, 1e2);
            }
        }
    }

    /// `count` deals in proportion to their weights, with as little left to chance as can be.
    pub(super) fn sample(&self, count: usize, rng: &mut Rng) -> Vec<Holders> {
        let mut sample = Vec::with_capacity(count);
        let mut due = rng.fraction();
        for (deal, weight) in self.deals.iter().zip(&self.weights) {
            due += weight * count as f64;
            sample.resize((due as usize).max(sample.len()), *deal);
        }
        sample
    }

    /// The likeliest solution, and its odds.
    pub(super) fn likeliest(&self, envelope: usize) -> Option<(Theory, f64)> {
        let mut odds: FxHashMap<Vec<usize>, f64> = FxHashMap::default();
        for (deal, weight) in self.deals.iter().zip(&self.weights) {
            *odds
                .entry((0..CARDS).filter(|&card| usize::from(deal[card]) == envelope).collect())
                .or_default() += weight;
        }
        let (cards, odds) =
            odds.into_iter().max_by(|a, b| a.1.total_cmp(&b.1).then_with(|| a.0.cmp(&b.0)))?;
        Some((Theory::of(&cards), odds))
    }
}
