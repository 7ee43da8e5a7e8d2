//! Why a cell or the solution is certain, in steps that a person can follow.

use deduce_steps::{Act, Argument, Step};

use super::ladder::{Case, Clash, Marks, Move, Techniques};
use super::line::Line;
use super::{Notepad, Reason, Source};
use crate::sets::CardSet;

/// A longer argument is not given.
pub(super) const MOST_STEPS: usize = 80;

/// The technique of a step. `docs/coach.md` has each. Entries count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the manual has each")]
pub enum Because {
    Hand {
        is_whole: bool,
    },
    FaceUp,
    Noted {
        entry: usize,
    },
    Shown {
        entry: usize,
    },
    Passed {
        entry: usize,
    },
    LastOfItsKind,
    NobodyElse,
    OneOfAKind,
    OnlyOneLeft {
        entry: usize,
    },
    WrongAccusation {
        entry: usize,
    },
    HandIsFull,
    HandNeedsAll,
    HandIsSpokenFor {
        entries: Vec<usize>,
    },
    Suppose,
    /// With no entry, it is the hand or the face-up cards.
    BreaksEntry {
        entry: Option<usize>,
    },
    NoneLeft {
        entry: usize,
        holder: usize,
    },
    TooMany {
        holder: usize,
    },
    TooFew {
        holder: usize,
    },
    Nowhere {
        card: usize,
    },
    BreaksEnvelope,
}

impl Because {
    /// The entries that it uses.
    pub fn entries(&self) -> Vec<usize> {
        match *self {
            Self::Noted { entry }
            | Self::Shown { entry }
            | Self::Passed { entry }
            | Self::OnlyOneLeft { entry }
            | Self::WrongAccusation { entry }
            | Self::NoneLeft { entry, .. }
            | Self::BreaksEntry { entry: Some(entry) } => vec![entry],
            Self::HandIsSpokenFor { ref entries } => entries.clone(),
            _ => Vec::new(),
        }
    }

    /// Its rung of the ladder: crossing off, working out a hidden card, counting a hand, or trying a case.
    pub fn rung(&self) -> usize {
        match self {
            Self::OneOfAKind | Self::OnlyOneLeft { .. } | Self::WrongAccusation { .. } => 2,
            Self::HandIsFull | Self::HandNeedsAll | Self::HandIsSpokenFor { .. } => 3,
            Self::Suppose
            | Self::BreaksEntry { .. }
            | Self::NoneLeft { .. }
            | Self::TooMany { .. }
            | Self::TooFew { .. }
            | Self::Nowhere { .. }
            | Self::BreaksEnvelope => 4,
            _ => 1,
        }
    }
}

/// Ticks, or crosses, in one holder's column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Whose column.
    pub holder: usize,
    /// Whether they are ticks.
    pub has: bool,
    /// Which rows.
    pub cards: Vec<usize>,
}

/// One step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// Its technique.
    pub because: Because,
    /// What it finds, or supposes.
    pub finding: Finding,
    /// The cards that it rests on, such as the two of a suggestion that cannot have been shown.
    pub premises: Vec<usize>,
    /// Whether it holds only under the last supposition.
    pub is_in_case: bool,
    /// All that it adds to the sheet, with the crosses that go with a tick.
    pub marks: Vec<Finding>,
}

fn number(source: Source) -> Option<usize> {
    if let Source::Event(entry) = source { Some(entry) } else { None }
}

impl Notepad {
    /// The technique of a move, and whose column it marks.
    fn technique(
        &self,
        techniques: &Techniques,
        next: Move,
        before: &Marks,
        after: &Marks,
    ) -> (Because, usize) {
        let entry = |source| number(source).unwrap_or_default();
        let is_turn = |source| matches!(self.entry(source), Some(Line::Suggestion(_)));
        let envelope = techniques.envelope();
        match next {
            Move::Holds(clue) if clue.source == Source::Hand => {
                (Because::Hand { is_whole: techniques.is_whole_hand(clue) }, clue.holder)
            }
            Move::Holds(clue) if clue.source == Source::FaceUp => (Because::FaceUp, clue.holder),
            Move::Holds(clue) | Move::Lacks(clue) if !is_turn(clue.source) => {
                (Because::Noted { entry: entry(clue.source) }, clue.holder)
            }
            Move::Holds(clue) => (Because::Shown { entry: entry(clue.source) }, clue.holder),
            Move::Lacks(clue) => (Because::Passed { entry: entry(clue.source) }, clue.holder),
            Move::LastOfItsKind(_) => (Because::LastOfItsKind, envelope),
            Move::NobodyElse(card) => (
                Because::NobodyElse,
                after.ticks.iter().position(|ticks| ticks.contains(card)).unwrap_or(envelope),
            ),
            Move::OnlyOneLeft(clue) => (Because::OnlyOneLeft { entry: entry(clue.source) }, clue.holder),
            Move::NotAllOf(clue) => (Because::WrongAccusation { entry: entry(clue.source) }, clue.holder),
            Move::OneOfAKind(_) => (Because::OneOfAKind, envelope),
            Move::HandIsFull(holder) => (Because::HandIsFull, holder),
            Move::HandNeedsAll(holder) => (Because::HandNeedsAll, holder),
            Move::HandIsSpokenFor(holder) => {
                let mut entries: Vec<usize> = techniques
                    .claims_on(before, holder)
                    .iter()
                    .flatten()
                    .map(|clue| entry(clue.source))
                    .collect();
                entries.sort_unstable();
                (Because::HandIsSpokenFor { entries }, holder)
            }
        }
    }

    fn inference(
        &self,
        techniques: &Techniques,
        Step { act, is_in_case, before, after }: Step<Techniques>,
    ) -> Inference {
        let stated = |Case { holder, card, has }, holds: bool| Finding {
            holder,
            has: has == holds,
            cards: vec![card],
        };
        let mut premises = CardSet::EMPTY;
        let (because, finding) = match act {
            Act::Move(next) => {
                let (because, holder) = self.technique(techniques, next, &before, &after);
                premises = match next {
                    Move::OnlyOneLeft(clue) => clue.cards & before.crosses[holder],
                    Move::NotAllOf(clue) => clue.cards & before.ticks[holder],
                    Move::OneOfAKind(category) => category & before.ticks[holder],
                    Move::HandIsFull(_) | Move::HandNeedsAll(_) => after.ticks[holder],
                    Move::HandIsSpokenFor(_) => {
                        let claims = techniques.claims_on(&before, holder).unwrap_or_default();
                        claims.iter().fold(before.ticks[holder], |cards, claim| cards | claim.cards)
                    }
                    _ => CardSet::EMPTY,
                };
                let ticks = if let Move::Holds(clue) = next {
                    clue.cards
                } else {
                    after.ticks[holder] - before.ticks[holder]
                };
                let cards =
                    if ticks.is_empty() { after.crosses[holder] - before.crosses[holder] } else { ticks };
                (because, Finding { holder, has: !ticks.is_empty(), cards: cards.iter().collect() })
            }
            Act::Suppose(case) => (Because::Suppose, stated(case, true)),
            Act::Refute(case, Clash::Entry(source)) => {
                (Because::BreaksEntry { entry: number(source) }, stated(case, false))
            }
            Act::Refute(case, Clash::NoneLeft(clue)) => {
                let entry = number(clue.source).unwrap_or_default();
                (Because::NoneLeft { entry, holder: clue.holder }, stated(case, false))
            }
            Act::Refute(case, Clash::TooMany(holder, held)) => {
                premises = held;
                (Because::TooMany { holder }, stated(case, false))
            }
            Act::Refute(case, Clash::TooFew(holder, possible)) => {
                premises = possible;
                (Because::TooFew { holder }, stated(case, false))
            }
            Act::Refute(case, Clash::Nowhere(card)) => (Because::Nowhere { card }, stated(case, false)),
            Act::Refute(case, Clash::Envelope) => (Because::BreaksEnvelope, stated(case, false)),
        };
        let marks = self.marks_between(&before, &after);
        Inference { because, finding, premises: premises.iter().collect(), is_in_case, marks }
    }

    fn marks_between(&self, before: &Marks, after: &Marks) -> Vec<Finding> {
        let column = |holder: usize| {
            [
                (true, after.ticks[holder] - before.ticks[holder]),
                (false, after.crosses[holder] - before.crosses[holder]),
            ]
            .map(|(has, cards)| Finding { holder, has, cards: cards.iter().collect() })
        };
        (0..self.holders.len()).flat_map(column).filter(|found| !found.cards.is_empty()).collect()
    }

    /// The marks that take no reasoning: the cards that were seen, and who could not answer.
    pub fn seen(&self) -> Vec<Finding> {
        self.marks_between(&Marks::BLANK, &Techniques::new(self, |_| true).seen())
    }

    /// The easiest thing to work out from what was [seen](Self::seen) and what is `known` besides, which has to be true. It is
    /// one step, or one case. There are no steps if none of the techniques finds anything.
    pub fn next_steps(&self, known: &[Finding]) -> Vec<Inference> {
        let techniques = Techniques::new(self, |_| true);
        let mut start = techniques.seen();
        for Finding { holder, has, cards } in known {
            let mark = if *has { Marks::tick } else { Marks::cross };
            mark(&mut start, *holder, cards.iter().copied().collect());
        }
        let steps = Argument::toward(&techniques, start, &|marks| *marks != start, true).steps();
        steps.into_iter().map(|step| self.inference(&techniques, step)).collect()
    }

    /// There are none if they would be too many to read.
    pub(super) fn steps_to(
        &self,
        goal: &Finding,
        used: impl Fn(Source) -> bool,
        tries_cases: bool,
    ) -> Option<Vec<Inference>> {
        let (techniques, cards) =
            (Techniques::new(self, used), goal.cards.iter().copied().collect::<CardSet>());
        let is_reached = |marks: &Marks| {
            cards.is_subset_of(if goal.has { marks.ticks[goal.holder] } else { marks.crosses[goal.holder] })
        };
        let argument = Argument::toward(&techniques, Marks::BLANK, &is_reached, tries_cases);
        let steps = is_reached(&argument.end).then(|| argument.trimmed(&is_reached).steps())?;
        (steps.len() <= MOST_STEPS)
            .then(|| steps.into_iter().map(|step| self.inference(&techniques, step)).collect())
    }

    /// How the entries of `reason` force a cell, unless that takes too many steps to read.
    pub fn steps(&self, holder: usize, card: usize, has: bool, reason: &Reason) -> Option<Vec<Inference>> {
        self.steps_to(
            &Finding { holder, has, cards: vec![card] },
            |source| reason.entries.contains(&source),
            true,
        )
    }
}
