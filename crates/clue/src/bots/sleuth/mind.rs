//! What a rival knows, if a given deal is the true one.
//!
//! This is plain deduction on a few words of memory, thousands of times quicker than counting deals. It is never
//! wrong, and misses only what takes several clues at once.

use crate::cards::{CARDS, categories, hand_size};
use crate::sets::CardSet;

/// The envelope's place among the holders, whatever the number of players.
pub(super) const ENVELOPE: usize = 6;
/// By holder.
pub(super) type Hands = [CardSet; 7];
/// Any more are forgotten.
const MOST_CLUES: usize = 14;

/// A suggestion, and what came of it.
#[derive(Clone, Copy)]
pub(super) struct Exchange {
    pub(super) asker: usize,
    pub(super) cards: CardSet,
    pub(super) refuter: Option<usize>,
}

impl Exchange {
    pub(super) fn in_deal(hands: &Hands, players: usize, asker: usize, cards: CardSet) -> Self {
        let mut asked = (asker + 1..players).chain(0..asker);
        Self { asker, cards, refuter: asked.find(|&seat| hands[seat].overlaps(cards)) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mind {
    players: usize,
    may_have: Hands,
    /// Each says that its holder has at least one of its cards.
    clues: [CardSet; MOST_CLUES],
    clue_holders: [u8; MOST_CLUES],
    clue_count: usize,
}

impl Mind {
    pub(super) fn new(players: usize, seat: usize, hand: CardSet) -> Self {
        let others = CardSet::first(CARDS) - hand;
        let mut may_have = [CardSet::EMPTY; 7];
        may_have[..players].fill(others);
        may_have[seat] = hand;
        may_have[ENVELOPE] = others;
        Self { players, may_have, clues: Default::default(), clue_holders: [0; MOST_CLUES], clue_count: 0 }
    }

    /// Takes in what everybody at the table sees. [`Self::deduce`] draws the conclusions.
    pub(super) fn hear(&mut self, Exchange { asker, cards, refuter }: Exchange) {
        let asked = (asker + 1..self.players).chain(0..asker);
        for passer in asked.take_while(|&seat| Some(seat) != refuter) {
            self.may_have[passer] -= cards;
        }
        if let Some(holder) = refuter
            && self.clue_count < MOST_CLUES
        {
            self.clues[self.clue_count] = cards;
            self.clue_holders[self.clue_count] = holder as u8;
            self.clue_count += 1;
        }
    }

    pub(super) fn see(&mut self, holder: usize, cards: CardSet) {
        let kept = self.may_have[holder];
        self.may_have.iter_mut().for_each(|may_have| *may_have -= cards);
        self.may_have[holder] = kept;
    }

    /// The cards that more than one holder may have.
    pub(super) fn unplaced(&self) -> CardSet {
        let mut once = CardSet::EMPTY;
        let mut twice = CardSet::EMPTY;
        for &may_have in &self.may_have {
            twice = twice | (once & may_have);
            once = once | may_have;
        }
        twice
    }

    pub(super) fn deduce(&mut self) {
        loop {
            let before = self.may_have;
            let unplaced = self.unplaced();
            self.count_hands(unplaced);
            self.follow_clues(unplaced);
            if self.may_have == before {
                return;
            }
        }
    }

    fn count_hands(&mut self, unplaced: CardSet) {
        for seat in 0..self.players {
            let may_have = self.may_have[seat];
            if may_have.overlaps(unplaced) {
                let size = hand_size(self.players, seat);
                if (may_have - unplaced).len() == size {
                    self.may_have[seat] -= unplaced;
                } else if may_have.len() == size {
                    self.see(seat, may_have);
                }
            }
        }
        for category in categories() {
            let open = self.may_have[ENVELOPE] & category;
            if !(open - unplaced).is_empty() {
                self.may_have[ENVELOPE] -= open & unplaced;
            } else if open.only().is_some() {
                self.see(ENVELOPE, open);
            }
        }
    }

    fn follow_clues(&mut self, unplaced: CardSet) {
        for index in (0..self.clue_count).rev() {
            let holder = usize::from(self.clue_holders[index]);
            let possible = self.clues[index] & self.may_have[holder];
            if possible.only().is_some() {
                self.see(holder, possible);
            } else if possible.is_subset_of(unplaced) {
                continue;
            }
            self.clue_count -= 1;
            self.clues[index] = self.clues[self.clue_count];
            self.clue_holders[index] = self.clue_holders[self.clue_count];
        }
    }

    /// The cards that may be in the envelope.
    pub(super) fn open(&self) -> CardSet {
        self.may_have[ENVELOPE]
    }

    pub(super) fn solutions(&self) -> usize {
        categories().iter().map(|&category| (self.open() & category).len()).product()
    }

    /// Position `n` has the cards that exactly `n` players may have.
    pub(super) fn by_possible_holders(&self) -> [CardSet; 7] {
        let mut exactly = [CardSet::EMPTY; 7];
        exactly[0] = CardSet::first(CARDS);
        for &may_have in &self.may_have[..self.players] {
            for count in (1..=self.players).rev() {
                exactly[count] = (exactly[count] - may_have) | (exactly[count - 1] & may_have);
            }
            exactly[0] -= may_have;
        }
        exactly
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::knowledge::Odds;
    use crate::{Action, BotKind, Deal, Event, Game, Rng};

    #[test]
    fn it_is_never_wrong_and_seldom_knows_less_than_exact_logic() {
        let (mut positions, mut as_exact) = (0, 0);
        for seed in 0..60 {
            let mut rng = Rng::new(seed, 0);
            let players = 3 + seed as usize % 4;
            let mut game = Game::speed(Deal::shuffled(players, &mut rng).unwrap());
            let mut bot = BotKind::Random.bot(Rng::new(seed, 1));
            while let Some((seat, prompt)) = game.awaited().filter(|_| game.round() < 7) {
                let action = bot.act(&game.view(seat), prompt);
                game.apply(action, || rng.roll()).unwrap();
                if action != Action::Pass {
                    continue;
                }
                let view = game.view(0);
                let mut mind = Mind::new(players, 0, view.hand().iter().map(|card| card.index()).collect());
                for event in view.events() {
                    let Event::Suggested { by, theory, refuted_by, shown } = event else { continue };
                    mind.hear(Exchange { asker: by, cards: theory.set(), refuter: refuted_by });
                    if let Some((holder, card)) = refuted_by.zip(shown) {
                        mind.see(holder, CardSet::one(card.index()));
                    }
                    mind.deduce();
                }
                let odds = Odds::new(crate::bots::notes::facts(&view)).unwrap();
                let open: CardSet = (0..CARDS).filter(|&card| odds.of(players, card) > 0.0).collect();
                assert!(open.is_subset_of(mind.open()), "seed {seed}");
                positions += 1;
                as_exact += usize::from(open == mind.open());
            }
        }
        assert!(positions > 1000 && 10 * as_exact > 8 * positions, "{as_exact} of {positions}");
    }
}
