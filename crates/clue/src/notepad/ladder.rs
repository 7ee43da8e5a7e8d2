//! The techniques for Clue. `docs/coach.md` has them, with examples.

use deduce_steps::Ladder;

use super::line::Line;
use super::{Notepad, Source};
use crate::knowledge::{Fact, Limits};
use crate::sets::CardSet;

/// Ten players, the leftovers and the envelope.
const MOST_HOLDERS: usize = 12;

/// The ticks and crosses of a sheet. A tick crosses its card off for all others without a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Marks {
    pub(super) ticks: [CardSet; MOST_HOLDERS],
    pub(super) crosses: [CardSet; MOST_HOLDERS],
}

impl Marks {
    pub(super) const BLANK: Self =
        Self { ticks: [CardSet::EMPTY; MOST_HOLDERS], crosses: [CardSet::EMPTY; MOST_HOLDERS] };

    pub(super) fn tick(&mut self, holder: usize, cards: CardSet) {
        self.ticks[holder] = self.ticks[holder] | cards;
        (0..MOST_HOLDERS).filter(|&other| other != holder).for_each(|other| self.cross(other, cards));
    }

    pub(super) fn cross(&mut self, holder: usize, cards: CardSet) {
        self.crosses[holder] = self.crosses[holder] | cards;
    }

    /// Those of `cards` that have no mark for `holder`.
    fn open(&self, holder: usize, cards: CardSet) -> CardSet {
        cards - self.ticks[holder] - self.crosses[holder]
    }
}

/// What an entry says of one holder.
#[derive(Clone, Copy)]
pub(super) struct Clue {
    pub(super) source: Source,
    pub(super) holder: usize,
    pub(super) cards: CardSet,
}

#[derive(Clone, Copy)]
pub(super) enum Move {
    /// It holds all of the cards. Of a whole hand, it holds no other.
    Holds(Clue),
    Lacks(Clue),
    LastOfItsKind(CardSet),
    NobodyElse(usize),
    /// It holds one of the cards.
    OnlyOneLeft(Clue),
    /// It does not hold all of the cards.
    NotAllOf(Clue),
    OneOfAKind(CardSet),
    HandIsFull(usize),
    HandNeedsAll(usize),
    HandIsSpokenFor(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) holder: usize,
    pub(super) card: usize,
    pub(super) has: bool,
}

pub(super) enum Clash {
    Entry(Source),
    /// The holder has none of the cards, and must have one.
    NoneLeft(Clue),
    /// With the cards that the hand would have.
    TooMany(usize, CardSet),
    /// With the cards that the hand could still have.
    TooFew(usize, CardSet),
    Nowhere(usize),
    Envelope,
}

pub(super) struct Techniques {
    /// By holder, the fewest and the most cards. The last is the envelope.
    sizes: Vec<(usize, usize)>,
    deck: CardSet,
    categories: Vec<CardSet>,
    moves: Vec<Move>,
    plain: usize,
    limits: Limits,
}

impl Techniques {
    /// Of the notepad's entries, only those that are `used` count.
    pub(super) fn new(notepad: &Notepad, used: impl Fn(Source) -> bool) -> Self {
        let envelope = notepad.holders.len() - 1;
        let categories: Vec<CardSet> =
            notepad.categories.iter().map(|(_, cards)| cards.clone().collect()).collect();
        let (mut moves, mut harder) = (Vec::new(), Vec::new());
        for (source, line) in notepad.entries.iter().filter(|(source, _)| used(*source)) {
            let clue = |holder, cards| Clue { source: *source, holder, cards };
            if let Line::HasAll { holder, cards } = *line {
                moves.push(Move::Holds(clue(holder, cards)));
                continue;
            }
            for fact in line.facts(envelope) {
                match fact {
                    Fact::HasOneOf { holder, cards } if cards.len() == 1 => {
                        moves.push(Move::Holds(clue(holder, cards)))
                    }
                    Fact::LacksAll { holder, cards } => moves.push(Move::Lacks(clue(holder, cards))),
                    Fact::HasOneOf { holder, cards } => harder.push(Move::OnlyOneLeft(clue(holder, cards))),
                    Fact::LacksOneOf { holder, cards } => harder.push(Move::NotAllOf(clue(holder, cards))),
                }
            }
        }
        moves.extend(categories.iter().copied().map(Move::LastOfItsKind));
        moves.extend((0..notepad.cards.len()).map(Move::NobodyElse));
        moves.extend(categories.iter().copied().map(Move::OneOfAKind));
        moves.extend(harder);
        moves.extend((0..envelope).flat_map(|holder| [Move::HandIsFull(holder), Move::HandNeedsAll(holder)]));
        let plain = moves.len();
        moves.extend((0..envelope).map(Move::HandIsSpokenFor));
        let sizes = (0..=envelope).map(|holder| notepad.hand_size(holder).into_inner()).collect();
        Self {
            sizes,
            deck: (0..notepad.cards.len()).collect(),
            categories,
            moves,
            plain,
            limits: notepad.limits.clone(),
        }
    }

    /// What takes no reasoning: the cards that were seen, and who could not answer.
    pub(super) fn seen(&self) -> Marks {
        let mut marks = Marks::BLANK;
        for &next in self.moves.iter().filter(|next| matches!(next, Move::Holds(_) | Move::Lacks(_))) {
            self.make(&mut marks, next);
        }
        marks
    }

    pub(super) fn envelope(&self) -> usize {
        self.sizes.len() - 1
    }

    pub(super) fn is_whole_hand(&self, clue: Clue) -> bool {
        clue.source == Source::Hand && clue.cards.len() == self.sizes[clue.holder].1
    }

    /// Showings that share no open card, and that take all the room which is left in the hand, if there are such.
    pub(super) fn claims_on(&self, marks: &Marks, holder: usize) -> Option<Vec<Clue>> {
        let unmet = |next: &Move| match *next {
            Move::OnlyOneLeft(clue) if clue.holder == holder && !clue.cards.overlaps(marks.ticks[holder]) => {
                Some(Clue { cards: marks.open(holder, clue.cards), ..clue })
            }
            _ => None,
        };
        let mut clues: Vec<Clue> = self.moves.iter().filter_map(unmet).collect();
        clues.sort_by_key(|clue| clue.cards.len());
        let mut claimed = CardSet::EMPTY;
        clues.retain(|clue| {
            let is_apart = !clue.cards.overlaps(claimed);
            claimed = if is_apart { claimed | clue.cards } else { claimed };
            is_apart
        });
        (!clues.is_empty() && clues.len() + marks.ticks[holder].len() == self.sizes[holder].1)
            .then_some(clues)
    }

    /// The holder, and the cards that a move would tick and cross off for it.
    fn outcome(&self, marks: &Marks, next: Move) -> Option<(usize, CardSet, CardSet)> {
        let (none, envelope) = (CardSet::EMPTY, self.envelope());
        let possible = |holder: usize, cards: CardSet| cards - marks.crosses[holder];
        let sole = |holder: usize, cards: CardSet| {
            possible(holder, cards).only().map(|card| (holder, CardSet::one(card), none))
        };
        match next {
            Move::Holds(clue) => Some((
                clue.holder,
                clue.cards,
                if self.is_whole_hand(clue) { self.deck - clue.cards } else { none },
            )),
            Move::Lacks(clue) => Some((clue.holder, none, clue.cards)),
            Move::LastOfItsKind(category) => sole(envelope, category),
            Move::NobodyElse(card) => {
                let mut holders = (0..=envelope).filter(|&holder| !marks.crosses[holder].contains(card));
                holders
                    .next()
                    .filter(|_| holders.next().is_none())
                    .map(|holder| (holder, CardSet::one(card), none))
            }
            Move::OnlyOneLeft(clue) => sole(clue.holder, clue.cards),
            Move::NotAllOf(Clue { holder, cards, .. }) => {
                (cards - marks.ticks[holder]).only().map(|card| (holder, none, CardSet::one(card)))
            }
            Move::OneOfAKind(category) => category
                .overlaps(marks.ticks[envelope])
                .then(|| (envelope, none, marks.open(envelope, category))),
            Move::HandIsFull(holder) => (marks.ticks[holder].len() == self.sizes[holder].1)
                .then(|| (holder, none, marks.open(holder, self.deck))),
            Move::HandNeedsAll(holder) => (possible(holder, self.deck).len() == self.sizes[holder].0)
                .then(|| (holder, possible(holder, self.deck), none)),
            Move::HandIsSpokenFor(holder) => {
                let rest =
                    self.claims_on(marks, holder)?.iter().fold(self.deck, |rest, clue| rest - clue.cards);
                Some((holder, none, marks.open(holder, rest)))
            }
        }
    }
}

impl Ladder for Techniques {
    type Marks = Marks;
    type Move = Move;
    type Case = Case;
    type Clash = Clash;

    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn plain_moves(&self) -> &[Move] {
        &self.moves[..self.plain]
    }

    fn make(&self, marks: &mut Marks, next: Move) -> bool {
        let Some((holder, ticks, crosses)) = self.outcome(marks, next) else { return false };
        let is_news =
            !ticks.is_subset_of(marks.ticks[holder]) || !crosses.is_subset_of(marks.crosses[holder]);
        if is_news {
            marks.tick(holder, ticks);
            marks.cross(holder, crosses);
        }
        is_news
    }

    fn clash(&self, marks: &Marks) -> Option<Clash> {
        let broken = |next: &Move| match *next {
            Move::Holds(clue) if clue.cards.overlaps(marks.crosses[clue.holder]) => {
                Some(Clash::Entry(clue.source))
            }
            Move::Lacks(clue) if clue.cards.overlaps(marks.ticks[clue.holder]) => {
                Some(Clash::Entry(clue.source))
            }
            Move::OnlyOneLeft(clue) if clue.cards.is_subset_of(marks.crosses[clue.holder]) => {
                Some(Clash::NoneLeft(clue))
            }
            Move::NotAllOf(clue) if clue.cards.is_subset_of(marks.ticks[clue.holder]) => {
                Some(Clash::Entry(clue.source))
            }
            _ => None,
        };
        let envelope = self.envelope();
        let is_wrong = |&category: &CardSet| {
            (category & marks.ticks[envelope]).len() > 1 || category.is_subset_of(marks.crosses[envelope])
        };
        let of_size = |(holder, &(fewest, most)): (usize, &(usize, usize))| {
            let (held, possible) = (marks.ticks[holder], self.deck - marks.crosses[holder]);
            let too_few = (possible.len() < fewest).then_some(Clash::TooFew(holder, possible));
            (held.len() > most).then_some(Clash::TooMany(holder, held)).or(too_few)
        };
        let nowhere = || {
            marks.crosses[..=envelope].iter().fold(self.deck, |cards, &crossed| cards & crossed).iter().next()
        };
        (self.moves.iter().find_map(broken))
            .or_else(|| self.categories.iter().any(is_wrong).then_some(Clash::Envelope))
            .or_else(|| self.sizes[..envelope].iter().enumerate().find_map(of_size))
            .or_else(|| nowhere().map(Clash::Nowhere))
    }

    fn cases(&self, marks: &Marks) -> Vec<Case> {
        if self.limits.is_stopped() {
            return Vec::new();
        }
        let open = |holder: usize| marks.open(holder, self.deck).iter().map(move |card| (holder, card));
        let cells = (0..=self.envelope()).rev().flat_map(open);
        cells.flat_map(|(holder, card)| [true, false].map(|has| Case { holder, card, has })).collect()
    }

    fn settle(&self, marks: &mut Marks, Case { holder, card, has }: Case, holds: bool) {
        if has == holds {
            marks.tick(holder, CardSet::one(card))
        } else {
            marks.cross(holder, CardSet::one(card))
        }
    }
}
