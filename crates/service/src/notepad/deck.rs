//! A deck as somebody types it: `weapon: Rope, Knife`, with a category on each line.

use deduce_clue::notepad::{Deck, Flaw, FlawCause, MOST_CATEGORIES};

use crate::{Answer, Context, Refusal};

/// A line without a name goes on with the category above it, and so does a name that comes again.
pub fn read(_: Context<'_>, text: String) -> Answer<Deck> {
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
            return Err(Refusal::TwoColons { line: number });
        }
        let category = current.ok_or(Refusal::NoCategoryName { line: number })?;
        let names = cards.split([',', ';', '\t']).map(str::trim).filter(|name| !name.is_empty());
        deck[category].extend(names.map(str::to_owned));
    }
    if let Some((name, _)) = deck.iter().find(|(_, cards)| cards.is_empty()) {
        return Err(Refusal::EmptyCategory { category: name.clone() });
    }
    if !(1..=MOST_CATEGORIES).contains(&deck.len()) {
        return Err(Flaw::from(FlawCause::CategoryCount { most: MOST_CATEGORIES }).into());
    }
    Ok(deck)
}
