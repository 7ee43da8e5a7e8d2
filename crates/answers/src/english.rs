//! Numbers and lists in English.

use std::fmt::Display;

/// `1 guess`, `2 guesses`, `1,296 codes`.
pub fn count(number: impl TryInto<u128>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(0);
    let ending = match (number, noun.ends_with('s')) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// `1,296`. Counts of deals outgrow the 64 bits that indicatif's own grouping takes.
pub fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// The items, with `between` between them.
pub fn join(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}
