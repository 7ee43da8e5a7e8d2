//! A strategy's name as an argument.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use deduce_mastermind::Strategy;

fn help(name: Strategy) -> &'static str {
    match name {
        Strategy::Knuth => "Leaves the fewest codes in the worst case",
        Strategy::MostParts => "Can get the most different replies",
        Strategy::ExpectedSize => "Leaves the fewest codes on average",
        Strategy::Entropy => "Gives the most information on average",
        Strategy::FirstConsistent => "The lowest code that can be the secret",
        Strategy::Auto => "Strong and quick on every board",
        Strategy::Search => "Looks ahead, and plays the end perfectly. More --effort makes it better",
        Strategy::LeastWorstCase => "The fewest guesses that always suffice, proven",
        Strategy::Optimal => "The fewest total guesses, proven",
    }
}

pub fn parser() -> impl TypedValueParser<Value = Strategy> {
    let names = Strategy::ALL.map(|name| PossibleValue::new(name.as_str()).help(help(name)));
    PossibleValuesParser::new(names).try_map(|text| text.parse())
}
