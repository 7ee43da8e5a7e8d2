//! The strategies that commands know by name.

use clap::ValueEnum;
use deduce_mastermind::Strategy;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Name {
    /// Strong and quick on every board
    Auto,
    /// The smallest largest part
    Knuth,
    /// The most parts
    MostParts,
    /// The smallest expected part
    ExpectedSize,
    /// The greatest entropy
    Entropy,
    /// The lowest code that can be the secret
    FirstConsistent,
    /// Lookahead with exact endgames; better with more --effort
    Search,
    /// The fewest total guesses, proven
    Optimal,
}

impl Name {
    /// `auto, knuth, …`
    pub fn listed() -> String {
        let values = Self::value_variants().iter().filter_map(Self::to_possible_value);
        crate::output::join(values.map(|value| value.get_name().to_owned()), ", ")
    }

    /// Whether it works out a whole tree before it can play.
    pub fn plans_ahead(self) -> bool {
        matches!(self, Self::Search | Self::Optimal)
    }

    pub fn solver(self) -> Strategy {
        match self {
            Self::Auto | Self::Search | Self::Optimal => Strategy::Auto,
            Self::Knuth => Strategy::Knuth,
            Self::MostParts => Strategy::MostParts,
            Self::ExpectedSize => Strategy::ExpectedSize,
            Self::Entropy => Strategy::Entropy,
            Self::FirstConsistent => Strategy::FirstConsistent,
        }
    }
}

/// The solver with this name, or `None` for a strategy that plans ahead.
pub fn strategy_named(text: &str) -> Result<Option<Strategy>, String> {
    let name = Name::from_str(text, true).map_err(|_| format!("a strategy is one of {}", Name::listed()))?;
    Ok((!name.plans_ahead()).then(|| name.solver()))
}
