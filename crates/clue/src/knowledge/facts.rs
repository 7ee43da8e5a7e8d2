//! Facts about who holds what, and the deductions from them that need no search.

use crate::cards::{members, set_of};

/// Something known about one holder. Sets of cards have a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    HasOneOf(usize, u64),
    Lacks(usize, u64),
    LacksOneOf(usize, u64),
}

/// What everybody learns from a suggestion, and what the card that was shown adds.
pub(crate) fn suggestion_facts(
    cards: u64,
    passed: impl Iterator<Item = usize>,
    showed: impl Iterator<Item = (usize, Option<usize>)>,
) -> impl Iterator<Item = Fact> {
    let showed =
        showed.map(move |(holder, card)| Fact::HasOneOf(holder, card.map_or(cards, |card| 1 << card)));
    passed.map(move |holder| Fact::Lacks(holder, cards)).chain(showed)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Holder {
    pub(super) size: usize,
    pub(super) may_have: u64,
    pub(super) has_one_of: Vec<u64>,
    pub(super) lacks_one_of: Vec<u64>,
}

/// A deck, its holders, and all that is known of them. The last holder is the envelope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Facts {
    pub(super) categories: Vec<u64>,
    pub(super) holders: Vec<Holder>,
}

/// Sorts sets of which each must be met, and drops those that a smaller one implies.
pub(super) fn simplify(sets: &mut Vec<u64>) {
    // A subset is also the smaller number.
    sets.sort_unstable();
    let mut kept = 0;
    for index in 0..sets.len() {
        if sets[..kept].iter().all(|&smaller| smaller & !sets[index] != 0) {
            sets[kept] = sets[index];
            kept += 1;
        }
    }
    sets.truncate(kept);
}

impl Facts {
    /// The categories must share out the cards from 0 up, and `hands` must hold all but one of each.
    pub(crate) fn new(categories: Vec<u64>, hands: impl Iterator<Item = usize>) -> Self {
        let may_have = categories.iter().fold(0, |all, category| all | category);
        let holder = |size, has_one_of| Holder { size, may_have, has_one_of, lacks_one_of: Vec::new() };
        let holders = hands
            .map(|size| holder(size, Vec::new()))
            .chain([holder(categories.len(), categories.clone())])
            .collect();
        Self { categories, holders }
    }

    pub(crate) fn envelope(&self) -> usize {
        self.holders.len() - 1
    }

    pub(super) fn cards(&self) -> usize {
        self.categories.iter().map(|category| category.count_ones() as usize).sum()
    }

    pub(crate) fn add(&mut self, fact: Fact) {
        match fact {
            Fact::HasOneOf(holder, cards) => self.holders[holder].has_one_of.push(cards),
            Fact::Lacks(holder, cards) => self.holders[holder].may_have &= !cards,
            Fact::LacksOneOf(holder, cards) => self.holders[holder].lacks_one_of.push(cards),
        }
    }

    /// The holders that may have `card`, a bit for each.
    pub(super) fn candidates(&self, card: usize) -> u64 {
        set_of((0..self.holders.len()).filter(|&holder| self.holders[holder].may_have >> card & 1 == 1))
    }

    /// The cards that nobody but `holder` may have.
    pub(super) fn held_by(&self, holder: usize) -> u64 {
        let others = self.holders.iter().enumerate().filter(|&(other, _)| other != holder);
        others.fold(self.holders[holder].may_have, |held, (_, other)| held & !other.may_have)
    }

    /// Draws the plain conclusions, until none is left. Returns false on a contradiction.
    pub(super) fn propagate(&mut self) -> bool {
        loop {
            let before: Vec<u64> = self.holders.iter().map(|holder| holder.may_have).collect();
            for index in 0..self.holders.len() {
                let held = self.held_by(index);
                let is_envelope = index == self.envelope();
                let holder = &mut self.holders[index];
                holder.has_one_of.retain(|set| set & held == 0);
                holder.lacks_one_of.retain(|set| set & !holder.may_have == 0);
                holder.has_one_of.iter_mut().for_each(|set| *set &= holder.may_have);
                holder.lacks_one_of.iter_mut().for_each(|set| *set &= !held);
                simplify(&mut holder.has_one_of);
                simplify(&mut holder.lacks_one_of);
                let least = held.count_ones() as usize;
                let most = holder.may_have.count_ones() as usize;
                if !(least..=most).contains(&holder.size)
                    || holder.has_one_of.contains(&0)
                    || holder.lacks_one_of.contains(&0)
                {
                    return false;
                }
                let singles = |sets: &[u64]| {
                    sets.iter().filter(|set| set.is_power_of_two()).fold(0, |all, set| all | set)
                };
                let needs = if most == holder.size { holder.may_have } else { singles(&holder.has_one_of) };
                holder.may_have &= if least == holder.size { held } else { !singles(&holder.lacks_one_of) };
                for category in self.categories.iter().filter(|&category| is_envelope && category & held != 0)
                {
                    holder.may_have &= !category | held;
                }
                (0..self.holders.len())
                    .filter(|&other| other != index)
                    .for_each(|other| self.holders[other].may_have &= !needs);
            }
            if self.holders.iter().map(|holder| holder.may_have).eq(before) {
                return (0..self.cards()).all(|card| self.candidates(card) != 0);
            }
        }
    }

    /// An order of the cards in which few facts are half read at any time, so that few states differ.
    pub(super) fn reading_order(&self) -> Vec<usize> {
        let sets: Vec<u64> = self
            .holders
            .iter()
            .flat_map(|holder| holder.has_one_of.iter().chain(&holder.lacks_one_of))
            .copied()
            .collect();
        let mut order = Vec::new();
        let mut unread = set_of(0..self.cards());
        let choices: Vec<u32> = (0..self.cards()).map(|card| self.candidates(card).count_ones()).collect();
        while let Some(card) = members(unread).min_by_key(|&card| {
            let opened = sets.iter().filter(|&set| set >> card & 1 == 1).map(|&set| match set & unread {
                rest if rest == 1 << card => -4,
                rest if rest == set => 2,
                _ => -1,
            });
            (choices[card] > 1, opened.sum::<i32>() + 2 * choices[card] as i32)
        }) {
            order.push(card);
            unread &= !(1 << card);
        }
        order
    }
}
