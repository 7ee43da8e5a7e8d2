//! What follows from a notepad, by name: as JSON, and its reasons in English.

use deduce_clue::Notepad;
use deduce_clue::notepad::{Analysis, NotepadError, Source};
use deduce_words::{english, printable};
use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use crate::english::join;
use crate::statement::describe;
use crate::steps;

/// By holder, then by card.
type Grid<T> = IndexMap<String, IndexMap<String, T>>;

#[derive(Debug, Serialize, TS)]
pub struct OddsJson {
    pub exact: bool,
    /// In decimal, as it can outgrow a number.
    pub deals: Option<String>,
    pub margin: Option<f64>,
    pub odds: Grid<f64>,
    /// Only the cells that are proven.
    pub holds: Grid<bool>,
    /// By category.
    pub solution: IndexMap<String, Option<String>>,
    pub advice: AdviceJson,
}

#[derive(Debug, Serialize, TS)]
pub struct AdviceJson {
    pub accusation: AccusationJson,
    pub suggestions: Vec<SuggestionJson>,
    /// By rival, the owner's cards in the order in which to show them.
    pub show: IndexMap<String, Vec<String>>,
}

#[derive(Debug, Serialize, TS)]
pub struct AccusationJson {
    pub cards: Vec<String>,
    pub odds: f64,
}

#[derive(Debug, Serialize, TS)]
pub struct SuggestionJson {
    pub room: String,
    pub cards: Vec<String>,
    pub bits: f64,
}

fn grid<T>(notepad: &Notepad, cell: impl Fn(usize, usize) -> Option<T>) -> Grid<T> {
    let column = |holder| {
        let cards = notepad.cards().iter().enumerate();
        cards.filter_map(|(card, name)| Some((name.clone(), cell(holder, card)?))).collect()
    };
    notepad.holders().iter().enumerate().map(|(holder, name)| (name.clone(), column(holder))).collect()
}

impl OddsJson {
    pub fn of(notepad: &Notepad, analysis: &Analysis<'_>) -> Self {
        let categories = notepad.categories().iter().map(|(name, _)| name.clone());
        let solution =
            analysis.solution().into_iter().map(|card| card.map(|card| notepad.cards()[card].clone()));
        Self {
            exact: analysis.margin().is_none(),
            deals: analysis.deals(),
            margin: analysis.margin(),
            odds: grid(notepad, |holder, card| Some(analysis.odds(holder, card))),
            holds: grid(notepad, |holder, card| analysis.holds(holder, card)),
            solution: categories.zip(solution).collect(),
            advice: AdviceJson::of(notepad, &analysis.advice()),
        }
    }
}

impl AdviceJson {
    fn of(notepad: &Notepad, advice: &deduce_clue::notepad::Advice) -> Self {
        let name = |card: usize| notepad.cards()[card].clone();
        let names = |cards: &[usize]| cards.iter().copied().map(name).collect::<Vec<_>>();
        let suggestion = |best: &deduce_clue::notepad::Suggestion| SuggestionJson {
            room: name(best.room),
            cards: names(&best.cards),
            bits: best.bits,
        };
        let show = advice.show.iter().map(|(rival, order)| (notepad.holders()[*rival].clone(), names(order)));
        Self {
            accusation: AccusationJson { cards: names(&advice.accusation), odds: advice.accusation_odds },
            suggestions: advice.suggestions.iter().map(suggestion).collect(),
            show: show.collect(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct ReasonJson {
    pub entries: Vec<CitedJson>,
    pub minimal: bool,
}

#[derive(Debug, Serialize)]
pub struct CitedJson {
    /// From 1. The hand and the face-up cards have no number.
    pub entry: Option<usize>,
    pub text: String,
}

impl ReasonJson {
    pub fn of(notepad: &Notepad, reason: &deduce_clue::notepad::Reason) -> Self {
        let evidence = |&source: &Source| CitedJson {
            entry: if let Source::Event(index) = source { Some(index + 1) } else { None },
            text: describe(notepad, source).unwrap_or_default(),
        };
        Self { entries: reason.entries.iter().map(evidence).collect(), minimal: reason.minimal }
    }
}

#[derive(Debug, Serialize)]
pub struct CellJson {
    pub odds: f64,
    pub holds: Option<bool>,
    pub reason: Option<ReasonJson>,
    /// None for a cell in doubt, or if they are too many to read.
    pub steps: Option<Vec<String>>,
}

impl CellJson {
    pub fn of(notepad: &Notepad, analysis: &Analysis<'_>, holder: usize, card: usize) -> Self {
        let (reason, found) = steps::to_cell(notepad, analysis, holder, card);
        Self {
            odds: analysis.odds(holder, card),
            holds: analysis.holds(holder, card),
            reason: reason.map(|reason| ReasonJson::of(notepad, &reason)),
            steps: found.map(|found| steps::sentences(&found, english(), &Default::default())),
        }
    }
}

/// Never 0 or 100, which would read as certain.
pub fn percent(odds: f64) -> String {
    match odds {
        ..0.01 => "<1".into(),
        0.99.. => ">99".into(),
        _ => format!("{:.0}", 100.0 * odds),
    }
}

/// A line for each entry.
pub fn reason_in_words(notepad: &Notepad, reason: &deduce_clue::notepad::Reason) -> String {
    let label = |source| match source {
        Source::Event(index) => format!("Entry {}", index + 1),
        Source::Hand => "Your hand".into(),
        _ => "Face up".into(),
    };
    let lines = reason.entries.iter().map(|&source| {
        format!("  {}: {}", label(source), printable(&describe(notepad, source).unwrap_or_default(), 2000))
    });
    let last = match (reason.entries.is_empty(), reason.minimal) {
        (true, _) => Some("  That follows just from the deck and how many cards each player has.".into()),
        (_, false) => Some("  (Some of these may not be needed.)".into()),
        _ => None,
    };
    join(lines.chain(last), "\n")
}

/// As the error's own message, but a contradiction is told with the entries that make it.
pub fn error_in_words(notepad: &Notepad, error: &NotepadError) -> String {
    match error {
        NotepadError::Contradiction(reason) => format!(
            "these entries contradict each other or the sizes of the hands, so one of them is wrong:\n{}",
            reason_in_words(notepad, reason)
        ),
        error => error.to_string(),
    }
}
