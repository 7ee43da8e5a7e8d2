//! The rules of a game as one value: which codes are secrets, which are guesses, and what a guess is told.
//!
//! The searches ask this value, and assume nothing. Code that holds for one kind of reply alone says so by matching
//! on [`Replies`].

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use crate::feedback::Replies;
use crate::feedback::{Feedback, Scorer, slot};
use crate::kernel::Kernel;
use crate::{Board, Code};

impl FromStr for Replies {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let kinds = [Self::Counts, Self::Black, Self::Positions];
        kinds
            .into_iter()
            .find(|kind| kind.as_str().eq_ignore_ascii_case(text))
            .ok_or(RulesError::UnknownReplies)
    }
}

/// How a game departs from the classic rules, which are the default. Files hold only what departs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    /// What a guess is told.
    #[serde(skip_serializing_if = "is_default")]
    pub replies: Replies,
    /// Every guess has to fit all earlier replies.
    #[serde(skip_serializing_if = "is_default")]
    pub hard: bool,
    /// A guess may repeat a colour, although the secret does not.
    #[serde(skip_serializing_if = "is_default")]
    pub free_guesses: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Variant {
    /// Whether it departs in nothing.
    pub fn is_classic(self) -> bool {
        is_default(&self)
    }

    /// That of a file about such games. Releases that know only the classic rules refuse all but 1.
    pub fn file_version(self) -> u64 {
        if self.is_classic() { 1 } else { 2 }
    }
}

/// Rules that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum RulesError {
    #[error("replies are counts, black or positions")]
    UnknownReplies,
    #[error("free guesses are for a game whose secret has no repeats")]
    FreeWithRepeats,
    #[error("a hard game has no free guesses, as each guess has to be a possible secret")]
    FreeAndHard,
}

/// Both sets have the same pegs and colours, and every secret is also a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) secrets: Board,
    pub(crate) guesses: Board,
    pub(crate) replies: Replies,
    pub(crate) hard: bool,
}

impl Rules {
    /// What a [`Board`] means by itself.
    pub fn classic(board: Board) -> Self {
        Self { secrets: board, guesses: board, replies: Replies::Counts, hard: false }
    }

    /// `board` is that of the secrets.
    pub fn new(board: Board, Variant { replies, hard, free_guesses }: Variant) -> Result<Self, RulesError> {
        match free_guesses {
            true if board.repeats() => Err(RulesError::FreeWithRepeats),
            true if hard => Err(RulesError::FreeAndHard),
            _ => Ok(Self {
                secrets: board,
                guesses: if free_guesses { board.with_repeats() } else { board },
                replies,
                hard,
            }),
        }
    }

    /// The codes that can be the secret.
    pub fn board(self) -> Board {
        self.secrets
    }

    /// The codes that can be guessed at the start.
    pub fn guesses(self) -> Board {
        self.guesses
    }

    /// How they depart from the classic rules.
    pub fn variant(self) -> Variant {
        Variant { replies: self.replies, hard: self.hard, free_guesses: self.guesses != self.secrets }
    }

    pub(crate) fn pegs(self) -> usize {
        self.secrets.pegs()
    }

    /// The same rules with another number of colours, if those are enough for a secret.
    pub fn with_colors(self, colors: usize) -> Option<Self> {
        let resized = |board: Board| Board::new(board.pegs(), colors, board.repeats()).ok();
        Some(Self { secrets: resized(self.secrets)?, guesses: resized(self.guesses)?, ..self })
    }

    /// The number of the winning reply. All others have lower ones.
    #[inline]
    pub(crate) fn win(self) -> usize {
        match self.replies {
            Replies::Counts | Replies::Black => slot(self.pegs(), self.pegs()),
            Replies::Positions => 3usize.pow(self.pegs() as u32) - 1,
        }
    }

    /// The most parts that a guess can leave, beside the win.
    pub(crate) fn branches(self) -> usize {
        let (pegs, colors) = (self.pegs(), self.guesses.colors());
        // No reply has a single misplaced peg, with all others correct.
        match self.replies {
            Replies::Counts => {
                // Two codes without repeats must share the colours that the board has too few to spare.
                let fewest_shared =
                    if self.guesses.repeats() { 0 } else { (2 * pegs).saturating_sub(colors) };
                (self.win() - 1).saturating_sub(slot(fewest_shared, 0)).max(1)
            }
            Replies::Black => pegs,
            Replies::Positions => self.win() - pegs,
        }
    }

    /// Whether the colours of each peg can be renamed on their own, which keeps the number of correct pegs.
    pub(crate) fn has_independent_pegs(self) -> bool {
        self.replies == Replies::Black && self.secrets.repeats()
    }

    /// What `guess` is told, by the plain scorer, which every faster one is tested against.
    pub fn feedback(self, secret: Code, guess: Code) -> Feedback {
        Feedback::between(self.replies, secret, guess)
    }

    /// The reply that has this number.
    pub(crate) fn numbered(self, index: usize) -> Feedback {
        Feedback::numbered(self.replies, self.pegs(), index)
    }

    /// For scoring one code at a time.
    #[inline]
    pub(crate) fn scorer(self, guess: Code) -> Scorer {
        Scorer::new(self.replies, guess)
    }

    /// For counting the pegs of many codes at once. [`crate::scale::Scale`] serves every kind of reply.
    pub(crate) fn kernel(self) -> Kernel {
        Kernel::new(self.pegs())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Variant { replies, hard, free_guesses } = self.variant();
        let departures = [
            (free_guesses, " in the secret"),
            (replies == Replies::Black, ", black pegs only"),
            (replies == Replies::Positions, ", each peg marked"),
            (hard, ", hard"),
        ];
        self.secrets.fmt(f)?;
        departures.into_iter().filter(|&(applies, _)| applies).try_for_each(|(_, words)| f.write_str(words))
    }
}
