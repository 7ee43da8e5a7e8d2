//! The classic strategies that look one guess ahead, over every code of the board.

use crate::catalog::{Catalog, Guesses};
use crate::kernel::{Bits, Planes, Probe, SIFT_DEPTH, effort, slot};
use crate::symmetry::Symmetry;
use crate::{Board, Code};

/// What a split is judged by. Lower is better, and 0 means that every part is a single code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    LargestPart,
    /// Codes beyond the first in each part: the fewer of these, the more parts.
    Collisions,
    Squares,
    Entropy,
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
    let mut logs = vec![0u64; sizes];
    for number in 2..sizes {
        if logs[number] == 0 {
            let log = (libm::log2(number as f64) * (1u64 << 37) as f64) as u64;
            for power in std::iter::successors(Some(number), |power| {
                power.checked_mul(number).filter(|&next| next < sizes)
            }) {
                (power..sizes).step_by(power).for_each(|multiple| logs[multiple] += log);
            }
        }
    }
    (0..).zip(logs).map(|(size, log)| size * log).collect()
}

impl OneStep {
    pub(super) fn new(board: Board, measure: Measure) -> Self {
        let sizes = 0..board.secrets().max(2) + 1;
        let weights = match measure {
            Measure::LargestPart | Measure::Collisions => sizes.map(|size| size.saturating_sub(1)).collect(),
            Measure::Squares => sizes.map(|size| size * size - size).collect(),
            Measure::Entropy => entropy_weights(sizes.end as usize),
        };
        Self { catalog: Catalog::new(board), measure, weights }
    }

    /// The measure of a guess, and whether it loses ties by not being a candidate.
    fn judge(&self, planes: &Planes, guess: &Probe) -> (u64, bool) {
        let kernel = &self.catalog.kernel;
        let weight = match self.measure {
            Measure::LargestPart => kernel.largest(planes, guess),
            _ => kernel.weigh(planes, guess, &self.weights),
        };
        (weight.value - u64::from(self.measure == Measure::LargestPart), !weight.wins)
    }

    /// Drops guesses whose measure cannot be `most` or less, where that is cheaper than judging each.
    fn sift(&self, guesses: &Guesses<'_>, probes: &[Probe], most: u64) -> Bits {
        let kernel = &self.catalog.kernel;
        let judging = guesses.len() * effort(probes.len());
        match self.measure {
            Measure::LargestPart if most < SIFT_DEPTH as u64 && probes.len() < judging => {
                kernel.sift_largest(guesses.block, probes, most as usize + 1, guesses.kept)
            }
            Measure::LargestPart => [!0; 4],
            // Each collision adds at least the weight of a pair.
            _ => match probes.len().saturating_sub((most / self.weights[2]) as usize) {
                parts if parts > 2 && probes.len() < judging => {
                    kernel.sift_parts(guesses.block, probes, parts)
                }
                _ => [!0; 4],
            },
        }
    }

    /// Ties go to a candidate, then to the lowest code.
    pub(super) fn guess(&self, candidates: &[Code], earlier: &[Code]) -> Code {
        if candidates.len() <= 2 {
            return candidates[0];
        }
        let Catalog { board, codes, .. } = &self.catalog;
        let probes: Vec<Probe> = candidates.iter().copied().map(Probe::new).collect();
        let planes = Planes::of_probes(probes.iter().copied(), board.pegs());
        let mut best = ((u64::MAX, true), candidates[0]);
        for (probe, &code) in probes.iter().zip(candidates) {
            if best.0.0 == 0 {
                return best.1;
            } else if candidates.len() > 1024 {
                break;
            }
            best = best.min((self.judge(&planes, probe), code));
        }
        // The candidates were judged already, unless there are so many that symmetry matters.
        let ties_matter = candidates.len() > 1024;
        let most_parts = slot(board.pegs(), board.pegs()).max(2);
        let floor = if self.measure == Measure::Collisions {
            candidates.len().saturating_sub(most_parts) as u64
        } else {
            0
        };
        let symmetry = Symmetry::of_colors(*board, earlier, candidates).with_pegs(earlier);
        for guesses in self.catalog.blocks(&symmetry) {
            let Some(most) = best.0.0.checked_sub(u64::from(!ties_matter)).filter(|&most| most >= floor)
            else {
                break;
            };
            for index in guesses.among(self.sift(&guesses, &probes, most)) {
                if candidates.len() <= 256 || symmetry.is_lowest(codes[index]) {
                    best = best.min((self.judge(&planes, &self.catalog.probes[index]), codes[index]));
                }
            }
        }
        best.1
    }
}
