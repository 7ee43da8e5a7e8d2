//! Codebreakers: the next guess in one game, and the whole tree of all games.

mod anagrams;
mod auto;
mod one_step;
mod playout;
mod walk;

use std::fmt;
use std::sync::atomic::AtomicBool;

use self::auto::{Auto, Node};
use self::one_step::{Measure, OneStep};
use crate::candidates::Candidates;
use crate::climb::sample;
use crate::exact::Contradiction;
use crate::feedback::{Feedback, Turn};
use crate::rules::{Replies, Rules};
use crate::{Board, Code, CodeError, Conflict, Game, Reply, Row};

/// The classic strategies take time in the square of the number of codes.
const MOST_CLASSIC_CODES: u64 = 1 << 21;
/// Under other replies they cannot judge a block of guesses at once.
const MOST_UNSIFTED_CODES: u64 = 1 << 17;
/// A hint lists the candidates when there are at most this many.
const LISTED: usize = 12;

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

/// Why there is no guess to give. Rows count from 0, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum SolveError {
    #[error(
        "that strategy would take too long on {codes} codes (its limit is {limit}); \
         auto and search play any board"
    )]
    TooLarge { codes: u64, limit: u64 },
    #[error("guess {}: {cause}", .row + 1)]
    BadGuess { row: usize, cause: CodeError },
    #[error("this board needs at least {mebibytes} MiB of memory")]
    Memory { mebibytes: usize },
    #[error("the secret: {0}")]
    BadSecret(CodeError),
    #[error("reply {}, {reply}, counts more pegs than the board's {pegs}", .row + 1)]
    BadReply { row: usize, reply: Reply, pegs: usize },
    #[error("the game is on another board than the solver")]
    OtherBoard,
    #[error("no secret fits all of the replies")]
    Conflict(Conflict),
    #[error("the system does not give the {mebibytes} MiB of memory that were planned")]
    OutOfMemory { mebibytes: usize },
    #[error("nothing is proven, as the search has contradicted itself: {0}")]
    Contradiction(Contradiction),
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

impl Hint {
    fn new(guess: Code, candidates: &Candidates, rows: &[Turn]) -> Self {
        Self {
            guess,
            remaining: candidates.len(),
            candidates: if candidates.len() <= LISTED { candidates.list() } else { Vec::new() },
            can_win: candidates.rules.may_be_the_secret(rows, guess),
        }
    }
}

enum Method {
    Auto(Box<Auto>),
    OneStep(Box<OneStep>),
    First,
}

/// A strategy, set up for one board.
///
/// ```
/// use deduce_mastermind::{Board, Row, Solver, Strategy};
///
/// let knuth = Solver::new(Board::new(4, 6, true)?, Strategy::Knuth)?;
/// let hint = knuth.hint(&[Row { guess: "1122".parse()?, reply: "1,0".parse()? }])?;
/// assert_eq!((hint.remaining, hint.guess), (256, "1344".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    rules: Rules,
    method: Method,
    first: Option<Code>,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("board", &self.rules.secrets).finish_non_exhaustive()
    }
}

impl Solver {
    /// Refuses a classic strategy on a board where it would take hours.
    pub fn new(board: Board, strategy: Strategy) -> Result<Self, SolveError> {
        Self::under(Rules::classic(board), strategy)
    }

    pub(crate) fn under(rules: Rules, strategy: Strategy) -> Result<Self, SolveError> {
        let limit = if rules.replies == Replies::Counts { MOST_CLASSIC_CODES } else { MOST_UNSIFTED_CODES };
        let one_step = |measure| match rules.guesses.secrets() {
            codes if codes > limit => Err(SolveError::TooLarge { codes, limit }),
            _ => Ok(Method::OneStep(Box::new(OneStep::new(rules, measure)))),
        };
        let method = match strategy {
            Strategy::Auto => Method::Auto(Box::new(Auto::new(rules))),
            Strategy::Knuth => one_step(Measure::LargestPart)?,
            Strategy::MostParts => one_step(Measure::Collisions)?,
            Strategy::ExpectedSize => one_step(Measure::Squares)?,
            Strategy::Entropy => one_step(Measure::Entropy)?,
            Strategy::FirstConsistent => Method::First,
        };
        Ok(Self { rules, method, first: None })
    }

    /// The same strategy, but for its first guess.
    pub fn starting_with(self, first: Code) -> Result<Self, SolveError> {
        self.rules.guesses.check(first).map_err(|cause| SolveError::BadGuess { row: 0, cause })?;
        Ok(Self { first: Some(first), ..self })
    }

    /// The guess to play after `rows`. `auto` plans for the usual ten guesses.
    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        self.hint_after(&Turn::all_of(rows))
    }

    pub(crate) fn hint_after(&self, rows: &[Turn]) -> Result<Hint, SolveError> {
        let candidates = self.rules.candidates(rows)?;
        Ok(Hint::new(self.guess(&candidates, rows), &candidates, rows))
    }

    /// As [`Self::hint`], in a game of `turns` guesses in all, or of any number. `auto` plans to end
    /// within them, and the last is always a code that can win.
    pub fn hint_within(&self, rows: &[Row], turns: Option<usize>) -> Result<Hint, SolveError> {
        self.hint_after_within(&Turn::all_of(rows), turns)
    }

    pub(crate) fn hint_after_within(&self, rows: &[Turn], turns: Option<usize>) -> Result<Hint, SolveError> {
        let candidates = self.rules.candidates(rows)?;
        let left = turns.unwrap_or(usize::MAX).saturating_sub(rows.len());
        let mut guess = self.guess_within(&candidates, rows, left);
        if left == 1 && !self.rules.may_be_the_secret(rows, guess) {
            guess = candidates.pick(0..1)[0];
        }
        if let (2, Method::Auto(auto)) = (left, &self.method) {
            // If not every secret can be found in time, find as many as can be.
            let parts = |guess| candidates.histogram(guess).iter().filter(|&&size| size > 0).count();
            if parts(guess) < candidates.len() {
                let boldest = auto.most_parts(&candidates.pick(sample(candidates.len())));
                guess = if parts(boldest) > parts(guess) { boldest } else { guess };
            }
        }
        Ok(Hint::new(guess, &candidates, rows))
    }

    /// [`Self::hint_within`] for the rows and the turns of `game`.
    pub fn hint_in(&self, game: &Game) -> Result<Hint, SolveError> {
        if game.rules() != self.rules {
            return Err(SolveError::OtherBoard);
        }
        self.hint_after_within(game.played(), game.turns_left().map(|left| left + game.rows().len()))
    }

    /// The total and the first guess of perfect play, where `auto` can work them out.
    pub(crate) fn perfect(&self, codes: &[Code], earlier: &[Code]) -> Option<(u32, Code)> {
        let Method::Auto(auto) = &self.method else { return None };
        auto.perfect(codes, earlier)
    }

    pub(crate) fn guess(&self, candidates: &Candidates, rows: &[Turn]) -> Code {
        self.guess_within(candidates, rows, self.rules.usual_turns().saturating_sub(rows.len()))
    }

    fn guess_within(&self, candidates: &Candidates, rows: &[Turn], left: usize) -> Code {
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
                let node = Node { candidates: &sample, earlier: &earlier, reply: Feedback::NONE, left };
                match auto.play_out(node) {
                    Some(playout) => auto.best_playout(node, playout)[0].guess(),
                    None => auto.guess(&sample, candidates.len(), left),
                }
            }
        }
    }
}
