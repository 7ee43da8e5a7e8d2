//! Facts about who holds what, and the deductions from them that need no search.
//!
//! All that is known of a holder is its number of cards, the cards that it *may have*, and two lists of
//! *clues*: sets of which it has at least one card, and sets of which it lacks at least one. A card is
//! *held* by a holder once nobody else may have it. Deduction only ever shrinks `may_have` and the clues,
//! and never changes which deals fit.

use std::ops::RangeInclusive;

use super::Limits;
use crate::sets::{CardSet, HolderSet};

/// Something known about one holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    HasOneOf { holder: usize, cards: CardSet },
    LacksAll { holder: usize, cards: CardSet },
    LacksOneOf { holder: usize, cards: CardSet },
}

impl Fact {
    pub(crate) fn has(holder: usize, card: usize) -> Self {
        Self::HasOneOf { holder, cards: CardSet::one(card) }
    }

    pub(crate) fn lacks(holder: usize, card: usize) -> Self {
        Self::LacksAll { holder, cards: CardSet::one(card) }
    }
}

/// A player showed a card in answer to a suggestion.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Showing {
    pub(crate) player: usize,
    /// Which card, if it was seen.
    pub(crate) card: Option<usize>,
}

/// What a suggestion of `cards` tells of those who passed, and of those who showed.
pub(crate) fn suggestion_facts(
    cards: CardSet,
    passed: impl IntoIterator<Item = usize>,
    showings: impl IntoIterator<Item = Showing>,
) -> impl Iterator<Item = Fact> {
    let passes = passed.into_iter().map(move |holder| Fact::LacksAll { holder, cards });
    let shows = showings.into_iter().map(move |Showing { player, card }| match card {
        Some(card) => Fact::has(player, card),
        None => Fact::HasOneOf { holder: player, cards },
    });
    passes.chain(shows)
}

/// Sorts a list of clues, and drops each that a smaller one implies.
pub(super) fn simplify(clues: &mut Vec<CardSet>) {
    // Subsets sort first, so only the clues that were kept already can imply the next.
    clues.sort_unstable();
    let mut kept = 0;
    for index in 0..clues.len() {
        let clue = clues[index];
        if !clues[..kept].iter().any(|smaller| smaller.is_subset_of(clue)) {
            clues[kept] = clue;
            kept += 1;
        }
    }
    clues.truncate(kept);
}

/// The cards of the clues that are down to one card.
fn settled(clues: &[CardSet]) -> CardSet {
    clues.iter().filter_map(|clue| clue.only()).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Holder {
    /// How many cards it may have.
    pub(super) size: RangeInclusive<usize>,
    pub(super) may_have: CardSet,
    pub(super) has_one_of: Vec<CardSet>,
    pub(super) lacks_one_of: Vec<CardSet>,
}

impl Holder {
    /// Drops the clues that are met, and from the others the cards that can no longer meet them.
    fn tidy_clues(&mut self, held: CardSet) {
        self.has_one_of.retain(|clue| !clue.overlaps(held));
        self.has_one_of.iter_mut().for_each(|clue| *clue &= self.may_have);
        simplify(&mut self.has_one_of);

        self.lacks_one_of.retain(|clue| clue.is_subset_of(self.may_have));
        self.lacks_one_of.iter_mut().for_each(|clue| *clue -= held);
        simplify(&mut self.lacks_one_of);
    }

    fn is_possible(&self, held: CardSet) -> bool {
        let can_fill_its_hand = held.len() <= *self.size.end() && self.may_have.len() >= *self.size.start();
        can_fill_its_hand && !self.clues().any(CardSet::is_empty)
    }

    fn must_have(&self) -> CardSet {
        let needs_every_card = self.may_have.len() == *self.size.start();
        if needs_every_card { self.may_have } else { settled(&self.has_one_of) }
    }

    fn must_lack(&self, held: CardSet) -> CardSet {
        let is_full = held.len() == *self.size.end();
        if is_full { self.may_have - held } else { settled(&self.lacks_one_of) }
    }

    pub(super) fn clues(&self) -> impl Iterator<Item = CardSet> {
        self.has_one_of.iter().chain(&self.lacks_one_of).copied()
    }
}

/// A deck, its holders, and all that is known of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    pub(super) categories: Vec<CardSet>,
    pub(super) holders: Vec<Holder>,
}

impl Facts {
    /// The categories must share out the cards from 0 up. `hand_sizes` is for every holder but the
    /// envelope, which has one card of each category.
    pub(crate) fn new(
        categories: Vec<CardSet>,
        hand_sizes: impl Iterator<Item = RangeInclusive<usize>>,
    ) -> Self {
        let may_have = categories.iter().fold(CardSet::EMPTY, |deck, &category| deck | category);
        let hand = |size| Holder { size, may_have, has_one_of: Vec::new(), lacks_one_of: Vec::new() };
        let envelope = Holder { has_one_of: categories.clone(), ..hand(categories.len()..=categories.len()) };
        Self { categories, holders: hand_sizes.map(hand).chain([envelope]).collect() }
    }

    pub(crate) fn envelope(&self) -> usize {
        self.holders.len() - 1
    }

    /// About how many steps of the automata may be spent on one question.
    pub(crate) fn budget(&self, limits: &Limits) -> usize {
        limits.cap(if self.is_larger_than_any_edition() { 4_000_000 } else { 30_000_000 })
    }

    /// The published decks can nearly always be counted, and get all the work that it takes. Larger ones
    /// often cannot, and must find that out in time to be sampled.
    pub(crate) fn is_larger_than_any_edition(&self) -> bool {
        const MASTER_DETECTIVE: usize = 30;
        self.card_count() > MASTER_DETECTIVE
    }

    pub(super) fn card_count(&self) -> usize {
        self.categories.iter().map(|category| category.len()).sum()
    }

    pub(crate) fn add(&mut self, fact: Fact) {
        match fact {
            Fact::HasOneOf { holder, cards } => self.holders[holder].has_one_of.push(cards),
            Fact::LacksAll { holder, cards } => self.holders[holder].may_have -= cards,
            Fact::LacksOneOf { holder, cards } => self.holders[holder].lacks_one_of.push(cards),
        }
    }

    pub(super) fn possible_holders(&self, card: usize) -> HolderSet {
        (0..self.holders.len()).filter(|&holder| self.holders[holder].may_have.contains(card)).collect()
    }

    fn held_by(&self, holder: usize) -> CardSet {
        let others = self.holders.iter().enumerate().filter(|&(other, _)| other != holder);
        others.fold(self.holders[holder].may_have, |held, (_, other)| held - other.may_have)
    }

    /// Draws the plain conclusions, until none is left. Returns false on a contradiction.
    pub(super) fn propagate(&mut self) -> bool {
        loop {
            let before: Vec<CardSet> = self.holders.iter().map(|holder| holder.may_have).collect();
            if !(0..self.holders.len()).all(|holder| self.conclude_about(holder)) {
                return false;
            }
            if self.holders.iter().map(|holder| holder.may_have).eq(before) {
                return (0..self.card_count()).all(|card| !self.possible_holders(card).is_empty());
            }
        }
    }

    /// Returns false if it meets a plain contradiction. Subtler ones are left to the counting.
    fn conclude_about(&mut self, number: usize) -> bool {
        let held = self.held_by(number);
        let is_envelope = number == self.envelope();
        let holder = &mut self.holders[number];
        holder.tidy_clues(held);
        if !holder.is_possible(held) {
            return false;
        }
        let forced = holder.must_have();
        holder.may_have -= holder.must_lack(held);
        if is_envelope {
            for &category in self.categories.iter().filter(|category| category.overlaps(held)) {
                holder.may_have -= category - held;
            }
        }
        for other in (0..self.holders.len()).filter(|&other| other != number) {
            self.holders[other].may_have -= forced;
        }
        true
    }

    /// The order in which the automata read the cards. They keep a state for each way in which the clues
    /// that are half read can stand, so a good order has few of those at any time.
    /// Any order gives the same counts. This one is greedy, and its costs were found by trial.
    pub(super) fn reading_order(&self) -> Vec<usize> {
        const OPENS_A_CLUE: i32 = 2;
        const CONTINUES_A_CLUE: i32 = -1;
        const CLOSES_A_CLUE: i32 = -4;
        const PER_POSSIBLE_HOLDER: i32 = 2;

        let clues: Vec<CardSet> = self.holders.iter().flat_map(Holder::clues).collect();
        let holder_counts: Vec<usize> =
            (0..self.card_count()).map(|card| self.possible_holders(card).len()).collect();
        let cost = |card: usize, unread: CardSet| {
            let effect = |&clue: &CardSet| match clue & unread {
                rest if rest == CardSet::one(card) => CLOSES_A_CLUE,
                rest if rest == clue => OPENS_A_CLUE,
                _ => CONTINUES_A_CLUE,
            };
            let effects: i32 = clues.iter().filter(|clue| clue.contains(card)).map(effect).sum();
            // Cards whose holder is known make no new states, so they all go first.
            let is_in_doubt = holder_counts[card] > 1;
            (is_in_doubt, effects + PER_POSSIBLE_HOLDER * holder_counts[card] as i32)
        };
        let mut order = Vec::new();
        let mut unread: CardSet = (0..self.card_count()).collect();
        while let Some(card) = unread.iter().min_by_key(|&card| cost(card, unread)) {
            order.push(card);
            unread -= CardSet::one(card);
        }
        order
    }
}
