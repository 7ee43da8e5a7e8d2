//! What each suggestion would teach, judged on deals drawn from the odds; and which card to show.

use super::{Holders, MOST_CARDS, Odds};
use crate::Rng;
use crate::cards::members;

/// How a suggestion is valued, beside what it tells about the envelope.
#[derive(Clone, Copy)]
pub(crate) struct Taste {
    /// The worth of a bit about anybody's hand, which pays off on later turns.
    pub(crate) hands: f64,
    /// The worth of naming an own card, which tells rivals nothing and misleads some.
    pub(crate) bluff: f64,
    /// Every holder shows a card, and not only the first.
    pub(crate) all_show: bool,
}

impl Taste {
    /// As tuned on paired games.
    pub(crate) const TUNED: Self = Self { hands: 0.2, bluff: 0.2, all_show: false };
}

pub(crate) struct Questions<'a> {
    odds: &'a Odds,
    asker: usize,
    players: usize,
    taste: Taste,
    /// Each deal's holders, and its envelope.
    deals: Vec<(Holders, Vec<u8>)>,
    /// `n * log2(n)`.
    weighted_logs: Vec<f64>,
    /// What is unknown about the envelope now, in bits times deals.
    doubt: f64,
}

impl<'a> Questions<'a> {
    pub(crate) fn new(
        odds: &'a Odds,
        (asker, players): (usize, usize),
        taste: Taste,
        deals: usize,
        rng: &mut Rng,
    ) -> Self {
        let cards = odds.categories().iter().flat_map(|&category| members(category));
        let envelope = |deal: &Holders| {
            cards
                .clone()
                .filter(|&card| usize::from(deal[card]) == odds.envelope())
                .map(|card| card as u8)
                .collect()
        };
        let deals: Vec<_> = odds.draw(deals, rng).into_iter().map(|deal| (deal, envelope(&deal))).collect();
        let weighted_logs =
            (0..=deals.len()).map(|count| count as f64 * libm::log2(count.max(1) as f64)).collect();
        let mut questions = Self { odds, asker, players, taste, deals, weighted_logs, doubt: 0.0 };
        questions.doubt = questions.after(&[]).0;
        questions
    }

    /// A number that is the same for two deals exactly when the asker would see the same answer.
    fn answer(&self, deal: &Holders, cards: &[usize], index: usize) -> u64 {
        let mut answer = 0;
        let mut first = self.players;
        // A rival shows what the asker knows already if it can, and otherwise any of its cards.
        for place in (0..cards.len()).map(|place| (place + index) % cards.len()) {
            let holder = usize::from(deal[cards[place]]);
            if holder < self.players && holder != self.asker {
                let turn = if holder > self.asker {
                    holder - self.asker
                } else {
                    holder + self.players - self.asker
                };
                if answer >> (4 * turn) & 15 == 0 || self.odds.holder(cards[place]).is_some() {
                    answer = answer & !(15 << (4 * turn)) | (place as u64 + 1) << (4 * turn);
                }
                first = first.min(turn);
            }
        }
        if self.taste.all_show { answer } else { answer & 15 << (4 * first) }
    }

    /// The doubt about the envelope that is left after the answer, and the answer's own information.
    fn after(&self, cards: &[usize]) -> (f64, f64) {
        let mut groups: Vec<(u64, usize, [u16; MOST_CARDS])> = Vec::with_capacity(16);
        for (index, (deal, envelope)) in self.deals.iter().enumerate() {
            let answer = self.answer(deal, cards, index);
            let group = groups.iter().position(|group| group.0 == answer).unwrap_or_else(|| {
                groups.push((answer, 0, [0; MOST_CARDS]));
                groups.len() - 1
            });
            groups[group].1 += 1;
            envelope.iter().for_each(|&card| groups[group].2[usize::from(card)] += 1);
        }
        let logs = &self.weighted_logs;
        let sizes: f64 = groups.iter().map(|group| logs[group.1]).sum();
        let cells: f64 = groups.iter().flat_map(|group| group.2).map(|count| logs[usize::from(count)]).sum();
        (self.odds.categories().len() as f64 * sizes - cells, logs[self.deals.len()] - sizes)
    }

    /// The bits that `cards` are expected to tell about the envelope, summed over its categories.
    pub(crate) fn bits(&self, cards: &[usize]) -> f64 {
        ((self.doubt - self.after(cards).0) / self.deals.len() as f64).max(0.0)
    }

    fn worth(&self, cards: &[usize]) -> f64 {
        let (doubt, surprise) = self.after(cards);
        let own = cards.iter().filter(|&&card| self.odds.holder(card) == Some(self.asker)).count();
        (self.doubt - doubt + self.taste.hands * surprise) / self.deals.len() as f64
            + self.taste.bluff * own as f64
    }

    /// The best `allowed` suggestion that names `room`, and its worth. Each other category's card is
    /// improved in turn, starting from the likeliest.
    pub(crate) fn best_with(&self, room: usize, allowed: impl Fn(&[usize]) -> bool) -> (Vec<usize>, f64) {
        let categories = self.odds.categories();
        let envelope = self.odds.envelope();
        let likeliest = |&category: &u64| match category >> room & 1 {
            1 => room,
            _ => members(category)
                .max_by(|&a, &b| self.odds.of(envelope, a).total_cmp(&self.odds.of(envelope, b)))
                .unwrap_or(room),
        };
        let worth = |cards: &[usize]| if allowed(cards) { self.worth(cards) } else { f64::MIN };
        let cards: Vec<usize> = categories.iter().map(likeliest).collect();
        let mut best = (cards.clone(), worth(&cards));
        let free: Vec<usize> = (0..categories.len()).filter(|&place| cards[place] != room).collect();
        for &place in free.iter().cycle().take((2 * free.len()).saturating_sub(1)) {
            let mut cards = best.0.clone();
            for card in members(categories[place] & !(1 << cards[place])) {
                // Naming a card that a rival is known to hold only lets it show that card.
                if self.odds.holder(card).is_none_or(|holder| holder >= self.players || holder == self.asker)
                {
                    cards[place] = card;
                    let worth = worth(&cards);
                    best = if worth > best.1 { (cards.clone(), worth) } else { best };
                }
            }
        }
        best
    }
}

/// A hand in the order in which to show its cards to `asker`: first what it has seen, then what most
/// others have seen, then from the smallest category, which it would soonest solve anyway.
pub(crate) fn show_order(
    hand: u64,
    categories: &[u64],
    asker: usize,
    shown: &[(usize, usize)],
) -> Vec<usize> {
    let mut cards: Vec<usize> = members(hand).collect();
    cards.sort_by_key(|&card| {
        let category = categories
            .iter()
            .find(|&category| category >> card & 1 == 1)
            .map(|category| category.count_ones());
        (!shown.contains(&(asker, card)), shown.iter().filter(|shown| shown.1 != card).count(), category)
    });
    cards
}
