//! One game of Clue as the pages see it: a setup, and a frame for each event.

use std::sync::mpsc;

use deduce_clue::{Action, Card, Deal, Event, State, TOKENS, Theory, Variant};
use deduce_table::Match;
use serde_json::{Value, json};

use crate::narrate;

/// A person's place at a table. The game waits on the other end of `answers`.
pub(super) struct Chair {
    pub(super) seat: usize,
    pub(super) answers: mpsc::Sender<Action>,
    pub(super) question: Option<(Value, Vec<Action>)>,
}

#[derive(Default)]
pub(super) struct Table {
    pub(super) title: String,
    pub(super) setup: Value,
    /// As JSON text, which takes a tenth of the memory.
    pub(super) frames: Vec<String>,
    pub(super) awaited: Option<usize>,
    pub(super) result: Option<Value>,
    pub(super) chair: Option<Chair>,
    state: Option<State>,
}

pub(super) fn names(cards: &[Card]) -> Vec<&'static str> {
    cards.iter().map(|card| card.name()).collect()
}

fn setup(table: &Match, viewer: Option<usize>) -> Value {
    let (game, board) = (table.game(), table.game().board());
    let room = |room| {
        let card = board.room_card(room).filter(|_| game.variant() != Variant::Race);
        let name = card.map_or_else(|| board.room_name(room), |card| card.to_string());
        let passages: Vec<char> = board.passages(room).map(|to| to.letter()).collect();
        json!({"letter": room.letter(), "name": name, "passages": passages})
    };
    json!({
        "game": game.variant().name(),
        "map": board.to_string().lines().collect::<Vec<_>>(),
        "rooms": board.rooms().map(room).collect::<Vec<_>>(),
        "tokens": TOKENS,
        "players": table.names(),
        "you": viewer,
        "notepad": viewer.zip(game.deal()).map(|(seat, deal)| blank_notepad(deal, seat)),
    })
}

fn blank_notepad(deal: &Deal, seat: usize) -> Value {
    let [suspects, weapons, rooms] = Card::by_category().map(|cards| names(&cards));
    let players =
        deal.hands().iter().zip(TOKENS).map(|(hand, name)| json!({"name": name, "cards": hand.len()}));
    json!({
        "version": 1,
        "categories": {"suspect": suspects, "weapon": weapons, "room": rooms},
        "players": players.collect::<Value>(),
        "me": TOKENS[seat],
        "hand": names(&deal.hands()[seat]),
        "events": [],
    })
}

/// The line that a person would write in a notepad.
fn entry(event: Event) -> Value {
    let cards = |theory: Theory| names(&theory.cards());
    match event {
        Event::Suggested { by, theory, refuted_by, shown } => json!({
            "type": "suggestion", "by": TOKENS[by], "cards": cards(theory),
            "refuted_by": refuted_by.map(|seat| TOKENS[seat]), "shown": shown.map(Card::name),
        }),
        Event::Accused { by, theory, correct: false } => {
            json!({"type": "wrong_accusation", "by": TOKENS[by], "cards": cards(theory)})
        }
        _ => Value::Null,
    }
}

impl Table {
    pub(super) fn new(chair: Option<Chair>) -> Self {
        Self { chair, ..Self::default() }
    }

    /// Adds a frame for each new event. With a `viewer`, only what that seat may see is ever recorded.
    pub(super) fn record(&mut self, table: &Match, viewer: Option<usize>) {
        let game = table.game();
        let scene = |text: String| {
            let visited = (0..game.players())
                .map(|seat| game.rooms_visited(seat).map(|room| room.letter()).collect::<String>());
            let out: Vec<bool> = (0..game.players()).map(|seat| game.is_out(seat)).collect();
            let places = game.state().0.map(|place| place.to_string());
            json!({"text": text, "places": places, "visited": visited.collect::<Value>(), "out": out})
        };
        if self.frames.is_empty() {
            self.title = format!("Game {}: {}", table.number() + 1, table.names().join(", "));
            self.setup = setup(table, viewer);
            self.frames.push(scene("The game begins.".into()).to_string());
        }
        let seen = self.frames.len() - 1;
        let events: Vec<Event> = viewer.map_or_else(
            || game.events()[seen..].to_vec(),
            |seat| game.view(seat).events().skip(seen).collect(),
        );
        for event in events {
            let mut frame = scene(narrate::describe(table, &event));
            frame["entry"] = entry(event);
            if let (Event::Moved { seat, roll, to }, Some(before)) = (event, self.state) {
                let path =
                    game.board().moves(&before, seat, roll).map_or_else(|_| vec![to], |moves| moves.path(to));
                let path: Value = path.iter().map(ToString::to_string).collect();
                frame["move"] = json!({"seat": seat, "roll": roll.number(), "path": path});
            } else if let Event::Forfeited { seat } = event {
                frame["foul"] =
                    json!(table.fouls().iter().find(|foul| foul.seat == seat).map(|foul| &foul.explanation));
            }
            self.frames.push(frame.to_string());
        }
        (self.state, self.awaited) = (Some(game.state()), game.awaited().map(|(seat, _)| seat));
        let solution = game.deal().map(|deal| deal.solution().to_string());
        self.result = self.awaited.is_none().then(|| json!({"winner": game.winner(), "solution": solution}));
    }
}
