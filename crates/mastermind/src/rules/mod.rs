//! The rules of a game as one value: which codes are secrets, which are guesses, and what a guess is told.
//!
//! The searches ask this value, and assume nothing. Code that holds for one kind of reply alone says so by matching
//! on [`ReplyKind`].

pub(crate) mod board;
pub(crate) mod code;
pub(crate) mod colors;
pub(crate) mod palette;
pub(crate) mod reply;
pub(crate) mod typed_reply;

use std::fmt;

use deduce_words::Phrase;
use serde::{Deserialize, Serialize};

use crate::rules::reply::slot;
use crate::{Board, Code, Reply, ReplyKind, Row};

const CLASSIC_TURNS: usize = 10;

/// How a game departs from the classic rules, which are the default. Files hold only what departs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Variant {
    /// What a guess is told.
    #[serde(skip_serializing_if = "is_default")]
    pub replies: ReplyKind,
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

/// Free guesses in a game whose secret may have repeats, or that is hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct RulesError;

impl RulesError {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        Phrase::new("refusal.free_guesses")
    }
}

/// Which codes are secrets, which are guesses, and what a guess is told. Every secret is also a guess.
///
/// ```
/// use deduce_mastermind::{Board, ReplyKind, Rules, Variant};
///
/// let variant = Variant { replies: ReplyKind::Positions, ..Variant::default() };
/// let rules = Rules::new(Board::new(4, 6, true)?, variant)?;
/// assert_eq!(rules.reply("1234".parse()?, "1325".parse()?).to_string(), "BWW-");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "RulesJson", try_from = "RulesJson")]
pub struct Rules {
    pub(crate) secrets: Board,
    pub(crate) guesses: Board,
    pub(crate) replies: ReplyKind,
    pub(crate) hard: bool,
}

impl Rules {
    /// Each guess is told how many pegs are correct and how many misplaced, and any code may be guessed.
    pub fn classic(board: Board) -> Self {
        Self { secrets: board, guesses: board, replies: ReplyKind::Counts, hard: false }
    }

    /// `board` is that of the secrets.
    pub fn new(board: Board, Variant { replies, hard, free_guesses }: Variant) -> Result<Self, RulesError> {
        match free_guesses {
            true if board.repeats() || hard => Err(RulesError),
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
            ReplyKind::Counts | ReplyKind::Black => slot(self.pegs(), self.pegs()),
            ReplyKind::Positions => 3usize.pow(self.pegs() as u32) - 1,
        }
    }

    /// Can get the most different replies that a guess can leave, beside the win.
    pub(crate) fn branches(self) -> usize {
        let (pegs, colors) = (self.pegs(), self.guesses.colors());
        // No reply has a single misplaced peg, with all others correct.
        match self.replies {
            ReplyKind::Counts => {
                // Two codes without repeats must share the colours that the board has too few to spare.
                let fewest_shared =
                    if self.guesses.repeats() { 0 } else { (2 * pegs).saturating_sub(colors) };
                (self.win() - 1).saturating_sub(slot(fewest_shared, 0)).max(1)
            }
            ReplyKind::Black => pegs,
            ReplyKind::Positions => self.win() - pegs,
        }
    }

    /// Whether the colours of each peg can be renamed on their own, which keeps the number of correct pegs.
    pub(crate) fn has_independent_pegs(self) -> bool {
        self.replies == ReplyKind::Black && self.secrets.repeats()
    }

    /// What `guess` is told. This is the plain scorer, which every faster one is tested against.
    ///
    /// # Panics
    /// If the two codes differ in length.
    pub fn reply(self, secret: Code, guess: Code) -> Reply {
        Reply::between(self.replies, secret, guess)
    }

    /// The reply that has this number.
    pub(crate) fn numbered(self, index: usize) -> Reply {
        Reply::numbered(self.replies, self.pegs(), index)
    }

    /// Whether `guess` can win after `rows`. A free guess may fit them all, and still be no secret.
    pub(crate) fn may_be_the_secret(self, rows: &[Row], guess: Code) -> bool {
        self.secrets.check(guess).is_ok() && rows.iter().all(|row| row.allows(guess))
    }

    /// In a hard game, the first of `rows` that forbids `guess`.
    pub fn row_against(self, rows: &[Row], guess: Code) -> Option<usize> {
        rows.iter().position(|row| self.hard && !row.allows(guess))
    }

    /// The guesses that a game allows unless the players agree otherwise: ten, or more where good play needs them.
    /// Game codes rely on it, so it may never fall.
    pub fn usual_turns(self) -> usize {
        let (pegs, colors) = (self.pegs(), self.secrets.colors());
        let enough = match self.replies {
            // Each of their codes has the very same colours as 40,319 others, and only correct pegs tell those apart.
            _ if self.variant().is_classic() && !self.secrets.repeats() && pegs == 8 && colors > 8 => 11,
            _ if self.variant().is_classic() => CLASSIC_TURNS,
            ReplyKind::Counts => (pegs + colors).saturating_sub(4),
            ReplyKind::Black => pegs + colors + if self.hard { 6 } else { 4 },
            // In a hard game, the last peg may take a guess for each colour.
            ReplyKind::Positions => colors + 2 * usize::from(self.hard),
        };
        enough.max(CLASSIC_TURNS)
    }

    /// Whether good play needs more than the ten guesses of the classic game.
    pub fn needs_more_turns(self) -> bool {
        self.usual_turns() > CLASSIC_TURNS
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Variant { replies, hard, free_guesses } = self.variant();
        let departures = [
            (free_guesses, " in the secret"),
            (replies == ReplyKind::Black, ", black pegs only"),
            (replies == ReplyKind::Positions, ", each peg marked"),
            (hard, ", hard"),
        ];
        self.secrets.fmt(f)?;
        departures.into_iter().filter(|&(applies, _)| applies).try_for_each(|(_, words)| f.write_str(words))
    }
}

/// The keys that rules have in every file.
#[derive(Serialize, Deserialize)]
struct RulesJson {
    pegs: usize,
    colors: usize,
    repeats: bool,
    #[serde(flatten)]
    variant: Variant,
}

impl From<Rules> for RulesJson {
    fn from(rules: Rules) -> Self {
        let board = rules.secrets;
        Self {
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            variant: rules.variant(),
        }
    }
}

impl TryFrom<RulesJson> for Rules {
    type Error = Box<dyn std::error::Error>;

    fn try_from(RulesJson { pegs, colors, repeats, variant }: RulesJson) -> Result<Self, Self::Error> {
        Ok(Self::new(Board::new(pegs, colors, repeats)?, variant)?)
    }
}
