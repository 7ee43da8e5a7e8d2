//! The classic strategies that look one guess ahead, over every code of the board.
//!
//! A guess splits the candidates into parts by reply, and its *cost* is a [`Measure`] of their sizes. The
//! guess of least cost is played. Ties go to a candidate, then to the lowest code.
//!
//! The candidates are judged first, as one of them is usually near the best. The other guesses then come a
//! block at a time, and a *sift* drops, all at once, those of a block that cannot beat the best so far. On boards
//! small enough to have [families](crate::families), most guesses are passed over unseen.

mod contest;
mod measure;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::contest::Contest;
use self::measure::Judged;
pub(super) use self::measure::Measure;
use crate::kernel::{Planes, Probe};
use crate::sets::catalog::{Catalog, Narrowed};
use crate::sets::families::Survey;
use crate::sets::scale::Scale;
use crate::{Code, MOST_PROVEN_CODES, ReplyKind, Rules};

/// Up to this size a candidate often tells all the others apart, and is found before the kernel would be ready.
const LARGEST_SCORED_PLAINLY: usize = 9;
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
        let survey =
            (catalog.codes.len() as u64 <= MOST_PROVEN_CODES).then(|| Survey::new(catalog.families(), codes));
        let probes = match &survey {
            Some(survey) => survey.probes(catalog.families(), codes),
            None => codes.iter().copied().map(Probe::new).collect(),
        };
        let planes = Planes::of_probes(probes.iter().copied(), self.catalog.rules.pegs());
        narrowed.widen(Contest::new(self, &narrowed, &probes, &planes, stop).winner(survey.as_ref()))
    }

    fn tells_apart(&self, guess: Code, codes: &[Code]) -> bool {
        let scorer = self.catalog.rules.scorer(guess);
        let replies = codes.iter().fold(0u64, |replies, &code| replies | 1 << scorer.reply_index(code));
        replies.count_ones() as usize == codes.len()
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
}
