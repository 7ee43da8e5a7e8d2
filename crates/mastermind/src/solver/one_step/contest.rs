//! The search for the best guess in one position, under counted pegs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::sifter::{ALL_PASS, Sifter};
use super::{Judged, Measure, OneStep};
use crate::Code;
use crate::kernel::{Bits, Planes, Probe};
use crate::sets::catalog::{Catalog, Narrowed};
use crate::sets::families::{Family, Survey};
use crate::sets::guesses::Guesses;
use crate::sets::symmetry::Symmetry;

/// On a set this small, judging a guess is quicker than asking whether a symmetric one is lower.
const MOST_WITHOUT_SYMMETRY_CHECK: usize = 256;
/// On a set this small, guesses are first tried from the lowest up.
const MOST_JUDGED_LOWEST_FIRST: usize = 11;
/// But so few families are sooner done with than all the guesses in turn.
const FEW_FAMILIES: usize = 30;
/// On a board of so few blocks, it never pays to turn to the families halfway.
const FEW_BLOCKS: usize = 256;
/// On a set this small, the number of parts tells nearly all about a guess's cost.
const MOST_JUDGED_BY_PARTS: usize = 18;

pub(super) struct Contest<'a> {
    method: &'a OneStep,
    catalog: &'a Catalog,
    /// The candidates, and the forms of them that the kernel takes.
    codes: &'a [Code],
    probes: &'a [Probe],
    planes: &'a Planes,
    sifter: Sifter<'a>,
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
            sifter: Sifter::new(method, catalog, codes, probes, planes),
            symmetry,
            stop,
            least_cost: method.measure.least_cost(codes.len(), catalog.rules.win()),
            best: Judged { cost: u64::MAX, cannot_win: true, guess: codes[0] },
        }
    }

    pub(super) fn winner(mut self, survey: &Survey) -> Code {
        let least_cost = self.method.measure.least_cost(self.codes.len(), survey.most_saved);
        self.least_cost = self.least_cost.max(least_cost);
        self.try_candidates();
        if !self.is_over() && !self.is_settled_lowest_first(survey) {
            match self.method.measure {
                Measure::Squares | Measure::Entropy if self.codes.len() > MOST_JUDGED_BY_PARTS => {
                    self.try_lightest_families(survey);
                }
                _ => self.try_families(survey),
            }
        }
        self.best.guess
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

    /// On a very small set many guesses tie for the best, and the lowest of them is usually soon met. This looks for it
    /// for about as long as the families would take. A later guess must cost less, as the candidates are judged already.
    fn is_settled_lowest_first(&mut self, survey: &Survey) -> bool {
        if self.codes.len() > MOST_JUDGED_LOWEST_FIRST {
            return false;
        }
        let catalog = self.catalog;
        let rivals: usize = survey.savings.iter().map(|savings| savings.reaching(self.parts_wanted())).sum();
        let blocks = match catalog.planes.blocks.len() {
            _ if rivals < FEW_FAMILIES => 0,
            all @ ..=FEW_BLOCKS => all,
            _ => rivals / 2,
        };
        for block in 0..catalog.planes.blocks.len().min(blocks) {
            let Some(guesses) = Guesses::whole(&catalog.planes, block, &self.symmetry) else { continue };
            for index in guesses.among(self.sifter.any(&guesses, self.best.cost - 1)) {
                self.judge(catalog.codes[index], &catalog.probes[index]);
                if self.is_over() {
                    return true;
                }
            }
        }
        catalog.planes.blocks.len() <= blocks
    }

    /// Looks only at the families that may beat the best, those that can make the most parts first.
    fn try_families(&mut self, survey: &Survey) {
        let all = self.catalog.families();
        let mut is_sifted = vec![false; all.planes.blocks.len()];
        let mut has_candidate = vec![false; all.len()];
        survey.families.iter().for_each(|&number| has_candidate[usize::from(number)] = true);
        let mut wanted = (self.best, self.parts_wanted());
        all.by_savings(&survey.savings, wanted.1..=survey.most_saved, |saved, number, family| {
            // One of what a candidate's family saves is for the win, and its candidates are judged already.
            let parts = saved - usize::from(has_candidate[usize::from(number)]);
            let has_room = |cost| self.symmetry.admits(family.colors) && self.sifter.may_cost(parts, cost);
            match self.best.to_beat(Some(family.lowest)).filter(|&cost| has_room(cost)) {
                Some(cost @ 1..) if self.method.measure == Measure::LargestPart => {
                    self.try_for_largest(family, cost)
                }
                Some(_) => {
                    let fresh = family
                        .block_numbers()
                        .filter(|&block| !std::mem::replace(&mut is_sifted[block], true));
                    fresh.for_each(|block| self.try_block_of_families(block));
                }
                None => {}
            }
            if wanted.0 != self.best || self.stop.load(Relaxed) {
                wanted = (self.best, self.parts_wanted());
            }
            wanted.1
        });
    }

    /// For the largest part, of which a better guess of `family` has at most this `cost`.
    fn try_for_largest(&mut self, family: &Family, cost: u64) {
        let (all, size) = (self.catalog.families(), cost as u32 + 1);
        let sharers = self.catalog.kernel.sharers(self.planes, &family.probe);
        if family.crowded(&sharers, size) > 0 {
            return;
        }
        // If its guesses can only tie with the best, only the lower ones matter.
        let only_ties = cost == self.best.cost && family.crowded(&sharers, size - 1) > 0;
        for &(block, bits) in &family.blocks {
            let is_lower = all.lowest_in(family, block) < self.best.guess;
            let (bits, size) = match (is_lower, only_ties) {
                (false, true) => return,
                (true, true) => (all.lower_than(self.best.guess, family, block), size),
                (_, false) => (bits, size.min(self.best.cost as u32 + u32::from(is_lower))),
            };
            if let Some(guesses) = Guesses::new(&all.planes, block, bits, &self.symmetry) {
                let passed = self.sifter.by_largest(family, &sharers, &guesses, size);
                self.judge_of_families(&guesses, passed);
            }
        }
    }

    /// For a cost that grows faster than a part does. The families that could cost least go first, and few others are reached.
    fn try_lightest_families(&mut self, survey: &Survey) {
        let (all, mut rivals) = (self.catalog.families(), Vec::new());
        let parts_wanted = self.parts_wanted();
        all.by_savings(&survey.savings, parts_wanted..=survey.most_saved, |_, _, family| {
            if self.symmetry.admits(family.colors) {
                let sharers = self.catalog.kernel.sharers(self.planes, &family.probe);
                let least = family.least_weight(&sharers, &self.method.weights);
                rivals.extend((least <= self.best.cost).then_some((least, family)));
            }
            parts_wanted
        });
        rivals.sort_unstable_by_key(|&(least, _)| least);
        for (least, family) in rivals {
            for &(block, bits) in &family.blocks {
                if let Some(cost) = self.best.to_beat(Some(all.lowest_in(family, block)))
                    && least <= cost
                    && !self.stop.load(Relaxed)
                    && let Some(guesses) = Guesses::new(&all.planes, block, bits, &self.symmetry)
                {
                    let passed = self.sifter.by_weight(family, &guesses, cost);
                    self.judge_of_families(&guesses, passed);
                }
            }
        }
    }

    /// Counting parts takes as long for one family as for a whole block, whatever its families.
    fn try_block_of_families(&mut self, block: usize) {
        if let Some(guesses) = Guesses::whole(&self.catalog.families().planes, block, &self.symmetry)
            && let Some(cost) = self.best.to_beat(None)
        {
            // Where a largest part of several codes would do, a family is tried on its own.
            let cost = if self.method.measure == Measure::LargestPart { 0 } else { cost };
            let passed = self.sifter.any(&guesses, cost);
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

    /// The fewest parts of a better guess that is no candidate. Once stopped, none is wanted.
    fn parts_wanted(&self) -> usize {
        let cost = self.best.to_beat(None).filter(|_| !self.stop.load(Relaxed));
        cost.map_or(usize::MAX, |cost| self.sifter.fewest_parts(cost))
    }
}
