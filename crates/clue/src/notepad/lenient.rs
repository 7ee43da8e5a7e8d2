//! Reads a sheet that a person is keeping during a game.
//!
//! Entries are stored before they are checked, and the table can change under them. So a faulty entry does
//! not refuse the sheet: it is left out of the reasoning until it is fixed.

use super::check::PLAYERS;
use super::{Entry, Flaw, FlawCause, Notepad, Sheet, Suggested};

/// A sheet as far as it can be read.
pub struct Reading {
    /// With the entries that count.
    pub notepad: Notepad,
    /// By entry, why it does not count.
    pub faults: Vec<Option<Flaw>>,
}

impl Sheet {
    /// Refuses only a flaw of the deck, the players or the hand. Names must be whole. A flaw has no place, as the person
    /// has never seen a file.
    pub fn read_leniently(&self) -> Result<Reading, Flaw> {
        if !PLAYERS.contains(&self.players.len()) {
            return Err(FlawCause::PlayerCount { fewest: *PLAYERS.start(), most: *PLAYERS.end() }.into());
        }
        let mut face_up = self.leftovers.iter().flat_map(|leftovers| &leftovers.face_up).flatten();
        if let Some(card) = face_up.find(|card| self.hand.iter().flatten().any(|held| held == *card)) {
            return Err(FlawCause::HeldAndFaceUp { card: card.clone() }.into());
        }
        let mut notepad = self.notepad_without_entries().map_err(|flaw| flaw.cause)?;
        let mut add = |index, entry| {
            let entry = self.under_its_rule(entry).ok_or(FlawCause::SeveralShowed)?;
            stranger_to(&notepad, &entry)
                .or((!self.counts(index)).then_some(FlawCause::Uncounted))
                .map_or(Ok(()), Err)?;
            notepad.add(index, &entry).map_err(|flaw| flaw.cause)
        };
        let faults = self
            .events
            .iter()
            .enumerate()
            .map(|(index, entry)| add(index, entry).err().map(Flaw::from))
            .collect();
        Ok(Reading { notepad, faults })
    }

    /// Where only the first holder shows, an entry that was made under the other rule says nothing of the players after
    /// that one, and cannot be read if it has several. The stored entry stays, in case the rule is changed back.
    pub(super) fn under_its_rule(&self, entry: &Entry) -> Option<Entry> {
        match entry {
            Entry::Suggestion(asked @ Suggested { shown_by: Some(showers), .. })
                if self.all_show == Some(false) =>
            {
                let (refuted_by, shown) = showers.clone().into_iter().next().unzip();
                let read = Suggested { refuted_by, shown: shown.flatten(), shown_by: None, ..asked.clone() };
                (showers.len() <= 1).then_some(Entry::Suggestion(read))
            }
            _ => Some(entry.clone()),
        }
    }

    /// Whether every holder shows, but `entry` was made when only the first did.
    pub fn tells_only_the_first_holder(&self, entry: &Entry) -> bool {
        self.all_show == Some(true)
            && matches!(entry, Entry::Suggestion(Suggested { shown_by: None, refuted_by: Some(_), .. }))
    }

    /// The sheet that [`Self::notepad`] reads as [`Self::read_leniently`] reads this one: what does not count is marked.
    pub fn as_counted(&self) -> Result<Self, Flaw> {
        let faults =
            (1..).zip(self.read_leniently()?.faults).filter_map(|(number, fault)| fault.map(|_| number));
        let read = |entry| self.under_its_rule(entry).unwrap_or_else(|| entry.clone());
        let events = self.events.iter().map(read).collect();
        Ok(Self { events, uncounted: None, ..self.clone() }.without(faults))
    }

    /// The same sheet, where the entries with these `numbers`, from 1, do not count either.
    #[must_use]
    pub fn without(self, numbers: impl IntoIterator<Item = usize>) -> Self {
        let mut uncounted: Vec<usize> = self.uncounted.into_iter().flatten().chain(numbers).collect();
        uncounted.sort_unstable();
        uncounted.dedup();
        Self { uncounted: (!uncounted.is_empty()).then_some(uncounted), ..self }
    }

    /// The sheet of a file, for [`Self::read_leniently`]: with every name in full, and its rule of who shows stated.
    pub fn spelt_out(&self) -> Result<Self, Flaw> {
        let mut notepad = self.notepad_without_entries()?;
        for (index, entry) in self.events.iter().enumerate() {
            if !self.counts(index) || notepad.add(index, entry).is_err() {
                notepad.keep_uncounted(index, entry);
            }
        }
        let all_show = self.all_show.or(notepad.all_show().then_some(true));
        let mut sheet = Self { all_show, ..notepad.sheet() };
        // An entry with a fault needs no mark, and counts again once the table is fixed.
        let marked = sheet.uncounted.take().unwrap_or_default();
        let faults = sheet.read_leniently()?.faults;
        Ok(sheet.without(marked.into_iter().filter(|number| faults[number - 1].is_none())))
    }
}

/// In a file, a removed "Ann" would be taken for the start of "Anna". Here names must be whole.
fn stranger_to(table: &Notepad, entry: &Entry) -> Option<FlawCause> {
    let (holders, cards): (Vec<&String>, Vec<&String>) = match entry {
        Entry::Suggestion(Suggested { by, cards, refuted_by, shown_by, skipped, .. }) => {
            let showers = refuted_by.iter().chain(shown_by.iter().flat_map(|showers| showers.keys()));
            (showers.chain(skipped.iter().flatten()).chain([by]).collect(), cards.iter().collect())
        }
        Entry::WrongAccusation { by: player, cards } | Entry::HasOneOf { player, cards } => {
            (vec![player], cards.iter().collect())
        }
        Entry::Has { player, card } | Entry::Lacks { player, card } => (vec![player], vec![card]),
    };
    if let Some(holder) = holders.into_iter().find(|holder| !table.holders().contains(holder)) {
        return Some(FlawCause::NotAtTable { name: holder.clone() });
    } else if cards.is_empty() {
        return Some(FlawCause::NoCard);
    }
    let stranger = cards.into_iter().find(|card| !table.cards().contains(card));
    stranger.map(|card| FlawCause::NotInDeck { card: card.clone() })
}
