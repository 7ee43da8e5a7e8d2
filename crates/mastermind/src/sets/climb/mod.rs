//! Local search for a good guess, on boards with too many codes to try them all.
//!
//! It starts from the best of some candidates, and keeps each small change that is no worse: one peg
//! recoloured, or two swapped. When no change helps, it starts again from a random candidate.

mod weigher;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use self::weigher::{Scored, Weighed, Weigher};
use crate::kernel::{Block, Kernel, Planes, Scores};
use crate::rules::board::random_stream;
use crate::{Board, Code, ReplyKind, Rules};

/// Guesses are judged on at most this many candidates.
pub(crate) const SAMPLE: usize = 8192;

/// Marks are worked out a code at a time, and a climb does no more than this.
const MOST_MARKINGS: usize = 12_000_000;

/// The positions of the sample among `count` candidates: one from each of equal stretches.
pub(crate) fn sample(count: usize) -> impl Iterator<Item = usize> {
    let (count, size) = (count as u64, count.min(SAMPLE) as u64);
    (0..size).map(move |index| {
        let start = index * count / size;
        let end = (index + 1) * count / size;
        // A regular stride would fall in step with the digits of the codes.
        (start
            + (index.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
                >> 32)
                % (end - start)) as usize
    })
}

/// One search for the guess whose parts weigh least. All that it does follows from its fields.
pub(crate) struct Climb<'a> {
    pub(crate) rules: Rules,
    pub(crate) kernel: &'a Kernel,
    pub(crate) candidates: &'a [Code],
    pub(crate) weights: &'a [u64],
    /// How many guesses to try.
    pub(crate) steps: usize,
    pub(crate) candidates_only: bool,
    /// Candidates that a guess should also tell apart by their correct pegs alone.
    pub(crate) anagrams: &'a [Code],
    /// Guesses that are known to fail.
    pub(crate) barred: &'a [Code],
}

fn below(bound: usize, rng: &mut ChaCha8Rng) -> usize {
    ((u64::from(rng.next_u32()) * bound as u64) >> 32) as usize
}

/// A step from one guess to a neighbour.
#[derive(Clone, Copy)]
enum Change {
    /// Moves a peg so many colours on.
    Recolor(u8, u8),
    Swap(u8, u8),
}

impl Change {
    fn shuffled(board: Board, rng: &mut ChaCha8Rng) -> Vec<Self> {
        let of_peg = |peg| {
            let recolorings = (1..board.colors() as u8).map(move |shift| Self::Recolor(peg, shift));
            recolorings.chain((0..peg).map(move |other| Self::Swap(peg, other)))
        };
        let mut changes: Vec<Self> = (0..board.pegs() as u8).flat_map(of_peg).collect();
        (1..changes.len()).for_each(|last| changes.swap(last, below(last + 1, rng)));
        changes
    }

    #[inline(always)]
    fn apply(self, board: Board, codes: &Block, Scored { guess, scores }: Scored) -> Scored {
        let (one, other) = match self {
            Self::Swap(one, other) => (one.into(), other.into()),
            Self::Recolor(peg, shift) => {
                let (peg, colors) = (usize::from(peg), board.colors() as u8);
                let color = guess.color(peg) + shift;
                let color = color.checked_sub(colors).unwrap_or(color);
                let holder =
                    if board.repeats() { None } else { guess.colors().position(|held| held == color) };
                let Some(holder) = holder else {
                    return Scored {
                        guess: guess.with(peg, color),
                        scores: scores.recolored(codes, guess, peg, color),
                    };
                };
                (peg, holder)
            }
        };
        Scored {
            guess: guess.with(one, guess.color(other)).with(other, guess.color(one)),
            scores: scores.swapped(codes, guess, one, other),
        }
    }
}

impl<'a> Climb<'a> {
    pub(crate) fn new(rules: Rules, kernel: &'a Kernel, candidates: &'a [Code], weights: &'a [u64]) -> Self {
        let board = rules.guesses;
        // Large sets are few, and each guess for them matters more.
        let steps = match candidates.len() {
            _ if board.secrets() <= 10_000 => 10_000,
            ..=12 => 400,
            13..=128 => 1200,
            129..=1000 => 2000,
            1001..SAMPLE => 4000,
            _ => 10_000,
        };
        let steps = if rules.replies == ReplyKind::Positions {
            steps.min(MOST_MARKINGS / candidates.len())
        } else {
            steps
        };
        Self {
            rules,
            kernel,
            candidates,
            weights,
            steps,
            candidates_only: rules.hard,
            anagrams: &[],
            barred: &[],
        }
    }

    /// Adds its work to `spent`.
    pub(crate) fn run(&self, spent: &mut usize) -> Code {
        let candidates = self.candidates;
        let planes = Planes::new(candidates);
        let first_block = &planes.blocks[0];
        let scored = |guess| Scored { guess, scores: Scores::new(first_block, guess) };
        let mut weigher = Weigher::new(self, &planes, spent);
        let single = self.weights[1];
        let mut best = Weighed { weight: u64::MAX, guess: candidates[0] };
        for &guess in candidates.iter().step_by(candidates.len().div_ceil(self.steps / 8)) {
            best = best.min(weigher.weigh(&scored(guess), best.weight));
            // It wins on one candidate, and tells all the others apart.
            if best.weight == single * (candidates.len() as u64 - 1) {
                return best.guess;
            }
        }
        // The best that any other guess can do is to tell all candidates apart.
        let floor = single * candidates.len() as u64;
        if self.candidates_only || best.weight <= floor {
            return best.guess;
        } else if self.rules.guesses.secrets() <= self.steps as u64 {
            return self
                .rules
                .guesses
                .codes()
                .fold(best, |best, guess| best.min(weigher.weigh(&scored(guess), best.weight)))
                .guess;
        }
        let mut rng =
            random_stream(candidates[0].0.into(), (candidates.len() + (self.barred.len() << 20)) as u64);
        let changes = Change::shuffled(self.rules.guesses, &mut rng);
        let (mut current, mut current_weight) = (scored(best.guess), best.weight);
        let mut stalled = 0;
        for change in changes.iter().cycle().take(self.steps) {
            let next = change.apply(self.rules.guesses, first_block, current);
            let weight = if next.guess == current.guess {
                current_weight
            } else {
                weigher.weigh(&next, current_weight).weight
            };
            stalled = if weight < current_weight { 0 } else { stalled + 1 };
            if weight <= current_weight {
                (current, current_weight) = (next, weight);
                best = if weight < best.weight { Weighed { weight, guess: next.guess } } else { best };
            }
            if best.weight <= floor {
                break;
            } else if stalled == changes.len() {
                current = scored(candidates[below(candidates.len(), &mut rng)]);
                current_weight = weigher.weigh(&current, u64::MAX).weight;
                stalled = 0;
            }
        }
        best.guess
    }
}
