//! The earlier findings that a step rests on, so that it can be followed without reading back.

use super::ladder::{Clash, Move};
use super::marks::{Marks, counts};
use super::{Fact, Misfit};
use crate::{MAX_COLORS, Row};

const COLORS: std::ops::Range<u8> = 0..MAX_COLORS as u8;

/// The pegs that are found to have the colour that is `wanted` there.
fn found(marks: &Marks, wanted: impl Fn(usize) -> Option<u8>) -> Vec<Fact> {
    let is_found = |peg: usize| {
        Some(Fact::Is { peg, color: wanted(peg).filter(|&color| marks.found[peg] == Some(color))? })
    };
    (0..marks.pegs).filter_map(is_found).collect()
}

/// The pegs that cannot have the colour that is `wanted` there.
fn crossed_off(marks: &Marks, wanted: impl Fn(usize) -> Option<u8>) -> Vec<Fact> {
    let of_color = |color: u8| {
        let pegs: Vec<usize> =
            (0..marks.pegs).filter(|&peg| wanted(peg) == Some(color) && !marks.may_be(peg, color)).collect();
        (!pegs.is_empty()).then_some(Fact::IsNotOn { color, pegs })
    };
    COLORS.filter_map(of_color).collect()
}

/// The colours that the code has more often than `floor` gives.
fn at_least(marks: &Marks, floor: impl Fn(usize) -> Option<u8>) -> Vec<Fact> {
    let of_color = |color: u8| {
        let count = marks.least[usize::from(color)];
        (count > floor(color.into())?).then_some(Fact::AtLeast { color, count })
    };
    COLORS.filter_map(of_color).collect()
}

/// The colours that the code has less often than `ceiling` gives.
fn at_most(marks: &Marks, ceiling: impl Fn(usize) -> u8) -> Vec<Fact> {
    let most = |color: u8| marks.most[usize::from(color)];
    let (absent, limited): (Vec<u8>, Vec<u8>) =
        COLORS.filter(|&color| most(color) < ceiling(color.into())).partition(|&color| most(color) == 0);
    let limits = limited.into_iter().map(|color| Fact::AtMost { color, count: most(color) });
    (!absent.is_empty()).then_some(Fact::NoneOf(absent)).into_iter().chain(limits).collect()
}

/// `marks` are those before the move, and `blank` those before any.
pub(super) fn of(rows: &[Row], next: Move, marks: &Marks, blank: &Marks) -> Vec<Fact> {
    let guessed = |row: usize| move |peg: usize| Some(rows[row].guess.color(peg));
    let differing = |row: usize, other: usize| {
        move |peg: usize| guessed(row)(peg).filter(|&color| color != rows[other].guess.color(peg))
    };
    let only = |wanted: u8| move |color: usize| color == usize::from(wanted);
    match next {
        Move::BlacksMet(row) => found(marks, guessed(row)),
        Move::BlacksNeeded(row) => crossed_off(marks, guessed(row)),
        Move::ColorsNeeded(row) => at_most(marks, |color| counts(rows[row].guess)[color]),
        Move::ColorsMet(row) => at_least(marks, |color| (counts(rows[row].guess)[color] > 0).then_some(0)),
        Move::AllColorsKnown => at_least(marks, |_| Some(0)),
        Move::FillTheRest => at_most(marks, |color| blank.most[color]),
        Move::OnlyPlace(color) => {
            [at_least(marks, |other| only(color)(other).then_some(0)), crossed_off(marks, |_| Some(color))]
                .concat()
        }
        Move::AllPlaced(color) => [
            at_most(marks, |other| if only(color)(other) { u8::MAX } else { 0 }),
            found(marks, |_| Some(color)),
        ]
        .concat(),
        Move::CompareBlacks(one, other) => {
            [crossed_off(marks, differing(one, other)), found(marks, differing(other, one))].concat()
        }
        Move::CompareColors(one, other) => {
            let (own, others) = (counts(rows[one].guess), counts(rows[other].guess));
            let gains = at_most(marks, |color| if own[color] > others[color] { own[color] } else { 0 });
            [gains, at_least(marks, |color| (others[color] > own[color]).then_some(own[color]))].concat()
        }
        Move::ReadMarks(_) | Move::Nothing(_) | Move::LastColor(_) => Vec::new(),
    }
}

/// What a supposition has led to, in `marks`, that brings about the clash.
pub(super) fn of_clash(rows: &[Row], clash: &Clash, marks: &Marks, blank: &Marks) -> Vec<Fact> {
    // A sum is broken by the same findings that would have met it, or needed all that is left.
    let alike = match *clash {
        Clash::Row(row, Misfit::TooManyInPlace) => Move::BlacksMet(row),
        Clash::Row(row, Misfit::TooFewInPlace) => Move::BlacksNeeded(row),
        Clash::Row(row, Misfit::TooManyInCode) => Move::ColorsMet(row),
        Clash::Row(row, Misfit::TooFewInCode) => Move::ColorsNeeded(row),
        Clash::TooManyPegs => Move::AllColorsKnown,
        Clash::TooFewPegs => Move::FillTheRest,
        Clash::NoRoom { color, needed } if marks.places(color) < needed => {
            let open = crossed_off(marks, |peg| marks.found[peg].is_none().then_some(color));
            return [found(marks, |peg| marks.found[peg]), open].concat();
        }
        Clash::NoRoom { color, needed } => {
            return at_most(marks, |other| if other == usize::from(color) { needed } else { 0 });
        }
        Clash::NoColor(_) => return Vec::new(),
    };
    of(rows, alike, marks, blank)
}
