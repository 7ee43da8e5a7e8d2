//! The JSON that both the command line and the pages are given.

use deduce_clue::{Analysis, Notepad, Reason, Source};
use deduce_mastermind::{Grade, Hint, Row};
use serde_json::{Map, Value, json};

pub fn notepad(notepad: &Notepad, analysis: &Analysis<'_>) -> Value {
    let (cards, holders) = (notepad.cards(), notepad.holders());
    let grid = |cell: &dyn Fn(usize, usize) -> Option<Value>| -> Map<String, Value> {
        let column = |holder| {
            cards
                .iter()
                .enumerate()
                .filter_map(|(card, name)| Some((name.clone(), cell(holder, card)?)))
                .collect()
        };
        holders
            .iter()
            .enumerate()
            .map(|(holder, name)| (name.clone(), Value::Object(column(holder))))
            .collect()
    };
    let named = |chosen: &[usize]| chosen.iter().map(|&card| &cards[card]).collect::<Vec<_>>();
    let solution = notepad
        .categories()
        .iter()
        .zip(analysis.solution())
        .map(|((name, _), card)| (name, json!(card.map(|card| &cards[card]))));
    let advice = analysis.advice();
    let suggestions = advice
        .suggestions
        .iter()
        .map(|best| json!({"room": cards[best.room], "cards": named(&best.cards), "bits": best.bits}));
    let show = advice.show.iter().map(|(rival, order)| (&holders[*rival], json!(named(order))));
    json!({
        "exact": analysis.margin().is_none(),
        "deals": analysis.deals(),
        "margin": analysis.margin(),
        "odds": grid(&|holder, card| Some(analysis.odds(holder, card).into())),
        "holds": grid(&|holder, card| analysis.holds(holder, card).map(Value::from)),
        "solution": solution.collect::<Value>(),
        "advice": {
            "accusation": {"cards": named(&advice.accusation), "odds": advice.accusation_odds},
            "suggestions": suggestions.collect::<Vec<_>>(),
            "show": show.collect::<Value>(),
        },
    })
}

pub fn reason(notepad: &Notepad, reason: &Reason) -> Value {
    let entry = |&source: &Source| {
        let number = if let Source::Event(index) = source { Some(index + 1) } else { None };
        json!({"entry": number, "text": notepad.describe(source)})
    };
    json!({"entries": reason.entries.iter().map(entry).collect::<Vec<_>>(), "minimal": reason.minimal})
}

pub fn cell(notepad: &Notepad, analysis: &Analysis<'_>, (holder, card): (usize, usize)) -> Value {
    let why = analysis.reason(holder, card).map(|why| reason(notepad, &why));
    json!({"odds": analysis.odds(holder, card), "holds": analysis.holds(holder, card), "reason": why})
}

pub fn review(grades: &[Grade]) -> Value {
    let grade = |grade: &Grade| {
        json!({
            "guess": grade.row.guess.to_string(),
            "correct": grade.row.reply.correct,
            "misplaced": grade.row.reply.misplaced,
            "before": grade.before,
            "after": grade.after,
            "contradicts": grade.contradicts.map(|row| row + 1),
            "better": grade.better.map(|code| code.to_string()),
            "cost": grade.cost,
            "luck": grade.luck,
            "exact": grade.exact,
        })
    };
    json!({"guesses": grades.iter().map(grade).collect::<Vec<_>>()})
}

pub fn row(Row { guess, reply }: &Row) -> Value {
    json!({"guess": guess.to_string(), "correct": reply.correct, "misplaced": reply.misplaced})
}

pub fn hint(hint: &Hint) -> Value {
    let candidates: Vec<String> = hint.candidates.iter().map(ToString::to_string).collect();
    json!({
        "guess": hint.guess.to_string(),
        "remaining": hint.remaining,
        "can_win": hint.can_win,
        "candidates": (!candidates.is_empty()).then_some(candidates),
    })
}
