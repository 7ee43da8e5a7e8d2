//! The JSON that both the command line and the pages are given.

use deduce_clue::{Analysis, Notepad, Reason, Source};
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
    let solution = notepad.categories().iter().zip(analysis.solution());
    let advice = analysis.advice();
    let suggestions = advice
        .suggestions
        .iter()
        .map(|best| json!({"room": cards[best.room], "cards": named(&best.cards), "bits": best.bits}));
    json!({
        "exact": analysis.margin().is_none(),
        "deals": analysis.deals(),
        "margin": analysis.margin(),
        "odds": grid(&|holder, card| Some(analysis.odds(holder, card).into())),
        "certain": grid(&|holder, card| analysis.certainty(holder, card).map(Value::from)),
        "solution": solution.map(|((name, _), card)| (name.clone(), json!(card.map(|card| &cards[card])))).collect::<Map<_, _>>(),
        "advice": {
            "accusation": {"cards": named(&advice.accusation), "odds": advice.accusation_odds},
            "suggestions": suggestions.collect::<Vec<_>>(),
            "show": advice.show.iter().map(|(rival, order)| (holders[*rival].clone(), json!(named(order)))).collect::<Map<_, _>>(),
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
    json!({"odds": analysis.odds(holder, card), "certain": analysis.certainty(holder, card), "reason": why})
}
