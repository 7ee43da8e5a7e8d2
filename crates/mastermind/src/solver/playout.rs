//! How `auto` plays out the rest of a game before it guesses: to end in time, and to choose among
//! good guesses.
//!
//! A playout that succeeds depends only on its candidates and the guesses left. So it holds the playouts of
//! all its parts, and a hint later in the game finds the very one that was counted on.

use std::cmp::Reverse;

use super::anagrams;
use super::auto::{Attempt, Auto, Situation};
use crate::sets::split::split;
use crate::tree::branches;
use crate::{Code, Lengths, Node};

/// Sets of these sizes play out [`RIVAL_GUESSES`] more guesses, and keep the best. Smaller sets gain too
/// little, and larger ones cost too much.
const COMPARED: std::ops::RangeInclusive<usize> = 16..=400;
const RIVAL_GUESSES: usize = 2;
const RIVAL_BUDGET: usize = 600_000;

/// Which sets are played out, and how hard.
struct PlayoutLimits {
    candidates: usize,
    /// With more anagrams than this, no way to end in time has been seen, and none is looked for.
    anagrams: usize,
    /// How many first guesses are tried.
    attempts: usize,
    /// The work after which it gives up. This is what bounds the time of a hint.
    budget: usize,
}

/// By guesses left, from one. The last is for six or more.
const LIMITS: [PlayoutLimits; 6] = [
    PlayoutLimits { candidates: 1, anagrams: 1, attempts: 1, budget: 1 },
    PlayoutLimits { candidates: 24, anagrams: 9, attempts: 3, budget: 100_000 },
    PlayoutLimits { candidates: 150, anagrams: 37, attempts: 24, budget: 400_000 },
    PlayoutLimits { candidates: 700, anagrams: 145, attempts: 30, budget: 700_000 },
    PlayoutLimits { candidates: 4000, anagrams: 700, attempts: 40, budget: 1_150_000 },
    PlayoutLimits { candidates: *COMPARED.end(), anagrams: 700, attempts: 1, budget: 1_000_000 },
];

fn limits(candidates: &[Code], left: usize) -> Option<&'static PlayoutLimits> {
    let limits = &LIMITS[left.checked_sub(1)?.min(LIMITS.len() - 1)];
    let fits = candidates.len() <= limits.candidates
        && (candidates.len() <= limits.anagrams || anagrams::largest_group(candidates) <= limits.anagrams);
    fits.then_some(limits)
}

/// No playout was found.
pub(super) struct GaveUp {
    /// The guess that was being played out when the budget ended. It is the best bet, as each of its parts will have a
    /// budget of its own.
    pub(super) unfinished: Option<Code>,
}

const FAILED: GaveUp = GaveUp { unfinished: None };

impl Auto {
    /// A whole strategy within the game's guesses, if the set is small enough and one is found.
    pub(super) fn play_out(&self, situation: Situation<'_>) -> Result<Vec<Node>, GaveUp> {
        let mut nodes = Vec::new();
        self.finish(situation, &mut nodes, &mut 0, usize::MAX).map(|()| nodes)
    }

    /// The playout whose first guess is to be played: `first`, or a better one that starts otherwise.
    pub(super) fn best_playout(&self, situation: Situation<'_>, first: Vec<Node>) -> Vec<Node> {
        if !COMPARED.contains(&situation.candidates.len()) || self.is_exact(situation.candidates) {
            return first;
        }
        let mut tried = vec![first[0].guess()];
        let mut best = first;
        let mut spent = 0;
        for _ in 0..RIVAL_GUESSES {
            let count = situation.candidates.len();
            let guess =
                self.climb(situation.candidates, count, situation.left, Attempt::Rival(&tried), &mut spent);
            let mut nodes = Vec::new();
            if self.finish_after(situation, guess, &mut nodes, &mut spent, RIVAL_BUDGET)
                && Lengths::of(&nodes).total() < Lengths::of(&best).total()
            {
                best = nodes;
            }
            tried.push(guess);
        }
        best
    }

    /// Appends the strategy that [`Self::best_playout`] gives at `situation`, and then at every situation below.
    pub(super) fn follow(&self, situation: Situation<'_>, playout: Vec<Node>, nodes: &mut Vec<Node>) {
        if situation.candidates.len() < *COMPARED.start() || self.is_exact(situation.candidates) {
            return nodes.extend(playout);
        }
        let best = self.best_playout(situation, playout);
        nodes.push(best[0]);
        let earlier = &[situation.earlier, &[best[0].guess()]].concat();
        let parts = split(self.rules, situation.candidates, best[0].guess());
        for below in branches(&best) {
            for &(reply, ref candidates) in parts.iter().filter(|(reply, _)| *reply == below[0].reply) {
                self.follow(situation.below(candidates, earlier, reply), below.to_vec(), nodes);
            }
        }
    }

    /// Tries first guesses until one ends every game in time, or `spent` reaches `limit`.
    fn finish(
        &self,
        situation: Situation<'_>,
        nodes: &mut Vec<Node>,
        spent: &mut usize,
        limit: usize,
    ) -> Result<(), GaveUp> {
        let Situation { candidates, earlier, reply, left } = situation;
        if self.is_exact(candidates) {
            return self.finish_exactly(situation, nodes).then_some(()).ok_or(FAILED);
        }
        let limits = limits(candidates, left).filter(|_| self.minds_anagrams()).ok_or(FAILED)?;
        if let [only] = *candidates {
            nodes.push(Node::new(earlier.len(), reply, only, true));
            return Ok(());
        }
        let start = nodes.len();
        let mut failed = Vec::new();
        let limit = limit.min(*spent + limits.budget);
        while failed.len() < limits.attempts && *spent < limit {
            let guess = self.climb(candidates, candidates.len(), left, Attempt::After(&failed), spent);
            if self.finish_after(situation, guess, nodes, spent, limit) {
                return Ok(());
            }
            nodes.truncate(start);
            failed.push(guess);
        }
        Err(GaveUp { unfinished: failed.pop().filter(|_| *spent >= limit) })
    }

    fn finish_after(
        &self,
        situation: Situation<'_>,
        guess: Code,
        nodes: &mut Vec<Node>,
        spent: &mut usize,
        limit: usize,
    ) -> bool {
        nodes.push(Node::new(
            situation.earlier.len(),
            situation.reply,
            guess,
            situation.candidates.contains(&guess),
        ));
        let mut parts = split(self.rules, situation.candidates, guess);
        let earlier = &[situation.earlier, &[guess]].concat();
        // What is likeliest to fail goes first.
        parts.sort_by_cached_key(|(_, part)| Reverse((anagrams::largest_group(part), part.len())));
        parts.iter().all(|(_, part)| limits(part, situation.left.saturating_sub(1)).is_some())
            && parts.iter().all(|&(reply, ref candidates)| {
                self.finish(situation.below(candidates, earlier, reply), nodes, spent, limit).is_ok()
            })
    }
}
