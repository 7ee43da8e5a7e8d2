//! The layered graph whose paths are the deals.
//!
//! There is a layer for each card, in the automata's order. A node is a joint state, and an edge gives
//! the layer's card to one holder. A node's *past* is the weight of the paths that lead to it, and its
//! *future* that of the paths from it to the end. So the deals that use an edge weigh past times future.
//!
//! A graph that is too large can be *thinned*: nodes are dropped at random, and the survivors count for more.

use ethnum::U256;
use rustc_hash::FxHashMap;

use super::automaton::Automata;
use super::{Holders, MOST_CARDS, MOST_HOLDERS, Unsolved};
use crate::rng::Rng;

/// A number for each card and holder.
pub(crate) type Grid = Vec<[f64; MOST_HOLDERS]>;

struct Layer {
    card: usize,
    /// Where each node's edges start, and where the last ends.
    starts: Vec<u32>,
    /// The next node, times [`MOST_HOLDERS`], plus the holder that takes the card.
    edges: Vec<u32>,
    /// In a thinned graph, how many nodes each one stands for; otherwise empty.
    boosts: Vec<f64>,
}

impl Layer {
    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// The holder and the next node of each edge from `node`.
    fn edges(&self, node: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let edges = &self.edges[self.starts[node] as usize..self.starts[node + 1] as usize];
        edges.iter().map(|&edge| (edge as usize % MOST_HOLDERS, edge as usize / MOST_HOLDERS))
    }

    fn boost(&self, node: usize) -> f64 {
        self.boosts.get(node).copied().unwrap_or(1.0)
    }
}

pub(super) struct Graph(Vec<Layer>);

/// Keeps about `width` nodes. Each survives with a chance in proportion to its weight and is boosted
/// by one over that chance, so that every sum over paths keeps its expected value.
fn thin(weights: &[f64], width: usize, rng: &mut Rng) -> Vec<f64> {
    // A node that weighs `bar` or more is sure to survive. A few rounds settle the bar at which the
    // others are expected to fill the rest of the width.
    let mut bar = weights.iter().sum::<f64>() / width as f64;
    for _ in 0..3 {
        let (sure, rest) = weights.iter().fold((0, 0.0), |(sure, rest), &weight| {
            if weight >= bar { (sure + 1, rest) } else { (sure, rest + weight) }
        });
        bar = rest / width.saturating_sub(sure).max(1) as f64;
    }
    let boost = |&weight: &f64| match weight {
        _ if weight >= bar => 1.0,
        _ if rng.fraction() * bar < weight => bar / weight,
        _ => 0.0,
    };
    weights.iter().map(boost).collect()
}

impl Graph {
    /// The whole graph, or with `sample`, a random part of it of a given width.
    pub(super) fn new(
        automata: &Automata,
        mut sample: Option<(usize, &mut Rng)>,
        work: &mut usize,
    ) -> Result<Self, Unsolved> {
        let mut layers = Vec::new();
        let mut states = vec![0u128];
        let mut weights = vec![1.0];
        let mut numbers = FxHashMap::default();
        for (depth, &card) in automata.order.iter().enumerate() {
            let boosts = match &mut sample {
                Some((width, rng)) if states.len() > *width => thin(&weights, *width, rng),
                _ => Vec::new(),
            };
            let mut layer = Layer { card, starts: vec![0], edges: Vec::new(), boosts };
            let mut next_states = Vec::new();
            let mut next_weights = Vec::new();
            numbers.clear();
            for (node, (&state, weight)) in states.iter().zip(weights).enumerate() {
                let weight = weight * layer.boost(node);
                if weight > 0.0 {
                    automata.steps(depth, state, |holder, next| {
                        let number = *numbers.entry(next).or_insert_with(|| {
                            next_states.push(next);
                            next_weights.push(0.0);
                            next_states.len() as u32 - 1
                        });
                        next_weights[number as usize] += weight;
                        layer.edges.push(number * MOST_HOLDERS as u32 + holder as u32);
                    });
                }
                layer.starts.push(layer.edges.len() as u32);
                if layer.edges.len() + 2 * next_states.len() > *work {
                    return Err(Unsolved::TooHard);
                }
            }
            *work -= layer.edges.len() + 2 * next_states.len();
            layers.push(layer);
            states = next_states;
            weights = next_weights;
        }
        Ok(Self(layers))
    }

    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|layer| layer.edges.len()).sum()
    }

    /// The number of paths. With at most 12 holders and 64 cards, it fits.
    pub(super) fn count(&self) -> U256 {
        let step = |later: Vec<U256>, layer: &Layer| {
            (0..layer.nodes()).map(|node| layer.edges(node).map(|(_, next)| later[next]).sum()).collect()
        };
        self.0.iter().rev().fold(vec![U256::ONE], step)[0]
    }

    /// For each layer and node, the weight of the paths from there to the end.
    pub(super) fn futures(&self, bias: &Grid) -> Vec<Vec<f64>> {
        let mut futures = vec![vec![1.0]];
        for layer in self.0.iter().rev() {
            let later = &futures[futures.len() - 1];
            let bias = &bias[layer.card];
            let future = |node| {
                layer.boost(node)
                    * layer.edges(node).map(|(holder, next)| bias[holder] * later[next]).sum::<f64>()
            };
            futures.push((0..layer.nodes()).map(future).collect());
        }
        futures.reverse();
        futures
    }

    /// The weight of the deals in which each card is with each holder. A deal weighs the product of
    /// its biases.
    pub(super) fn weigh(&self, bias: &Grid) -> Grid {
        let mut grid = vec![[0.0; MOST_HOLDERS]; self.0.len()];
        let mut pasts = vec![1.0];
        for (layer, later) in self.0.iter().zip(&self.futures(bias)[1..]) {
            let mut next_pasts = vec![0.0; later.len()];
            for (node, past) in pasts.into_iter().enumerate().filter(|&(_, past)| past > 0.0) {
                for (holder, next) in layer.edges(node) {
                    let weight = past * layer.boost(node) * bias[layer.card][holder];
                    next_pasts[next] += weight;
                    grid[layer.card][holder] += weight * later[next];
                }
            }
            pasts = next_pasts;
        }
        grid
    }

    /// A deal drawn by weight: the holder of each card. There must be one.
    pub(super) fn draw(&self, bias: &Grid, futures: &[Vec<f64>], rng: &mut Rng) -> Holders {
        let mut deal = [0; MOST_CARDS];
        let mut node = 0;
        for (layer, futures) in self.0.iter().zip(futures.windows(2)) {
            // The edge that uses up `left` is taken, or the last one if rounding leaves some over.
            let mut left = rng.fraction() * futures[0][node] / layer.boost(node);
            for (holder, next) in layer.edges(node) {
                let weight = bias[layer.card][holder] * futures[1][next];
                if weight > 0.0 && left >= 0.0 {
                    deal[layer.card] = holder as u8;
                    node = next;
                    left -= weight;
                }
            }
        }
        deal
    }
}
