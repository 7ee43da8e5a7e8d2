//! Codebreakers: the next guess in one game, and the whole tree of all games.

mod anagrams;
mod auto;
mod climb;
mod one_step;
mod playout;

use std::fmt;

use self::auto::Auto;
pub(crate) use self::climb::{Climb, sample};
use self::one_step::{Measure, OneStep};
use self::playout::Node;
use crate::candidates::Candidates;
use crate::split::split;
use crate::tree::Step;
use crate::{Board, Code, CodeError, Conflict, Reply, Row, parallel};

/// The classic strategies take time in the square of the number of codes.
const MOST_CLASSIC_CODES: u64 = 1 << 21;
/// A hint lists the candidates when there are at most this many.
const LISTED: usize = 12;
/// Subtrees of at most this many secrets are built in memory and then handed on.
const BATCH: usize = 300_000;

/// A way of choosing guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Strong and quick on every board. It may improve between releases.
    Auto,
    /// The smallest largest part.
    Knuth,
    /// The most parts.
    MostParts,
    /// The least sum of the squares of the parts.
    ExpectedSize,
    /// The greatest entropy.
    Entropy,
    /// The lowest code that can still be the secret.
    FirstConsistent,
}

/// Why there is no guess to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum SolveError {
    #[error(
        "that strategy would take too long on {codes} codes (its limit is {limit}); auto and search play any board"
    )]
    TooLarge { codes: u64, limit: u64 },
    #[error("guess {}: {cause}", .row + 1)]
    BadGuess { row: usize, cause: CodeError },
    #[error("this board needs at least {mebibytes} MiB of memory")]
    Memory { mebibytes: usize },
    #[error("the secret: {0}")]
    BadSecret(CodeError),
    #[error("reply {} counts more pegs than the board has", .row + 1)]
    BadReply { row: usize },
    #[error("no secret fits all of the replies")]
    Conflict(Conflict),
}

/// The next guess, and where the game stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What to play.
    pub guess: Code,
    /// How many codes can still be the secret.
    pub remaining: usize,
    /// Those codes, if there are at most twelve.
    pub candidates: Vec<Code>,
    /// Whether the guess is one of them. If not, it was chosen for what its reply will tell.
    pub can_win: bool,
}

enum Method {
    Auto(Box<Auto>),
    OneStep(OneStep),
    First,
}

/// A strategy, set up for one board.
pub struct Solver {
    board: Board,
    method: Method,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("board", &self.board).finish_non_exhaustive()
    }
}

/// Stands for the reply before the first guess.
pub(crate) const NO_REPLY: Reply = Reply { correct: 0, misplaced: 0 };

impl Board {
    /// How many codes fit `rows`.
    pub fn remaining(self, rows: &[Row]) -> Result<usize, SolveError> {
        self.candidates(rows).map(|candidates| candidates.len())
    }

    fn candidates(self, rows: &[Row]) -> Result<Candidates, SolveError> {
        for (row, &Row { guess, reply }) in rows.iter().enumerate() {
            self.check(guess).map_err(|cause| SolveError::BadGuess { row, cause })?;
            if usize::from(reply.correct) + usize::from(reply.misplaced) > self.pegs() {
                return Err(SolveError::BadReply { row });
            }
        }
        let all = Candidates::all(self);
        let left = all.after(rows.iter().copied());
        if left.len() > 0 { Ok(left) } else { Err(SolveError::Conflict(Conflict::find(&all, rows))) }
    }
}

impl Solver {
    /// Refuses a classic strategy on a board where it would take hours.
    pub fn new(board: Board, strategy: Strategy) -> Result<Self, SolveError> {
        let one_step = |measure| match board.secrets() {
            ..=MOST_CLASSIC_CODES => Ok(Method::OneStep(OneStep::new(board, measure))),
            codes => Err(SolveError::TooLarge { codes, limit: MOST_CLASSIC_CODES }),
        };
        let method = match strategy {
            Strategy::Auto => Method::Auto(Box::new(Auto::new(board))),
            Strategy::Knuth => one_step(Measure::LargestPart)?,
            Strategy::MostParts => one_step(Measure::Collisions)?,
            Strategy::ExpectedSize => one_step(Measure::Squares)?,
            Strategy::Entropy => one_step(Measure::Entropy)?,
            Strategy::FirstConsistent => Method::First,
        };
        Ok(Self { board, method })
    }

    /// The guess to play after `rows`.
    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        let left = self.board.candidates(rows)?;
        let guess = self.guess(&left, rows);
        let candidates = if left.len() <= LISTED { left.list() } else { Vec::new() };
        Ok(Hint {
            guess,
            remaining: left.len(),
            candidates,
            can_win: rows.iter().all(|row| row.allows(guess)),
        })
    }

    /// The total and the first guess of perfect play, where `auto` can work them out.
    pub(crate) fn perfect(&self, codes: &[Code], earlier: &[Code]) -> Option<(u32, Code)> {
        let Method::Auto(auto) = &self.method else { return None };
        auto.perfect(codes, earlier)
    }

    pub(crate) fn guess(&self, left: &Candidates, rows: &[Row]) -> Code {
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        match &self.method {
            Method::First => left.pick(0..1)[0],
            Method::OneStep(method) => method.guess(&left.list(), &earlier),
            Method::Auto(auto) => {
                // A sample that is not the whole set is too large to be played out.
                let sample = left.pick(sample(left.len()));
                let node = Node { candidates: &sample, earlier: &earlier, reply: NO_REPLY };
                match auto.play_out(node) {
                    Some(playout) => auto.best_playout(node, playout)[0].guess(),
                    None => auto.guess(&sample, left.len(), rows.len()),
                }
            }
        }
    }

    /// Plays every secret that fits `rows`, with exactly the guesses that [`Self::hint`] gives.
    /// `sink` gets the tree's steps in order, a batch at a time, and may stop the walk by returning false.
    pub fn walk(&self, rows: &[Row], sink: &mut dyn FnMut(&[Step]) -> bool) -> Result<(), SolveError> {
        let earlier: Vec<Code> = rows.iter().map(|row| row.guess).collect();
        self.stream(self.board.candidates(rows)?.list(), &earlier, NO_REPLY, sink);
        Ok(())
    }

    fn stream(
        &self,
        candidates: Vec<Code>,
        earlier: &[Code],
        reply: Reply,
        sink: &mut dyn FnMut(&[Step]) -> bool,
    ) -> bool {
        if candidates.len() <= BATCH {
            let mut steps = Vec::new();
            self.grow(&candidates, earlier, reply, &mut steps);
            return sink(&steps);
        }
        let step = self.step(&candidates, earlier, reply);
        let (parts, earlier) = (split(&candidates, step.guess()), [earlier, &[step.guess()]].concat());
        drop(candidates);
        sink(&[step]) && parts.into_iter().all(|(reply, part)| self.stream(part, &earlier, reply, sink))
    }

    fn step(&self, candidates: &[Code], earlier: &[Code], reply: Reply) -> Step {
        let guess = match &self.method {
            Method::First => candidates[0],
            Method::OneStep(method) => method.guess(candidates, earlier),
            Method::Auto(auto) => auto.guess(
                &sample(candidates.len()).map(|at| candidates[at]).collect::<Vec<_>>(),
                candidates.len(),
                earlier.len(),
            ),
        };
        Step::new(earlier.len(), reply, guess, candidates.binary_search(&guess).is_ok())
    }

    fn grow(&self, candidates: &[Code], earlier: &[Code], reply: Reply, steps: &mut Vec<Step>) {
        let node = Node { candidates, earlier, reply };
        if let [only] = *candidates {
            return steps.push(Step::new(earlier.len(), reply, only, true));
        } else if let Method::Auto(auto) = &self.method
            && let Some(playout) = auto.play_out(node)
        {
            return auto.follow(node, playout, steps);
        }
        let step = self.step(candidates, earlier, reply);
        steps.push(step);
        let (parts, earlier) = (split(candidates, step.guess()), [earlier, &[step.guess()]].concat());
        if candidates.len() < 500 {
            return parts.iter().for_each(|(reply, part)| self.grow(part, &earlier, *reply, steps));
        }
        let subtrees = parallel::map(parts, |(reply, part)| {
            let mut steps = Vec::new();
            self.grow(&part, &earlier, reply, &mut steps);
            steps
        });
        steps.extend(subtrees.into_iter().flatten());
    }
}
