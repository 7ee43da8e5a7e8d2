//! The rules of a game as one value: which codes are secrets, which are guesses, and what a guess is told.
//!
//! The searches ask this value, and assume nothing. Code that holds for one kind of reply alone says so by matching
//! on [`Replies`], so that a new kind does not compile until each such place has been thought about.

use crate::feedback::{Feedback, Scorer, slot};
use crate::kernel::Kernel;
use crate::{Board, Code};

/// What a guess is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replies {
    /// How many pegs are correct, and how many misplaced.
    Counts,
}

/// Both sets have the same pegs and colours, and every secret is also a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) secrets: Board,
    pub(crate) guesses: Board,
    pub(crate) replies: Replies,
}

impl Rules {
    /// What a [`Board`] means by itself.
    pub(crate) fn classic(board: Board) -> Self {
        Self { secrets: board, guesses: board, replies: Replies::Counts }
    }

    pub(crate) fn pegs(self) -> usize {
        self.secrets.pegs()
    }

    /// The same rules with fewer colours, if those are enough for a secret.
    pub(crate) fn with_colors(self, colors: usize) -> Option<Self> {
        let smaller = |board: Board| Board::new(board.pegs(), colors, board.repeats()).ok();
        Some(Self { secrets: smaller(self.secrets)?, guesses: smaller(self.guesses)?, ..self })
    }

    /// The number of the winning reply. All others have lower ones.
    #[inline]
    pub(crate) fn win(self) -> usize {
        match self.replies {
            Replies::Counts => slot(self.pegs(), self.pegs()),
        }
    }

    /// The most parts that a guess can leave, beside the win.
    pub(crate) fn branches(self) -> usize {
        let Replies::Counts = self.replies;
        // Two codes without repeats must share the colours that the board has too few to spare.
        let (pegs, colors) = (self.pegs(), self.guesses.colors());
        let fewest_shared = if self.guesses.repeats() { 0 } else { (2 * pegs).saturating_sub(colors) };
        // One reply is impossible: a single misplaced peg, with all others correct.
        (self.win() - 1).saturating_sub(slot(fewest_shared, 0)).max(1)
    }

    /// By the plain scorer, which every faster one is tested against.
    pub(crate) fn feedback(self, secret: Code, guess: Code) -> Feedback {
        match self.replies {
            Replies::Counts => Feedback::of(secret.score(guess)),
        }
    }

    /// For scoring one code at a time.
    #[inline]
    pub(crate) fn scorer(self, guess: Code) -> Scorer {
        match self.replies {
            Replies::Counts => Scorer::new(guess),
        }
    }

    /// For scoring many codes at once.
    pub(crate) fn kernel(self) -> Kernel {
        match self.replies {
            Replies::Counts => Kernel::new(self.pegs()),
        }
    }
}
