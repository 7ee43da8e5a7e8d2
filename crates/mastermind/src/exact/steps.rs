//! Raises the bounds of a guess's parts a step at a time, always where the last step was cheapest.
//!
//! On a part of 800 codes of 5x8, a bound that is 0.7% higher takes ten times the work, while a part of half that size
//! is nearly solved for less. No rule by size foresees that on every board, so the work is measured.

use super::bound::Slack;
use super::rounds::OpenPart;
use super::{Search, effort};

/// In guesses for each code of a part.
const FIRST_STEP: f64 = 0.03;
const LONGEST_STEP: f64 = 0.2;
/// Steps are made so long that each takes about this many times the work of the last.
const GROWTH: f64 = 8.0;
/// Added to the work of each step, as one that the memo answers says nothing of the next.
const LEAST_EFFORT: f64 = 16.0;

/// How one part has risen so far.
struct Pace {
    /// In guesses.
    step: f64,
    /// Of its dearest step.
    effort: f64,
}

impl Pace {
    fn price(&self) -> f64 {
        self.effort / libm::sqrt(self.step)
    }
}

impl Search {
    /// Goes on until all of `parts` are exact, or gives `None` once `slack` is used up.
    pub(super) fn raise_in_steps(&self, parts: &mut [OpenPart<'_>], slack: &mut Slack) -> Option<()> {
        let mut codes_to_come: u64 = parts.iter().map(|part| part.size() as u64).sum();
        let mut paces = Vec::with_capacity(parts.len());
        for part in parts.iter_mut() {
            let step = FIRST_STEP * part.size() as f64;
            let share = slack.share(part.size(), &mut codes_to_come);
            paces.push(Pace { step, effort: self.step(part, slack, step.min(share.into()))? });
        }
        while let Some((part, pace)) = (parts.iter_mut().zip(&mut paces))
            .filter(|(part, _)| !part.bound.is_exact() && !self.is_stopped())
            .min_by(|(_, one), (_, other)| one.price().total_cmp(&other.price()))
        {
            let effort = self.step(part, slack, pace.step)?;
            let lengthening = libm::log(GROWTH) / libm::log((effort / pace.effort).max(1.01));
            pace.step =
                (pace.step * lengthening.clamp(0.5, 2.0)).min(LONGEST_STEP * part.size() as f64).max(1.0);
            pace.effort = pace.effort.max(effort);
        }
        Some(())
    }

    /// Searches `part` for a bound that is higher by `step`, and gives the work that it took.
    fn step(&self, part: &mut OpenPart<'_>, slack: &mut Slack, step: f64) -> Option<f64> {
        let rise = (libm::ceil(step) as u32).min(slack.0);
        let mut bound = part.bound;
        let taken = effort::taken_by(|| bound = self.improve(part.position, bound, bound.total + rise));
        effort::spend(taken);
        slack.raise(self, part, bound)?;
        Some(taken as f64 + LEAST_EFFORT)
    }
}
