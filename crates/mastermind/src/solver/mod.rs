//! Codebreakers: the next guess in one game, and the whole tree of all games.

mod anagrams;
mod auto;
pub(crate) mod error;
mod one_step;
mod playout;
mod position;
pub(crate) mod rank;
pub(crate) mod strategy;
mod walk;

use std::fmt;
use std::sync::atomic::AtomicBool;

use self::auto::{Auto, Situation};
use self::one_step::{Measure, OneStep};
use crate::sets::candidates::Candidates;
use crate::sets::climb::sample;
use crate::{Code, Reply, ReplyKind, Row, Rules, SavedStrategy, SolveError, Strategy};

/// The classic strategies take time in the square of the number of codes.
const MOST_CLASSIC_CODES: u64 = 1 << 21;
/// Under other replies they cannot judge a block of guesses at once.
const MOST_UNSIFTED_CODES: u64 = 1 << 17;
/// A hint lists the candidates when there are at most this many.
const LISTED: usize = 12;

/// The next guess, and where the game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// What to play.
    pub guess: Code,
    /// How many codes can still be the secret.
    pub remaining: usize,
    /// Those codes, if there are at most twelve.
    pub candidates: Vec<Code>,
    /// Whether the guess is one of them. If not, it was chosen for what its reply will tell.
    pub can_win: bool,
    /// Whether `auto` stood in: the tree that is followed lacks this game, or the strategy's last guess could not win.
    pub is_from_auto: bool,
}

enum Method {
    Auto(Box<Auto>),
    OneStep(Box<OneStep>),
    First,
}

/// A strategy, set up for some rules.
///
/// ```
/// use deduce_mastermind::{Board, Reply, Row, Rules, Solver, Strategy};
///
/// let knuth = Solver::new(Rules::classic(Board::new(4, 6, true)?), Strategy::Knuth)?;
/// let hint = knuth.hint(&[Row { guess: "1122".parse()?, reply: Reply::new(1, 0) }], Some(10))?;
/// assert_eq!((hint.remaining, hint.guess), (256, "1344".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    rules: Rules,
    strategy: Strategy,
    /// For a strategy that plans ahead, it is `auto`.
    method: Method,
    first: Option<Code>,
    tree: Option<SavedStrategy>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Solver {
    /// Refuses a classic strategy on a board where it would take hours. `optimal` solves each position as it comes, and
    /// `search` and `least-worst-case` can only [follow](Self::following) a tree.
    pub fn new(rules: Rules, strategy: Strategy) -> Result<Self, SolveError> {
        let limit = if rules.replies == ReplyKind::Counts { MOST_CLASSIC_CODES } else { MOST_UNSIFTED_CODES };
        let one_step = |measure| match rules.guesses.secrets() {
            codes if codes > limit => Err(SolveError::TooLarge { codes, limit }),
            _ => Ok(Method::OneStep(Box::new(OneStep::new(rules, measure)))),
        };
        let method = match strategy {
            Strategy::Auto | Strategy::Search | Strategy::LeastWorstCase | Strategy::Optimal => {
                Method::Auto(Box::new(Auto::new(rules)))
            }
            Strategy::Knuth => one_step(Measure::LargestPart)?,
            Strategy::MostParts => one_step(Measure::Collisions)?,
            Strategy::ExpectedSize => one_step(Measure::Squares)?,
            Strategy::Entropy => one_step(Measure::Entropy)?,
            Strategy::FirstConsistent => Method::First,
        };
        Ok(Self { rules, strategy, method, first: None, tree: None })
    }

    /// Follows `tree` for as long as a game stays on it, and then plays `strategy`, with `auto` in place of one that needs a tree.
    pub fn following(tree: SavedStrategy, strategy: Strategy) -> Result<Self, SolveError> {
        let solver = Self::new(tree.rules(), strategy)?;
        Ok(Self { tree: Some(tree), ..solver })
    }

    /// Those of its games.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same strategy, but for its first guess.
    pub fn starting_with(self, first: Code) -> Result<Self, SolveError> {
        self.rules.guesses.check(first).map_err(|cause| SolveError::BadGuess { row: 0, cause })?;
        Ok(Self { first: Some(first), ..self })
    }

    /// The guess that the strategy's whole tree has after `rows`, however many guesses the game has left.
    pub fn guess(&self, rows: &[Row]) -> Result<Code, SolveError> {
        let candidates = self.rules.candidates(rows)?;
        Ok(self.planned(rows)?.unwrap_or_else(|| self.guess_among(&candidates, rows)))
    }

    /// What to play after `rows`, in a game of `turns` guesses in all, or of any number. `auto` plans to end within
    /// them, and the last is always a code that can win.
    pub fn hint(&self, rows: &[Row], turns: Option<usize>) -> Result<Hint, SolveError> {
        let candidates = self.rules.candidates(rows)?;
        let left = turns.unwrap_or(usize::MAX).saturating_sub(rows.len());
        let planned = self.planned(rows)?;
        let would_lose = left == 1 && planned.is_some_and(|guess| !self.rules.may_be_the_secret(rows, guess));
        let guess =
            planned.filter(|_| !would_lose).unwrap_or_else(|| self.guess_in_time(&candidates, rows, left));
        Ok(Hint {
            guess,
            remaining: candidates.len(),
            candidates: if candidates.len() <= LISTED { candidates.list() } else { Vec::new() },
            can_win: self.rules.may_be_the_secret(rows, guess),
            is_from_auto: would_lose || self.has_left_its_tree(rows),
        })
    }

    /// Whether `auto` stands in after `rows`, as the tree that it follows does not have this game.
    pub fn has_left_its_tree(&self, rows: &[Row]) -> bool {
        let is_off_the_tree = self.tree.is_some() && self.guess_of_tree(rows).is_none();
        is_off_the_tree && self.strategy != Strategy::Optimal && !rows.iter().any(|row| row.is_win())
    }

    fn guess_of_tree(&self, rows: &[Row]) -> Option<Code> {
        let guess = self.tree.as_ref()?.after(rows)?.guess();
        // A damaged file may hold any code, or the same one over and over.
        let is_legal =
            self.rules.guesses.check(guess).is_ok() && self.rules.row_against(rows, guess).is_none();
        (is_legal && rows.iter().all(|row| row.guess != guess)).then_some(guess)
    }

    /// The guess that is fixed beforehand, or that a search finds.
    fn planned(&self, rows: &[Row]) -> Result<Option<Code>, SolveError> {
        match (self.guess_of_tree(rows), self.strategy) {
            (None, _) if rows.is_empty() && self.first.is_some() => Ok(None),
            (None, Strategy::Optimal) => rank::best_guess(self.rules, rows).map(Some),
            (None, Strategy::Search | Strategy::LeastWorstCase) if self.tree.is_none() => {
                Err(SolveError::PlansAhead)
            }
            (guess, _) => Ok(guess),
        }
    }

    fn guess_in_time(&self, candidates: &Candidates, rows: &[Row], left: usize) -> Code {
        let guess = self.guess_within(candidates, rows, left);
        let parts = |guess| candidates.histogram(guess).iter().filter(|&&size| size > 0).count();
        match (left, &self.method) {
            (1, _) if !self.rules.may_be_the_secret(rows, guess) => candidates.pick(0..1)[0],
            // If not every secret can be found in time, find as many as can be.
            (2, Method::Auto(auto)) if parts(guess) < candidates.len() => {
                let boldest = auto.most_parts(&candidates.pick(sample(candidates.len())));
                if parts(boldest) > parts(guess) { boldest } else { guess }
            }
            _ => guess,
        }
    }

    /// The total and the first guess of perfect play, where `auto` can work them out.
    pub(crate) fn perfect(&self, codes: &[Code], earlier: &[Code]) -> Option<(u32, Code)> {
        let Method::Auto(auto) = &self.method else { return None };
        auto.perfect(codes, earlier)
    }

    pub(crate) fn guess_among(&self, candidates: &Candidates, rows: &[Row]) -> Code {
        self.guess_within(candidates, rows, self.rules.usual_turns().saturating_sub(rows.len()))
    }

    fn guess_within(&self, candidates: &Candidates, rows: &[Row], left: usize) -> Code {
        if let Some(first) = self.first.filter(|_| rows.is_empty()) {
            return first;
        }
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        match &self.method {
            Method::First => candidates.pick(0..1)[0],
            Method::OneStep(method) => method.guess(&candidates.list(), &earlier, &AtomicBool::new(false)),
            Method::Auto(auto) => {
                // A sample that is not the whole set is too large to be played out.
                let sample = candidates.pick(sample(candidates.len()));
                let situation =
                    Situation { candidates: &sample, earlier: &earlier, reply: Reply::NONE, left };
                match auto.play_out(situation) {
                    Ok(playout) => auto.best_playout(situation, playout)[0].guess(),
                    Err(gave_up) => {
                        gave_up.unfinished.unwrap_or_else(|| auto.guess(&sample, candidates.len(), left))
                    }
                }
            }
        }
    }
}
