//! The strategy for every board. Each guess depends only on the candidates and the guesses left.

use super::climb::{Climb, SAMPLE};
use crate::estimate;
use crate::exact::{self, IMPOSSIBLE, Position, Search, UNLIMITED};
use crate::kernel::Kernel;
use crate::split::split;
use crate::tree::Step;
use crate::{Board, Code, Game, Reply};

/// When the rest of a game is played out before guessing, to see that it ends in time.
struct Guard {
    /// The most candidates for which this is done.
    most: usize,
    /// How many first guesses are tried.
    attempts: usize,
    /// No further one is tried after judging this many guesses, which bounds the time of a hint.
    budget: usize,
}

/// By guesses left, from one.
const GUARDS: [Guard; 5] = [
    Guard { most: 1, attempts: 1, budget: 1 },
    Guard { most: 24, attempts: 3, budget: 100_000 },
    Guard { most: 150, attempts: 24, budget: 600_000 },
    Guard { most: 700, attempts: 16, budget: 1_800_000 },
    Guard { most: 4000, attempts: 10, budget: 3_000_000 },
];

pub(super) struct Auto {
    board: Board,
    kernel: Kernel,
    weights: Vec<u64>,
    /// Weights that fear large parts more, for a second try.
    cautious: Vec<u64>,
    exact: Option<Search>,
}

/// Up to this many candidates, `auto` plays perfectly. Local search is enough for that with three.
fn exact_limit(board: Board) -> usize {
    match board.secrets() {
        ..=1296 if board.pegs() < 8 => 1296,
        ..=10_000 => 50,
        10_001..=exact::MOST_CODES => 20,
        _ => 3,
    }
}

impl Auto {
    pub(super) fn new(board: Board) -> Self {
        let cautious = (0..=SAMPLE as u64).map(|size| size * size).collect();
        let exact = (board.secrets() <= exact::MOST_CODES)
            .then(|| Search::new(board, exact_limit(board), None, 1 << 21));
        Self {
            exact,
            cautious,
            board,
            kernel: Kernel::new(board.pegs()),
            weights: estimate::weights(board, SAMPLE),
        }
    }

    /// The guess for `sample`, when [`Self::plan`] has none.
    pub(super) fn guess(&self, sample: &[Code], played: usize) -> Code {
        self.climb(sample, played, &[], &mut 0)
    }

    /// The total of perfect play with no limit on guesses, and its first guess, for a set that is small enough.
    pub(super) fn perfect(&self, codes: &[Code], earlier: &[Code]) -> Option<(u32, Code)> {
        if codes.len() > exact_limit(self.board) {
            return None;
        } else if let Some(search) = &self.exact {
            let bound = search.solve(Position::new(codes, earlier, UNLIMITED), IMPOSSIBLE);
            return bound.guess.map(|guess| (bound.total, guess));
        }
        // Of three codes, guessing one leaves the others apart or as a pair, and no other guess beats that.
        let total = |&guess: &Code| 3 * codes.len() as u32 - 2 - split(codes, guess).len() as u32;
        codes.iter().map(|guess| (total(guess), *guess)).min()
    }

    /// For a small set, or late in a game: a whole strategy within the game's guesses, if one is found.
    pub(super) fn plan(&self, candidates: &[Code], earlier: &[Code], reply: Reply) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        self.finish(candidates, earlier, reply, &mut steps, &mut 0).then_some(steps)
    }

    fn finish(
        &self,
        candidates: &[Code],
        earlier: &[Code],
        reply: Reply,
        steps: &mut Vec<Step>,
        work: &mut usize,
    ) -> bool {
        let played = earlier.len();
        if let Some(search) = self.exact.as_ref().filter(|_| candidates.len() <= exact_limit(self.board)) {
            let left = if played < Game::TURNS { (Game::TURNS - played) as u8 } else { UNLIMITED };
            return search.tree(Position::new(candidates, earlier, left), reply, steps);
        }
        let guard = (Game::TURNS - 1).checked_sub(played).and_then(|index| GUARDS.get(index));
        let Some(guard) = guard.filter(|guard| candidates.len() <= guard.most) else { return false };
        if let [only] = *candidates {
            steps.push(Step::new(played, reply, only, true));
            return true;
        }
        // The budget is this position's own, so that its guess does not depend on how it was reached.
        let (start, mut failed, limit) = (steps.len(), Vec::new(), *work + guard.budget);
        for _ in 0..guard.attempts {
            let guess = self.climb(candidates, played, &failed, work);
            steps.push(Step::new(played, reply, guess, candidates.contains(&guess)));
            let (mut parts, earlier) = (split(candidates, guess), [earlier, &[guess]].concat());
            // The largest part is the likeliest to fail.
            parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.len()));
            if parts
                .iter()
                .all(|(reply, part)| *work < limit && self.finish(part, &earlier, *reply, steps, work))
            {
                return true;
            }
            steps.truncate(start);
            failed.push(guess);
            if *work >= limit {
                break;
            }
        }
        false
    }

    fn climb(&self, candidates: &[Code], played: usize, barred: &[Code], work: &mut usize) -> Code {
        if candidates.len() <= 2 {
            return candidates[0];
        }
        let climb = Climb::new(self.board, &self.kernel, candidates, &self.weights);
        let weights = if barred.len() % 2 == 1 { &self.cautious } else { &self.weights };
        let steps = if barred.is_empty() { climb.steps } else { 2 * climb.steps };
        Climb { candidates_only: played + 1 == Game::TURNS, barred, weights, steps, ..climb }.run(work)
    }
}
