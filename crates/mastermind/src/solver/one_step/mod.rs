//! The classic strategies that look one guess ahead, over every code of the board.
//!
//! A guess splits the candidates into parts by reply, and its *cost* is a [`Measure`] of their sizes. The
//! guess of least cost is played. Ties go to a candidate, then to the lowest code.
//!
//! The candidates are judged first, as one of them is usually near the best. Most other guesses are passed
//! over with their whole [family](crate::sets::families). The rest come a block at a time, and a *sift* drops, all at
//! once, those of a block that cannot beat the best so far.

mod contest;
mod measure;
mod sifter;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::contest::Contest;
use self::measure::Judged;
pub(super) use self::measure::Measure;
use crate::kernel::{Planes, Weight};
use crate::sets::catalog::{Catalog, Narrowed};
use crate::sets::families::Survey;
use crate::sets::scale::Scale;
use crate::{Code, MOST_PROVEN_CODES, ReplyKind, Rules};

/// Up to this size a candidate often tells all the others apart, and is found before the kernel would be ready.
const LARGEST_SCORED_PLAINLY: usize = 9;
/// Up to this size the candidates are judged before the other guesses are listed, as one of them often cannot be beaten.
const MOST_TRIED_FIRST: usize = 64;
/// With families, a whole tree is so quick that setting up a smaller board pays only if it is this many times smaller.
const WORTHWHILE_NARROWING: u64 = 4;

pub(super) struct OneStep {
    catalog: Catalog,
    measure: Measure,
    /// What a part of each size adds to the measure.
    weights: Vec<u64>,
}

impl OneStep {
    pub(super) fn new(rules: Rules, measure: Measure) -> Self {
        let weights = measure.weights(rules.secrets.secrets().max(2) + 1);
        Self { catalog: Catalog::new(rules), measure, weights }
    }

    /// Once `stop` is set, it gives the best so far.
    pub(super) fn guess(&self, candidates: &[Code], earlier: &[Code], stop: &AtomicBool) -> Code {
        if candidates.len() <= 2 {
            return candidates[0];
        } else if self.catalog.rules.hard || self.catalog.rules.replies != ReplyKind::Counts {
            return self.guess_without_sifts(candidates, earlier, stop);
        } else if candidates.len() <= LARGEST_SCORED_PLAINLY
            && let Some(&perfect) = candidates.iter().find(|&&guess| self.tells_apart(guess, candidates))
        {
            return perfect;
        }
        let whole = self.catalog.codes.len() as u64;
        let most_codes = if whole <= MOST_PROVEN_CODES { whole / WORTHWHILE_NARROWING } else { whole };
        let narrowed = self.catalog.narrowed_to(most_codes, candidates, earlier);
        let Narrowed { catalog, codes, .. } = &narrowed;
        let survey = Survey::new(catalog.families(), codes);
        let probes = survey.probes(catalog.families(), codes);
        let planes = Planes::of_probes(probes.iter().copied(), self.catalog.rules.pegs());
        narrowed.widen(Contest::new(self, &narrowed, &probes, &planes, stop).winner(&survey))
    }

    fn tells_apart(&self, guess: Code, codes: &[Code]) -> bool {
        let scorer = self.catalog.rules.scorer(guess);
        let replies = codes.iter().fold(0u64, |replies, &code| replies | 1 << scorer.reply_index(code));
        replies.count_ones() as usize == codes.len()
    }

    fn guess_without_sifts(&self, candidates: &[Code], earlier: &[Code], stop: &AtomicBool) -> Code {
        let mut scale = Scale::new(self.catalog.rules, candidates);
        let least_cost = self.measure.least_cost(candidates.len(), self.catalog.rules.branches() + 1);
        let mut best = Judged { cost: u64::MAX - 1, cannot_win: true, guess: candidates[0] };
        let is_small = candidates.len() <= MOST_TRIED_FIRST;
        let first = if is_small { candidates } else { &[] };
        let others = std::iter::once_with(|| self.catalog.different_guesses(candidates, earlier)).flatten();
        for guess in first.iter().copied().chain(others) {
            let Weight { value: cost, wins } = if self.measure == Measure::LargestPart {
                let largest = scale.largest(guess, best.cost + 1);
                Weight { value: largest.value - 1, ..largest }
            } else {
                scale.weigh(guess, &self.weights)
            };
            best = best.min(Judged { cost, cannot_win: !wins, guess });
            // Guesses come lowest first. So at the least cost, only a candidate that is still to come could be better.
            if best.cost <= least_cost && (is_small || !best.cannot_win) || stop.load(Relaxed) {
                break;
            }
        }
        best.guess
    }
}
