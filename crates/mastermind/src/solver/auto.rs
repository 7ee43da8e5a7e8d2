//! The strategy for every board. Each guess depends only on the candidates and the guesses left.

use super::climb::{Climb, SAMPLE};
use crate::estimate;
use crate::exact::{self, IMPOSSIBLE, Position, Search, UNLIMITED};
use crate::kernel::Kernel;
use crate::split::{color_counts, split};
use crate::tree::Step;
use crate::{Board, Code, Game, Reply};

/// When the rest of a game is played out before guessing, to see that it ends in time.
struct Guard {
    /// The most candidates for which this is done.
    most: usize,
    /// With more anagrams than this, no way to end in time has been seen, and none is looked for.
    anagrams: usize,
    /// How many first guesses are tried.
    attempts: usize,
    /// No further one is tried after judging this many guesses, which bounds the time of a hint.
    budget: usize,
}

/// By guesses left, from one.
const GUARDS: [Guard; 5] = [
    Guard { most: 1, anagrams: 1, attempts: 1, budget: 1 },
    Guard { most: 24, anagrams: 9, attempts: 3, budget: 100_000 },
    Guard { most: 150, anagrams: 37, attempts: 24, budget: 400_000 },
    Guard { most: 700, anagrams: 145, attempts: 30, budget: 1_000_000 },
    Guard { most: 4000, anagrams: 700, attempts: 40, budget: 4_000_000 },
];

/// By guesses left, from four: so many candidates with the very same colours put a game in danger.
const MOST_ANAGRAMS: [usize; 4] = [60, 200, 600, 1700];

/// By guesses left, from six: the most such candidates that a guess should leave together.
const SAFE_ANAGRAMS: [usize; 2] = [420, 1350];

/// The large groups of candidates that differ only in order, if one is in danger of outlasting the game.
///
/// Shared colours say nothing about such a group, so an ordinary guess splits it about three ways, not ten.
fn anagrams(sample: &[Code], count: usize, played: usize) -> Vec<Code> {
    let most = (Game::TURNS - 4).checked_sub(played).and_then(|index| MOST_ANAGRAMS.get(index));
    let Some(most) = most.filter(|&&most| count > most).map(|most| most * sample.len() / count) else {
        return Vec::new();
    };
    let sorted = by_colors(sample);
    let groups = sorted.chunk_by(|a, b| a.0 == b.0);
    let largest = groups.clone().map(<[_]>::len).max().unwrap_or(0);
    groups
        .filter(|group| largest > most && 4 * group.len() > 3 * largest)
        .flatten()
        .map(|&(_, code)| code)
        .collect()
}

fn guard_for(candidates: &[Code], played: usize) -> Option<&'static Guard> {
    let guard =
        GUARDS.get((Game::TURNS - 1).checked_sub(played)?).filter(|guard| candidates.len() <= guard.most)?;
    (candidates.len() <= guard.anagrams || most_anagrams(candidates) <= guard.anagrams).then_some(guard)
}

fn most_anagrams(codes: &[Code]) -> usize {
    by_colors(codes).chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0)
}

fn by_colors(codes: &[Code]) -> Vec<(u64, Code)> {
    let mut sorted: Vec<(u64, Code)> = codes.iter().map(|&code| (color_counts(code), code)).collect();
    sorted.sort_unstable();
    sorted
}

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

    /// The guess for a sample of `count` candidates, when [`Self::plan`] has none.
    pub(super) fn guess(&self, sample: &[Code], count: usize, played: usize) -> Code {
        let safe = (Game::TURNS - 6).checked_sub(played).and_then(|index| SAFE_ANAGRAMS.get(index));
        let Some(&safe) = safe.filter(|&&safe| count > safe) else {
            return self.climb(sample, count, played, &[], &mut 0);
        };
        // It is too early to play the game out, but not to see which guess leaves too many anagrams.
        let (mut tried, mut best) = (Vec::new(), (usize::MAX, sample[0]));
        while tried.len() < 4 && best.0 > safe {
            let guess = self.climb(sample, count, played, &tried, &mut 0);
            let left = split(sample, guess).iter().map(|(_, part)| most_anagrams(part)).max().unwrap_or(0);
            best = best.min((left * count / sample.len(), guess));
            tried.push(guess);
        }
        best.1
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
        let Some(guard) = guard_for(candidates, played) else { return false };
        if let [only] = *candidates {
            steps.push(Step::new(played, reply, only, true));
            return true;
        }
        // The budget is this position's own, so that its guess does not depend on how it was reached.
        let (start, mut failed, limit) = (steps.len(), Vec::new(), *work + guard.budget);
        for _ in 0..guard.attempts {
            let guess = self.climb(candidates, candidates.len(), played, &failed, work);
            steps.push(Step::new(played, reply, guess, candidates.contains(&guess)));
            let (mut parts, earlier) = (split(candidates, guess), [earlier, &[guess]].concat());
            // The largest part is the likeliest to fail.
            parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.len()));
            if parts.iter().all(|(_, part)| guard_for(part, played + 1).is_some())
                && parts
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

    fn climb(
        &self,
        candidates: &[Code],
        count: usize,
        played: usize,
        barred: &[Code],
        work: &mut usize,
    ) -> Code {
        if candidates.len() <= 2 {
            return candidates[0];
        }
        let climb = Climb::new(self.board, &self.kernel, candidates, &self.weights);
        let weights = if barred.len() % 2 == 1 { &self.cautious } else { &self.weights };
        let steps =
            if barred.is_empty() || candidates.len() == SAMPLE { climb.steps } else { 2 * climb.steps };
        Climb {
            candidates_only: played + 1 == Game::TURNS,
            barred,
            weights,
            steps,
            anagrams: &anagrams(candidates, count, played),
            ..climb
        }
        .run(work)
    }
}
