//! The steps of Mastermind.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use deduce_mastermind::{Because, Code, Fact, Inference, Misfit, Row};
use deduce_words::{Phrase, Value};

use super::{PencilMark, StepJson, introduced, look_at, with_suppositions};

fn of_color(key: &str, color: u8) -> Phrase {
    Phrase::new(key).with("color", Value::Colors(vec![color]))
}

fn of_colors(key: &str, colors: Vec<u8>) -> Phrase {
    Phrase::new(key).number("count", colors.len()).with("colors", Value::Colors(colors))
}

/// All colours that are simply in the code share the first clause. Those about pegs go from left to right.
fn clauses(facts: &[Fact]) -> Value {
    let (mut present, mut clauses) = (Vec::new(), Vec::new());
    let mut facts: Vec<&Fact> = facts.iter().collect();
    facts.sort_by_key(|fact| match fact {
        Fact::Is { peg, .. } => Some(*peg),
        Fact::IsNotOn { pegs, .. } => pegs.first().copied(),
        _ => None,
    });
    for fact in facts {
        clauses.push(match *fact {
            Fact::AtLeast { color, count: 1 } => {
                present.push(color);
                continue;
            }
            Fact::Is { peg, color } => of_color("fact.is", color).number("peg", peg + 1),
            Fact::IsNotOn { color, ref pegs } => {
                of_color("fact.is_not", color).places("pegs", pegs).number("count", pegs.len())
            }
            Fact::NoneOf(ref colors) => of_colors("fact.none", colors.clone()),
            Fact::AtLeast { color, count: 2 } => of_color("fact.twice", color),
            Fact::AtLeast { color, count } => of_color("fact.at_least", color).number("times", count),
            Fact::AtMost { color, count } => of_color("fact.at_most", color).number("count", count),
        });
    }
    let present = (!present.is_empty()).then(|| of_colors("fact.present", present));
    Value::Clauses(present.into_iter().chain(clauses).collect())
}

fn pegs_of(color: u8, count: usize) -> Phrase {
    of_color("fact.pegs", color).number("count", count)
}

/// Such as "2 × red and blue".
fn counted(pegs: impl Iterator<Item = (u8, usize)>) -> Value {
    let some = pegs.filter(|&(_, count)| count > 0);
    Value::Clauses(some.map(|(color, count)| pegs_of(color, count)).collect())
}

/// The colours that `facts` put in the code, and how often at least.
fn in_code(facts: &[Fact]) -> impl Iterator<Item = (u8, usize)> + Clone {
    facts.iter().filter_map(|fact| match *fact {
        Fact::AtLeast { color, count } => Some((color, count.into())),
        _ => None,
    })
}

/// Every colour as far as the last that `code` has.
fn colors_up_to(code: Code) -> RangeInclusive<u8> {
    0..=code.colors().max().unwrap_or_default()
}

fn times(code: Code, color: u8) -> usize {
    code.colors().filter(|&own| own == color).count()
}

/// How often `color` can be in the code, if `facts` limit that.
fn limit(facts: &[Fact], color: u8) -> Option<usize> {
    facts.iter().find_map(|fact| match fact {
        Fact::NoneOf(colors) if colors.contains(&color) => Some(0),
        Fact::AtMost { color: limited, count } if *limited == color => Some(usize::from(*count)),
        _ => None,
    })
}

/// A row's pegs of `color`, counted from 0. Such as "a second red".
fn some_pegs(color: u8, pegs: Range<usize>) -> Option<Phrase> {
    match (pegs.start, pegs.len()) {
        (_, 0) => None,
        (0, count) => Some(pegs_of(color, count)),
        (1, 1) => Some(of_color("fact.second_peg", color)),
        (_, count) => Some(of_color("fact.more_pegs", color).number("count", count)),
    }
}

/// Names the pegs that only one of two rows has, and which of those count.
fn compare_colors(
    rows: [usize; 2],
    played: [Row; 2],
    scoring_all_it_can: usize,
    premises: &[Fact],
) -> Phrase {
    let (mut unmatched, mut right, mut wrong) = ([Vec::new(), Vec::new()], Vec::new(), Vec::new());
    for side in 0..2 {
        let (own, other) = (played[side].guess, played[1 - side].guess);
        for color in colors_up_to(own).filter(|&color| times(own, color) > times(other, color)) {
            let (matched, all) = (times(other, color), times(own, color));
            let counting = if rows[side] == scoring_all_it_can {
                limit(premises, color).unwrap_or(all)
            } else {
                in_code(premises).find(|&(found, _)| found == color).map_or(0, |(_, least)| least)
            };
            let counting = counting.clamp(matched, all);
            unmatched[side].extend(some_pegs(color, matched..all));
            right.extend(some_pegs(color, matched..counting));
            wrong.extend(some_pegs(color, counting..all));
        }
    }
    let tally = match (right.is_empty(), wrong.is_empty()) {
        (true, _) => Phrase::new("fact.count_none").with("wrong", Value::Clauses(wrong)),
        (_, true) => Phrase::new("fact.count_all").with("right", Value::Clauses(right)),
        _ => Phrase::new("fact.count_some")
            .with("right", Value::Clauses(right))
            .with("wrong", Value::Clauses(wrong)),
    };
    let [dropped, added] = unmatched.map(Value::Clauses);
    let [before, after] = played.map(|row| row.reply.correct() + row.reply.misplaced());
    let effect = match after.cmp(&before) {
        Ordering::Less => Phrase::new("fact.swap_loses").number("points", before - after),
        Ordering::Equal => Phrase::new("fact.swap_changes_nothing"),
        Ordering::Greater => Phrase::new("fact.swap_gains").number("points", after - before),
    };
    comparison("step.compare_colors", rows, [before, after])
        .with("effect", Value::Clauses(vec![effect]))
        .with("dropped", dropped)
        .with("added", added)
        .with("tally", Value::Clauses(vec![tally]))
}

fn comparison(key: &str, rows: [usize; 2], keys: [u8; 2]) -> Phrase {
    Phrase::new(key).number("other_row", rows[1] + 1).number("keys", keys[0]).number("other_keys", keys[1])
}

/// `count` pegs of `guess` are in the code. Where that shows one colour, this names the too few pegs of the others.
fn colors_needed(guess: Code, count: u8, premises: &[Fact], facts: &[Fact]) -> Phrase {
    let plain = Phrase::new("step.colors_needed").number("count", count);
    let [Fact::AtLeast { color: needed, .. }] = *facts else { return plain };
    let possible = |color| (color, limit(premises, color).unwrap_or(times(guess, color)));
    let others = colors_up_to(guess).filter(|&color| color != needed).map(possible);
    if others.clone().all(|(_, pegs)| pegs == 0) {
        return plain;
    }
    of_color("step.colors_fall_short", needed).number("pegs", count).with("colors", counted(others))
}

/// Only `count` pegs of `guess` are in the code. This names those that are found already.
fn colors_met(guess: Code, count: u8, premises: &[Fact]) -> Phrase {
    let found = in_code(premises).map(|(color, least)| (color, least.min(times(guess, color))));
    let phrase = match found.clone().map(|(_, pegs)| pegs as u8).sum::<u8>() {
        0 => return Phrase::new("step.colors_met").number("count", count),
        pegs if pegs >= count => Phrase::new("step.colors_used_up").number("count", count),
        pegs => Phrase::new("step.colors_partly_used").number("pegs", count).number("more", count - pegs),
    };
    phrase.with("colors", counted(found))
}

/// What is `supposed` is said at the start of the step. Only the step that refutes it repeats it among its premises, so
/// that all the facts that clash stand side by side.
fn reason(Inference { because, facts, premises, is_in_case, .. }: &Inference, supposed: &[Fact]) -> Phrase {
    let phrase = match (*because, &facts[..]) {
        (Because::Marked { .. }, _) => Phrase::new("step.marked"),
        (Because::Nothing { .. }, _) => Phrase::new("step.nothing"),
        (Because::NoBlack { .. }, _) => Phrase::new("step.no_black"),
        (Because::BlacksMet { count, .. }, _) => {
            let found = |fact: &Fact| if let Fact::Is { peg, .. } = *fact { Some(peg) } else { None };
            let pegs: Vec<usize> = premises.iter().filter_map(found).collect();
            Phrase::new("step.blacks_met").number("count", count).places("pegs", &pegs)
        }
        (Because::BlacksNeeded { count, .. }, _) => Phrase::new("step.blacks_needed").number("keys", count),
        (Because::LastColor, &[Fact::Is { peg, color }, ..]) => {
            of_color("step.last_color", color).number("peg", peg + 1)
        }
        (Because::ColorsNeeded { guess, count, .. }, _) => colors_needed(guess, count, premises, facts),
        (Because::ColorsMet { guess, count, .. }, _) => colors_met(guess, count, premises),
        (Because::AllColorsKnown, _) => {
            return Phrase::new("step.all_colors_known").with("colors", counted(in_code(premises)));
        }
        (Because::OnlyPlace { color }, _) => of_color("step.only_place", color),
        (Because::AllPlaced { color }, _) => of_color("step.all_placed", color),
        (Because::FillTheRest | Because::LastColor, _) => Phrase::new("step.fill_the_rest"),
        (Because::CompareBlacks { rows, played }, _) => {
            let [one, other] = played.map(|row| row.guess);
            let pairs = one.colors().zip(other.colors()).enumerate();
            let pegs: Vec<usize> =
                pairs.filter(|(_, (own, others))| own != others).map(|(peg, _)| peg).collect();
            comparison("step.compare_blacks", rows, played.map(|row| row.reply.correct()))
                .places("pegs", &pegs)
                .number("count", pegs.len())
        }
        (Because::CompareColors { rows, played, scoring_all_it_can }, _) => {
            compare_colors(rows, played, scoring_all_it_can, premises)
        }
        (Because::Suppose, _) => Phrase::new("step.suppose"),
        (Because::BreaksRow { misfit, count, .. }, _) => Phrase::new(match misfit {
            Misfit::TooManyInPlace => "step.too_many_in_place",
            Misfit::TooFewInPlace => "step.too_few_in_place",
            Misfit::TooManyInCode => "step.too_many_in_code",
            Misfit::TooFewInCode => "step.too_few_in_code",
        })
        .number("keys", count),
        (Because::LeavesNoColor { peg }, _) => Phrase::new("step.leaves_no_color").number("peg", peg + 1),
        (Because::LeavesNoRoom { color, needed }, _) => {
            of_color("step.no_room", color).with("known", clauses(&[Fact::AtLeast { color, count: needed }]))
        }
        (Because::NeedsTooManyPegs, _) => Phrase::new("step.code_too_long"),
        (Because::LeavesTooFewPegs, _) => Phrase::new("step.code_too_short"),
    };
    let row = because.rows().first().map_or(0, |row| row + 1);
    let phrase = phrase.number("row", row).with("facts", clauses(facts));
    let is_news = |fact: &Fact| !supposed.contains(fact);
    let known: Vec<Fact> = premises.iter().filter(|fact| !is_in_case || is_news(fact)).cloned().collect();
    let key = if supposed.is_empty() { "step.given" } else { "step.led_to" };
    if known.iter().any(is_news) { introduced(key, "known", clauses(&known), phrase) } else { phrase }
}

/// For a board of so many `colors`. A peg that is found is ticked, and its other colours go without saying.
pub fn of_mastermind(inferences: &[Inference], colors: usize) -> Vec<StepJson> {
    let all: Vec<u8> = (0..colors as u8).collect();
    let mut known: Option<&[Vec<u8>]> = None;
    let (mut steps, mut supposed) = (Vec::new(), &[][..]);
    for inference @ Inference { because, facts, is_in_case, open, .. } in inferences {
        let mut marks = Vec::new();
        for (place, after) in open.iter().enumerate().filter(|_| !is_in_case) {
            let mark = |&color: &u8, is_there| PencilMark { place, thing: color.into(), is_there };
            match after.first().filter(|&&color| facts.contains(&Fact::Is { peg: place, color })) {
                Some(color) => marks.push(mark(color, true)),
                None => {
                    let gone = known
                        .map_or(&all, |known| &known[place])
                        .iter()
                        .filter(|color| !after.contains(color));
                    marks.extend(gone.map(|color| mark(color, false)));
                }
            }
        }
        known = if *is_in_case { known } else { Some(open) };
        if *because == Because::Suppose {
            supposed = facts;
        }
        let (uses, phrase) = (because.rows(), reason(inference, supposed));
        if !is_in_case {
            supposed = &[];
        }
        let nudge =
            look_at("puzzles.look_mastermind", &uses).unwrap_or_else(|| Phrase::new("puzzles.look_marks"));
        steps.push(StepJson { phrase, nudge, uses, is_in_case: *is_in_case, marks, supposed: Vec::new() });
    }
    with_suppositions(steps)
}
