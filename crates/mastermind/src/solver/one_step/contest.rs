//! The search for the best guess in one position, under counted pegs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Judged, Measure, OneStep};
use crate::kernel::{BLOCK, Bits, Crowd, Planes, Probe, SIFT_DEPTH, Sieve, work};
use crate::sets::catalog::{Catalog, Narrowed};
use crate::sets::families::{Family, Survey};
use crate::sets::guesses::Guesses;
use crate::sets::symmetry::Symmetry;
use crate::{Code, MOST_PROVEN_CODES};

/// On a set this small, judging a guess is quicker than asking whether a symmetric one is lower.
const MOST_WITHOUT_SYMMETRY_CHECK: usize = 256;
/// On a set this small many guesses tie for the best, and the lowest of them is soon met.
const MOST_JUDGED_LOWEST_FIRST: usize = 11;
/// But so few families are sooner done with than all the guesses in turn.
const FEW_FAMILIES: usize = 30;
const ALL_PASS: Bits = [!0; 4];

pub(super) struct Contest<'a> {
    method: &'a OneStep,
    catalog: &'a Catalog,
    /// The candidates, and the forms of them that the kernel takes.
    codes: &'a [Code],
    probes: &'a [Probe],
    planes: &'a Planes,
    crowd: Crowd<'a>,
    sieve: Option<Sieve>,
    symmetry: Symmetry,
    stop: &'a AtomicBool,
    /// No guess costs less.
    least_cost: u64,
    best: Judged,
}

impl<'a> Contest<'a> {
    /// `probes` and `planes` are those of the position's codes.
    pub(super) fn new(
        method: &'a OneStep,
        Narrowed { catalog, codes, earlier, .. }: &'a Narrowed<'a>,
        probes: &'a [Probe],
        planes: &'a Planes,
        stop: &'a AtomicBool,
    ) -> Self {
        let mut symmetry = Symmetry::of_colors(catalog.rules, earlier, codes);
        if codes.len() > MOST_WITHOUT_SYMMETRY_CHECK {
            symmetry = symmetry.with_pegs(earlier, codes);
        }
        Self {
            method,
            catalog,
            codes,
            probes,
            planes,
            crowd: Crowd::new(planes, probes),
            sieve: None,
            symmetry,
            stop,
            least_cost: method.measure.least_cost(codes.len(), catalog.rules.win()),
            best: Judged { cost: u64::MAX, cannot_win: true, guess: codes[0] },
        }
    }

    pub(super) fn winner(mut self, survey: Option<&Survey>) -> Code {
        if let Some(survey) = survey {
            let least_cost = self.method.measure.least_cost(self.codes.len(), survey.most_saved);
            self.least_cost = self.least_cost.max(least_cost);
        }
        self.try_candidates();
        match survey {
            _ if self.is_over() => {}
            Some(survey) if self.goes_by_families(survey) => self.try_families(survey),
            _ => self.try_lowest_first(),
        }
        self.best.guess
    }

    fn goes_by_families(&self, survey: &Survey) -> bool {
        let rivals = survey.savings.iter().map(|savings| savings.reaching(self.parts_wanted()));
        self.codes.len() > MOST_JUDGED_LOWEST_FIRST || rivals.sum::<usize>() < FEW_FAMILIES
    }

    /// While guesses come in their order of preference: whether no later one is needed.
    fn is_over(&self) -> bool {
        self.best.cost <= self.least_cost || self.stop.load(Relaxed)
    }

    #[inline(always)]
    fn judge(&mut self, guess: Code, probe: &Probe) {
        if !self.symmetry.is_lowest(guess) {
            return;
        }
        let kernel = &self.catalog.kernel;
        let judged = if self.method.measure == Measure::LargestPart {
            let largest = kernel.largest(self.planes, probe);
            Judged { cost: largest.value - 1, cannot_win: !largest.wins, guess }
        } else {
            let weight = kernel.weigh(self.planes, probe, &self.method.weights);
            Judged { cost: weight.value, cannot_win: !weight.wins, guess }
        };
        // Nearly all cost more, which is quickly seen.
        if judged.cost <= self.best.cost {
            self.best = self.best.min(judged);
        }
    }

    fn try_candidates(&mut self) {
        for block in 0..self.planes.blocks.len() {
            let guesses = Guesses::whole(self.planes, block, &self.symmetry);
            for index in guesses.iter().flat_map(|guesses| guesses.among(ALL_PASS)) {
                self.judge(self.codes[index], &self.probes[index]);
                if self.is_over() {
                    return;
                }
            }
        }
    }

    /// A later guess must cost less to be better, as the candidates are judged already.
    fn try_lowest_first(&mut self) {
        let catalog = self.catalog;
        for block in 0..catalog.planes.blocks.len() {
            let Some(guesses) = Guesses::whole(&catalog.planes, block, &self.symmetry) else { continue };
            for index in guesses.among(self.sift(&guesses, self.best.cost - 1)) {
                self.judge(catalog.codes[index], &catalog.probes[index]);
                if self.is_over() {
                    return;
                }
            }
        }
    }

    /// Looks only at the families that may beat the best, those that can make the most parts first.
    fn try_families(&mut self, survey: &Survey) {
        let all = self.catalog.families();
        let mut is_sifted = [false; MOST_PROVEN_CODES as usize / BLOCK];
        let mut has_candidate = vec![false; all.len()];
        survey.families.iter().for_each(|&number| has_candidate[usize::from(number)] = true);
        all.by_savings(&survey.savings, self.parts_wanted()..=survey.most_saved, |saved, number, family| {
            // One of what a candidate's family saves is for the win, and its candidates are judged already.
            let parts = saved - usize::from(has_candidate[usize::from(number)]);
            let has_room = |cost| parts >= self.fewest_parts(cost) && self.symmetry.admits(family.colors);
            match self.best.to_beat(Some(all.lowest_of(family))).filter(|&cost| has_room(cost)) {
                Some(cost) if self.method.measure == Measure::LargestPart => self.try_anagrams(family, cost),
                Some(_) => {
                    let fresh = family
                        .block_numbers()
                        .filter(|&block| !std::mem::replace(&mut is_sifted[block], true));
                    fresh.for_each(|block| self.try_block_of_families(block));
                }
                None => {}
            }
            self.parts_wanted()
        });
    }

    /// For the largest part, of which a better guess of `family` has at most this `cost`.
    fn try_anagrams(&mut self, family: &Family, cost: u64) {
        let (all, size) = (self.catalog.families(), cost as usize + 1);
        let sharers = self.catalog.kernel.sharers(self.planes, &family.probe);
        if family.crowded(&sharers, size as u32) > 0 {
            return;
        }
        for &(block, bits) in &family.blocks {
            let Some(guesses) = Guesses::new(&all.planes, block, bits, &self.symmetry) else { continue };
            let passed = if size > SIFT_DEPTH {
                ALL_PASS
            } else {
                self.catalog.kernel.sift_anagrams(
                    guesses.block,
                    &family.probe,
                    &mut self.crowd,
                    &sharers,
                    size,
                    guesses.kept,
                )
            };
            self.judge_of_families(&guesses, passed);
        }
    }

    /// Counting parts takes as long for one family as for a whole block, whatever its families.
    fn try_block_of_families(&mut self, block: usize) {
        if let Some(guesses) = Guesses::whole(&self.catalog.families().planes, block, &self.symmetry)
            && let Some(cost) = self.best.to_beat(None)
        {
            let passed = self.sift(&guesses, cost);
            self.judge_of_families(&guesses, passed);
        }
    }

    fn judge_of_families(&mut self, guesses: &Guesses<'_>, passed: Bits) {
        let all = self.catalog.families();
        for index in guesses.among(passed) {
            // Where no guess costs less, only a lower one is better.
            if self.best.cost > self.least_cost || all.codes[index] < self.best.guess {
                self.judge(all.codes[index], &all.probes[index]);
            }
        }
    }

    /// Drops guesses that must cost more than `most`, where that is cheaper than judging each.
    fn sift(&mut self, guesses: &Guesses<'_>, most: u64) -> Bits {
        let (kernel, size, parts) = (&self.catalog.kernel, self.codes.len(), self.fewest_parts(most));
        // With no part over one code, counting parts is the quicker sift for the largest too.
        let counts_parts = self.method.measure != Measure::LargestPart || most == 0;
        let can_tell = if counts_parts { parts > 2 } else { most < SIFT_DEPTH as u64 };
        // A sift takes a step for each candidate, however few guesses of the block are left.
        if !can_tell || size >= guesses.len() * work(size) {
            return ALL_PASS;
        }
        let sieve = self.sieve.get_or_insert_with(|| Sieve::new(self.codes));
        if counts_parts {
            // The kernel takes a win for two parts. That only lets a few more candidates pass.
            kernel.sift_parts(guesses.block, sieve, parts)
        } else {
            kernel.sift_largest(guesses.block, sieve, most as usize + 1, guesses.kept)
        }
    }

    /// A guess of at most this `cost` makes at least so many parts.
    fn fewest_parts(&self, cost: u64) -> usize {
        match self.method.measure {
            Measure::LargestPart => self.codes.len().div_ceil(cost as usize + 1),
            // Each code that shares a part adds at least the weight of a pair.
            _ => self.codes.len().saturating_sub((cost / self.method.weights[2]) as usize),
        }
    }

    /// The fewest parts of a better guess that is no candidate. Once stopped, none is wanted.
    fn parts_wanted(&self) -> usize {
        let cost = self.best.to_beat(None).filter(|_| !self.stop.load(Relaxed));
        cost.map_or(usize::MAX, |cost| self.fewest_parts(cost))
    }
}
