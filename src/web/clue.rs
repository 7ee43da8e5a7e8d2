//! Clue for the pages: starting games, following them, and a person's moves.

use std::sync::{Arc, Mutex, mpsc};

use anyhow::{Context, Result, ensure};
use deduce_clue::{Action, BotKind, Prompt, Variant, View};
use deduce_table::{Cause, Fault, LogReader, Match, Seat};
use serde::Deserialize;
use serde_json::{Value, json};

use super::App;
use super::frames::{Chair, Table, names};
use super::tables::lock;
use crate::random;

/// The name that stands for the person among the players.
const PERSON: &str = "you";

struct Person {
    table: Arc<Mutex<Table>>,
    answers: mpsc::Receiver<Action>,
}

impl Seat for Person {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        let choices = view.choices(prompt);
        let mut question = match prompt {
            Prompt::Declare => json!({"kind": "declare"}),
            Prompt::Move(roll) => json!({"kind": "move", "roll": roll.number()}),
            Prompt::Suggest(room) => json!({"kind": "suggest", "room": room.map(|room| room.name())}),
            Prompt::Show { to, theory } => json!({"kind": "show", "to": to, "cards": names(&theory.cards())}),
            _ => json!({"kind": "accuse"}),
        };
        question["choices"] = choices.iter().map(ToString::to_string).collect();
        if let Some(chair) = &mut lock(&self.table).chair {
            chair.question = Some((question, choices));
        }
        self.answers.recv().map_err(|_| Fault::new(Cause::Disconnected, "left the table"))
    }
}

pub fn lobby(app: &App, _: Value) -> Result<Value> {
    let bots = |&variant: &Variant| {
        (
            variant.name(),
            BotKind::ALL.iter().filter(|kind| kind.plays(variant)).map(|kind| kind.name()).collect::<Value>(),
        )
    };
    let bots: Value = Variant::ALL.iter().map(bots).collect();
    Ok(json!({"bots": bots, "tokens": deduce_clue::TOKENS, "games": app.tables.public()}))
}

#[derive(Deserialize)]
pub struct NewGame {
    game: String,
    players: Vec<String>,
}

pub fn new(app: &App, NewGame { game, players }: NewGame) -> Result<Value> {
    let variant = Variant::named(&game).context("there is no such game")?;
    let viewer = players.iter().position(|name| name == PERSON);
    let mut game = Match::new(variant, &app.board, players.clone(), random::seed()?, 0)?;
    let bot = |(seat, name): (usize, &String)| {
        Ok(game.built_in(BotKind::named(name).context("there is no such bot")?, seat))
    };
    let mut seats = players
        .iter()
        .enumerate()
        .filter(|&(seat, _)| Some(seat) != viewer)
        .map(bot)
        .collect::<Result<Vec<_>>>()?;
    // The id is known only to the page that opened the table, and shares nothing with the deal's seed.
    let id = random::secret()?;
    let (sender, answers) = mpsc::channel();
    let table = app.tables.open(&id, viewer.map(|seat| Chair { seat, answers: sender, question: None }));
    if let Some(seat) = viewer {
        seats.insert(seat, Box::new(Person { table: table.clone(), answers }));
    }
    lock(&table).record(&game, viewer);
    let mut play = move || game.play(&mut seats, &mut |game| lock(&table).record(game, viewer));
    match viewer {
        Some(_) => drop(std::thread::Builder::new().spawn(play)?),
        None => play(),
    }
    Ok(json!({"id": id}))
}

pub fn replay(app: &App, line: String) -> Result<Value> {
    if let Err(error) = LogReader::default().replay(&line, &mut |_| {}) {
        return Ok(json!({"refused": format!("this is not a game of a log: {error}")}));
    }
    let id = random::secret()?;
    let table = app.tables.open(&id, None);
    LogReader::default().replay(&line, &mut |game| lock(&table).record(game, None))?;
    Ok(json!({"id": id}))
}

#[derive(Deserialize)]
pub struct Look {
    id: String,
    /// How many frames the page has already.
    from: usize,
}

pub fn table(app: &App, Look { id, from }: Look) -> Result<Value> {
    let Some(table) = app.tables.get(&id) else { return Ok(json!({"gone": true})) };
    let table = lock(&table);
    let frames =
        table.frames.iter().skip(from).map(|frame| frame.parse()).collect::<Result<Vec<Value>, _>>()?;
    let question = table
        .chair
        .as_ref()
        .filter(|chair| table.awaited == Some(chair.seat))
        .and_then(|chair| chair.question.as_ref());
    Ok(json!({
        "setup": (from == 0).then_some(&table.setup),
        "frames": frames,
        "awaited": table.awaited,
        "question": question.map(|(question, _)| question),
        "result": table.result,
    }))
}

#[derive(Deserialize)]
pub struct Answer {
    id: String,
    choice: String,
}

pub fn act(app: &App, Answer { id, choice }: Answer) -> Result<Value> {
    let table = app.tables.get(&id).context("that game is no longer open")?;
    let mut table = lock(&table);
    let chair = table.chair.as_mut().context("nobody plays at that table")?;
    let mut choices = chair.question.iter().flat_map(|(_, choices)| choices);
    let action =
        *choices.find(|action| action.to_string() == choice).context("that is not a legal choice now")?;
    chair.question = None;
    ensure!(chair.answers.send(action).is_ok(), "that game is over");
    Ok(json!({}))
}
