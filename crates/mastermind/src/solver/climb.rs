//! Local search for a good guess, on boards with too many codes to try them all.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;

use crate::board::random_stream;
use crate::kernel::{Kernel, Planes, Probe, slot};
use crate::{Board, Code};

/// Guesses are judged on at most this many candidates.
pub(super) const SAMPLE: usize = 8192;

/// The positions of the sample among `count` candidates: one from each of equal stretches.
pub(crate) fn sample(count: usize) -> impl Iterator<Item = usize> {
    let (count, size) = (count as u64, count.min(SAMPLE) as u64);
    (0..size).map(move |index| {
        let (start, end) = (index * count / size, (index + 1) * count / size);
        // A regular stride would fall in step with the digits of the codes.
        (start
            + (index.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
                >> 32)
                % (end - start)) as usize
    })
}

/// One search for the guess whose parts weigh least. All that it does follows from its fields.
pub(crate) struct Climb<'a> {
    pub(crate) board: Board,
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

fn scaled(random: u16, bound: usize) -> usize {
    (usize::from(random) * bound) >> 16
}

impl<'a> Climb<'a> {
    pub(crate) fn new(board: Board, kernel: &'a Kernel, candidates: &'a [Code], weights: &'a [u64]) -> Self {
        // Large sets are few, and each guess for them matters more.
        let steps = match candidates.len() {
            _ if board.secrets() <= 10_000 => 10_000,
            ..=12 => 1000,
            13..=128 => 3000,
            129..SAMPLE => 8000,
            _ => 16_000,
        };
        Self { board, kernel, candidates, weights, steps, candidates_only: false, anagrams: &[], barred: &[] }
    }

    /// Adds the number of guesses tried to `work`.
    pub(crate) fn run(&self, work: &mut usize) -> Code {
        let (candidates, planes) = (self.candidates, Planes::new(self.candidates));
        let anagrams = Planes::new(self.anagrams);
        let mut weigh = |guess: Code| {
            *work += 1;
            let probe = Probe::new(guess);
            let weight =
                self.kernel.weigh(&planes, &probe, self.weights).value + self.crowding(&anagrams, &probe);
            if self.barred.contains(&guess) { u64::MAX } else { weight }
        };
        let single = self.weights[1];
        let mut best = (u64::MAX, candidates[0]);
        for &guess in candidates.iter().step_by(candidates.len().div_ceil(self.steps / 8)) {
            best = best.min((weigh(guess), guess));
            if best.0 == single * (candidates.len() as u64 - 1) {
                return best.1;
            }
        }
        // The best that any other guess can do is to tell all candidates apart.
        let floor = single * candidates.len() as u64;
        if self.candidates_only || best.0 <= floor {
            return best.1;
        } else if self.board.secrets() <= self.steps as u64 {
            return self.board.codes().map(|guess| (weigh(guess), guess)).fold(best, std::cmp::min).1;
        }
        let mut rng =
            random_stream(candidates[0].0.into(), (candidates.len() + (self.barred.len() << 20)) as u64);
        let patience = 2 * self.board.pegs() * self.board.colors();
        let (mut current, mut stalled) = (best, 0);
        for _ in 0..self.steps {
            let guess = self.neighbour(current.1, &mut rng);
            let weight = weigh(guess);
            stalled = if weight < current.0 { 0 } else { stalled + 1 };
            if weight <= current.0 {
                current = (weight, guess);
                best = if weight < best.0 { current } else { best };
                if best.0 <= floor {
                    break;
                }
            } else if stalled > patience {
                let start = candidates[scaled(rng.next_u32() as u16, candidates.len())];
                (current, stalled) = ((weigh(start), start), 0);
            }
        }
        best.1
    }

    /// A weight that grows with the chance that two of the anagrams get the same count of correct pegs.
    fn crowding(&self, anagrams: &Planes, guess: &Probe) -> u64 {
        if self.anagrams.is_empty() {
            return 0;
        }
        let (sizes, pegs) = (self.kernel.histogram(anagrams, guess), self.board.pegs());
        let with =
            |correct| (correct..=pegs).map(|shared| u64::from(sizes[slot(shared, correct)])).sum::<u64>();
        let pairs: u64 = (0..pegs).map(|correct| with(correct).pow(2)).sum();
        self.weights[self.candidates.len()] / 2 * pairs / (self.anagrams.len() as u64).pow(2)
    }

    /// Changes one peg, or swaps two.
    fn neighbour(&self, guess: Code, rng: &mut ChaCha8Rng) -> Code {
        let (pegs, colors, random) = (self.board.pegs(), self.board.colors(), rng.next_u64());
        let with = |code: Code, peg: usize, color: u8| {
            Code(code.0 & !(15 << (28 - 4 * peg)) | u32::from(color + 1) << (28 - 4 * peg))
        };
        let peg = scaled(random as u16, pegs);
        let swap = |other: usize| with(with(guess, peg, guess.color(other)), other, guess.color(peg));
        let step = |from: usize, count: usize| {
            let to = from + 1 + scaled((random >> 16) as u16, count - 1);
            if to >= count { to - count } else { to }
        };
        if random >> 63 == 0 {
            return swap(step(peg, pegs));
        }
        let color = step(guess.color(peg).into(), colors) as u8;
        let holder =
            if self.board.repeats() { None } else { guess.colors().position(|other| other == color) };
        holder.map_or_else(|| with(guess, peg, color), swap)
    }
}
