//! The steps of Mastermind.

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

/// Such as "2 × red and blue".
fn counted(pegs: impl Iterator<Item = (u8, usize)>) -> Value {
    let some = pegs.filter(|&(_, count)| count > 0);
    Value::Clauses(some.map(|(color, count)| of_color("fact.pegs", color).number("count", count)).collect())
}

/// The colours that `facts` put in the code, and how often at least.
fn in_code(facts: &[Fact]) -> impl Iterator<Item = (u8, usize)> + Clone {
    facts.iter().filter_map(|fact| match *fact {
        Fact::AtLeast { color, count } => Some((color, count.into())),
        _ => None,
    })
}

fn times(code: Code, color: u8) -> usize {
    code.colors().filter(|&own| own == color).count()
}

/// The pegs of `guess` that `other` has no peg of the same colour to match.
fn unmatched(guess: Code, other: Code) -> Value {
    let colors = 0..=guess.colors().max().unwrap_or_default();
    counted(colors.map(|color| (color, times(guess, color).saturating_sub(times(other, color)))))
}

fn comparison(key: &str, rows: [usize; 2], keys: [u8; 2]) -> Phrase {
    Phrase::new(key).number("other_row", rows[1] + 1).number("keys", keys[0]).number("other_keys", keys[1])
}

/// What is `supposed` is said at the start of the step, and so is not repeated among its premises.
fn reason(Inference { because, facts, premises, .. }: &Inference, supposed: &[Fact]) -> Phrase {
    let phrase = match (*because, &facts[..]) {
        (Because::Marked { .. }, _) => Phrase::new("step.marked"),
        (Because::Nothing { .. }, _) => Phrase::new("step.nothing"),
        (Because::NoBlack { .. }, _) => Phrase::new("step.no_black"),
        (Because::BlacksMet { count, .. }, _) => Phrase::new("step.blacks_met").number("keys", count),
        (Because::BlacksNeeded { count, .. }, _) => Phrase::new("step.blacks_needed").number("keys", count),
        (Because::LastColor, &[Fact::Is { peg, color }, ..]) => {
            of_color("step.last_color", color).number("peg", peg + 1)
        }
        (Because::ColorsNeeded { count, .. }, _) => Phrase::new("step.colors_needed").number("count", count),
        (Because::ColorsMet { guess, count, .. }, _) => {
            let found = in_code(premises).map(|(color, least)| (color, least.min(times(guess, color))));
            if found.clone().map(|(_, pegs)| pegs).sum::<usize>() == usize::from(count) {
                Phrase::new("step.colors_used_up").number("count", count).with("colors", counted(found))
            } else {
                Phrase::new("step.colors_met").number("count", count)
            }
        }
        (Because::AllColorsKnown, _) => {
            return Phrase::new("step.all_colors_known")
                .with("colors", counted(in_code(premises)))
                .with("facts", clauses(facts));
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
        (Because::CompareColors { rows, played }, _) => {
            let keys = |row: Row| row.reply.correct() + row.reply.misplaced();
            comparison("step.compare_colors", rows, played.map(keys))
                .with("added", unmatched(played[1].guess, played[0].guess))
                .with("dropped", unmatched(played[0].guess, played[1].guess))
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
    let known: Vec<Fact> = premises.iter().filter(|fact| !supposed.contains(fact)).cloned().collect();
    let key = if supposed.is_empty() { "step.given" } else { "step.led_to" };
    if known.is_empty() { phrase } else { introduced(key, "known", clauses(&known), phrase) }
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
