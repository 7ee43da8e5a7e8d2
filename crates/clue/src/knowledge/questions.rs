//! What each suggestion would teach, and which card to show.
//!
//! A suggestion is judged on deals drawn from the odds. Deals in which the asker would see the same
//! [`Answer`] form a group, and a good suggestion leaves groups that agree about the envelope.
//!
//! *Doubt* is the entropy of the envelope's card, summed over the categories. Entropies here are in bits
//! times deals, which spares all divisions: `n` deals that fall into groups of sizes `p` have the entropy
//! `n log n - sum of p log p`.

use rustc_hash::FxHashMap;

use super::{Holders, MOST_CARDS, Odds};
use crate::sets::CardSet;

/// What a suggestion is worth beside its bits about the envelope, which are worth 1 each.
#[derive(Clone, Copy)]
pub(crate) struct QuestionWeights {
    /// A bit about anybody's hand, which pays off on later turns.
    pub(crate) any_bit: f64,
    /// The chance of being right with an accusation straight after it.
    pub(crate) certainty: f64,
}

impl QuestionWeights {
    /// As tuned on paired games.
    pub(crate) const TUNED: Self = Self { any_bit: 0.2, certainty: 8.0 };
}

/// Who asks, and at what table.
#[derive(Clone, Copy)]
pub(crate) struct Asker {
    pub(crate) seat: usize,
    pub(crate) players: usize,
    /// Every holder shows a card, and not only the first.
    pub(crate) all_show: bool,
}

impl Asker {
    /// How many seats after the asker `holder` sits, if it is a rival.
    fn distance_to(self, holder: usize) -> Option<usize> {
        if holder >= self.players || holder == self.seat {
            None
        } else if holder > self.seat {
            Some(holder - self.seat)
        } else {
            Some(holder + self.players - self.seat)
        }
    }
}

/// What the asker sees: which of the suggestion's cards each rival shows, if any. Rivals are known by
/// their distance from the asker, and each has four bits: 0, or the card's position plus one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Answer(u64);

impl Answer {
    fn bits_of(rival: usize) -> u64 {
        15 << (4 * rival)
    }

    fn is_shown_by(self, rival: usize) -> bool {
        self.0 & Self::bits_of(rival) != 0
    }

    fn with(self, rival: usize, position: usize) -> Self {
        Self(self.0 & !Self::bits_of(rival) | (position as u64 + 1) << (4 * rival))
    }

    fn only_from(self, rival: usize) -> Self {
        Self(self.0 & Self::bits_of(rival))
    }
}

struct DrawnDeal {
    holders: Holders,
    envelope: Vec<u8>,
}

/// The deals that give one answer.
struct Group {
    answer: Answer,
    deals: usize,
    /// For each card, in how many of them it is in the envelope.
    in_envelope: [u16; MOST_CARDS],
}

/// What a suggestion is expected to bring, in bits times deals.
struct Forecast {
    doubt_left: f64,
    /// The entropy of the answer itself, which stands for what it tells about anybody's hand.
    information: f64,
    /// The deals in which the likeliest cards would then be the envelope's.
    right_accusations: f64,
}

/// A suggestion, as one card of each category, and its worth.
pub(crate) struct Question {
    pub(crate) cards: Vec<usize>,
    pub(crate) worth: f64,
}

/// Judges one player's suggestions, all on the same drawn deals: from 1 to 65,535 of them.
pub(crate) struct Questions<'a> {
    odds: &'a Odds,
    asker: Asker,
    weights: QuestionWeights,
    deals: Vec<DrawnDeal>,
    /// `n * log2(n)`, for `n` up to the number of deals.
    n_log_n: Vec<f64>,
    doubt_now: f64,
}

impl<'a> Questions<'a> {
    pub(crate) fn new(odds: &'a Odds, asker: Asker, weights: QuestionWeights, deals: Vec<Holders>) -> Self {
        let cards = odds.categories().iter().flat_map(|category| category.iter());
        let with_envelope = |holders: Holders| {
            let envelope = cards.clone().filter(|&card| usize::from(holders[card]) == odds.envelope());
            DrawnDeal { holders, envelope: envelope.map(|card| card as u8).collect() }
        };
        let deals: Vec<DrawnDeal> = deals.into_iter().map(with_envelope).collect();
        let n_log_n = (0..=deals.len()).map(|n| n as f64 * libm::log2(n.max(1) as f64)).collect();
        let mut questions = Self { odds, asker, weights, deals, n_log_n, doubt_now: 0.0 };
        // Asking for nothing leaves all deals in one group.
        questions.doubt_now = questions.forecast(&[]).doubt_left;
        questions
    }

    /// A rival with a choice shows a card whose holder the asker knows already, if it can. Otherwise it
    /// shows the first from position `start` on, which the caller varies as a rough stand-in for chance.
    fn answer(&self, holders: &Holders, cards: &[usize], start: usize) -> Answer {
        let mut answer = Answer::default();
        // No rival sits that far away, so if nobody shows, the answer stays empty.
        let mut nearest = self.asker.players;
        for position in (0..cards.len()).map(|step| (start + step) % cards.len()) {
            let card = cards[position];
            let Some(rival) = self.asker.distance_to(holders[card].into()) else { continue };
            if !answer.is_shown_by(rival) || self.odds.holder(card).is_some() {
                answer = answer.with(rival, position);
            }
            nearest = nearest.min(rival);
        }
        if self.asker.all_show { answer } else { answer.only_from(nearest) }
    }

    fn groups(&self, cards: &[usize]) -> Vec<Group> {
        let mut groups: Vec<Group> = Vec::with_capacity(16);
        let mut indices = FxHashMap::default();
        for (number, deal) in self.deals.iter().enumerate() {
            let answer = self.answer(&deal.holders, cards, number);
            // With one rival showing there are few answers, and a scan is quickest.
            let index = if self.asker.all_show {
                *indices.entry(answer).or_insert(groups.len())
            } else {
                groups.iter().position(|group| group.answer == answer).unwrap_or(groups.len())
            };
            if index == groups.len() {
                groups.push(Group { answer, deals: 0, in_envelope: [0; MOST_CARDS] });
            }
            let group = &mut groups[index];
            group.deals += 1;
            for &card in &deal.envelope {
                group.in_envelope[usize::from(card)] += 1;
            }
        }
        groups
    }

    fn forecast(&self, cards: &[usize]) -> Forecast {
        let groups = self.groups(cards);
        let over_groups: f64 = groups.iter().map(|group| self.n_log_n[group.deals]).sum();
        let counts = groups.iter().flat_map(|group| &group.in_envelope);
        let over_cards: f64 = counts.map(|&count| self.n_log_n[usize::from(count)]).sum();
        let right_accusations = |group: &Group| {
            let likeliest =
                |category: &CardSet| category.iter().map(|card| group.in_envelope[card]).max().unwrap_or(0);
            let shares = self
                .odds
                .categories()
                .iter()
                .map(|category| f64::from(likeliest(category)) / group.deals as f64);
            group.deals as f64 * shares.product::<f64>()
        };
        Forecast {
            right_accusations: groups.iter().map(right_accusations).sum(),
            // Each category splits each group once more, by its card in the envelope.
            doubt_left: self.odds.categories().len() as f64 * over_groups - over_cards,
            information: self.n_log_n[self.deals.len()] - over_groups,
        }
    }

    /// The bits that suggesting `cards` is expected to tell about the envelope.
    pub(crate) fn bits(&self, cards: &[usize]) -> f64 {
        ((self.doubt_now - self.forecast(cards).doubt_left) / self.deals.len() as f64).max(0.0)
    }

    fn worth(&self, cards: &[usize]) -> f64 {
        let Forecast { doubt_left, information, right_accusations } = self.forecast(cards);
        let learnt = self.doubt_now - doubt_left
            + self.weights.any_bit * information
            + self.weights.certainty * right_accusations;
        learnt / self.deals.len() as f64
    }

    /// Suggestions that name `room`, the best first. It starts from the likeliest cards, and changes one
    /// category's card at a time. One that is not `allowed` has the lowest worth that there is.
    pub(crate) fn tried_with(&self, room: usize, allowed: impl Fn(&[usize]) -> bool) -> Vec<Question> {
        let categories = self.odds.categories();
        let judge = |cards: Vec<usize>| {
            let worth = if allowed(&cards) { self.worth(&cards) } else { f64::MIN };
            Question { cards, worth }
        };
        let start =
            |&category: &CardSet| if category.contains(room) { room } else { self.likeliest_of(category) };
        let mut tried = vec![judge(categories.iter().map(start).collect())];
        let free: Vec<usize> =
            (0..categories.len()).filter(|&index| !categories[index].contains(room)).collect();
        // Twice round, but for the last category: it was chosen when all the others had had one turn.
        for &index in free.iter().chain(&free[..free.len().saturating_sub(1)]) {
            // Naming a card that a rival is known to hold only lets it show that card.
            for card in categories[index].iter().filter(|&card| !self.is_known_with_a_rival(card)) {
                let mut cards = tried[0].cards.clone();
                cards[index] = card;
                if tried.iter().all(|question| question.cards != cards) {
                    let question = judge(cards);
                    tried.insert(tried.partition_point(|better| better.worth >= question.worth), question);
                }
            }
        }
        tried
    }

    fn likeliest_of(&self, category: CardSet) -> usize {
        let odds = |card: usize| self.odds.of(self.odds.envelope(), card);
        category.iter().max_by(|&a, &b| odds(a).total_cmp(&odds(b))).expect("a category has a card")
    }

    fn is_known_with_a_rival(&self, card: usize) -> bool {
        self.odds.holder(card).is_some_and(|holder| self.asker.distance_to(holder).is_some())
    }
}

/// One time that a player showed a card of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shown {
    pub(crate) to: usize,
    pub(crate) card: usize,
}

/// A hand in the order in which to show its cards to `asker`: first what it has seen, then what was shown
/// most often, then from the smallest category, which it would soonest solve anyway.
pub(crate) fn show_order(
    hand: CardSet,
    categories: &[CardSet],
    asker: usize,
    history: &[Shown],
) -> Vec<usize> {
    let mut cards: Vec<usize> = hand.iter().collect();
    cards.sort_by_key(|&card| {
        let is_new_to_asker = !history.contains(&Shown { to: asker, card });
        let times_shown = history.iter().filter(|shown| shown.card == card).count();
        let category = categories.iter().find(|category| category.contains(card));
        (is_new_to_asker, std::cmp::Reverse(times_shown), category.map(|category| category.len()))
    });
    cards
}
