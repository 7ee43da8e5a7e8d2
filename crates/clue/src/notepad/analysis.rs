//! A notepad's odds, the reasons for its certainties, and advice.

use super::json::fold;
use super::{Entry, Notepad, NotepadError, Source};
use crate::Rng;
use crate::cards::set_of;
use crate::knowledge::{Fact, Odds, Questions, Taste, Unsolved, show_order};

/// The deals on which suggestions are judged.
const ADVICE_DEALS: usize = 4000;

/// Entries that together force something, with the sizes of the hands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// The entries, in the notepad's order.
    pub entries: Vec<Source>,
    /// Whether none can be dropped. False only if the budget of work ran out.
    pub minimal: bool,
}

/// What to do next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The best suggestion for each room, the most telling first. Empty for an onlooker.
    pub suggestions: Vec<Suggestion>,
    /// For each rival, the owner's cards in the order in which to show them.
    pub show: Vec<(usize, Vec<usize>)>,
    /// The likeliest contents of the envelope.
    pub accusation: Vec<usize>,
    /// The odds that this accusation is right.
    pub accusation_odds: f64,
}

/// A suggestion that is worth making.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// The room that it is for.
    pub room: usize,
    /// One card of each category.
    pub cards: Vec<usize>,
    /// An estimate of the bits that its answer will tell about the envelope.
    pub bits: f64,
}

/// What follows from a notepad, with all deals that fit it taken as equally likely.
///
/// Its methods panic on a holder or a card that the notepad does not have.
pub struct Analysis<'a> {
    notepad: &'a Notepad,
    odds: Odds,
}

impl Notepad {
    /// Counts the deals that fit, or samples them if there are too many kinds.
    pub fn analyse(&self) -> Result<Analysis<'_>, NotepadError> {
        match Odds::new(self.facts(self.entries.iter())) {
            Ok(odds) => Ok(Analysis { notepad: self, odds }),
            Err(Unsolved::Contradiction) => Err(NotepadError::Contradiction(self.refute(None))),
            Err(Unsolved::TooHard) => Err(NotepadError::TooHard),
        }
    }

    /// Entries that no deal fits together with `assumed`. All of them together must be such a set.
    fn refute(&self, assumed: Option<Fact>) -> Reason {
        let (mut work, mut minimal) = (Odds::BUDGET, true);
        let mut refutes = |entries: &[&(Source, Entry)]| {
            let mut facts = self.facts(entries.iter().copied());
            if let Some(fact) = assumed {
                facts.add(fact);
            }
            let verdict = facts.check(&mut work);
            minimal &= verdict != Err(Unsolved::TooHard);
            verdict == Err(Unsolved::Contradiction)
        };
        // One entry that says it all is the plainest reason.
        let mut kept = self
            .entries
            .iter()
            .find(|entry| refutes(&[entry]))
            .map_or_else(|| self.entries.iter().collect(), |only| vec![only]);
        for index in (0..kept.len()).rev() {
            let entry = kept.remove(index);
            if !refutes(&kept) {
                kept.insert(index, entry);
            }
        }
        Reason { entries: kept.into_iter().map(|(source, _)| *source).collect(), minimal }
    }
}

impl Analysis<'_> {
    /// The number of deals in decimal, as it can outgrow every integer type; `None` for an estimate.
    pub fn deals(&self) -> Option<String> {
        self.odds.deals()
    }

    /// For an estimate, the widest 95% margin of any odds; `None` when they are exact.
    pub fn margin(&self) -> Option<f64> {
        self.odds.margin
    }

    /// The odds that `holder` has `card`.
    pub fn odds(&self, holder: usize, card: usize) -> f64 {
        self.odds.of(holder, card)
    }

    /// Whether `holder` has `card`, if that is proven either way.
    pub fn holds(&self, holder: usize, card: usize) -> Option<bool> {
        match self.odds.possible(card) >> holder & 1 {
            0 => Some(false),
            _ => self.odds.holder(card).map(|_| true),
        }
    }

    /// The envelope's card of each category, where it is certain.
    pub fn solution(&self) -> Vec<Option<usize>> {
        self.odds.solution()
    }

    /// Why a certain cell is certain.
    pub fn reason(&self, holder: usize, card: usize) -> Option<Reason> {
        let opposite = if self.holds(holder, card)? { Fact::Lacks } else { Fact::HasOneOf };
        Some(self.notepad.refute(Some(opposite(holder, 1 << card))))
    }

    /// What to ask, to show and to accuse.
    pub fn advice(&self) -> Advice {
        let (accusation, accusation_odds) = self.odds.likeliest(0.0).unwrap_or_default();
        let (suggestions, show) =
            self.notepad.me.map(|me| (self.suggestions(me), self.show(me))).unwrap_or_default();
        Advice { suggestions, show, accusation, accusation_odds }
    }

    fn suggestions(&self, me: usize) -> Vec<Suggestion> {
        let Notepad { categories, entries, players, .. } = self.notepad;
        let all_show =
            entries.iter().any(|(_, entry)| matches!(entry, Entry::Suggestion { all_show: true, .. }));
        let taste = Taste { all_show, bluff: 0.0, ..Taste::TUNED };
        let questions = Questions::new(&self.odds, (me, *players), taste, ADVICE_DEALS, &mut Rng::new(0, 0));
        let rooms = categories
            .iter()
            .position(|(name, _)| fold(name).starts_with("room"))
            .unwrap_or(categories.len().min(3) - 1);
        let suggestion = |room| {
            let (cards, _) = questions.best_with(room, |_| true);
            Suggestion { room, bits: questions.bits(&cards), cards }
        };
        let mut suggestions: Vec<Suggestion> = categories[rooms].1.clone().map(suggestion).collect();
        suggestions.sort_by(|a, b| b.bits.total_cmp(&a.bits));
        suggestions
    }

    fn show(&self, me: usize) -> Vec<(usize, Vec<usize>)> {
        let hand = set_of((0..self.notepad.cards.len()).filter(|&card| self.odds.holder(card) == Some(me)));
        let mut shown = Vec::new();
        for (_, entry) in &self.notepad.entries {
            if let Entry::Suggestion { by, showed, cards, .. } = entry {
                let only = (cards & hand).is_power_of_two().then(|| (cards & hand).ilog2() as usize);
                shown.extend(
                    showed
                        .iter()
                        .filter(|(player, _)| *player == me)
                        .filter_map(|(_, card)| Some((*by, card.or(only)?))),
                );
            }
        }
        let rivals = (0..self.notepad.players).filter(|&rival| rival != me && hand != 0);
        rivals.map(|rival| (rival, show_order(hand, self.odds.categories(), rival, &shown))).collect()
    }
}
