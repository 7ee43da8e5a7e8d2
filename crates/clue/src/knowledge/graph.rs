//! The layered graph whose paths are the deals.
//!
//! There is a layer for each card, in the automata's order. A node is a joint state, and an edge gives
//! the layer's card to one holder. A node's *past* is the weight of the paths that lead to it, and its
//! *future* that of the paths from it to the end. So the deals that use an edge weigh past times future.

use ethnum::U256;
use rustc_hash::FxHashMap;

use super::automaton::{Automata, JointState};
use super::{Holders, MOST_CARDS, MOST_HOLDERS};
use crate::rng::Rng;

/// A number for each card and holder.
pub(crate) type Grid = Vec<[f64; MOST_HOLDERS]>;

struct Layer {
    card: usize,
    /// Where each node's edges start, and where the last ends.
    starts: Vec<u32>,
    /// The next node, times [`MOST_HOLDERS`], plus the holder that takes the card.
    edges: Vec<u32>,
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
}

pub(super) struct Graph(Vec<Layer>);

impl Graph {
    /// Gives up once that has taken more than `work`.
    pub(super) fn new(automata: &Automata, mut work: usize) -> Option<Self> {
        let mut layers = Vec::new();
        let mut states: Vec<JointState> = vec![0];
        let mut numbers = FxHashMap::default();
        for (depth, &card) in automata.order.iter().enumerate() {
            let mut layer = Layer { card, starts: vec![0], edges: Vec::new() };
            let mut next_states = Vec::new();
            let mut spent = 0;
            numbers.clear();
            for &state in &states {
                automata.steps(depth, state, |holder, next| {
                    let number = *numbers.entry(next).or_insert_with(|| {
                        next_states.push(next);
                        next_states.len() as u32 - 1
                    });
                    layer.edges.push(number * MOST_HOLDERS as u32 + holder as u32);
                });
                layer.starts.push(layer.edges.len() as u32);
                spent = layer.edges.len() + 2 * next_states.len();
                if spent > work {
                    return None;
                }
            }
            work -= spent;
            layers.push(layer);
            states = next_states;
        }
        Some(Self(layers))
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
            let future =
                |node| layer.edges(node).map(|(holder, next)| bias[holder] * later[next]).sum::<f64>();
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
                    let weight = past * bias[layer.card][holder];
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
            let mut left = rng.fraction() * futures[0][node];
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
