//! The strategy for every board. Each guess depends only on the candidates and the guesses left.
//!
//! Its playouts are in [`super::playout`].

use super::anagrams;
use crate::exact::{self, Position, Search, UNLIMITED};
use crate::kernel::Kernel;
use crate::sets::climb::{Climb, SAMPLE};
use crate::sets::estimate;
use crate::sets::split::split;
use crate::{Code, Node, Reply, ReplyKind, Rules};

/// How many guesses are tried to leave a safe number of anagrams together.
const CAREFUL_GUESSES: usize = 4;

/// The candidates, the guesses that left them, and the reply to the last.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) candidates: &'a [Code],
    pub(super) earlier: &'a [Code],
    pub(super) reply: Reply,
    /// The guesses that the game still allows. At 0 it has overrun them, and plays on without a limit.
    pub(super) left: usize,
}

impl Situation<'_> {
    /// One of the parts that the last of `earlier` leaves.
    pub(super) fn below<'b>(
        &self,
        candidates: &'b [Code],
        earlier: &'b [Code],
        reply: Reply,
    ) -> Situation<'b> {
        Situation { candidates, earlier, reply, left: self.left.saturating_sub(1) }
    }
}

/// What a climb is for, with the guesses that it may not give again.
#[derive(Clone, Copy)]
pub(super) enum Attempt<'a> {
    /// To do better than guesses that failed, of which there may be none.
    After(&'a [Code]),
    /// To find one more good guess.
    Rival(&'a [Code]),
}

pub(super) struct Auto {
    pub(super) rules: Rules,
    kernel: Kernel,
    weights: Vec<u64>,
    /// Weights that fear large parts more, for a second try.
    cautious: Vec<u64>,
    exact: Option<Search>,
}

/// Up to this many candidates, `auto` plays perfectly. Local search is enough for that with three.
fn exact_limit(rules: Rules) -> usize {
    match (rules.replies, rules.guesses.secrets()) {
        (ReplyKind::Counts, ..=1296) if rules.pegs() < 8 || rules.hard => 1296,
        (ReplyKind::Counts, ..=10_000) if rules.hard => 250,
        (ReplyKind::Counts, ..=10_000) => 50,
        // A family then has thousands of guesses, and no bound on it rules them out.
        (ReplyKind::Counts, ..=exact::MOST_PROVEN_CODES)
            if rules.pegs() >= 7 && !rules.guesses.repeats() && !rules.hard =>
        {
            10
        }
        (ReplyKind::Counts, ..=exact::MOST_PROVEN_CODES) if !rules.variant().free_guesses => 20,
        (ReplyKind::Black, ..=81) => 81,
        (ReplyKind::Black, ..=1296) if rules.pegs() < 8 => 32,
        (ReplyKind::Black, ..=10_000) => 20,
        (ReplyKind::Positions, ..=1296) => 250,
        (ReplyKind::Positions, ..=10_000) => 24,
        (_, ..=exact::MOST_PROVEN_CODES) => 8,
        _ => 3,
    }
}

impl Auto {
    pub(super) fn new(rules: Rules) -> Self {
        let cautious = (0..=SAMPLE as u64).map(|size| size * size).collect();
        let exact = (rules.guesses.secrets() <= exact::MOST_PROVEN_CODES)
            .then(|| Search::new(rules, exact_limit(rules), None, 1 << 21));
        Self { exact, cautious, rules, kernel: rules.kernel(), weights: estimate::weights(rules, SAMPLE) }
    }

    /// Only the classic replies are slow to tell anagrams apart. The limits of playouts are fitted to them too.
    pub(super) fn minds_anagrams(&self) -> bool {
        self.rules.replies == ReplyKind::Counts
    }

    /// The guess for a sample of `count` candidates that have no playout.
    pub(super) fn guess(&self, sample: &[Code], count: usize, left: usize) -> Code {
        let Some(safe) = anagrams::safe_group(left).filter(|&safe| count > safe && self.minds_anagrams())
        else {
            return self.climb(sample, count, left, Attempt::After(&[]), &mut 0);
        };
        let mut tried = Vec::new();
        let mut best = (usize::MAX, sample[0]);
        while tried.len() < CAREFUL_GUESSES && best.0 > safe {
            let guess = self.climb(sample, count, left, Attempt::After(&tried), &mut 0);
            let largest =
                split(self.rules, sample, guess).iter().map(|(_, part)| anagrams::largest_group(part)).max();
            best = best.min((largest.unwrap_or(0) * count / sample.len(), guess));
            tried.push(guess);
        }
        best.1
    }

    /// The guess that leaves the most parts. With two guesses left, each part is one secret that is found.
    pub(super) fn most_parts(&self, sample: &[Code]) -> Code {
        let shared_codes: Vec<u64> = (0..=SAMPLE as u64).map(|size| size.saturating_sub(1)).collect();
        Climb::new(self.rules, &self.kernel, sample, &shared_codes).run(&mut 0)
    }

    /// The total of perfect play with no limit on guesses, and its first guess, for a set that is
    /// small enough.
    pub(super) fn perfect(&self, codes: &[Code], earlier: &[Code]) -> Option<(u32, Code)> {
        if codes.len() > exact_limit(self.rules) {
            return None;
        } else if let Some(search) = &self.exact {
            return search.best_guess(Position::new(codes, earlier, UNLIMITED));
        }
        // Of three codes, guessing one leaves the others apart or as a pair, and no other guess beats that.
        let total = |&guess: &Code| 3 * codes.len() as u32 - 2 - split(self.rules, codes, guess).len() as u32;
        codes.iter().map(|guess| (total(guess), *guess)).min()
    }

    pub(super) fn is_exact(&self, candidates: &[Code]) -> bool {
        self.exact.is_some() && candidates.len() <= exact_limit(self.rules)
    }

    /// Appends perfect play within the game's guesses, for a set that [`Self::is_exact`].
    pub(super) fn finish_exactly(&self, situation: Situation<'_>, nodes: &mut Vec<Node>) -> bool {
        let left = u8::try_from(situation.left).ok().filter(|&left| left > 0);
        let position = Position::new(situation.candidates, situation.earlier, left.unwrap_or(UNLIMITED));
        self.exact.as_ref().is_some_and(|search| search.tree(position, situation.reply, nodes))
    }

    /// A good guess for a sample of `count` candidates. Adds its work to `spent`.
    pub(super) fn climb(
        &self,
        sample: &[Code],
        count: usize,
        left: usize,
        attempt: Attempt<'_>,
        spent: &mut usize,
    ) -> Code {
        if sample.len() <= 2 {
            return sample[0];
        }
        let climb = Climb::new(self.rules, &self.kernel, sample, &self.weights);
        let (barred, failures) = match attempt {
            Attempt::After(failed) => (failed, failed.len()),
            Attempt::Rival(tried) => (tried, 0),
        };
        // Small sets that fail need a rare guess, which a longer search finds.
        let is_rare = failures > 0 && sample.len() <= 128;
        let anagrams =
            if self.minds_anagrams() { anagrams::dangerous(sample, count, left) } else { Vec::new() };
        Climb {
            candidates_only: left == 1 || self.rules.hard,
            barred,
            weights: if failures % 2 == 1 { &self.cautious } else { &self.weights },
            steps: if is_rare { 4 * climb.steps } else { climb.steps },
            anagrams: &anagrams,
            ..climb
        }
        .run(spent)
    }
}
