//! The likeliest single slips behind a contradiction.
//!
//! One wrong entry is among those that contradict each other, so only they are changed. A change is as likely as its kind
//! of slip, times the deals that then fit: a fix that leaves only a freak deal is seldom the right one.

use serde::Serialize;

use super::{Entry, Flaw, NotepadError, Sheet, Source, Suggested};
use crate::Limits;

/// A page shows the first few, and the rest on request.
const MOST_OFFERED: usize = 40;
/// The latest ones, as the contradiction showed only with the last of them.
const MOST_ENTRIES_TRIED: usize = 10;
/// In the steps of the deals' automata, for all the changes together: about a second.
const WORK: usize = 60_000_000;

/// One change that ends a contradiction.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fix {
    /// What was wrong.
    pub change: Change,
    /// With the change made.
    pub notepad: Sheet,
}

/// What a fix puts right. Entries count from 1.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "the names say it")]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Change {
    Asker { entry: usize, name: String },
    Shower { entry: usize, name: String },
    DidNotShow { entry: usize, name: String },
    OtherShower { entry: usize, old: String, new: String },
    NobodyShowed { entry: usize },
    Shown { entry: usize, card: String },
    Holder { entry: usize, name: String },
    Card { entry: usize, old: String, new: String },
    Hand { old: String, new: String },
    Seats { first: String, second: String },
}

impl Change {
    /// How often people make one such slip, in no unit. These are our own guesses, and nobody has measured them.
    fn weight(&self) -> f64 {
        match self {
            Self::Asker { .. } | Self::Shower { .. } | Self::Holder { .. } => 8.0,
            Self::DidNotShow { .. } | Self::OtherShower { .. } => 8.0,
            Self::NobodyShowed { .. } | Self::Shown { .. } | Self::Seats { .. } => 4.0,
            Self::Card { .. } => 1.0,
            Self::Hand { .. } => 0.1,
        }
    }
}

fn names(sheet: &Sheet) -> impl Iterator<Item = &String> {
    sheet.players.iter().map(|player| &player.name)
}

/// Each change to a suggestion's people, or to the card that was seen.
fn other_people(sheet: &Sheet, entry: usize, asked: &Suggested) -> Vec<(Change, Suggested)> {
    let mut changes = Vec::new();
    for name in names(sheet).filter(|&name| *name != asked.by) {
        changes.push((
            Change::Asker { entry, name: name.clone() },
            Suggested { by: name.clone(), ..asked.clone() },
        ));
        let mut other = asked.clone();
        match &mut other.shown_by {
            Some(showers) => drop(showers.entry(name.clone()).or_default()),
            None => other.refuted_by = Some(name.clone()),
        }
        changes.push((Change::Shower { entry, name: name.clone() }, other));
    }
    if asked.shown_by.is_none() {
        changes.push((
            Change::NobodyShowed { entry },
            Suggested { refuted_by: None, shown: None, ..asked.clone() },
        ));
    }
    for card in asked.cards.iter().filter(|_| asked.shown.is_some()) {
        changes.push((
            Change::Shown { entry, card: card.clone() },
            Suggested { shown: Some(card.clone()), ..asked.clone() },
        ));
    }
    changes
}

/// Where every holder shows: each change to one of those who were ticked.
fn other_showers(sheet: &Sheet, entry: usize, asked: &Suggested) -> Vec<(Change, Suggested)> {
    let Some(showers) = &asked.shown_by else { return Vec::new() };
    let mut changes = Vec::new();
    for (old, seen) in showers {
        let replaced = |by: Option<(&String, Option<&String>)>| {
            let mut others = showers.clone();
            others.shift_remove(old);
            others.extend(by.map(|(name, card)| (name.clone(), card.cloned())));
            Suggested { shown_by: Some(others), ..asked.clone() }
        };
        changes.push((Change::DidNotShow { entry, name: old.clone() }, replaced(None)));
        for new in names(sheet).filter(|&name| *name != asked.by && !showers.contains_key(name)) {
            let change = Change::OtherShower { entry, old: old.clone(), new: new.clone() };
            changes.push((change, replaced(Some((new, seen.as_ref())))));
        }
        for card in asked.cards.iter().filter(|_| seen.is_some()) {
            changes.push((Change::Shown { entry, card: card.clone() }, replaced(Some((old, Some(card))))));
        }
    }
    changes
}

/// Every place where the entry names a card.
fn cards_of(entry: &mut Entry) -> Vec<&mut String> {
    match entry {
        Entry::Suggestion(Suggested { cards, shown, shown_by, .. }) => {
            let seen = shown_by.iter_mut().flat_map(|showers| showers.values_mut().flatten());
            cards.iter_mut().chain(shown).chain(seen).collect()
        }
        Entry::WrongAccusation { cards, .. } | Entry::HasOneOf { cards, .. } => cards.iter_mut().collect(),
        Entry::Has { card, .. } | Entry::Lacks { card, .. } => vec![card],
    }
}

/// The cards of the same category as `card` that are not among `named`.
fn others_like<'a>(
    sheet: &'a Sheet,
    card: &'a String,
    named: &'a [String],
) -> impl Iterator<Item = &'a String> {
    let category = sheet.categories.values().filter(move |cards| cards.contains(card));
    category.flatten().filter(|other| !named.contains(other))
}

fn changes_to_entry(sheet: &Sheet, index: usize) -> Vec<(Change, Entry)> {
    let Some(original) = &sheet.under_its_rule(&sheet.events[index]) else { return Vec::new() };
    let entry = index + 1;
    let mut changes = Vec::new();
    if let Entry::Suggestion(asked) = original {
        changes.extend(
            other_people(sheet, entry, asked)
                .into_iter()
                .chain(other_showers(sheet, entry, asked))
                .map(|(change, other)| (change, Entry::Suggestion(other))),
        );
    }
    for name in names(sheet) {
        let mut other = original.clone();
        if let Entry::Has { player, .. } | Entry::Lacks { player, .. } | Entry::HasOneOf { player, .. } =
            &mut other
        {
            player.clone_from(name);
            changes.push((Change::Holder { entry, name: name.clone() }, other));
        }
    }
    let mut named: Vec<String> =
        cards_of(&mut original.clone()).into_iter().map(|card| card.clone()).collect();
    named.sort();
    named.dedup();
    for (old, new) in named.iter().flat_map(|old| others_like(sheet, old, &named).map(move |new| (old, new)))
    {
        let mut other = original.clone();
        cards_of(&mut other).into_iter().filter(|card| *card == old).for_each(|card| card.clone_from(new));
        changes.push((Change::Card { entry, old: old.clone(), new: new.clone() }, other));
    }
    changes
}

fn fixes_of(sheet: &Sheet, source: Source) -> Vec<Fix> {
    let with = |change, edit: &dyn Fn(&mut Sheet)| {
        let mut notepad = sheet.clone();
        edit(&mut notepad);
        Fix { change, notepad }
    };
    match (source, &sheet.hand) {
        (Source::Event(index), _) => {
            let changes = changes_to_entry(sheet, index).into_iter();
            changes
                .map(|(change, entry)| with(change, &|sheet| sheet.events[index] = entry.clone()))
                .collect()
        }
        (Source::Hand, Some(hand)) => {
            let swaps = hand
                .iter()
                .enumerate()
                .flat_map(|(at, old)| others_like(sheet, old, hand).map(move |new| (at, old, new)));
            let swap = |(at, old, new): (usize, &String, &String)| {
                let change = Change::Hand { old: old.clone(), new: new.clone() };
                with(change, &|sheet| sheet.hand.iter_mut().for_each(|hand| hand[at].clone_from(new)))
            };
            swaps.map(swap).collect()
        }
        _ => Vec::new(),
    }
}

fn seat_swaps(sheet: &Sheet) -> impl Iterator<Item = Fix> {
    (0..sheet.players.len()).flat_map(|second| (0..second).map(move |first| (first, second))).map(
        |(first, second)| {
            let mut notepad = sheet.clone();
            notepad.players.swap(first, second);
            let [first, second] = [first, second].map(|seat| sheet.players[seat].name.clone());
            Fix { change: Change::Seats { first, second }, notepad }
        },
    )
}

impl Sheet {
    /// The likeliest single changes that end its contradiction, if it has one.
    pub fn fixes(&self, limits: &Limits) -> Result<Vec<Fix>, Flaw> {
        let checked = self.read_leniently()?;
        let Err(NotepadError::Contradiction(reason)) = checked.notepad.within(limits).analyse() else {
            return Ok(Vec::new());
        };
        let suspects = reason.entries.iter().rev().take(MOST_ENTRIES_TRIED);
        let mut work = WORK;
        let weigh = |fix: Fix| {
            // A change must not end the contradiction by making an entry faulty.
            let fixed = fix.notepad.read_leniently().ok().filter(|fixed| fixed.faults == checked.faults)?;
            Some((fix.change.weight() * fixed.notepad.within(limits).fitting_deals(&mut work), fix))
                .filter(|(weight, _)| *weight > 0.0)
        };
        let mut fixes: Vec<_> = seat_swaps(self)
            .chain(suspects.flat_map(|&source| fixes_of(self, source)))
            .take_while(|_| !limits.is_stopped())
            .filter_map(weigh)
            .collect();
        fixes.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        Ok(fixes.into_iter().map(|(_, fix)| fix).take(MOST_OFFERED).collect())
    }
}
