//! A notepad's odds, the reasons for its certainties, and advice.

use std::borrow::Cow;

use super::line::{Asking, Line};
use super::{Notepad, NotepadError, Source};
use crate::Rng;
use crate::knowledge::{Asker, Fact, Odds, QuestionWeights, Questions, Shown, Unsolved, show_order};
use crate::sets::CardSet;

/// The deals on which suggestions are judged.
const ADVICE_DEALS: usize = 4000;
/// A large deck has many more suggestions to judge.
const ADVICE_DEALS_IF_LARGE: usize = 1000;

/// So many contradictions are set aside before a notepad is given up.
const MOST_CLASHES: usize = 6;

/// Entries that together force something, with the sizes of the hands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The entries, in the notepad's order.
    pub entries: Vec<Source>,
    /// Whether none can be dropped. False only if the budget of work ran out.
    pub minimal: bool,
}

/// What to do next.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The best suggestion for each room, the most telling first. Empty for a spectator.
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
    notepad: Cow<'a, Notepad>,
    odds: Odds,
}

/// What follows from a notepad once the entries that contradict each other are left out.
pub struct Salvaged<'a> {
    /// Each set of entries that cannot all be right, in the order in which they were found.
    pub clashes: Vec<Reason>,
    /// Of all other entries. There is none if those are too hard, or still contradict each other.
    pub analysis: Option<Analysis<'a>>,
}

impl Notepad {
    /// Counts the deals that fit, or samples them if there are too many kinds.
    pub fn analyse(&self) -> Result<Analysis<'_>, NotepadError> {
        match Odds::within(self.facts(self.entries.iter()), &self.limits) {
            Ok(odds) => Ok(Analysis { notepad: Cow::Borrowed(self), odds }),
            Err(Unsolved::Contradiction) => Err(NotepadError::Contradiction(self.refute(None))),
            Err(Unsolved::TooHard) => Err(NotepadError::TooHard),
        }
    }

    /// As [`Self::analyse`], but one slip does not end all help: the entries of each contradiction are left out.
    pub fn salvage(&self) -> Salvaged<'_> {
        let (mut notepad, mut clashes) = (Cow::Borrowed(self), Vec::new());
        let analysis = loop {
            let clash = match notepad.analyse() {
                Ok(Analysis { odds, .. }) => break Some(Analysis { notepad, odds }),
                Err(NotepadError::TooHard) => break None,
                Err(NotepadError::Contradiction(clash)) => clash,
            };
            let before = notepad.entries.len();
            // The hand and the face-up cards are no entries, and are never in doubt.
            let is_doubted = |source| matches!(source, Source::Event(_)) && clash.entries.contains(&source);
            notepad.to_mut().entries.retain(|&(source, _)| !is_doubted(source));
            clashes.push(clash);
            if notepad.entries.len() == before || clashes.len() == MOST_CLASHES {
                break None;
            }
        };
        Salvaged { clashes, analysis }
    }

    /// The number of deals that fit, without the work of saying why if none does. A deck that is larger than any edition
    /// gets only 0 or 1, and 0 too once `work` is spent.
    pub(super) fn fitting_deals(&self, work: &mut usize) -> f64 {
        let facts = self.facts(self.entries.iter());
        if facts.clone().check(work).is_err() {
            return 0.0;
        }
        let odds =
            (!facts.is_larger_than_any_edition()).then(|| Odds::within(facts, &self.limits).ok()).flatten();
        odds.and_then(|odds| odds.deals()?.parse().ok()).unwrap_or(1.0)
    }

    /// Entries that no deal fits together with `assumed`. All of them together must be such a set.
    pub(super) fn refute(&self, assumed: Option<Fact>) -> Reason {
        let mut work = self.facts([].iter()).budget(&self.limits);
        let mut minimal = true;
        let mut refutes = |entries: &[&(Source, Line)]| {
            if self.limits.is_stopped() {
                return false;
            }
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
        // From the last back, leave out as many as the rest can do without. Most can go, so they are tried in runs.
        let (mut untried, mut run) = (kept.len(), 1);
        while untried > 0 {
            let start = untried - run.min(untried);
            let rest = [&kept[..start], &kept[untried..]].concat();
            (untried, run) = match refutes(&rest) {
                true => {
                    kept = rest;
                    (start, 2 * run)
                }
                false if start + 1 == untried => (start, 1),
                false => (untried, (untried - start) / 2),
            };
        }
        Reason { entries: kept.into_iter().map(|(source, _)| *source).collect(), minimal }
    }
}

/// For judging the suggestions of `seat`, always on the same deals.
pub(super) fn drawn_questions<'a>(notepad: &Notepad, odds: &'a Odds, seat: usize) -> Questions<'a> {
    let asker = Asker { seat, players: notepad.players, all_show: notepad.all_show() };
    let deals = if odds.is_larger_than_any_edition() { ADVICE_DEALS_IF_LARGE } else { ADVICE_DEALS };
    Questions::new(odds, asker, QuestionWeights::TUNED, odds.draw(deals, &mut Rng::new(0, 0)))
}

impl Analysis<'_> {
    /// The number of deals in decimal, as it can outgrow every integer type; `None` for an estimate.
    pub fn deals(&self) -> Option<String> {
        self.odds.deals()
    }

    /// For an estimate, the widest 95% margin of any odds; `None` when they are exact.
    pub fn margin(&self) -> Option<f64> {
        self.odds.margin()
    }

    /// The odds that `holder` has `card`.
    pub fn odds(&self, holder: usize, card: usize) -> f64 {
        self.odds.of(holder, card)
    }

    /// Whether `holder` has `card`, if that is proven either way.
    pub fn holds(&self, holder: usize, card: usize) -> Option<bool> {
        let possible = self.odds.possible_holders(card);
        let is_in_doubt = possible.contains(holder) && possible.len() > 1;
        (!is_in_doubt).then_some(possible.contains(holder))
    }

    /// The envelope's card of each category, where it is certain.
    pub fn solution(&self) -> Vec<Option<usize>> {
        self.odds.solution()
    }

    /// Why a certain cell is certain.
    pub fn reason(&self, holder: usize, card: usize) -> Option<Reason> {
        let opposite = if self.holds(holder, card)? { Fact::lacks } else { Fact::has };
        Some(self.notepad.refute(Some(opposite(holder, card))))
    }

    /// What to ask, to show and to accuse.
    pub fn advice(&self) -> Advice {
        let likeliest = self.odds.likeliest(0.0).unwrap_or_default();
        Advice {
            suggestions: self.notepad.me.map_or_else(Vec::new, |me| self.suggestions(me)),
            show: self.notepad.me.map_or_else(Vec::new, |me| self.show(me)),
            accusation: likeliest.cards,
            accusation_odds: likeliest.odds,
        }
    }

    fn suggestions(&self, me: usize) -> Vec<Suggestion> {
        let questions = drawn_questions(&self.notepad, &self.odds, me);
        let (_, rooms) = &self.notepad.categories[self.notepad.place()];
        let suggestion = |room| {
            let cards = questions.tried_with(room, |_| true).swap_remove(0).cards;
            Suggestion { room, bits: questions.bits(&cards), cards }
        };
        let mut suggestions: Vec<Suggestion> = rooms.clone().map(suggestion).collect();
        suggestions.sort_by(|a, b| b.bits.total_cmp(&a.bits));
        suggestions
    }

    fn show(&self, me: usize) -> Vec<(usize, Vec<usize>)> {
        let hand: CardSet =
            (0..self.notepad.cards.len()).filter(|&card| self.odds.holder(card) == Some(me)).collect();
        let shown = |asking: &Asking| {
            let ours = asking.showings.iter().find(|showing| showing.player == me)?;
            // Where the card was not written down, there may have been no choice.
            Some(Shown { to: asking.by, card: ours.card.or((asking.cards & hand).only())? })
        };
        let history: Vec<Shown> = self.notepad.askings().filter_map(shown).collect();
        let rivals = (0..self.notepad.players).filter(|&rival| rival != me && !hand.is_empty());
        rivals.map(|rival| (rival, show_order(hand, self.odds.categories(), rival, &history))).collect()
    }
}
