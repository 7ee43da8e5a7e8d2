//! The smallest automaton for each holder's hand, and their joint steps.
//!
//! An automaton reads the cards in a fixed order, and takes or skips each. Its state is what the holder
//! still [owes](Owed), so it accepts exactly the hands that fit the holder's facts. It has a layer of states
//! for each card, numbered from 0 in each layer. The first layer and the end have the one state 0.

use rustc_hash::FxHashMap;

use super::facts::{Facts, Holder, simplify};
use super::{MOST_HOLDERS, Unsolved};
use crate::sets::CardSet;

/// In place of a state: no hand that fits goes this way.
const DEAD: u32 = u32::MAX;
/// A state of one automaton costs about as much to make as this many joint steps.
const STATE_WORK: usize = 12;

/// What a holder still has to meet with the cards that are unread.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Owed {
    /// The cards that it must still take, and those that it may.
    fewest: usize,
    most: usize,
    has_one_of: Vec<CardSet>,
    lacks_one_of: Vec<CardSet>,
}

/// The clues that are left once `card` is read, or `None` if one of them can no longer be met.
fn clues_after(clues: &[CardSet], card: usize, card_meets_them: bool) -> Option<Vec<CardSet>> {
    let unmet = clues.iter().filter(|clue| !(card_meets_them && clue.contains(card)));
    let mut left: Vec<CardSet> = unmet.map(|&clue| clue - CardSet::one(card)).collect();
    simplify(&mut left);
    (left.first() != Some(&CardSet::EMPTY)).then_some(left)
}

impl Owed {
    /// After taking or skipping `card`, with `available` cards still to choose from.
    fn after(&self, card: usize, takes: bool, available: usize) -> Option<Self> {
        let most = self.most.checked_sub(takes.into())?;
        let fewest = self.fewest.saturating_sub(takes.into());
        if fewest > available {
            return None;
        }
        let has_one_of = clues_after(&self.has_one_of, card, takes)?;
        if most == 0 && !has_one_of.is_empty() {
            return None;
        }
        Some(Self { fewest, most, has_one_of, lacks_one_of: clues_after(&self.lacks_one_of, card, !takes)? })
    }

    /// Simplifying the clues takes time in the square of their number.
    fn work(&self) -> usize {
        STATE_WORK + (self.has_one_of.len() + self.lacks_one_of.len()).pow(2) / 32
    }
}

/// Where a state leads, in the next layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Exits {
    skip: u32,
    take: u32,
}

const NO_EXITS: Exits = Exits { skip: DEAD, take: DEAD };

/// For each card in order, each state's exits.
type Layers = Vec<Vec<Exits>>;

fn build(holder: &Holder, order: &[usize], work: &mut usize) -> Result<Layers, Unsolved> {
    let start = Owed {
        fewest: *holder.size.start(),
        most: *holder.size.end(),
        has_one_of: holder.has_one_of.clone(),
        lacks_one_of: holder.lacks_one_of.clone(),
    };
    let mut states = vec![start];
    let mut layers = Layers::new();
    let mut unread = holder.may_have;
    for &card in order {
        if !unread.contains(card) {
            layers.push((0..states.len() as u32).map(|state| Exits { skip: state, take: DEAD }).collect());
            continue;
        }
        unread -= CardSet::one(card);
        *work = work.checked_sub(states.iter().map(Owed::work).sum()).ok_or(Unsolved::TooHard)?;
        let mut numbers = FxHashMap::default();
        let mut exit = |owed: &Owed, takes| {
            let unused = numbers.len() as u32;
            owed.after(card, takes, unread.len()).map_or(DEAD, |next| *numbers.entry(next).or_insert(unused))
        };
        layers.push(
            states.iter().map(|owed| Exits { skip: exit(owed, false), take: exit(owed, true) }).collect(),
        );
        let mut numbered: Vec<(Owed, u32)> = numbers.into_iter().collect();
        numbered.sort_unstable_by_key(|&(_, number)| number);
        states = numbered.into_iter().map(|(owed, _)| owed).collect();
    }
    minimise(layers, states.len())
}

/// From the end back, merges the states that have the same future, and drops those that have none.
fn minimise(mut layers: Layers, end_states: usize) -> Result<Layers, Unsolved> {
    // The new number of each state of the layer after the one at hand.
    let mut renumbered = vec![0; end_states];
    for layer in layers.iter_mut().rev() {
        let follow = |state: u32| renumbered.get(state as usize).copied().unwrap_or(DEAD);
        let mut kept = Vec::new();
        let mut numbers = FxHashMap::default();
        let renumber = |old: &Exits| match (Exits { skip: follow(old.skip), take: follow(old.take) }) {
            NO_EXITS => DEAD,
            exits => *numbers.entry(exits).or_insert_with(|| {
                kept.push(exits);
                kept.len() as u32 - 1
            }),
        };
        renumbered = layer.iter().map(renumber).collect();
        *layer = kept;
    }
    let start_is_alive = renumbered == [0];
    if start_is_alive { Ok(layers) } else { Err(Unsolved::Contradiction) }
}

/// The states of all automata at one layer, each in its own field of bits. It is 0 at the start and the end.
pub(super) type JointState = u128;

struct Automaton {
    layers: Layers,
    /// Where its field begins in a joint state.
    shift: u32,
    mask: u32,
}

impl Automaton {
    fn state_in(&self, joint: JointState) -> usize {
        ((joint >> self.shift) as u32 & self.mask) as usize
    }

    fn field(&self, state: u32) -> JointState {
        JointState::from(state) << self.shift
    }
}

/// All holders' automata, which read the cards in the same order.
pub(super) struct Automata {
    pub(super) order: Vec<usize>,
    by_holder: Vec<Automaton>,
}

impl Automata {
    /// Propagates `facts` first. `work` is what may still be spent.
    pub(super) fn new(facts: &mut Facts, work: &mut usize) -> Result<Self, Unsolved> {
        if !facts.propagate() {
            return Err(Unsolved::Contradiction);
        }
        let order = facts.reading_order();
        let mut by_holder = Vec::new();
        let mut shift = 0;
        for holder in &facts.holders {
            let layers = build(holder, &order, work)?;
            let bits = layers.iter().map(Vec::len).max().unwrap_or(1).next_power_of_two().ilog2();
            by_holder.push(Automaton { layers, shift, mask: (1 << bits) - 1 });
            shift += bits;
        }
        if shift < JointState::BITS { Ok(Self { order, by_holder }) } else { Err(Unsolved::TooHard) }
    }

    /// Calls `visit` with each holder that can take the card of `layer` while all others skip it, and the
    /// state that follows.
    #[inline]
    pub(super) fn steps(&self, layer: usize, state: JointState, mut visit: impl FnMut(usize, JointState)) {
        let mut all_skipping = 0;
        let mut must_take = None;
        let mut on_taking = [DEAD; MOST_HOLDERS];
        for (holder, automaton) in self.by_holder.iter().enumerate() {
            let Exits { skip, take } = automaton.layers[layer][automaton.state_in(state)];
            on_taking[holder] = take;
            if skip != DEAD {
                all_skipping |= automaton.field(skip);
            } else if must_take.is_some() {
                // Two holders need the same card.
                return;
            } else {
                must_take = Some(holder);
            }
        }
        for holder in must_take.map_or(0..self.by_holder.len(), |holder| holder..holder + 1) {
            let automaton = &self.by_holder[holder];
            if on_taking[holder] != DEAD {
                let others = all_skipping & !automaton.field(automaton.mask);
                visit(holder, others | automaton.field(on_taking[holder]));
            }
        }
    }
}
