//! The steps of an argument, as phrases.

use deduce_clue::Notepad;
use deduce_clue::notepad::{self as clue, Analysis, Finding, Reason};
use deduce_mastermind::{self as mastermind, Fact, Palette};
use deduce_words::{Catalogue, Phrase, Value};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// One sentence of an argument.
#[derive(Clone, Debug, Serialize, TS)]
pub struct StepJson {
    /// What it says.
    pub phrase: Phrase,
    /// Where to look, for somebody who wants to find it unaided.
    pub nudge: Phrase,
    /// The rows or entries that it uses, from 0.
    pub uses: Vec<usize>,
    /// Whether it holds only under the last supposition.
    pub is_in_case: bool,
    /// What it adds to the pencil marks for good.
    pub marks: Vec<PencilMark>,
    /// What it adds to a sheet of Clue for as long as the supposition lasts.
    pub supposed: Vec<PencilMark>,
}

/// A tick or a cross.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PencilMark {
    /// A peg, or a holder.
    pub place: usize,
    /// A colour, or a card.
    pub thing: usize,
    /// Whether the thing is in that place.
    pub is_there: bool,
}

/// Each step's sentence.
pub fn sentences(steps: &[StepJson], words: &Catalogue, palette: &Palette) -> Vec<String> {
    steps.iter().map(|step| words.say_with(&step.phrase, palette.names())).collect()
}

/// A numbered line for each, with those of a case indented. Any of them may hold a user's names.
pub fn numbered(steps: &[StepJson], words: &Catalogue, palette: &Palette) -> String {
    let line = |(number, step): (usize, &StepJson)| {
        let sentence = deduce_words::printable(&words.say_with(&step.phrase, palette.names()), 4000);
        format!("{number:>3}. {}{sentence}", if step.is_in_case { "  " } else { "" })
    };
    crate::english::join((1..).zip(steps).map(line), "\n")
}

/// A hint shows one step alone, so each that rests on a supposition repeats it.
fn with_suppositions(mut steps: Vec<StepJson>) -> Vec<StepJson> {
    for case in steps.chunk_by_mut(|one, next| one.is_in_case && next.is_in_case) {
        let supposed = case[0].phrase.value("facts").cloned().unwrap_or(Value::Clauses(Vec::new()));
        for StepJson { phrase, .. } in &mut case[1..] {
            let step = Value::Clauses(vec![phrase.clone()]);
            *phrase = Phrase::new("step.supposing").with("case", supposed.clone()).with("step", step);
        }
    }
    steps
}

/// Nothing if there are no `places`.
fn look_at(key: &str, places: &[usize]) -> Option<Phrase> {
    (!places.is_empty()).then(|| Phrase::new(key).places("numbers", places).number("count", places.len()))
}

fn clause(fact: &Fact) -> Phrase {
    let of = |key: &str, color: u8| Phrase::new(key).with("color", Value::Colors(vec![color]));
    match *fact {
        Fact::Is { peg, color } => of("fact.is", color).number("peg", peg + 1),
        Fact::IsNotOn { color, ref pegs } => {
            of("fact.is_not", color).places("pegs", pegs).number("count", pegs.len())
        }
        Fact::NoneOf(ref colors) => Phrase::new("fact.none").with("colors", Value::Colors(colors.clone())),
        Fact::AtLeast { color, count } => of("fact.at_least", color).number("count", count),
        Fact::AtMost { color, count } => of("fact.at_most", color).number("count", count),
    }
}

fn mastermind_reason(because: mastermind::Because) -> Phrase {
    use mastermind::Because::*;
    let of = |key: &str, color: u8| Phrase::new(key).with("color", Value::Colors(vec![color]));
    match because {
        Marked { .. } => Phrase::new("step.marked"),
        Nothing { .. } => Phrase::new("step.nothing"),
        NoBlack { .. } => Phrase::new("step.no_black"),
        BlacksMet { .. } => Phrase::new("step.blacks_met"),
        BlacksNeeded { count, .. } => Phrase::new("step.blacks_needed").number("keys", count),
        LastColor => Phrase::new("step.last_color"),
        ColorsNeeded { count, .. } => Phrase::new("step.colors_needed").number("keys", count),
        ColorsMet { count, .. } => Phrase::new("step.colors_met").number("keys", count),
        AllColorsKnown => Phrase::new("step.all_colors_known"),
        OnlyPlace { color } => of("step.only_place", color),
        AllPlaced { color } => of("step.all_placed", color),
        FillTheRest => Phrase::new("step.fill_the_rest"),
        CompareBlacks { .. } => Phrase::new("step.compare_blacks"),
        CompareColors { .. } => Phrase::new("step.compare_colors"),
        Suppose => Phrase::new("step.suppose"),
        BreaksRow { .. } => Phrase::new("step.breaks_row"),
        LeavesNoColor { peg } => Phrase::new("step.leaves_no_color").number("peg", peg + 1),
        BreaksCounts => Phrase::new("step.breaks_counts"),
    }
}

/// For a board of so many `colors`. A peg that is found is ticked, and its other colours go without saying.
pub fn of_mastermind(inferences: &[mastermind::Inference], colors: usize) -> Vec<StepJson> {
    let all: Vec<u8> = (0..colors as u8).collect();
    let mut known: Option<&[Vec<u8>]> = None;
    let mut steps = Vec::new();
    for mastermind::Inference { because, facts, is_in_case, open } in inferences {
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
        let (uses, facts) = (because.rows(), Value::Clauses(facts.iter().map(clause).collect()));
        let phrase = mastermind_reason(*because).places("rows", &uses).with("facts", facts);
        let nudge =
            look_at("puzzles.look_mastermind", &uses).unwrap_or_else(|| Phrase::new("puzzles.look_marks"));
        steps.push(StepJson { phrase, nudge, uses, is_in_case: *is_in_case, marks, supposed: Vec::new() });
    }
    with_suppositions(steps)
}

pub(crate) fn cards(notepad: &Notepad, cards: &[usize]) -> Value {
    Value::Cards(cards.iter().map(|&card| notepad.cards()[card].clone()).collect())
}

fn holder(notepad: &Notepad, holder: usize) -> Value {
    Value::Holders(vec![notepad.holders()[holder].clone()])
}

fn finding(notepad: &Notepad, found: &Finding) -> Phrase {
    let who = match notepad.holders()[found.holder].as_str() {
        _ if notepad.me() == Some(found.holder) => "you",
        name @ ("envelope" | "leftovers") => name,
        _ => "player",
    };
    let key = format!("finding.{}.{who}", if found.has { "holds" } else { "lacks" });
    Phrase::new(key).with("name", holder(notepad, found.holder)).with("cards", cards(notepad, &found.cards))
}

fn clue_reason(notepad: &Notepad, clue::Inference { because, finding, .. }: &clue::Inference) -> Phrase {
    use clue::Because::*;
    let of_cards = |key: &str| Phrase::new(key).with("cards", cards(notepad, &finding.cards));
    match *because {
        Hand { is_whole: true } => of_cards("step.whole_hand"),
        Hand { is_whole: false } => of_cards("statement.holds.you"),
        FaceUp => of_cards("step.face_up"),
        Noted { .. } => Phrase::new("step.noted"),
        Shown { .. } => Phrase::new("step.shown"),
        Passed { .. } => Phrase::new("step.passed"),
        LastOfItsKind => Phrase::new("step.last_of_its_kind"),
        NobodyElse => of_cards("step.nobody_else"),
        OneOfAKind => Phrase::new("step.one_of_a_kind"),
        OnlyOneLeft { .. } => Phrase::new("step.only_one_left"),
        WrongAccusation { .. } => Phrase::new("step.wrong_accusation"),
        HandIsFull => Phrase::new("step.hand_is_full"),
        HandNeedsAll => Phrase::new("step.hand_needs_all"),
        HandIsSpokenFor { ref entries } => {
            Phrase::new("step.hand_is_spoken_for").number("count", entries.len())
        }
        Suppose => Phrase::new("step.suppose"),
        BreaksEntry { entry: Some(_) } => Phrase::new("step.breaks_entry"),
        BreaksEntry { entry: None } => Phrase::new("step.breaks_table"),
        TooMany { holder: full } => Phrase::new("step.too_many").with("name", holder(notepad, full)),
        TooFew { holder: short } => Phrase::new("step.too_few").with("name", holder(notepad, short)),
        Nowhere { card } => Phrase::new("step.nowhere").with("cards", cards(notepad, &[card])),
        BreaksEnvelope => Phrase::new("step.breaks_envelope"),
    }
}

fn clue_nudge(notepad: &Notepad, clue::Inference { because, finding, .. }: &clue::Inference) -> Phrase {
    use clue::Because::*;
    look_at("puzzles.look_clue", &because.entries()).unwrap_or_else(|| match because {
        Hand { .. } => Phrase::new("puzzles.look_hand"),
        LastOfItsKind | OneOfAKind => Phrase::new("puzzles.look_envelope"),
        HandIsFull | HandNeedsAll => {
            Phrase::new("puzzles.look_column").with("name", holder(notepad, finding.holder))
        }
        _ => Phrase::new("puzzles.look_card").with("cards", cards(notepad, &finding.cards)),
    })
}

impl PencilMark {
    /// One for each card that was found.
    pub fn of(findings: &[Finding]) -> Vec<Self> {
        let column = |&Finding { holder, has, ref cards }: &Finding| {
            cards.iter().map(|&thing| Self { place: holder, thing, is_there: has }).collect::<Vec<_>>()
        };
        findings.iter().flat_map(column).collect()
    }
}

/// Those of a notepad.
pub fn of_clue(notepad: &Notepad, inferences: &[clue::Inference]) -> Vec<StepJson> {
    let step = |inference: &clue::Inference| {
        let (uses, found) = (inference.because.entries(), &inference.finding);
        let facts = Value::Clauses(vec![finding(notepad, found)]);
        StepJson {
            phrase: clue_reason(notepad, inference).places("entries", &uses).with("facts", facts),
            nudge: clue_nudge(notepad, inference),
            marks: if inference.is_in_case { Vec::new() } else { PencilMark::of(&inference.marks) },
            supposed: if inference.is_in_case { PencilMark::of(&inference.marks) } else { Vec::new() },
            is_in_case: inference.is_in_case,
            uses,
        }
    };
    with_suppositions(inferences.iter().map(step).collect())
}

/// The entries that make a cell certain, if it is, and the steps from them, unless those are too many to read.
pub fn to_cell(
    notepad: &Notepad,
    analysis: &Analysis<'_>,
    holder: usize,
    card: usize,
) -> (Option<Reason>, Option<Vec<StepJson>>) {
    let reason = analysis.reason(holder, card);
    let found =
        reason.as_ref().and_then(|reason| notepad.steps(holder, card, analysis.holds(holder, card)?, reason));
    (reason, found.map(|found| of_clue(notepad, &found)))
}
