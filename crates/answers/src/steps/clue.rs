//! The steps of Clue.

use deduce_clue::Notepad;
use deduce_clue::notepad::{Analysis, Because, Finding, Inference, Reason, Source, Statement};
use deduce_words::{Phrase, Value};

use super::{PencilMark, StepJson, look_at, with_suppositions};

/// More than this are called "every other card".
const MOST_CARDS_LISTED: usize = 4;

pub(crate) fn cards(notepad: &Notepad, cards: &[usize]) -> Value {
    Value::Cards(cards.iter().map(|&card| notepad.cards()[card].clone()).collect())
}

/// The message of `group` for this holder, as "you" and the envelope cannot stand where a name does.
fn about(notepad: &Notepad, group: &str, holder: usize) -> Phrase {
    let name = &notepad.holders()[holder];
    let who = match name.as_str() {
        _ if notepad.me() == Some(holder) => "you",
        pile @ ("envelope" | "leftovers") => pile,
        _ => "player",
    };
    Phrase::new(format!("{group}.{who}")).with("name", Value::Holders(vec![name.clone()]))
}

fn finding(notepad: &Notepad, found: &Finding) -> Phrase {
    about(notepad, if found.has { "finding.holds" } else { "finding.lacks" }, found.holder)
        .with("cards", cards(notepad, &found.cards))
        .number("count", found.cards.len())
}

/// The message `key`, which begins with how many cards the holder has.
fn of_hand(notepad: &Notepad, key: &str, holder: usize) -> Phrase {
    let size = match notepad.hand_size(holder).into_inner() {
        (fewest, most) if fewest == most => about(notepad, "step.hand_size", holder).number("count", most),
        (fewest, most) => {
            about(notepad, "step.hand_range", holder).number("fewest", fewest).number("most", most)
        }
    };
    Phrase::new(key).with("size", Value::Clauses(vec![size]))
}

/// The message of `group` for the category of this card.
fn of_kind(notepad: &Notepad, group: &str, card: usize) -> Phrase {
    let category = notepad.categories().iter().find(|(_, cards)| cards.contains(&card));
    let name = category.map_or("", |(name, _)| name);
    let kind = if ["suspect", "weapon", "room"].contains(&name) { name } else { "custom" };
    Phrase::new(format!("{group}.{kind}")).text("category", name)
}

fn is_suggestion(notepad: &Notepad, entry: usize) -> bool {
    matches!(notepad.statement(Source::Event(entry)), Some(Statement::Suggestion { .. }))
}

/// Of the cards that a hand may have: those that are found, and then the choices that each of `entries` leaves.
fn parts_of_hand(notepad: &Notepad, entries: &[usize], possible: &[usize]) -> Value {
    let mut found = possible.to_vec();
    let mut choices = Vec::new();
    for &entry in entries {
        let named = match notepad.statement(Source::Event(entry)) {
            Some(Statement::Suggestion { cards, .. } | Statement::HoldsOneOf { cards, .. }) => cards,
            _ => Vec::new(),
        };
        let own: Vec<usize> = found.extract_if(.., |card| named.contains(&notepad.cards()[*card])).collect();
        choices.push(
            Phrase::new("step.one_of_the_hand")
                .with("cards", cards(notepad, &own))
                .number("entry", entry + 1),
        );
    }
    let found =
        (!found.is_empty()).then(|| Phrase::new("step.found_in_hand").with("cards", cards(notepad, &found)));
    Value::Clauses(found.into_iter().chain(choices).collect())
}

fn reason(notepad: &Notepad, Inference { because, finding, premises, .. }: &Inference) -> Phrase {
    let (holder, card) = (finding.holder, finding.cards.first().copied().unwrap_or_default());
    let phrase = match *because {
        Because::Hand { is_whole: true } => Phrase::new("step.whole_hand"),
        Because::Hand { is_whole: false } => Phrase::new("statement.holds.you"),
        Because::FaceUp => Phrase::new("step.face_up"),
        Because::Noted { .. } => Phrase::new("step.noted"),
        Because::Shown { .. } => about(notepad, "step.shown", holder),
        Because::Passed { .. } => about(notepad, "step.passed", holder).number("count", finding.cards.len()),
        Because::LastOfItsKind => of_kind(notepad, "step.last_of_its_kind", card),
        Because::NobodyElse if holder + 1 == notepad.holders().len() => Phrase::new("step.nobody_has"),
        Because::NobodyElse => Phrase::new("step.nobody_else"),
        Because::OneOfAKind => of_kind(notepad, "step.one_of_a_kind", card),
        Because::OnlyOneLeft { entry } if is_suggestion(notepad, entry) => {
            about(notepad, "step.only_one_left", holder)
        }
        Because::OnlyOneLeft { .. } => Phrase::new("step.only_one_noted"),
        Because::WrongAccusation { .. } if premises.is_empty() => Phrase::new("step.noted"),
        Because::WrongAccusation { .. } => Phrase::new("step.wrong_accusation"),
        Because::HandIsFull if premises.is_empty() => Phrase::new("step.hand_is_empty"),
        Because::HandIsFull => of_hand(notepad, "step.hand_is_full", holder),
        Because::HandNeedsAll => of_hand(notepad, "step.hand_needs_all", holder),
        Because::HandIsSpokenFor { ref entries } => {
            let is_short = finding.cards.len() <= MOST_CARDS_LISTED;
            let key = if is_short { "step.hand_is_spoken_for" } else { "step.hand_is_all_spoken_for" };
            of_hand(notepad, key, holder).with("parts", parts_of_hand(notepad, entries, premises))
        }
        Because::Suppose => Phrase::new("step.suppose"),
        Because::NoneLeft { entry, holder: shower } if is_suggestion(notepad, entry) => {
            about(notepad, "step.nothing_to_show", shower)
        }
        Because::NoneLeft { .. } | Because::BreaksEntry { entry: Some(_) } => {
            Phrase::new("step.breaks_entry")
        }
        Because::BreaksEntry { entry: None } => Phrase::new("step.breaks_table"),
        Because::TooMany { holder: full } => of_hand(notepad, "step.too_many", full),
        Because::TooFew { holder: short } if premises.is_empty() => {
            of_hand(notepad, "step.none_for_hand", short)
        }
        Because::TooFew { holder: short } => of_hand(notepad, "step.too_few", short),
        Because::Nowhere { card } => {
            return Phrase::new("step.nowhere").with("cards", cards(notepad, &[card]));
        }
        Because::BreaksEnvelope => Phrase::new("step.breaks_envelope"),
    };
    phrase
        .number("entry", because.entries().first().map_or(0, |entry| entry + 1))
        .with("cards", cards(notepad, &finding.cards))
        .with("known_cards", cards(notepad, premises))
}

fn nudge(notepad: &Notepad, Inference { because, finding, .. }: &Inference) -> Phrase {
    let entries = because.entries();
    let are_suggestions = entries.iter().all(|&entry| is_suggestion(notepad, entry));
    let key = if are_suggestions { "puzzles.look_clue" } else { "puzzles.look_entry" };
    look_at(key, &entries).unwrap_or_else(|| match because {
        Because::Hand { .. } => Phrase::new("puzzles.look_hand"),
        Because::TooMany { holder } | Because::TooFew { holder } => {
            about(notepad, "puzzles.look_column", *holder)
        }
        Because::Nowhere { card } => Phrase::new("puzzles.look_card").with("cards", cards(notepad, &[*card])),
        Because::LastOfItsKind | Because::OneOfAKind | Because::BreaksEnvelope => {
            Phrase::new("puzzles.look_envelope")
        }
        Because::HandIsFull | Because::HandNeedsAll => about(notepad, "puzzles.look_column", finding.holder),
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
pub fn of_clue(notepad: &Notepad, inferences: &[Inference]) -> Vec<StepJson> {
    let step = |inference: &Inference| {
        let (uses, found) = (inference.because.entries(), &inference.finding);
        let facts = Value::Clauses(vec![finding(notepad, found)]);
        StepJson {
            phrase: reason(notepad, inference).with("facts", facts),
            nudge: nudge(notepad, inference),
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
