//! The ways of choosing guesses, and their names.

use std::fmt;
use std::str::FromStr;

/// A way of choosing guesses.
///
/// ```
/// use deduce_mastermind::Strategy;
///
/// assert_eq!("most-parts".parse(), Ok(Strategy::MostParts));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Strong and quick on every board. It may improve between releases.
    Auto,
    /// Leaves the fewest codes in the worst case.
    Knuth,
    /// Can get the most different replies.
    MostParts,
    /// The least sum of the squares of the parts.
    ExpectedSize,
    /// Gives the most information on average.
    Entropy,
    /// The lowest code that can still be the secret.
    FirstConsistent,
    /// What an [`Optimizer`](crate::Optimizer) finds with an effort.
    Search,
    /// The fewest guesses that always suffice, whatever the total. An [`Optimizer`](crate::Optimizer) proves that too.
    LeastWorstCase,
    /// The fewest total guesses, which an [`Optimizer`](crate::Optimizer) proves.
    Optimal,
}

/// A name that no strategy has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a strategy is one of {}", Strategy::listed())]
pub struct UnknownStrategy;

impl Strategy {
    /// In the order in which they are listed.
    pub const ALL: [Self; 9] = [
        Self::Auto,
        Self::Knuth,
        Self::MostParts,
        Self::ExpectedSize,
        Self::Entropy,
        Self::FirstConsistent,
        Self::Search,
        Self::LeastWorstCase,
        Self::Optimal,
    ];

    /// As it is typed.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Knuth => "knuth",
            Self::MostParts => "most-parts",
            Self::ExpectedSize => "expected-size",
            Self::Entropy => "entropy",
            Self::FirstConsistent => "first-consistent",
            Self::Search => "search",
            Self::LeastWorstCase => "least-worst-case",
            Self::Optimal => "optimal",
        }
    }

    /// `auto, knuth, …`
    pub fn listed() -> String {
        Self::ALL.map(Self::as_str).join(", ")
    }

    /// Whether its whole tree comes from an [`Optimizer`](crate::Optimizer), and not from a walk of its guesses.
    pub fn plans_ahead(self) -> bool {
        matches!(self, Self::Search | Self::LeastWorstCase | Self::Optimal)
    }
}

/// In any letter case.
impl FromStr for Strategy {
    type Err = UnknownStrategy;

    fn from_str(text: &str) -> Result<Self, UnknownStrategy> {
        Self::ALL.into_iter().find(|name| name.as_str().eq_ignore_ascii_case(text)).ok_or(UnknownStrategy)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
