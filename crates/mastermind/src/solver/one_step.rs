//! The classic strategies that look one guess ahead, over every code of the board.
//!
//! A guess splits the candidates into parts by reply, and its *cost* is a [`Measure`] of their sizes. The
//! guess of least cost is played. Ties go to a candidate, then to the lowest code.
//!
//! The candidates are judged first, as one of them is usually near the best. The other guesses then come a
//! block at a time, and a *sift* drops, all at once, those of a block that cannot beat the best so far. On boards
//! small enough to have [`Families`], most blocks are passed over unseen.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::Code;
use crate::catalog::Catalog;
use crate::exact::MOST_CODES;
use crate::families::{Families, Survey};
use crate::guesses::Guesses;
use crate::kernel::{BLOCK, Bits, Planes, Probe, SIFT_DEPTH, Sieve, work};
use crate::rules::{Replies, Rules};
use crate::scale::Scale;
use crate::symmetry::Symmetry;

/// Judging so many candidates one by one is slower than meeting them in the catalog, thinned by symmetry.
const MOST_JUDGED_FIRST: usize = 1024;
/// On a set this small, judging a guess is quicker than asking whether a symmetric one is lower.
const MOST_WITHOUT_SYMMETRY_CHECK: usize = 256;
/// On a set this small many guesses tie for the best, and the lowest of them is soon met.
const MOST_JUDGED_LOWEST_FIRST: usize = 11;
const ALL_PASS: Bits = [!0; 4];

/// What a split is judged by. Lower is better, and 0 means that every part is a single code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    /// Codes beyond the first in the largest part.
    LargestPart,
    /// Codes beyond the first in each part: the fewer of these, the more parts.
    Collisions,
    Squares,
    Entropy,
}

/// The order of the fields is the order of preference.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Judged {
    cost: u64,
    cannot_win: bool,
    guess: Code,
}

impl Judged {
    /// The most that a guess which cannot win may cost, to be better than this. With a `lowest`, it is no lower a code.
    fn to_beat(self, lowest: Option<Code>) -> Option<u64> {
        let wins_a_tie = self.cannot_win && lowest.is_none_or(|lowest| lowest < self.guess);
        self.cost.checked_sub(u64::from(!wins_a_tie))
    }
}

/// The candidates of one position, prepared for the guesses that are not among them.
struct Set<'a> {
    codes: &'a [Code],
    planes: Planes,
    symmetry: Symmetry,
    sieve: Sieve,
}

pub(super) struct OneStep {
    catalog: Catalog,
    measure: Measure,
    /// What a part of each size adds to the measure.
    weights: Vec<u64>,
}

/// `size * log2(size)` in fixed point. Logarithms are summed over prime factors, so that splits of
/// equal entropy get exactly equal weights.
fn entropy_weights(sizes: usize) -> Vec<u64> {
    const ONE: f64 = (1u64 << 37) as f64;
    let mut logs = vec![0u64; sizes];
    for number in 2..sizes {
        // A sieve: no smaller prime has added to a prime's logarithm.
        let is_prime = logs[number] == 0;
        if !is_prime {
            continue;
        }
        let log = (libm::log2(number as f64) * ONE) as u64;
        let mut power = number;
        while power < sizes {
            for multiple in (power..sizes).step_by(power) {
                logs[multiple] += log;
            }
            power = power.saturating_mul(number);
        }
    }
    (0..).zip(logs).map(|(size, log)| size * log).collect()
}

impl OneStep {
    pub(super) fn new(rules: Rules, measure: Measure) -> Self {
        let sizes = 0..rules.secrets.secrets().max(2) + 1;
        let weights = match measure {
            Measure::LargestPart | Measure::Collisions => sizes.map(|size| size.saturating_sub(1)).collect(),
            Measure::Squares => sizes.map(|size| size * size - size).collect(),
            Measure::Entropy => entropy_weights(sizes.end as usize),
        };
        Self { catalog: Catalog::new(rules), measure, weights }
    }

    fn judge(&self, candidates: &Planes, guess: Code, probe: &Probe) -> Judged {
        let kernel = &self.catalog.kernel;
        if self.measure == Measure::LargestPart {
            let largest = kernel.largest(candidates, probe);
            return Judged { cost: largest.value - 1, cannot_win: !largest.wins, guess };
        }
        let weight = kernel.weigh(candidates, probe, &self.weights);
        Judged { cost: weight.value, cannot_win: !weight.wins, guess }
    }

    /// Drops guesses that must cost more than `most`, where that is cheaper than judging each.
    fn sift(&self, guesses: &Guesses<'_>, candidates: &mut Sieve, most: u64) -> Bits {
        let kernel = &self.catalog.kernel;
        // Counting parts, the kernel takes a win for two. That only lets a few more candidates pass.
        // A sift takes a step for each candidate, however few guesses of the block are left.
        let is_cheaper = candidates.len() < guesses.len() * work(candidates.len());
        if !is_cheaper {
            return ALL_PASS;
        }
        if self.measure == Measure::LargestPart {
            if most >= SIFT_DEPTH as u64 {
                return ALL_PASS;
            }
            // Small parts have to be many, and counting parts is the quicker sift.
            if most == 0 {
                return kernel.sift_parts(guesses.block, candidates, candidates.len());
            }
            return kernel.sift_largest(guesses.block, candidates, most as usize + 1, guesses.kept);
        }
        let fewest_parts = self.fewest_parts(candidates.len(), most);
        if fewest_parts > 2 { kernel.sift_parts(guesses.block, candidates, fewest_parts) } else { ALL_PASS }
    }

    /// No guess costs less on a set of this size, if none makes over `most_parts` parts.
    fn least_cost(&self, size: usize, most_parts: usize) -> u64 {
        let most_parts = self.catalog.rules.win().min(most_parts).max(2);
        match self.measure {
            Measure::Collisions => size.saturating_sub(most_parts) as u64,
            Measure::LargestPart => (size - 1).div_ceil(most_parts) as u64 - 1,
            _ => 0,
        }
    }

    /// Once `stop` is set, it gives the best so far.
    pub(super) fn guess(&self, candidates: &[Code], earlier: &[Code], stop: &AtomicBool) -> Code {
        if candidates.len() <= 2 {
            return candidates[0];
        } else if self.catalog.rules.hard || self.catalog.rules.replies != Replies::Counts {
            return self.guess_without_sifts(candidates, earlier, stop);
        }
        let narrowed = self.catalog.narrowed(candidates, earlier);
        narrowed.widen(self.guess_among(narrowed.catalog, &narrowed.codes, &narrowed.earlier, stop))
    }

    fn guess_without_sifts(&self, candidates: &[Code], earlier: &[Code], stop: &AtomicBool) -> Code {
        let mut scale = Scale::new(self.catalog.rules, candidates);
        let judge = |guess| {
            let is_minimax = self.measure == Measure::LargestPart;
            let weight = if is_minimax { scale.largest(guess) } else { scale.weigh(guess, &self.weights) };
            Judged { cost: weight.value, cannot_win: !weight.wins, guess }
        };
        let guesses = self.catalog.different_guesses(candidates, earlier).into_iter();
        guesses.take_while(|_| !stop.load(Relaxed)).map(judge).min().map_or(candidates[0], |best| best.guess)
    }

    fn guess_among(
        &self,
        catalog: &Catalog,
        candidates: &[Code],
        earlier: &[Code],
        stop: &AtomicBool,
    ) -> Code {
        let probes: Vec<Probe> = candidates.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), catalog.rules.pegs());
        let mut best = Judged { cost: u64::MAX, cannot_win: true, guess: candidates[0] };

        let candidates_go_first = candidates.len() <= MOST_JUDGED_FIRST;
        if candidates_go_first {
            for (&code, probe) in candidates.iter().zip(&probes) {
                best = best.min(self.judge(&planes, code, probe));
                if best.cost == 0 {
                    return best.guess;
                }
            }
        }

        if candidates_go_first && best.cost <= self.least_cost(candidates.len(), usize::MAX) {
            return best.guess;
        }
        let has_families = candidates_go_first && catalog.codes.len() as u64 <= MOST_CODES;
        let survey = has_families.then(|| Survey::new(catalog.families(), candidates));
        let most_saved = survey.as_ref().map_or(usize::MAX, |survey| survey.most_saved);
        let least_cost = self.least_cost(candidates.len(), most_saved);
        if candidates_go_first && best.cost <= least_cost {
            return best.guess;
        }
        let mut symmetry = Symmetry::of_colors(catalog.rules, earlier, candidates);
        if candidates.len() > MOST_WITHOUT_SYMMETRY_CHECK {
            symmetry = symmetry.with_pegs(earlier, candidates);
        }
        let mut set = Set { codes: candidates, planes, symmetry, sieve: Sieve::new(candidates) };
        if let Some(survey) = survey.filter(|_| candidates.len() > MOST_JUDGED_LOWEST_FIRST) {
            return self.best_by_families(catalog.families(), &survey, &mut set, best).guess;
        }
        for guesses in catalog.blocks(&set.symmetry) {
            // Guesses come lowest first, so a later one wins a tie only as a candidate that is not yet judged.
            let must_gain = u64::from(candidates_go_first);
            if best.cost < least_cost + must_gain || stop.load(Relaxed) {
                break;
            }
            for index in guesses.among(self.sift(&guesses, &mut set.sieve, best.cost - must_gain)) {
                let guess = catalog.codes[index];
                if set.symmetry.is_lowest(guess) {
                    best = best.min(self.judge(&set.planes, guess, &catalog.probes[index]));
                }
            }
        }
        best.guess
    }

    /// A guess that costs at most `cost` on a set of this `size` makes at least so many parts.
    fn fewest_parts(&self, size: usize, cost: u64) -> usize {
        match self.measure {
            Measure::LargestPart => size.div_ceil(cost as usize + 1),
            // Each code that shares a part adds at least the weight of a pair.
            _ => size.saturating_sub((cost / self.weights[2]) as usize),
        }
    }

    /// The best of all guesses, given the `best` of the candidates. Only blocks with a family that may beat it are sifted.
    fn best_by_families(
        &self,
        all: &Families,
        &Survey { ref families, ref savings, most_saved }: &Survey,
        set: &mut Set<'_>,
        mut best: Judged,
    ) -> Judged {
        let size = set.codes.len();
        let wanted =
            |best: Judged| best.to_beat(None).map_or(usize::MAX, |cost| self.fewest_parts(size, cost));
        let least_cost = self.least_cost(size, most_saved);
        let mut is_sifted = [false; MOST_CODES as usize / BLOCK];
        all.by_savings(savings, wanted(best)..=most_saved, |saved, number, family| {
            let has_room = |cost: u64| {
                let parts = self.fewest_parts(size, cost);
                // One of what a candidate's family saves is for the win, and its candidates are judged already.
                (saved > parts || saved == parts && !families.contains(&number))
                    && set.symmetry.admits(family.colors)
                    && (self.measure != Measure::LargestPart
                        || all.crowded(family, &set.planes, cost as u32 + 1) == 0)
            };
            if !best.to_beat(Some(all.lowest_of(family))).is_some_and(has_room) {
                return wanted(best);
            }
            for block in family.blocks().filter(|&block| !std::mem::replace(&mut is_sifted[block], true)) {
                let (Some(guesses), Some(cost)) = (all.block(block, &set.symmetry), best.to_beat(None))
                else {
                    continue;
                };
                for index in guesses.among(self.sift(&guesses, &mut set.sieve, cost)) {
                    let guess = all.codes[index];
                    let may_beat = |cost| cost >= least_cost;
                    if best.to_beat(Some(guess)).is_some_and(may_beat) && set.symmetry.is_lowest(guess) {
                        best = best.min(self.judge(&set.planes, guess, &all.probes[index]));
                    }
                }
            }
            wanted(best)
        });
        best
    }
}
