//! The Clue games that pages can watch or play, each as a list of frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};

use deduce_clue::{Action, Card, Event, Roll, State, TOKENS, Theory, Variant};
use deduce_table::Match;
use serde_json::{Value, json};

use crate::narrate;

/// Past this many, the table that was looked at longest ago is closed.
const MOST_TABLES: usize = 64;

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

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

#[derive(Default)]
pub struct Tables(Mutex<VecDeque<(String, Arc<Mutex<Table>>)>>);

impl Tables {
    pub(super) fn get(&self, id: &str) -> Option<Arc<Mutex<Table>>> {
        let mut tables = lock(&self.0);
        let found = tables.iter().position(|(other, _)| other == id).and_then(|at| tables.remove(at))?;
        tables.push_back(found.clone());
        Some(found.1)
    }

    pub(super) fn open(&self, id: &str, chair: Option<Chair>) -> Arc<Mutex<Table>> {
        let (mut tables, table) = (lock(&self.0), Arc::new(Mutex::new(Table { chair, ..Table::default() })));
        // A TCP game under way is never closed; the referee limits how many there are.
        let first = |spare: fn(&Table) -> bool| tables.iter().position(|(_, table)| spare(&lock(table)));
        if tables.len() >= MOST_TABLES
            && let Some(index) =
                first(|table| table.result.is_some()).or_else(|| first(|table| table.chair.is_some()))
            && let Some((_, closed)) = tables.remove(index)
        {
            // Without its chair, a game stops waiting and ends.
            lock(&closed).chair = None;
        }
        tables.push_back((id.into(), table.clone()));
        table
    }

    /// The games of a TCP server or a log, by number.
    pub(super) fn public(&self) -> Vec<Value> {
        let mut games: Vec<(u64, Value)> = (lock(&self.0).iter())
            .filter_map(|(id, table)| {
                Some((id.strip_prefix("game-")?.parse().ok()?, json!({"id": id, "title": lock(table).title})))
            })
            .collect();
        games.sort_by_key(|(number, _)| *number);
        games.into_iter().map(|(_, game)| game).collect()
    }

    /// Shows a game that is refereed elsewhere to anybody who looks.
    pub fn show(&self, game: &Match) {
        let id = format!("game-{}", game.number() + 1);
        if let Some(table) =
            self.get(&id).or_else(|| game.game().events().is_empty().then(|| self.open(&id, None)))
        {
            lock(&table).record(game, None);
        }
    }
}

pub(super) fn names(cards: &[Card]) -> Vec<&'static str> {
    cards.iter().map(|card| card.name()).collect()
}

fn setup(table: &Match, viewer: Option<usize>) -> Value {
    let (game, board) = (table.game(), table.game().board());
    let room = |room| {
        let card = board.room_card(room).filter(|_| game.variant() != Variant::Race);
        let passages: Vec<char> = board.passages(room).map(|to| to.letter()).collect();
        json!({"letter": room.letter(), "name": card.map_or_else(|| board.room_name(room), |card| card.to_string()), "passages": passages})
    };
    let notepad = viewer.zip(game.deal()).map(|(seat, deal)| {
        let players: Vec<Value> = deal.hands().iter().zip(TOKENS).map(|(hand, name)| json!({"name": name, "cards": hand.len()})).collect();
        let all = names(&Card::all().collect::<Vec<_>>());
        let categories = json!({"suspect": all[..6], "weapon": all[6..12], "room": all[12..]});
        json!({"version": 1, "categories": categories, "players": players, "me": TOKENS[seat], "hand": names(&deal.hands()[seat]), "events": []})
    });
    json!({
        "game": game.variant().name(),
        "map": board.to_string().lines().collect::<Vec<_>>(),
        "rooms": board.rooms().map(room).collect::<Vec<_>>(),
        "tokens": TOKENS,
        "players": table.names(),
        "you": viewer,
        "notepad": notepad,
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
    /// Adds a frame for each new event. With a `viewer`, only what that seat may see is ever recorded.
    pub(super) fn record(&mut self, table: &Match, viewer: Option<usize>) {
        let game = table.game();
        let scene = |text: String| {
            let visited = (0..game.players())
                .map(|seat| game.rooms_visited(seat).map(|room| room.letter()).collect::<String>());
            let out: Vec<bool> = (0..game.players()).map(|seat| game.is_out(seat)).collect();
            json!({"text": text, "places": game.state().0.map(|place| place.to_string()), "visited": visited.collect::<Vec<_>>(), "out": out})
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
                frame["move"] = json!({"seat": seat, "roll": Roll::number(roll), "path": path.iter().map(ToString::to_string).collect::<Vec<_>>()});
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
