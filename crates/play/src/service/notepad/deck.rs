//! A deck as somebody types it: `weapon: Rope, Knife`, with a category on each line.

use super::Deck;
use crate::service::{Answer, Service};

const MOST_CATEGORIES: usize = 6;

/// A line without a name goes on with the category above it, and so does a name that comes again.
pub fn read(_: &Service, text: String) -> Answer<Deck> {
    let mut deck = Deck::new();
    let mut current = None;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let cards = match line.split_once(':') {
            Some((name, cards)) => {
                let name = name.trim();
                let known = deck.keys().position(|known| known.to_lowercase() == name.to_lowercase());
                current = Some(known.unwrap_or_else(|| deck.insert_full(name.into(), Vec::new()).0));
                cards
            }
            None => line,
        };
        if cards.contains(':') {
            return Err(
                format!("line {number} has two colons; start each category on a line of its own").into()
            );
        }
        let category =
            current.ok_or(format!("line {number} needs a category's name, as in “weapon: Rope, Knife”"))?;
        let names = cards.split([',', ';', '\t']).map(str::trim).filter(|name| !name.is_empty());
        deck[category].extend(names.map(str::to_owned));
    }
    if let Some((name, _)) = deck.iter().find(|(_, cards)| cards.is_empty()) {
        return Err(format!("the category “{name}” has no cards").into());
    }
    if !(1..=MOST_CATEGORIES).contains(&deck.len()) {
        return Err(format!("a deck has 1 to {MOST_CATEGORIES} categories").into());
    }
    Ok(deck)
}
