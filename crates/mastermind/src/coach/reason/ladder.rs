//! The techniques for Mastermind. `docs/coach.md` has them, with examples.
//!
//! A reply gives two sums. Its black pegs are a sum over the pegs, and all its key pegs are a sum over the colours. Most
//! techniques see that a sum is met already, or needs all that is left. Two rows give the difference of their sums.

use deduce_steps::Ladder;

use super::Misfit;
use super::marks::{Counts, Marks, counts};
use crate::{Code, MAX_COLORS, Mark, ReplyKind, Row, Rules};

/// With more rows, pairs of them are too many to compare.
const MOST_COMPARED: usize = 24;

/// Rows, pegs and colours count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    ReadMarks(usize),
    Nothing(usize),
    BlacksMet(usize),
    BlacksNeeded(usize),
    LastColor(usize),
    ColorsNeeded(usize),
    ColorsMet(usize),
    AllColorsKnown,
    OnlyPlace(u8),
    AllPlaced(u8),
    FillTheRest,
    CompareBlacks(usize, usize),
    CompareColors(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Is { peg: usize, color: u8 },
    Has { color: u8, is_there: bool },
}

pub(crate) enum Clash {
    Row(usize, Misfit),
    NoColor(usize),
    /// The code needs more of this colour than it can have.
    NoRoom {
        color: u8,
        needed: u8,
    },
    TooManyPegs,
    TooFewPegs,
}

struct CountedRow {
    guess: Code,
    counts: Counts,
    correct: u8,
    /// All key pegs, where white ones are told.
    shared: Option<u8>,
}

pub(crate) struct Techniques<'a> {
    played: &'a [Row],
    rows: Vec<CountedRow>,
    colors: u8,
    moves: Vec<Move>,
    plain: usize,
}

/// The pegs of `guess`, of those that `count`, that are known to be right, and those that may be.
fn rights(marks: &Marks, guess: Code, count: impl Fn(usize) -> bool) -> (u8, u8) {
    (0..marks.pegs).filter(|&peg| count(peg)).fold((0, 0), |(sure, possible), peg| {
        let color = guess.color(peg);
        (sure + u8::from(marks.found[peg] == Some(color)), possible + u8::from(marks.may_be(peg, color)))
    })
}

/// The key pegs that a guess gets for its colours, if the secret has these.
fn shared(guessed: &Counts, held: &Counts) -> u8 {
    guessed.iter().zip(held).map(|(&guessed, &held)| guessed.min(held)).sum()
}

fn put_open(marks: &mut Marks, guess: Code, count: impl Fn(usize) -> bool) {
    for peg in (0..marks.pegs).filter(|&peg| count(peg)) {
        if marks.may_be(peg, guess.color(peg)) {
            marks.put(peg, guess.color(peg));
        }
    }
}

fn cross_off_unfound(marks: &mut Marks, guess: Code, count: impl Fn(usize) -> bool) {
    for peg in (0..marks.pegs).filter(|&peg| count(peg)) {
        if marks.found[peg].is_none() {
            marks.cross_off(peg, guess.color(peg));
        }
    }
}

impl<'a> Techniques<'a> {
    pub(crate) fn new(rules: Rules, played: &'a [Row]) -> Self {
        let scored = |row: &Row| {
            let (correct, misplaced) = row.reply.counts();
            let shared = (rules.replies != ReplyKind::Black).then_some(correct + misplaced);
            CountedRow { guess: row.guess, counts: counts(row.guess), correct, shared }
        };
        let rows: Vec<CountedRow> = played.iter().map(scored).collect();
        let (all, colors) = (0..rows.len(), rules.secrets.colors() as u8);
        let counted = all.clone().filter(|_| rules.replies == ReplyKind::Counts);
        let marked = all.clone().filter(|_| rules.replies == ReplyKind::Positions);
        let unmarked = all.filter(|_| rules.replies != ReplyKind::Positions);
        let mut moves: Vec<Move> = marked.map(Move::ReadMarks).collect();
        moves.extend(counted.clone().filter(|&row| rows[row].shared == Some(0)).map(Move::Nothing));
        moves.extend((0..rules.pegs()).map(Move::LastColor));
        moves.extend(unmarked.clone().flat_map(|row| [Move::BlacksNeeded(row), Move::BlacksMet(row)]));
        moves.extend(counted.clone().flat_map(|row| [Move::ColorsNeeded(row), Move::ColorsMet(row)]));
        moves.extend((0..colors).flat_map(|color| [Move::OnlyPlace(color), Move::AllPlaced(color)]));
        moves.extend([Move::AllColorsKnown, Move::FillTheRest]);
        let plain = moves.len();
        for one in unmarked.clone().take(MOST_COMPARED) {
            for other in unmarked.clone().take(MOST_COMPARED).filter(|&other| other != one) {
                moves.push(Move::CompareBlacks(one, other));
                moves.extend((rules.replies == ReplyKind::Counts).then_some(Move::CompareColors(one, other)));
            }
        }
        Self { played, rows, colors, moves, plain }
    }

    fn read_marks(&self, marks: &mut Marks, row: usize) {
        let Row { guess, reply } = self.played[row];
        let mut matched = [0; MAX_COLORS];
        for (peg, (color, mark)) in guess.colors().zip(reply.marks()).enumerate() {
            matched[usize::from(color)] += u8::from(mark != Mark::Absent);
            if mark == Mark::Correct { marks.put(peg, color) } else { marks.cross_off(peg, color) }
        }
        for (color, (&matched, &guessed)) in matched.iter().zip(&self.rows[row].counts).enumerate() {
            marks.least[color] = marks.least[color].max(matched);
            if matched < guessed {
                marks.most[color] = marks.most[color].min(matched);
            }
        }
    }

    /// Each colour has to give the key pegs that the others cannot.
    fn colors_needed(marks: &mut Marks, row: &CountedRow, wanted: u8) {
        let spare = shared(&row.counts, &marks.most).saturating_sub(wanted);
        for color in 0..MAX_COLORS {
            marks.least[color] =
                marks.least[color].max(row.counts[color].min(marks.most[color]).saturating_sub(spare));
        }
    }

    /// No colour can give more key pegs than the others leave.
    fn colors_met(marks: &mut Marks, row: &CountedRow, wanted: u8) {
        let room = wanted.saturating_sub(shared(&row.counts, &marks.least));
        for color in 0..MAX_COLORS {
            let most = row.counts[color].min(marks.least[color]) + room;
            if most < row.counts[color] {
                marks.most[color] = marks.most[color].min(most);
            }
        }
    }

    /// Where `one` has a colour more often, it gains a key peg on `other` for each further peg of that colour in the
    /// secret. If its lead needs all that it can gain, it gains that, and loses no more than it has to.
    fn compare_colors(marks: &mut Marks, one: &CountedRow, other: &CountedRow) {
        let lead = |color: usize, held: u8| {
            i32::from(one.counts[color].min(held)) - i32::from(other.counts[color].min(held))
        };
        let best = |color: usize| lead(color, marks.most[color]).max(lead(color, marks.least[color]));
        let wanted = i32::from(one.shared.unwrap_or(0)) - i32::from(other.shared.unwrap_or(0));
        if (0..MAX_COLORS).map(best).sum::<i32>() != wanted {
            return;
        }
        for color in 0..MAX_COLORS {
            let (own, others) = (one.counts[color], other.counts[color]);
            let (least, most) = (marks.least[color], marks.most[color]);
            if own.min(most) > others {
                marks.least[color] = least.max(own.min(most));
            } else if others > own.max(least) {
                marks.most[color] = most.min(own.max(least));
            }
        }
    }

    fn make_untidily(&self, marks: &mut Marks, next: Move) {
        let pegs = marks.pegs as u8;
        match next {
            Move::ReadMarks(row) => self.read_marks(marks, row),
            Move::LastColor(peg) if marks.open[peg].is_power_of_two() => {
                marks.put(peg, marks.open[peg].ilog2() as u8)
            }
            Move::BlacksMet(row) | Move::BlacksNeeded(row) => {
                let CountedRow { guess, correct, .. } = self.rows[row];
                match (next, rights(marks, guess, |_| true)) {
                    (Move::BlacksMet(_), (sure, _)) if sure == correct => {
                        cross_off_unfound(marks, guess, |_| true)
                    }
                    (Move::BlacksNeeded(_), (_, possible)) if possible == correct => {
                        put_open(marks, guess, |_| true)
                    }
                    _ => {}
                }
            }
            Move::ColorsNeeded(row) => {
                Self::colors_needed(marks, &self.rows[row], self.rows[row].shared.unwrap_or(0))
            }
            Move::Nothing(row) | Move::ColorsMet(row) => {
                Self::colors_met(marks, &self.rows[row], self.rows[row].shared.unwrap_or(0))
            }
            Move::AllColorsKnown if marks.least.iter().sum::<u8>() == pegs => marks.most = marks.least,
            Move::OnlyPlace(color) if marks.places(color) == marks.least[usize::from(color)] => {
                put_open(marks, Code::pack(&[color; 8][..marks.pegs]), |_| true);
            }
            Move::AllPlaced(color) if marks.placed(color) == marks.most[usize::from(color)] => {
                cross_off_unfound(marks, Code::pack(&[color; 8][..marks.pegs]), |_| true);
            }
            Move::FillTheRest => {
                let spare = marks.most.iter().sum::<u8>().saturating_sub(pegs);
                marks.least = std::array::from_fn(|color| {
                    marks.least[color].max(marks.most[color].saturating_sub(spare))
                });
            }
            Move::CompareBlacks(one, other) => {
                let (one, other) = (&self.rows[one], &self.rows[other]);
                let differs = |peg: usize| one.guess.color(peg) != other.guess.color(peg);
                if rights(marks, one.guess, differs).1 + other.correct
                    == rights(marks, other.guess, differs).0 + one.correct
                {
                    put_open(marks, one.guess, differs);
                    cross_off_unfound(marks, other.guess, differs);
                }
            }
            Move::CompareColors(one, other) => {
                Self::compare_colors(marks, &self.rows[one], &self.rows[other])
            }
            Move::LastColor(_) | Move::AllColorsKnown | Move::OnlyPlace(_) | Move::AllPlaced(_) => {}
        }
    }
}

impl Ladder for Techniques<'_> {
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
        let before = *marks;
        self.make_untidily(marks, next);
        let is_news = *marks != before;
        if is_news {
            marks.tidy();
        }
        is_news
    }

    fn clash(&self, marks: &Marks) -> Option<Clash> {
        let broken = |(number, row): (usize, &CountedRow)| {
            let (sure, possible) = rights(marks, row.guess, |_| true);
            let misfit = match row.shared {
                _ if sure > row.correct => Misfit::TooManyInPlace,
                _ if possible < row.correct => Misfit::TooFewInPlace,
                Some(keys) if shared(&row.counts, &marks.least) > keys => Misfit::TooManyInCode,
                Some(keys) if shared(&row.counts, &marks.most) < keys => Misfit::TooFewInCode,
                _ => return None,
            };
            Some(Clash::Row(number, misfit))
        };
        let colorless = marks.open[..marks.pegs].iter().position(|&open| open == 0).map(Clash::NoColor);
        let crowded = (0..MAX_COLORS).find(|&color| marks.least[color] > marks.most[color]);
        let pegs = |counts: Counts| usize::from(counts.iter().sum::<u8>());
        colorless
            .or(crowded.map(|color| Clash::NoRoom { color: color as u8, needed: marks.least[color] }))
            .or((pegs(marks.least) > marks.pegs).then_some(Clash::TooManyPegs))
            .or((pegs(marks.most) < marks.pegs).then_some(Clash::TooFewPegs))
            .or_else(|| self.rows.iter().enumerate().find_map(broken))
    }

    fn cases(&self, marks: &Marks) -> Vec<Case> {
        let is_in_doubt =
            |&color: &u8| marks.least[usize::from(color)] == 0 && marks.most[usize::from(color)] > 0;
        let colors = (0..self.colors)
            .filter(is_in_doubt)
            .flat_map(|color| [true, false].map(|is_there| Case::Has { color, is_there }));
        let unfound = (0..marks.pegs).filter(|&peg| marks.found[peg].is_none());
        colors
            .chain(unfound.flat_map(|peg| marks.colors_at(peg).map(move |color| Case::Is { peg, color })))
            .collect()
    }

    fn settle(&self, marks: &mut Marks, case: Case, holds: bool) {
        match case {
            Case::Is { peg, color } if holds => marks.put(peg, color),
            Case::Is { peg, color } => marks.cross_off(peg, color),
            Case::Has { color, is_there } if is_there == holds => {
                marks.least[usize::from(color)] = marks.least[usize::from(color)].max(1)
            }
            Case::Has { color, .. } => marks.most[usize::from(color)] = 0,
        }
        marks.tidy();
    }
}
