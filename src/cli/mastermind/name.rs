//! A strategy's name as an argument.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use deduce_mastermind::Strategy;
use deduce_mastermind::internal::Name;

fn help(name: Name) -> &'static str {
    match name {
        Name::Solver(Strategy::Knuth) => "The smallest largest part",
        Name::Solver(Strategy::MostParts) => "The most parts",
        Name::Solver(Strategy::ExpectedSize) => "The smallest expected part",
        Name::Solver(Strategy::Entropy) => "The greatest entropy",
        Name::Solver(Strategy::FirstConsistent) => "The lowest code that can be the secret",
        Name::Solver(_) => "Strong and quick on every board",
        Name::Search => "Lookahead with exact endgames; better with more --effort",
        Name::Optimal => "The fewest total guesses, proven",
    }
}

pub fn parser() -> impl TypedValueParser<Value = Name> {
    let names = Name::ALL.map(|name| PossibleValue::new(name.as_str()).help(help(name)));
    PossibleValuesParser::new(names).try_map(|text| text.parse())
}
