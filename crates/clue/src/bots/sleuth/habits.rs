//! How likely a rival was to ask what it asked, given its hand and what it knew.
//!
//! A *style* is one choice for each of six habits. Nobody's style is known, so a rival's questions are
//! weighed under every style, and the styles that explain them best come to count most. A rival who is seen to
//! name its own cards is thus not ignored: it is read as somebody who does that.

use super::mind::Mind;
use crate::cards::categories;
use crate::sets::CardSet;

/// The ways to have one habit: how common each is, times the chance of the questions so far.
#[derive(Clone, Copy)]
struct Habit<const WAYS: usize>([f64; WAYS]);

impl<const WAYS: usize> Habit<WAYS> {
    fn observe(&mut self, chances: [f64; WAYS]) {
        self.0.iter_mut().zip(chances).for_each(|(weight, chance)| *weight *= chance);
    }

    fn total(self) -> f64 {
        self.0.iter().sum()
    }
}

/// In a category that it has not solved, how often it names a card of its own.
const BLUFF_RATES: [f64; 3] = [0.005, 0.2, 0.5];
/// A fourth way is to do that more often once it has only so many solutions left.
const NEAR: usize = 30;
const BLUFF_RATE_IF_NEAR: f64 = 0.6;
/// A fifth is to *isolate*: to name its own cards in all such categories but one.
const ISOLATES_AS_FAR_AS_IT_CAN: f64 = 0.7;
/// There, how often it names a card that it knows a rival to hold.
const WASTE_RATES: [f64; 2] = [0.01, 0.25];
/// Among the open cards, what each more possible holder multiplies a card's chance by.
const LIKING_FOR_HOLDERS: [f64; 4] = [0.05, 0.5, 1.0, 4.0];
/// In a category that it has solved, how often it names the envelope's card, one of its own, or another.
const FILLERS: [[f64; 3]; 3] = [[0.93, 0.02, 0.05], [0.08, 0.89, 0.03], [0.42, 0.42, 0.16]];
/// When it names a card of its own, how often it takes care that it is one that it has named before.
const LOYALTIES: [f64; 2] = [0.0, 0.9];
/// On the board, its liking for a room that it has ruled out, where that for an open one is 1.
const LIKING_FOR_SPENT_ROOMS: [f64; 2] = [0.05, 0.6];

#[derive(Clone, Copy)]
pub(super) struct Style {
    bluffing: Habit<5>,
    wasting: Habit<2>,
    liking: Habit<4>,
    filling: Habit<3>,
    loyalty: Habit<2>,
    roaming: Habit<2>,
    named: CardSet,
}

/// Of the categories that a rival had not solved: how many there were, in how many it held a card, and in how
/// many it named one of those.
#[derive(Default)]
struct Bluffs {
    unsolved: usize,
    possible: usize,
    made: usize,
}

impl Style {
    pub(super) const UNKNOWN: Self = Self {
        bluffing: Habit([0.35, 0.15, 0.15, 0.2, 0.15]),
        wasting: Habit([0.8, 0.2]),
        liking: Habit([0.45, 0.2, 0.3, 0.05]),
        filling: Habit([0.35, 0.4, 0.25]),
        loyalty: Habit([0.5, 0.5]),
        roaming: Habit([0.6, 0.4]),
        named: CardSet::EMPTY,
    };

    /// The chance of all the questions so far.
    pub(super) fn likelihood(&self) -> f64 {
        self.bluffing.total()
            * self.wasting.total()
            * self.liking.total()
            * self.filling.total()
            * self.loyalty.total()
            * self.roaming.total()
    }

    /// It went to `room`, which is one of those that were `in_reach`.
    pub(super) fn observe_room(&mut self, room: CardSet, in_reach: CardSet, mind: &Mind) {
        let open = (in_reach & mind.open()).len() as f64;
        let spent = in_reach.len() as f64 - open;
        let chance =
            |liking: f64| if mind.open().overlaps(room) { 1.0 } else { liking } / (open + liking * spent);
        self.roaming.observe(LIKING_FOR_SPENT_ROOMS.map(chance));
    }

    /// `chosen` is the cards of a question that the rival was free to choose.
    pub(super) fn observe(&mut self, chosen: CardSet, hand: CardSet, mind: &Mind) {
        let by_holders = mind.by_possible_holders();
        let mut bluffs = Bluffs::default();
        for category in categories().into_iter().filter(|category| category.overlaps(chosen)) {
            let card = chosen & category;
            let own = hand & category;
            let open = mind.open() & category;
            let spent = category - open - own;
            if own.overlaps(card) {
                self.observe_own_card(card, own);
            }
            if open.only().is_some() {
                self.observe_filler(card, [open, own, spent]);
                continue;
            }
            bluffs.unsolved += 1;
            bluffs.possible += usize::from(!own.is_empty());
            if own.overlaps(card) {
                bluffs.made += 1;
                self.bluffing.observe([1.0 / own.len() as f64; _]);
            } else if spent.overlaps(card) {
                self.wasting.observe(WASTE_RATES.map(|rate| rate / spent.len() as f64));
            } else {
                if !spent.is_empty() {
                    self.wasting.observe(WASTE_RATES.map(|rate| 1.0 - rate));
                }
                self.observe_open_card(card, open, &by_holders);
            }
        }
        self.observe_bluffs(bluffs, mind.solutions() <= NEAR);
        self.named = self.named | chosen;
    }

    /// The other habits take any of `own` as equally likely, so this is the chance relative to that.
    fn observe_own_card(&mut self, card: CardSet, own: CardSet) {
        let before = own & self.named;
        if !before.is_empty() {
            let if_loyal = if before.overlaps(card) { own.len() as f64 / before.len() as f64 } else { 0.0 };
            self.loyalty.observe(LOYALTIES.map(|loyalty| loyalty * if_loyal + 1.0 - loyalty));
        }
    }

    fn observe_filler(&mut self, card: CardSet, kinds: [CardSet; 3]) {
        let chance = |shares: [f64; 3]| {
            let available = kinds.iter().zip(shares).filter(|(kind, _)| !kind.is_empty());
            let named = available.clone().find(|(kind, _)| kind.overlaps(card));
            named.map_or(0.0, |(kind, share)| share / kind.len() as f64)
                / available.map(|(_, share)| share).sum::<f64>()
        };
        self.filling.observe(FILLERS.map(chance));
    }

    fn observe_open_card(&mut self, card: CardSet, open: CardSet, by_holders: &[CardSet; 7]) {
        /// Our picture of the rival's knowledge is rough, so any open card keeps some chance.
        const DOUBT: f64 = 0.08;
        let mut weights = [1.0; 4];
        let mut totals = [0.0; 4];
        let mut named = [0.0; 4];
        for &cards in by_holders {
            if cards.overlaps(open) {
                let count = (cards & open).len() as f64;
                totals = std::array::from_fn(|way| totals[way] + count * weights[way]);
                named = if cards.overlaps(card) { weights } else { named };
            }
            weights = std::array::from_fn(|way| weights[way] * LIKING_FOR_HOLDERS[way]);
        }
        let any = DOUBT / open.len() as f64;
        self.liking.observe(std::array::from_fn(|way| (1.0 - DOUBT) * named[way] / totals[way] + any));
    }

    fn observe_bluffs(&mut self, Bluffs { unsolved, possible, made }: Bluffs, is_near: bool) {
        let at_rate = |rate: f64| {
            (0..possible).map(|index| if index < made { rate } else { 1.0 - rate }).product::<f64>()
        };
        let aimed_at = possible.min(unsolved.saturating_sub(1));
        // It has a choice of category only if it holds cards in all of them.
        let patterns = if aimed_at < possible { possible } else { 1 };
        let as_aimed = if made == aimed_at { ISOLATES_AS_FAR_AS_IT_CAN / patterns as f64 } else { 0.0 };
        let [never, seldom, often] = BLUFF_RATES.map(at_rate);
        let when_near = at_rate(if is_near { BLUFF_RATE_IF_NEAR } else { BLUFF_RATES[1] });
        self.bluffing.observe([
            never,
            seldom,
            often,
            when_near,
            as_aimed + (1.0 - ISOLATES_AS_FAR_AS_IT_CAN) * at_rate(0.5),
        ]);
    }
}
