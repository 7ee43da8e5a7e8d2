//! The messages of the three Clue games.

use deduce_clue::{Action, Card, Event, Place, Prompt, Rng, Theory, Variant, View};
use deduce_play::Stream;
use serde::Serialize;
use serde_json::{Value, json};

use super::{DEBUG_ADVICE, Message, Session};
use crate::text::quoted;
use crate::{Cause, Fault};

/// Any number would do that no run is likely to have.
const PUBLIC_SEED: u64 = u64::MAX;

/// What a program is told of a game beside its view.
pub struct ClueGame {
    pub(crate) variant: Variant,
    number: u64,
    seat: usize,
    /// Gives each ask a seed for the program's own random choices. They do not depend on the run's seed, which a
    /// program could otherwise search for.
    seeds: Rng,
}

/// What a program is told when a game is over.
pub struct ClueResult {
    winner: Option<usize>,
    solution: Option<Theory>,
}

impl ClueResult {
    /// That of a drill, which is broken off.
    pub const NONE: Self = Self { winner: None, solution: None };

    /// That of a game that has ended.
    pub fn of(game: &deduce_clue::Game) -> Self {
        Self { winner: game.winner(), solution: game.deal().map(|deal| deal.solution()) }
    }
}

#[derive(Serialize)]
struct Ask {
    number: u64,
    seed: u32,
    #[serde(flatten)]
    seen: Seen,
}

/// All that a seat can see, as the keys of an ask.
#[derive(Serialize)]
pub struct Seen {
    game: &'static str,
    seat: usize,
    players: usize,
    out: Vec<bool>,
    #[serde(flatten)]
    question: Value,
    #[serde(flatten)]
    board: Option<OnTheBoard>,
    #[serde(flatten)]
    cards: Option<WithCards>,
    choices: Vec<String>,
}

#[derive(Serialize)]
struct OnTheBoard {
    map: String,
    places: [String; 6],
    visited: Vec<Vec<String>>,
}

#[derive(Serialize)]
struct WithCards {
    cards: [Vec<&'static str>; 3],
    hand: Vec<&'static str>,
    hand_sizes: Vec<usize>,
    events: Vec<Value>,
}

fn names(cards: &[Card]) -> Vec<&'static str> {
    cards.iter().map(|card| card.name()).collect()
}

fn question(prompt: Prompt) -> Value {
    match prompt {
        Prompt::Declare => json!({"prompt": "declare"}),
        Prompt::Move(roll) => json!({"prompt": "move", "roll": roll.number()}),
        Prompt::Suggest(room) => json!({"prompt": "suggest", "room": room.map(Card::name)}),
        Prompt::Show { to, theory } => {
            json!({"prompt": "show", "to": to, "suggestion": names(&theory.cards())})
        }
        _ => json!({"prompt": "accuse"}),
    }
}

/// As in a log, but without the explanation of a forfeit, which names that player's cards.
fn event(event: Event) -> Value {
    match event {
        Event::Moved { seat, roll, to } => {
            json!({"type": "move", "seat": seat, "roll": roll.number(), "to": to.to_string()})
        }
        Event::Suggested { by, theory, refuted_by, shown } => {
            let (cards, shown) = (names(&theory.cards()), shown.map(Card::name));
            json!({"type": "suggestion", "by": by, "cards": cards, "refuted_by": refuted_by, "shown": shown})
        }
        Event::Accused { by, theory, correct } => {
            json!({"type": "accusation", "by": by, "cards": names(&theory.cards()), "correct": correct})
        }
        Event::Forfeited { seat } => json!({"type": "forfeit", "seat": seat}),
    }
}

impl Seen {
    /// `prompt` is what the seat is asked, if anything.
    pub fn of(view: &View<'_>, prompt: Option<Prompt>) -> Self {
        Self {
            game: view.variant().name(),
            seat: view.seat(),
            players: view.players(),
            out: (0..view.players()).map(|seat| view.is_out(seat)).collect(),
            question: prompt.map_or(json!({"prompt": null}), question),
            board: (view.variant() != Variant::Speed).then(|| OnTheBoard::of(view)),
            cards: (view.variant() != Variant::Race).then(|| WithCards::of(view)),
            choices: prompt
                .iter()
                .flat_map(|&prompt| view.choices(prompt))
                .map(|action| action.to_string())
                .collect(),
        }
    }
}

impl OnTheBoard {
    fn of(view: &View<'_>) -> Self {
        let visited = |seat| view.rooms_visited(seat).map(|room| Place::Room(room).to_string()).collect();
        Self {
            map: view.board().to_string(),
            places: view.state().0.map(|place| place.to_string()),
            visited: (0..view.players()).map(visited).collect(),
        }
    }
}

impl WithCards {
    fn of(view: &View<'_>) -> Self {
        Self {
            cards: Card::by_category().map(|cards| names(&cards)),
            hand: names(view.hand()),
            hand_sizes: (0..view.players()).map(|seat| view.hand_size(seat)).collect(),
            events: view.events().map(event).collect(),
        }
    }
}

impl ClueGame {
    /// Game `number` of a run, for the program in `seat`.
    pub fn new(variant: Variant, number: u64, seat: usize) -> Self {
        Self { variant, number, seat, seeds: Stream::Bot(seat).of(PUBLIC_SEED, number) }
    }

    /// The keys of an ask that belongs to no run.
    pub fn sample_question(view: &View<'_>, prompt: Prompt) -> Value {
        json!(Ask { number: 0, seed: 0, seen: Seen::of(view, Some(prompt)) })
    }

    pub(crate) fn ask(
        &mut self,
        session: &mut Session,
        view: &View<'_>,
        prompt: Prompt,
    ) -> Result<Action, Fault> {
        let seen = Seen::of(view, Some(prompt));
        let is_legal =
            |answer: &str| read_action(answer).is_some_and(|action| view.check(prompt, action).is_ok());
        let answer =
            session.ask(Ask { number: self.number, seed: self.seeds.seed_for_program(), seen }, is_legal)?;
        // An action that breaks a rule is passed on, so that the referee names the rule.
        read_action(&answer).ok_or_else(|| {
            let detail = format!("sent {}, which is not one of the choices. {DEBUG_ADVICE}", quoted(&answer));
            Fault::new(Cause::Illegal, detail)
        })
    }

    pub(crate) fn result(&self, &ClueResult { winner, solution }: &ClueResult) -> Message<Value> {
        let solution = solution.map(|theory| names(&theory.cards()));
        let won = winner == Some(self.seat);
        Message::new(
            "result",
            json!({"number": self.number, "won": won, "winner": winner, "solution": solution}),
        )
    }
}

/// Reads one of an ask's choices, or anything of that form.
pub fn read_action(text: &str) -> Option<Action> {
    let theory = |cards: &str| {
        let cards: Result<Vec<Card>, _> = cards.split(", ").map(str::parse).collect();
        Theory::new(&cards.ok()?).ok()
    };
    match text.split_once(' ') {
        Some(("suggest", cards)) => theory(cards).map(Action::Suggest),
        Some(("accuse", cards)) => theory(cards).map(Action::Accuse),
        Some(("show", card)) => card.parse().ok().map(Action::Show),
        Some(_) => text.parse().ok().map(Action::Move),
        None => {
            [Action::Roll, Action::NoRoll, Action::Pass].into_iter().find(|action| action.to_string() == text)
        }
    }
}
