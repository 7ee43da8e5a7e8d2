//! A codemaker that chooses no secret. Each reply is the one that keeps most codes, so it never has to lie.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::sets::candidates::Candidates;
use crate::sets::catalog::Catalog;
use crate::sets::scale::Scale;
use crate::sets::split::split;
use crate::{Code, MOST_PROVEN_CODES, Reply, ReplyKind, Row, Rules};

/// The work after which the shortest win counts as unknown. It takes a few tenths of a second.
const BUDGET: usize = 20_000_000;

/// The highest is chosen: the most codes, and then the fewest correct pegs and the fewest misplaced ones.
fn preference(reply: Reply, codes: usize) -> impl Ord {
    (codes, Reverse((reply.counts(), reply)))
}

/// The lowest of the codes that the reply to `guess` keeps. It is the guess itself only if no other is left.
pub(crate) fn hideout(rules: Rules, rows: &[Row], guess: Code) -> Code {
    let left = Candidates::all(rules).after(rows.iter().copied());
    let sizes = left.histogram(guess);
    let parts = (0..rules.win()).filter(|&index| sizes[index] > 0).map(|index| rules.numbered(index));
    let kept = parts.max_by_key(|&reply| preference(reply, sizes[reply.index()] as usize));
    kept.map_or(guess, |reply| left.narrow(Row { guess, reply }).pick(0..1)[0])
}

struct Chase {
    catalog: Catalog,
    /// Sets that cannot be finished in so many guesses.
    failures: FxHashSet<(Vec<Code>, usize)>,
    spent: usize,
}

impl Chase {
    /// The most codes that can be finished in so many guesses. The largest part is at least the average one.
    fn reach(&self, guesses: usize) -> usize {
        (0..guesses)
            .fold(0, |reach: usize, _| reach.saturating_mul(self.catalog.rules.branches()).saturating_add(1))
    }

    /// Whether `codes` can be finished in `left` guesses. Gives nothing once the budget is spent.
    fn ends(&mut self, codes: Vec<Code>, earlier: &[Code], left: usize) -> Option<bool> {
        let (rules, position) = (self.catalog.rules, (codes, left));
        let codes = &position.0;
        if codes.len() <= left || codes.len() > self.reach(left) || self.failures.contains(&position) {
            return Some(codes.len() <= left);
        }
        let (mut scale, guesses) = (Scale::new(rules, codes), self.catalog.different_guesses(codes, earlier));
        let work =
            if rules.replies == ReplyKind::Positions { 2 + codes.len() / 8 } else { 1 + codes.len() / 128 };
        self.spent += guesses.len() * work;
        let most = self.reach(left - 1).min(codes.len() - 1) as u64;
        let weighed = guesses.into_iter().map(|guess| (scale.largest(guess, most).value, guess));
        let mut hopeful: Vec<(u64, Code)> = weighed.filter(|&(largest, _)| largest <= most).collect();
        hopeful.sort_unstable();
        for (_, guess) in hopeful {
            self.spent = Some(self.spent + 30 + codes.len()).filter(|&spent| spent < BUDGET)?;
            let parts = split(rules, codes, guess).into_iter();
            let (_, kept) = parts.max_by_key(|(reply, part)| preference(*reply, part.len()))?;
            if self.ends(kept, &[earlier, &[guess]].concat(), left - 1)? {
                return Some(true);
            }
        }
        self.failures.insert(position);
        Some(false)
    }
}

/// The fewest guesses that win a [dodging](crate::Game::dodging) game, where a short search proves it.
pub fn fewest_guesses_to_catch(rules: Rules) -> Option<usize> {
    let catalog = (rules.guesses.secrets() <= MOST_PROVEN_CODES).then(|| Catalog::new(rules))?;
    let mut chase = Chase { catalog, failures: FxHashSet::default(), spent: 0 };
    let mut guesses = 1;
    while !chase.ends(rules.secrets.list(), &[], guesses)? {
        guesses += 1;
    }
    Some(guesses)
}
