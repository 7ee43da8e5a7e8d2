//! Why a solver or a search gives no answer.

use deduce_words::Phrase;

use crate::{CodeError, Conflict, Contradiction};

/// Why there is no guess to give. Rows count from 0, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum SolveError {
    #[error(
        "that strategy would take too long on {codes} codes (its limit is {limit}); \
         auto and search play any board"
    )]
    TooLarge { codes: u64, limit: u64 },
    #[error("{}", bad_guess(*.row, .cause))]
    BadGuess { row: usize, cause: CodeError },
    #[error("this board needs at least {mebibytes} MiB of memory")]
    Memory { mebibytes: usize },
    #[error("{}", bad_reply(*.row, *.pegs))]
    BadReply { row: usize, pegs: usize },
    #[error("that strategy plans a whole tree, which an optimizer finds")]
    PlansAhead,
    #[error("no secret fits all of the replies")]
    Conflict(Conflict),
    #[error("the system does not give the {mebibytes} MiB of memory that were planned")]
    OutOfMemory { mebibytes: usize },
    #[error("nothing is proven, as the search has contradicted itself: {0}")]
    Contradiction(Contradiction),
}

fn bad_guess(row: usize, cause: &CodeError) -> Phrase {
    Phrase::new("refusal.bad_guess").number("row", row + 1).because(cause.phrase())
}

fn bad_reply(row: usize, pegs: usize) -> Phrase {
    Phrase::new("refusal.bad_reply").number("row", row + 1).number("count", pegs)
}

impl SolveError {
    /// What to say of a row that cannot be played, in any language. The other errors are in English only.
    pub fn phrase(&self) -> Option<Phrase> {
        match *self {
            Self::BadGuess { row, ref cause } => Some(bad_guess(row, cause)),
            Self::BadReply { row, pegs } => Some(bad_reply(row, pegs)),
            _ => None,
        }
    }
}
