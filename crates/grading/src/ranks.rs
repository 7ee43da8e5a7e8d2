//! Who is better than whom beyond chance.
//!
//! Two entrants are compared on the games in which one did better than the other. If they are equally good,
//! each such game goes either way as a coin does, which gives an exact test. Holm's method then keeps the
//! chance of any false verdict, among all the pairs, under 5%.

use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

pub(crate) const SIGNIFICANCE: f64 = 0.05;
/// How often a gap has to show, for us to say that so many games tell it.
const POWER: f64 = 0.8;

/// The chance that a fair coin splits at least as unevenly.
pub(crate) fn sign_test(first: u64, second: u64) -> f64 {
    let tosses = Binomial::new(0.5, first + second).expect("a half is a probability");
    (2.0 * tosses.cdf(first.min(second))).min(1.0)
}

/// `ahead[a][b]` is the number of games in which `a` did better than `b`.
#[derive(Clone, Debug)]
pub(crate) struct HeadToHead {
    pub(crate) ahead: Vec<Vec<u64>>,
}

impl HeadToHead {
    pub(crate) fn new(entrants: usize, ahead: impl Fn(usize, usize) -> u64) -> Self {
        Self { ahead: (0..entrants).map(|a| (0..entrants).map(|b| ahead(a, b)).collect()).collect() }
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.ahead.len()).flat_map(|a| (0..a).map(move |b| (a, b)))
    }

    /// For each, 1 plus the number of entrants that are better by more than chance explains, and of which `is_above` agrees.
    pub(crate) fn ranks(&self, is_above: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let test = |(a, b): (usize, usize)| (sign_test(self.ahead[a][b], self.ahead[b][a]), a, b);
        let mut tests: Vec<_> = self.pairs().map(test).collect();
        tests.sort_by(|x, y| x.0.total_cmp(&y.0));
        let mut ranks = vec![1; self.ahead.len()];
        for (done, &(chance, a, b)) in tests.iter().enumerate() {
            if chance * (tests.len() - done) as f64 > SIGNIFICANCE {
                break;
            }
            let (better, worse) = if self.ahead[a][b] > self.ahead[b][a] { (a, b) } else { (b, a) };
            ranks[worse] += usize::from(is_above(better, worse));
        }
        ranks
    }

    /// The smallest gap in win rate that shows four times in five, when each entrant has played `games`.
    /// It is `None` if no two ever differed.
    pub(crate) fn visible_gap(&self, games: f64) -> Option<f64> {
        let pairs = self.pairs().count() as f64;
        let telling: u64 = self.ahead.iter().flatten().sum();
        if telling == 0 {
            return None;
        }
        let normal = Normal::standard();
        let deviations = normal.inverse_cdf(1.0 - SIGNIFICANCE / 2.0 / pairs) + normal.inverse_cdf(POWER);
        Some(deviations * (telling as f64 / pairs).sqrt() / games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_test_matches_worked_values() {
        for (first, second, chance) in
            [(5, 0, 0.0625), (0, 6, 0.03125), (2, 8, 0.109375), (4, 4, 1.0), (0, 0, 1.0)]
        {
            assert!((sign_test(first, second) - chance).abs() < 1e-9, "{first} to {second}");
        }
    }

    #[test]
    fn a_rank_counts_only_those_that_are_clearly_better() {
        let wins = [200, 190, 120, 100, 0];
        let head_to_head = HeadToHead::new(5, |a, b| if a == b { 0 } else { wins[a] });
        assert_eq!(head_to_head.ranks(|_, _| true), [1, 1, 3, 3, 5]);
    }
}
