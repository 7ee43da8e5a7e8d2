//! The smallest automaton for each holder's hand, and their joint steps.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Facts, Holder, simplify};
use super::{MOST_HOLDERS, Unsolved};

const DEAD: u32 = u32::MAX;
/// A state of one automaton costs about as much to make as this many joint steps.
const STATE_WORK: usize = 12;

/// What a holder still has to meet with the cards that are unread.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Owed {
    cards: usize,
    has_one_of: Vec<u64>,
    lacks_one_of: Vec<u64>,
}

impl Owed {
    fn after(&self, card: u64, take: bool, available: usize) -> Option<Self> {
        let cards = self.cards.checked_sub(take.into()).filter(|&cards| cards <= available)?;
        let reduce = |sets: &[u64], met: bool| {
            let mut sets: Vec<u64> =
                sets.iter().filter(|&set| !met || set & card == 0).map(|set| set & !card).collect();
            simplify(&mut sets);
            (sets.first() != Some(&0)).then_some(sets)
        };
        let has_one_of = reduce(&self.has_one_of, take).filter(|sets| cards > 0 || sets.is_empty())?;
        Some(Self { cards, has_one_of, lacks_one_of: reduce(&self.lacks_one_of, !take)? })
    }
}

/// For each card in order and each state: the next state on skipping the card, and on taking it.
type Layers = Vec<Vec<[u32; 2]>>;

fn build(holder: &Holder, order: &[usize], work: &mut usize) -> Result<Layers, Unsolved> {
    let start = Owed {
        cards: holder.size,
        has_one_of: holder.has_one_of.clone(),
        lacks_one_of: holder.lacks_one_of.clone(),
    };
    let mut states = vec![start];
    let mut layers = Layers::new();
    let mut unread = holder.may_have;
    for card in order.iter().map(|card| 1u64 << card) {
        if unread & card == 0 {
            layers.push((0..states.len() as u32).map(|state| [state, DEAD]).collect());
            continue;
        }
        unread &= !card;
        let effort = states
            .iter()
            .map(|owed| STATE_WORK + (owed.has_one_of.len() + owed.lacks_one_of.len()).pow(2) / 32)
            .sum();
        *work = work.checked_sub(effort).ok_or(Unsolved::TooHard)?;
        let mut next = FxHashMap::default();
        let mut step = |owed: &Owed, take| {
            let fresh = next.len() as u32;
            owed.after(card, take, unread.count_ones() as usize)
                .map_or(DEAD, |owed| *next.entry(owed).or_insert(fresh))
        };
        layers.push(states.iter().map(|owed| [step(owed, false), step(owed, true)]).collect());
        let mut numbered: Vec<(Owed, u32)> = next.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        states = numbered.into_iter().map(|(owed, _)| owed).collect();
    }
    // From the end back, merge states with the same future and drop those with none.
    let mut merged = vec![0; states.len()];
    for layer in layers.iter_mut().rev() {
        let (mut kept, mut known) = (Vec::new(), FxHashMap::default());
        let mut merge =
            |steps: &[u32; 2]| match steps.map(|next| merged.get(next as usize).copied().unwrap_or(DEAD)) {
                [DEAD, DEAD] => DEAD,
                steps => *known.entry(steps).or_insert_with(|| {
                    kept.push(steps);
                    kept.len() as u32 - 1
                }),
            };
        merged = layer.iter().map(&mut merge).collect();
        *layer = kept;
    }
    if merged == [0] { Ok(layers) } else { Err(Unsolved::Contradiction) }
}

/// All holders' automata. A joint state has a field of bits for each, and starts and ends at 0.
pub(super) struct Automata {
    pub(super) order: Vec<usize>,
    holders: Vec<(Layers, u32, u32)>,
}

impl Automata {
    /// Propagates `facts` first. `work` is what may still be spent.
    pub(super) fn new(facts: &mut Facts, work: &mut usize) -> Result<Self, Unsolved> {
        if !facts.propagate() {
            return Err(Unsolved::Contradiction);
        }
        let order = facts.reading_order();
        let mut holders = Vec::new();
        let mut shift = 0;
        for holder in &facts.holders {
            let layers = build(holder, &order, work)?;
            let bits = layers.iter().map(Vec::len).max().unwrap_or(1).next_power_of_two().ilog2();
            holders.push((layers, shift, (1 << bits) - 1));
            shift += bits;
        }
        if shift < u128::BITS { Ok(Self { order, holders }) } else { Err(Unsolved::TooHard) }
    }

    /// Calls `visit` with each holder that can take card number `layer`, and the state that follows.
    #[inline]
    pub(super) fn steps(&self, layer: usize, state: u128, mut visit: impl FnMut(usize, u128)) {
        let mut skipping = 0;
        let mut forced = None;
        let mut steps = [[DEAD; 2]; MOST_HOLDERS];
        for (holder, (layers, shift, mask)) in self.holders.iter().enumerate() {
            steps[holder] = layers[layer][((state >> shift) as u32 & mask) as usize];
            if steps[holder][0] != DEAD {
                skipping |= u128::from(steps[holder][0]) << shift;
            } else if forced.replace(holder).is_some() {
                return;
            }
        }
        for holder in forced.map_or(0..self.holders.len(), |holder| holder..holder + 1) {
            let (_, shift, mask) = self.holders[holder];
            if steps[holder][1] != DEAD {
                visit(
                    holder,
                    skipping & !(u128::from(mask) << shift) | u128::from(steps[holder][1]) << shift,
                );
            }
        }
    }
}

impl Facts {
    /// Looks for one deal that fits, which is mostly far quicker than counting them.
    pub(crate) fn check(mut self, work: &mut usize) -> Result<(), Unsolved> {
        let automata = Automata::new(&mut self, work)?;
        let (mut open, mut seen) = (vec![(0, 0)], FxHashSet::default());
        while let Some((layer, state)) = open.pop() {
            if layer == automata.order.len() {
                return Ok(());
            }
            *work = work.checked_sub(4).ok_or(Unsolved::TooHard)?;
            automata.steps(layer, state, |_, next| {
                open.extend(seen.insert((layer + 1, next)).then_some((layer + 1, next)))
            });
        }
        Err(Unsolved::Contradiction)
    }
}
