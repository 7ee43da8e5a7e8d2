//! A strategy's name as an argument.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use deduce_mastermind::Strategy;

fn help(name: Strategy) -> &'static str {
    match name {
        Strategy::Knuth => "The smallest largest part",
        Strategy::MostParts => "The most parts",
        Strategy::ExpectedSize => "The smallest expected part",
        Strategy::Entropy => "The greatest entropy",
        Strategy::FirstConsistent => "The lowest code that can be the secret",
        Strategy::Auto => "Strong and quick on every board",
        Strategy::Search => "Lookahead with exact endgames; better with more --effort",
        Strategy::LeastWorstCase => "The fewest guesses that always suffice, proven",
        Strategy::Optimal => "The fewest total guesses, proven",
    }
}

pub fn parser() -> impl TypedValueParser<Value = Strategy> {
    let names = Strategy::ALL.map(|name| PossibleValue::new(name.as_str()).help(help(name)));
    PossibleValuesParser::new(names).try_map(|text| text.parse())
}
