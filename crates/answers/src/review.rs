//! The review of a game of Clue.

use deduce_clue::notepad::{self as engine, Entry, Setting, Sheet};
use deduce_clue::{Event, Notepad, Variant, View};
use deduce_words::{Catalogue, Phrase, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::notepad::percent;
use crate::steps::{self, StepJson, cards};

/// A game as one player knows it.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Reviewed {
    pub notepad: Sheet,
    /// As in Speed Clue.
    pub has_no_board: bool,
    /// The accusation with which its owner won.
    pub won_with: Option<Vec<String>>,
    /// For each turn that its owner ended without accusing, the number of entries until then, if that is known.
    #[ts(optional = nullable)]
    pub turns_ended: Option<Vec<usize>>,
}

impl Reviewed {
    /// Up to where the seat was put out, if it was. A race has no cards, and so gives nothing.
    pub fn of_seat(view: &View<'_>) -> Option<Self> {
        let (me, has_no_board) = (view.seat(), view.variant() == Variant::Speed);
        let mut notepad = (view.variant() != Variant::Race).then(|| Sheet::blank_for(view))?;
        let (mut won_with, mut turns_ended, mut is_own_turn) = (None, Vec::new(), false);
        for event in view.events().take_while(|&event| event != Event::Forfeited { seat: me }) {
            let (Event::Moved { seat, .. }
            | Event::Suggested { by: seat, .. }
            | Event::Accused { by: seat, .. }) = event
            else {
                continue;
            };
            if is_own_turn && seat != me {
                turns_ended.push(notepad.events.len());
            }
            is_own_turn = seat == me;
            notepad.events.extend(Entry::of(event, view.board()));
            if let (true, Event::Accused { theory, correct, .. }) = (is_own_turn, event) {
                won_with = correct.then(|| theory.cards().map(|card| card.to_string()).into());
                break;
            }
        }
        Some(Self { notepad, has_no_board, won_with, turns_ended: Some(turns_ended) })
    }
}

#[derive(Debug, Serialize, TS)]
pub struct ClueReview {
    /// Everybody's suggestions until the solution could be proved.
    pub provable_after: Option<usize>,
    pub accused_after: Option<usize>,
    pub was_a_guess: Option<bool>,
    pub suggestions: Vec<GradedSuggestion>,
    /// The weightiest first.
    pub moments: Vec<MomentJson>,
    /// How the solution could be proved, unless that takes too many steps to read.
    pub steps: Option<Vec<StepJson>>,
}

#[derive(Debug, Serialize, TS)]
pub struct GradedSuggestion {
    /// From 1.
    pub entry: usize,
    pub cards: Vec<String>,
    pub bits: f64,
    pub better: Vec<String>,
    pub better_bits: f64,
    /// The bits that its answer did tell.
    pub told: f64,
}

#[derive(Debug, Serialize, TS)]
pub struct MomentJson {
    pub sentences: Vec<Phrase>,
    pub retry: Option<Retry>,
}

/// A choice that can be made again, with only so many `entries` known.
#[derive(Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Retry {
    Solution { entries: usize, solution: Vec<String> },
    Suggestion { entries: usize },
}

fn names(notepad: &Notepad, cards: &[usize]) -> Vec<String> {
    cards.iter().map(|&card| notepad.cards()[card].clone()).collect()
}

fn moment(notepad: &Notepad, review: &engine::Review, moment: engine::Moment) -> Option<MomentJson> {
    let asked = |key: &str, place: usize| {
        let graded = &review.suggestions[place];
        let phrase =
            Phrase::new(key).number("entry", graded.entry + 1).with("cards", cards(notepad, &graded.cards));
        phrase.with("better", cards(notepad, &graded.better))
    };
    let (sentences, retry) = match moment {
        engine::Moment::Accusation => {
            let accused = review.accused.as_ref()?;
            let key = match accused.is_right {
                true => "moment.lucky_guess",
                false if accused.is_ruled_out => "moment.ruled_out",
                false => "moment.wrong_guess",
            };
            (vec![Phrase::new(key).with("percent", Value::Text(percent(accused.odds)))], None)
        }
        engine::Moment::Proof => {
            let proof = review.proof.as_ref()?;
            let first = Phrase::new("moment.proof").number("count", proof.after);
            let then = match (proof.missed_turns, &review.accused) {
                (0, Some(accused)) if !accused.is_guess => Some(Phrase::new("moment.in_time")),
                (0, _) => None,
                (missed, _) => Some(Phrase::new("moment.missed").number("count", missed)),
            };
            let retry = Retry::Solution { entries: proof.entries, solution: names(notepad, &proof.solution) };
            ([first].into_iter().chain(then).collect(), Some(retry))
        }
        engine::Moment::NoProof => (vec![Phrase::new("moment.no_proof")], None),
        engine::Moment::WeakSuggestion(place) => (
            vec![asked("moment.weak", place)],
            Some(Retry::Suggestion { entries: review.suggestions[place].entry }),
        ),
        engine::Moment::TellingSuggestion(place) => (vec![asked("moment.telling", place)], None),
    };
    Some(MomentJson { sentences, retry })
}

impl ClueReview {
    pub fn of(
        notepad: &Notepad,
        setting: &Setting,
    ) -> Result<Option<Self>, deduce_clue::notepad::NotepadError> {
        let Some(review) = notepad.review(setting)? else { return Ok(None) };
        let graded = |graded: &engine::Graded| GradedSuggestion {
            entry: graded.entry + 1,
            cards: names(notepad, &graded.cards),
            bits: graded.bits,
            better: names(notepad, &graded.better),
            better_bits: graded.better_bits,
            told: graded.told,
        };
        Ok(Some(Self {
            provable_after: review.proof.as_ref().map(|proof| proof.after),
            accused_after: review.accused.as_ref().map(|accused| accused.after),
            was_a_guess: review.accused.as_ref().map(|accused| accused.is_guess),
            suggestions: review.suggestions.iter().map(graded).collect(),
            moments: review.moments.iter().filter_map(|&weighty| moment(notepad, &review, weighty)).collect(),
            steps: review
                .proof
                .as_ref()
                .and_then(|proof| Some(steps::of_clue(notepad, proof.steps.as_ref()?))),
        }))
    }

    /// From one seat of a game, with that seat's notepad.
    pub fn of_seat(view: &View<'_>) -> Result<(Self, Notepad), String> {
        let Reviewed { notepad, has_no_board, won_with, turns_ended } =
            Reviewed::of_seat(view).ok_or("a race has no cards, and so no review")?;
        let notepad = notepad.notepad().map_err(|flaw| flaw.to_string())?;
        let winning_accusation =
            won_with.and_then(|names| names.iter().map(|name| notepad.card(name).ok()).collect());
        let setting = Setting { has_no_board, winning_accusation, turns_ended };
        let review = Self::of(&notepad, &setting).map_err(|error| error.to_string())?;
        Ok((review.expect("a seat's notepad has an owner"), notepad))
    }

    /// A paragraph for each moment.
    pub fn paragraphs(&self, words: &Catalogue) -> Vec<String> {
        let paragraph = |moment: &MomentJson| {
            crate::english::join(moment.sentences.iter().map(|phrase| words.say(phrase)), " ")
        };
        self.moments.iter().map(paragraph).collect()
    }

    /// Its JSON, with sentences in place of phrases.
    pub fn in_words(&self, words: &Catalogue) -> serde_json::Value {
        let mut value = json!(self);
        value["moments"] = self.paragraphs(words).into();
        value["steps"] =
            json!(self.steps.as_ref().map(|found| steps::sentences(found, words, &Default::default())));
        value
    }
}
