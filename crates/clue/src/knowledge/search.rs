//! Looks for one deal that fits, which is far quicker than counting them.
//!
//! It takes the clue with the fewest ways left to meet it, and tries a card of it with the holder and without. Once no
//! clue is open, all that remains is to fill the hands, and a matching settles that without any trying.

use super::facts::{Facts, Holder};
use super::{MOST_HOLDERS, Unsolved};
use crate::sets::CardSet;

/// In steps of the automata, for one try, beside a step for so many clues.
const WORK_OF_A_TRY: usize = 24;
const CLUES_IN_A_STEP: usize = 4;

type ByHolder<T> = [T; MOST_HOLDERS];

/// What is supposed so far.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Hands {
    has: ByHolder<CardSet>,
    may_have: ByHolder<CardSet>,
}

struct Search<'a> {
    holders: &'a [Holder],
    deck: CardSet,
    /// How often each holder's facts have ended a try. Those of a troublesome holder are tried first.
    failures: ByHolder<usize>,
    work: &'a mut usize,
    work_of_a_try: usize,
}

impl Facts {
    /// Whether any deal fits. `work` is what may still be spent.
    pub(crate) fn check(mut self, work: &mut usize) -> Result<(), Unsolved> {
        if !self.propagate() {
            return Err(Unsolved::Contradiction);
        }
        let clues: usize = self.holders.iter().map(|holder| holder.clues().count()).sum();
        let may_have =
            std::array::from_fn(|at| self.holders.get(at).map_or(CardSet::EMPTY, |holder| holder.may_have));
        let mut search = Search {
            holders: &self.holders,
            deck: (0..self.card_count()).collect(),
            failures: [1; MOST_HOLDERS],
            work,
            work_of_a_try: WORK_OF_A_TRY + clues / CLUES_IN_A_STEP,
        };
        search.complete(Hands { has: [CardSet::EMPTY; MOST_HOLDERS], may_have })
    }
}

impl Search<'_> {
    fn complete(&mut self, mut hands: Hands) -> Result<(), Unsolved> {
        loop {
            *self.work = self.work.checked_sub(self.work_of_a_try).ok_or(Unsolved::TooHard)?;
            self.conclude(&mut hands)
                .filter(|()| self.can_be_dealt(&hands))
                .ok_or(Unsolved::Contradiction)?;
            let Some((holder, card)) = self.next_try(&hands) else { return Ok(()) };
            let mut supposed = hands;
            supposed.has[holder] = hands.has[holder] | CardSet::one(card);
            match self.complete(supposed) {
                Err(Unsolved::Contradiction) => hands.may_have[holder] -= CardSet::one(card),
                settled => return settled,
            }
        }
    }

    /// Draws conclusions until none is left, or gives `None` on a contradiction.
    fn conclude(&mut self, hands: &mut Hands) -> Option<()> {
        loop {
            let before = *hands;
            let (mut somewhere, mut in_doubt) = (CardSet::EMPTY, CardSet::EMPTY);
            for &cards in &hands.may_have[..self.holders.len()] {
                (somewhere, in_doubt) = (somewhere | cards, in_doubt | (somewhere & cards));
            }
            let mut taken = hands.has.iter().fold(CardSet::EMPTY, |taken, &cards| taken | cards);
            for (number, holder) in self.holders.iter().enumerate() {
                let may_have = hands.may_have[number] - (taken - hands.has[number]);
                let has = hands.has[number] | (may_have - in_doubt);
                let Some(concluded) = conclude_about(holder, has, may_have) else {
                    self.failures[number] += 1;
                    return None;
                };
                (hands.has[number], hands.may_have[number]) = concluded;
                taken = taken | hands.has[number];
            }
            if *hands == before {
                return Some(());
            }
        }
    }

    /// Whether every card has a place and every hand its fewest cards, if the clues are left aside. Where each of the
    /// two can be done alone, both can be done at once (Mendelsohn and Dulmage).
    fn can_be_dealt(&self, hands: &Hands) -> bool {
        let open = hands.has.iter().fold(self.deck, |open, &cards| open - cards);
        let dealt = |size: fn(&Holder) -> usize| {
            let room = |(holder, has): (&Holder, CardSet)| size(holder).saturating_sub(has.len());
            let places = || self.holders.iter().zip(hands.has).map(room);
            (most_dealt(open, &hands.may_have, places()), places().sum::<usize>())
        };
        let (most, places) = dealt(|holder| *holder.size.end());
        most == open.len()
            && (places == most
                || matches!(dealt(|holder| *holder.size.start()), (dealt, owed) if dealt == owed))
    }

    /// A holder, and a card of the most pressing clue that is still open.
    fn next_try(&self, hands: &Hands) -> Option<(usize, usize)> {
        let of_holder = |(number, holder): (usize, &Holder)| {
            let (has, may_have) = (hands.has[number], hands.may_have[number]);
            let to_have = holder.has_one_of.iter().filter(|clue| !clue.overlaps(has));
            let to_lack = holder.lacks_one_of.iter().filter(|clue| clue.is_subset_of(may_have));
            let ways =
                to_have.chain(to_lack).map(|&clue| (clue & may_have) - has).min_by_key(|ways| ways.len())?;
            Some(((ways.len() << 24) / self.failures[number], number, ways.iter().next()?))
        };
        self.holders.iter().enumerate().filter_map(of_holder).min().map(|(_, holder, card)| (holder, card))
    }
}

/// What `holder` has and may have, by its own facts. There is nothing if they cannot be met.
fn conclude_about(holder: &Holder, mut has: CardSet, mut may_have: CardSet) -> Option<(CardSet, CardSet)> {
    for &clue in holder.lacks_one_of.iter().filter(|clue| (**clue - has).len() <= 1) {
        may_have -= CardSet::one((clue - has).only()?);
    }
    let room = holder.size.end().checked_sub(has.len())?;
    // Clues that have no card in common take a place each.
    let (mut apart, mut of_those, mut of_all, mut forced) = (0, CardSet::EMPTY, may_have, CardSet::EMPTY);
    for ways in holder.has_one_of.iter().filter(|clue| !clue.overlaps(has)).map(|&clue| clue & may_have) {
        if !ways.overlaps(of_those) {
            (apart, of_those) = (apart + 1, of_those | ways);
        }
        of_all &= ways;
        if ways.len() <= 1 {
            forced = forced | CardSet::one(ways.only()?);
        }
    }
    if room.checked_sub(apart)? == 0 {
        may_have &= has | if room == 1 { of_all } else { of_those };
    }
    has = if may_have.len() == *holder.size.start() { may_have | has } else { has } | forced;
    (has.is_subset_of(may_have) && may_have.len() >= *holder.size.start()).then_some((has, may_have))
}

/// How many of the `open` cards can be dealt to holders that may have them, and have so many `places`.
fn most_dealt(mut open: CardSet, may_have: &ByHolder<CardSet>, places: impl Iterator<Item = usize>) -> usize {
    /// Gives `holder` one more card: an open one, or one whose holder can get another.
    fn deal(
        holder: usize,
        open: &mut CardSet,
        may_have: &ByHolder<CardSet>,
        dealt: &mut ByHolder<CardSet>,
        asked: &mut u32,
    ) -> bool {
        *asked |= 1 << holder;
        let mut card = (may_have[holder] & *open).iter().next();
        for other in 0..MOST_HOLDERS {
            if card.is_none()
                && *asked >> other & 1 == 0
                && let Some(wanted) = (dealt[other] & may_have[holder]).iter().next()
                && deal(other, open, may_have, dealt, asked)
            {
                dealt[other] -= CardSet::one(wanted);
                card = Some(wanted);
            }
        }
        let Some(card) = card.map(CardSet::one) else { return false };
        (*open, dealt[holder]) = (*open - card, dealt[holder] | card);
        true
    }
    let mut dealt = [CardSet::EMPTY; MOST_HOLDERS];
    let fill = |(holder, places)| {
        (0..places).take_while(|_| deal(holder, &mut open, may_have, &mut dealt, &mut 0)).count()
    };
    places.enumerate().map(fill).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knowledge::{Fact, Odds};
    use crate::rng::Rng;

    #[test]
    fn it_finds_a_deal_just_if_counting_does() {
        let mut verdicts = [0; 2];
        for seed in 0..3000 {
            let mut rng = Rng::new(seed, 0);
            let categories = [0..4, 4..8, 8..13].map(|cards| cards.collect()).to_vec();
            let players = 2 + rng.below(4);
            let sizes = (0..players).map(|seat| match seed % 3 {
                0 => 10 / players..=10usize.div_ceil(players),
                _ => (10 + seat) / players..=(10 + seat) / players,
            });
            let mut facts = Facts::new(categories, sizes);
            for _ in 0..rng.below(30) {
                let (holder, cards) = (rng.below(players + 1), (0..3).map(|_| rng.below(13)).collect());
                facts.add(match rng.below(5) {
                    0 | 1 => Fact::LacksAll { holder, cards },
                    2 => Fact::LacksOneOf { holder, cards },
                    _ => Fact::HasOneOf { holder, cards },
                });
            }
            let counted = Odds::new(facts.clone()).map(drop);
            assert_eq!(facts.check(&mut { usize::MAX }), counted, "seed {seed}");
            verdicts[usize::from(counted.is_ok())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
    }
}
