//! What some rows force, in steps that a person can follow.

mod ladder;
mod marks;
mod premises;

use deduce_steps::{Act, Argument, Step};

pub(crate) use self::ladder::Techniques;
use self::ladder::{Case, Clash, Move};
pub(crate) use self::marks::Marks;
use crate::{Code, MAX_COLORS, Row, Rules, SolveError};

/// A longer argument is cut off.
pub(crate) const MOST_STEPS: usize = 80;
/// With more codes left, it is not looked into whether the steps have missed anything.
const MOST_LISTED: usize = 50_000;

/// Something that a step finds. Pegs and colours count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Fact {
    Is { peg: usize, color: u8 },
    IsNotOn { color: u8, pegs: Vec<usize> },
    NoneOf(Vec<u8>),
    AtLeast { color: u8, count: u8 },
    AtMost { color: u8, count: u8 },
}

/// The technique of a step. `docs/coach.md` has each. Rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the manual has each")]
pub enum Because {
    Marked { row: usize },
    Nothing { row: usize },
    NoBlack { row: usize },
    BlacksMet { row: usize, count: u8 },
    BlacksNeeded { row: usize, count: u8 },
    LastColor,
    ColorsNeeded { row: usize, guess: Code, count: u8 },
    ColorsMet { row: usize, guess: Code, count: u8 },
    AllColorsKnown,
    OnlyPlace { color: u8 },
    AllPlaced { color: u8 },
    FillTheRest,
    CompareBlacks { rows: [usize; 2], played: [Row; 2] },
    CompareColors { rows: [usize; 2], played: [Row; 2], scoring_all_it_can: usize },
    Suppose,
    BreaksRow { row: usize, misfit: Misfit, count: u8 },
    LeavesNoColor { peg: usize },
    LeavesNoRoom { color: u8, needed: u8 },
    NeedsTooManyPegs,
    LeavesTooFewPegs,
}

/// How the reply to a row would differ from the one that it got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Misfit {
    TooManyInPlace,
    TooFewInPlace,
    TooManyInCode,
    TooFewInCode,
}

impl Because {
    /// The rows that it uses.
    pub fn rows(self) -> Vec<usize> {
        match self {
            Self::Marked { row }
            | Self::Nothing { row }
            | Self::NoBlack { row }
            | Self::BlacksMet { row, .. }
            | Self::BlacksNeeded { row, .. }
            | Self::ColorsNeeded { row, .. }
            | Self::ColorsMet { row, .. }
            | Self::BreaksRow { row, .. } => vec![row],
            Self::CompareBlacks { rows, .. } | Self::CompareColors { rows, .. } => rows.into(),
            _ => Vec::new(),
        }
    }

    /// Its rung of the ladder: reading a row, counting colours, comparing rows, or trying a case.
    pub fn rung(self) -> usize {
        match self {
            Self::Marked { .. }
            | Self::Nothing { .. }
            | Self::NoBlack { .. }
            | Self::BlacksMet { .. }
            | Self::BlacksNeeded { .. }
            | Self::LastColor => 1,
            Self::CompareBlacks { .. } | Self::CompareColors { .. } => 3,
            Self::Suppose
            | Self::BreaksRow { .. }
            | Self::LeavesNoColor { .. }
            | Self::LeavesNoRoom { .. }
            | Self::NeedsTooManyPegs
            | Self::LeavesTooFewPegs => 4,
            _ => 2,
        }
    }
}

/// One step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// Its technique.
    pub because: Because,
    /// What it finds, or supposes.
    pub facts: Vec<Fact>,
    /// The earlier findings that it rests on. Those of a refutation hold only under its supposition.
    pub premises: Vec<Fact>,
    /// Whether it holds only under the last supposition.
    pub is_in_case: bool,
    /// For each peg, the colours that it may have afterwards.
    pub open: Vec<Vec<u8>>,
}

/// What some rows force.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// How many codes fit them.
    pub remaining: usize,
    /// Why they force it.
    pub steps: Vec<Inference>,
    /// Whether the rows are known to rule out more than the steps do, which would take too many more to read.
    pub is_cut_short: bool,
}

fn found(before: &Marks, after: &Marks) -> impl Iterator<Item = Fact> {
    (0..after.pegs)
        .filter(|&peg| before.found[peg].is_none())
        .filter_map(|peg| Some(Fact::Is { peg, color: after.found[peg]? }))
}

fn crossed_off(before: &Marks, after: &Marks) -> impl Iterator<Item = Fact> {
    (0..MAX_COLORS as u8).filter_map(|color| {
        let is_news = |&peg: &usize| {
            after.found[peg].is_none() && before.may_be(peg, color) && !after.may_be(peg, color)
        };
        let pegs: Vec<usize> = (0..after.pegs).filter(is_news).collect();
        (!pegs.is_empty()).then_some(Fact::IsNotOn { color, pegs })
    })
}

fn counted(before: &Marks, after: &Marks) -> Vec<Fact> {
    let risen = (0..MAX_COLORS)
        .filter(|&color| after.least[color] > before.least[color].max(after.placed(color as u8)));
    let (absent, fallen): (Vec<usize>, Vec<usize>) = (0..MAX_COLORS)
        .filter(|&color| after.most[color] < before.most[color])
        .partition(|&color| after.most[color] == 0);
    // A colour has no more pegs than places, which goes without saying.
    let fallen = fallen.into_iter().filter(|&color| after.most[color] < after.places(color as u8));
    let mut facts: Vec<Fact> =
        risen.map(|color| Fact::AtLeast { color: color as u8, count: after.least[color] }).collect();
    facts.extend(fallen.map(|color| Fact::AtMost { color: color as u8, count: after.most[color] }));
    facts.extend(
        (!absent.is_empty()).then(|| Fact::NoneOf(absent.into_iter().map(|color| color as u8).collect())),
    );
    facts
}

fn stated(case: Case, holds: bool) -> Vec<Fact> {
    vec![match case {
        Case::Is { peg, color } if holds => Fact::Is { peg, color },
        Case::Is { peg, color } => Fact::IsNotOn { color, pegs: vec![peg] },
        Case::Has { color, is_there } if is_there == holds => Fact::AtLeast { color, count: 1 },
        Case::Has { color, .. } => Fact::NoneOf(vec![color]),
    }]
}

/// `latest` is where the step before it ended, which for a refutation is inside its case.
fn inference(
    rows: &[Row],
    blank: &Marks,
    latest: &Marks,
    Step { act, is_in_case, before, after }: Step<Techniques<'_>>,
) -> Inference {
    let correct = |row: usize| rows[row].reply.correct();
    let keys = |row: usize| correct(row) + rows[row].reply.misplaced();
    let sorted = |one: usize, other: usize| [one.min(other), one.max(other)];
    let (places, counts) =
        (found(&before, &after).chain(crossed_off(&before, &after)).collect(), counted(&before, &after));
    let mut premises = match &act {
        Act::Move(next) => premises::of(rows, *next, &before, blank),
        Act::Suppose(_) => Vec::new(),
        Act::Refute(_, clash) => premises::of_clash(rows, clash, latest, blank),
    };
    let (because, facts): (Because, Vec<Fact>) = match act {
        Act::Move(Move::ReadMarks(row)) => {
            let is_there = |fact: &Fact| !matches!(fact, Fact::IsNotOn { color, .. } if after.most[usize::from(*color)] == 0);
            (Because::Marked { row }, Vec::into_iter(places).filter(is_there).chain(counts).collect())
        }
        Act::Move(Move::Nothing(row)) => (Because::Nothing { row }, counts),
        Act::Move(Move::BlacksMet(row)) if correct(row) == 0 => (Because::NoBlack { row }, places),
        Act::Move(Move::BlacksMet(row)) => (Because::BlacksMet { row, count: correct(row) }, places),
        Act::Move(Move::BlacksNeeded(row)) => (Because::BlacksNeeded { row, count: correct(row) }, places),
        Act::Move(Move::LastColor(_)) => (Because::LastColor, places),
        Act::Move(Move::ColorsNeeded(row)) => {
            // What the other colours can't give has to come from this one, however often it may be in the code.
            if let [Fact::AtLeast { color: needed, .. }] = counts[..] {
                premises.retain(|fact| !matches!(fact, Fact::AtMost { color, .. } if *color == needed));
            }
            (Because::ColorsNeeded { row, guess: rows[row].guess, count: keys(row) }, counts)
        }
        Act::Move(Move::ColorsMet(row)) => {
            (Because::ColorsMet { row, guess: rows[row].guess, count: keys(row) }, counts)
        }
        Act::Move(Move::AllColorsKnown) => (Because::AllColorsKnown, counts),
        Act::Move(Move::OnlyPlace(color)) => (Because::OnlyPlace { color }, places),
        Act::Move(Move::AllPlaced(color)) => (Because::AllPlaced { color }, places),
        Act::Move(Move::FillTheRest) => (Because::FillTheRest, counts),
        Act::Move(Move::CompareBlacks(one, other)) => {
            let pair = sorted(one, other);
            (Because::CompareBlacks { rows: pair, played: pair.map(|row| rows[row]) }, places)
        }
        Act::Move(Move::CompareColors(one, other)) => {
            let pair = sorted(one, other);
            let played = pair.map(|row| rows[row]);
            (Because::CompareColors { rows: pair, played, scoring_all_it_can: one }, counts)
        }
        Act::Suppose(case) => (Because::Suppose, stated(case, true)),
        Act::Refute(case, Clash::Row(row, misfit)) => {
            let is_of_places = matches!(misfit, Misfit::TooManyInPlace | Misfit::TooFewInPlace);
            let count = if is_of_places { correct(row) } else { keys(row) };
            (Because::BreaksRow { row, misfit, count }, stated(case, false))
        }
        Act::Refute(case, Clash::NoColor(peg)) => (Because::LeavesNoColor { peg }, stated(case, false)),
        Act::Refute(case, Clash::NoRoom { color, needed }) => {
            (Because::LeavesNoRoom { color, needed }, stated(case, false))
        }
        Act::Refute(case, Clash::TooManyPegs) => (Because::NeedsTooManyPegs, stated(case, false)),
        Act::Refute(case, Clash::TooFewPegs) => (Because::LeavesTooFewPegs, stated(case, false)),
    };
    Inference {
        because,
        facts,
        premises,
        is_in_case,
        open: (0..after.pegs).map(|peg| after.colors_at(peg).collect()).collect(),
    }
}

pub(crate) fn inferences(rows: &[Row], argument: &Argument<'_, Techniques<'_>>) -> Vec<Inference> {
    let steps = argument.steps();
    let Some(blank) = steps.first().map(|step| step.before) else { return Vec::new() };
    let mut latest = blank;
    steps
        .into_iter()
        .map(|step| inference(rows, &blank, &std::mem::replace(&mut latest, step.after), step))
        .collect()
}

/// The steps that find the secret, or else that show as much of it as the rows force.
pub fn explain(rules: Rules, rows: &[Row]) -> Result<Explanation, SolveError> {
    let left = rules.candidates(rows)?;
    let codes: Vec<Code> = if left.len() <= MOST_LISTED { left.list() } else { Vec::new() };
    let mut forced = Marks::blank(rules.secrets).open.map(|open| if codes.is_empty() { open } else { 0 });
    codes
        .iter()
        .for_each(|code| code.colors().zip(&mut forced).for_each(|(color, open)| *open |= 1 << color));
    let has_all = |marks: &Marks| marks.open.iter().zip(forced).all(|(open, forced)| open & !forced == 0);

    let (techniques, start) = (Techniques::new(rules, rows), Marks::blank(rules.secrets));
    let mut argument = Argument::toward(&techniques, start, &Marks::is_solved, false);
    if !has_all(&argument.end) {
        let is_done = |marks: &Marks| {
            has_all(marks)
                && (0..marks.pegs).all(|peg| marks.found[peg].is_some() || !forced[peg].is_power_of_two())
        };
        let with_cases = Argument::toward(&techniques, start, &is_done, true);
        let with_cases = if is_done(&with_cases.end) { Some(with_cases.trimmed(&is_done)) } else { None };
        argument = with_cases.filter(|argument| argument.steps().len() <= MOST_STEPS).unwrap_or(argument);
    } else if argument.end.is_solved() {
        argument = argument.trimmed(&Marks::is_solved);
    }
    let mut steps = inferences(rows, &argument);
    let is_cut_short = !has_all(&argument.end) || steps.len() > MOST_STEPS;
    steps.truncate(MOST_STEPS);
    Ok(Explanation { remaining: left.len(), steps, is_cut_short })
}
