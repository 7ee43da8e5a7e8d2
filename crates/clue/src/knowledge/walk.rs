//! Samples the deals of a table that is too large to count, by a random walk.
//!
//! The walk changes one deal a little at a time: a card moves, or two change places. Deals that fit can
//! be far apart, so it may also pass through deals with *faults*: a clue that is not met, or a card too many
//! or too few in a hand. A change that adds faults is taken with the chance `leniency` for each (Metropolis's
//! rule). In the long run all deals with equally many faults are then visited equally often, whatever the
//! leniency. So the faultless ones that it is seen on are a fair sample.

use std::ops::RangeInclusive;

use super::facts::Facts;
use super::{Holders, MOST_CARDS};
use crate::rng::Rng;
use crate::sets::CardSet;

/// Steps between two looks at the deal. Nearer deals are too alike to be worth keeping.
const STRIDE: usize = 128;
/// Looks between two changes of the leniency.
const LOOKS_IN_A_ROUND: usize = 64;
/// A walk that is mostly faultless is stuck, and one that hardly ever is gives no sample.
const FAULTLESS_SHARE: f64 = 0.08;
const LENIENCIES: RangeInclusive<f64> = 0.004..=0.5;
/// A change that adds this many faults is never taken.
const TOO_MANY_FAULTS: usize = 8;

/// The clues of one holder that name one card.
#[derive(Clone, Default)]
struct Clues {
    has_one_of: Vec<CardSet>,
    lacks_one_of: Vec<CardSet>,
}

/// The facts, arranged for judging a small change.
pub(super) struct Terrain<'a> {
    facts: &'a Facts,
    /// By card.
    possible_holders: Vec<Vec<usize>>,
    /// The cards that have more than one possible holder.
    loose: Vec<usize>,
    /// By holder, then by card.
    clues: Vec<Vec<Clues>>,
}

impl<'a> Terrain<'a> {
    /// `facts` must be propagated, and leave some card's holder open.
    pub(super) fn new(facts: &'a Facts) -> Self {
        let cards = 0..facts.card_count();
        let holders_of = |card| {
            (0..facts.holders.len()).filter(|&holder| facts.holders[holder].may_have.contains(card)).collect()
        };
        let possible_holders: Vec<Vec<usize>> = cards.clone().map(holders_of).collect();
        let naming =
            |clues: &[CardSet], card| clues.iter().copied().filter(|clue| clue.contains(card)).collect();
        let clues = facts.holders.iter().map(|holder| {
            let of_card = |card| Clues {
                has_one_of: naming(&holder.has_one_of, card),
                lacks_one_of: naming(&holder.lacks_one_of, card),
            };
            cards.clone().map(of_card).collect()
        });
        Self {
            facts,
            clues: clues.collect(),
            loose: cards.clone().filter(|&card| possible_holders[card].len() > 1).collect(),
            possible_holders,
        }
    }

    /// How many cards a hand is over or under its size.
    fn misfit(&self, holder: usize, cards: usize) -> i32 {
        let size = &self.facts.holders[holder].size;
        (size.start().saturating_sub(cards) + cards.saturating_sub(*size.end())) as i32
    }

    fn faults(&self, holder: usize, hand: CardSet) -> i32 {
        let known = &self.facts.holders[holder];
        let without_one = known.has_one_of.iter().filter(|clue| !clue.overlaps(hand));
        let with_all = known.lacks_one_of.iter().filter(|clue| clue.is_subset_of(hand));
        self.misfit(holder, hand.len()) + without_one.chain(with_all).count() as i32
    }

    /// How the unmet clues change when `card` joins `others` in a hand. Its leaving does the opposite.
    fn on_gaining(&self, holder: usize, card: usize, others: CardSet) -> i32 {
        let Clues { has_one_of, lacks_one_of } = &self.clues[holder][card];
        let now_met = has_one_of.iter().filter(|clue| !clue.overlaps(others)).count();
        let now_broken =
            lacks_one_of.iter().filter(|clue| clue.is_subset_of(others | CardSet::one(card))).count();
        now_broken as i32 - now_met as i32
    }

    /// The faultless deals that one walk of about `steps` is seen on. The first quarter only settles it.
    pub(super) fn walk(&self, steps: usize, rng: Rng) -> Vec<Holders> {
        let rounds = steps / STRIDE / LOOKS_IN_A_ROUND;
        let mut walk = Walk::new(self, rng);
        let mut leniency = *LENIENCIES.end();
        let mut has_found_a_deal = false;
        let mut sample = Vec::new();
        for round in 0..rounds {
            walk.set_leniency(leniency);
            let before = sample.len();
            for _ in 0..LOOKS_IN_A_ROUND {
                (0..STRIDE).for_each(|_| walk.step());
                if walk.faults == 0 {
                    sample.push(walk.holders);
                }
            }
            let share = (sample.len() - before) as f64 / LOOKS_IN_A_ROUND as f64;
            // The leniency is fixed while the sample is taken: changing it would favour some deals.
            if round < rounds / 4 || !has_found_a_deal {
                sample.clear();
                has_found_a_deal |= share > 0.0;
                leniency *= if share > FAULTLESS_SHARE { 1.06 } else { 0.94 };
                leniency = leniency.clamp(*LENIENCIES.start(), *LENIENCIES.end());
                if !has_found_a_deal && leniency == *LENIENCIES.start() {
                    // It has frozen with faults, and starts over.
                    leniency = *LENIENCIES.end() / 2.0;
                }
            }
        }
        sample
    }
}

struct Walk<'a> {
    terrain: &'a Terrain<'a>,
    rng: Rng,
    holders: Holders,
    /// The same deal, by holder.
    hands: Vec<CardSet>,
    faults: i32,
    /// By the faults that a change adds, the chance that it is taken, out of 2^32.
    chances: [u64; TOO_MANY_FAULTS],
}

impl<'a> Walk<'a> {
    fn new(terrain: &'a Terrain<'a>, mut rng: Rng) -> Self {
        let mut holders = [0; MOST_CARDS];
        let mut hands = vec![CardSet::EMPTY; terrain.facts.holders.len()];
        for (card, possible) in terrain.possible_holders.iter().enumerate() {
            let holder = possible[rng.below(possible.len())];
            holders[card] = holder as u8;
            hands[holder] = hands[holder] | CardSet::one(card);
        }
        let faults = hands.iter().enumerate().map(|(holder, &hand)| terrain.faults(holder, hand)).sum();
        Self { terrain, rng, holders, hands, faults, chances: [0; TOO_MANY_FAULTS] }
    }

    fn set_leniency(&mut self, leniency: f64) {
        let mut chance = (1u64 << 32) as f64;
        for entry in &mut self.chances {
            *entry = chance as u64;
            chance *= leniency;
        }
    }

    /// Proposes one change. Each is as likely to be proposed as its reverse, which Metropolis's rule needs.
    fn step(&mut self) {
        let terrain = self.terrain;
        // One random word serves for all choices of a step.
        let word = self.rng.word();
        let pick = |bits: u64, from: &[usize]| from[((bits & 0x7fff) as usize * from.len()) >> 15];
        let card = pick(word, &terrain.loose);
        let luck = word >> 32;
        let is_a_swap = word >> 30 & 3 != 0;
        if is_a_swap {
            self.try_swap(card, pick(word >> 15, &terrain.loose), luck);
        } else {
            self.try_move(card, pick(word >> 15, &terrain.possible_holders[card]), luck);
        }
    }

    /// Says whether a change is taken, and counts its faults if so.
    fn takes(&mut self, more_faults: i32, luck: u64) -> bool {
        let is_taken = self.chances.get(more_faults.max(0) as usize).is_some_and(|&chance| luck < chance);
        if is_taken {
            self.faults += more_faults;
        }
        is_taken
    }

    fn try_move(&mut self, card: usize, to: usize, luck: u64) {
        let terrain = self.terrain;
        let from = usize::from(self.holders[card]);
        if from == to {
            return;
        }
        let rest = self.hands[from] - CardSet::one(card);
        let grown = |holder, others: CardSet| {
            let size = others.len();
            terrain.on_gaining(holder, card, others) + terrain.misfit(holder, size + 1)
                - terrain.misfit(holder, size)
        };
        if self.takes(grown(to, self.hands[to]) - grown(from, rest), luck) {
            self.hands[from] = rest;
            self.give(card, to);
        }
    }

    fn try_swap(&mut self, one: usize, other: usize, luck: u64) {
        let terrain = self.terrain;
        let first = usize::from(self.holders[one]);
        let second = usize::from(self.holders[other]);
        let may_have = |holder: usize, card| terrain.facts.holders[holder].may_have.contains(card);
        if first == second || !may_have(first, other) || !may_have(second, one) {
            return;
        }
        let both = CardSet::one(one) | CardSet::one(other);
        let exchange = |holder: usize, lost, gained| {
            let rest = self.hands[holder] - both;
            terrain.on_gaining(holder, gained, rest) - terrain.on_gaining(holder, lost, rest)
        };
        if self.takes(exchange(first, one, other) + exchange(second, other, one), luck) {
            self.hands[first] -= both;
            self.hands[second] -= both;
            self.give(one, second);
            self.give(other, first);
        }
    }

    fn give(&mut self, card: usize, holder: usize) {
        self.holders[card] = holder as u8;
        self.hands[holder] = self.hands[holder] | CardSet::one(card);
    }
}
