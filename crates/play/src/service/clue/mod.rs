//! Clue for the pages: starting games, following them, and a person's moves.

mod floor;
mod frames;
mod question;
mod table;
mod tables;

use deduce_clue::{BotKind, TOKENS, Variant};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::floor::Spot;
pub use self::question::{Choice, Question};
pub use self::table::News;
use self::table::Table;
pub(super) use self::tables::Tables;
use self::tables::{Listing, lock};
use super::{Answer, Service};
use crate::log::{LogError, LogReader};
use crate::stepped::{Match, PromptId};

/// The name that stands for the person among the players.
const PERSON: &str = "you";

#[derive(Debug, Serialize, TS)]
pub struct Lobby {
    /// By game, the bots that play it, weakest first.
    pub bots: IndexMap<&'static str, Vec<&'static str>>,
    pub tokens: [&'static str; 6],
    /// The games that are refereed elsewhere.
    pub games: Vec<Listing>,
}

pub(super) fn lobby(service: &Service, (): ()) -> Answer<Lobby> {
    let bots = |&variant: &Variant| {
        let kinds = BotKind::ALL.iter().filter(|kind| kind.plays(variant));
        (variant.name(), kinds.map(|kind| kind.name()).collect())
    };
    Ok(Lobby { bots: Variant::ALL.iter().map(bots).collect(), tokens: TOKENS, games: service.tables.shown() })
}

#[derive(Debug, Deserialize, TS)]
pub struct NewGame {
    pub game: String,
    /// In seat order: the names of bots, and at most one "you".
    pub players: Vec<String>,
}

/// Each seat's bot, or `None` for the person.
fn bots_named(players: &[String]) -> Option<Vec<Option<BotKind>>> {
    let person = players.iter().position(|name| name == PERSON);
    let bot = |(seat, name): (usize, &String)| {
        if person == Some(seat) { Some(None) } else { BotKind::named(name).map(Some) }
    };
    players.iter().enumerate().map(bot).collect()
}

pub(super) fn new_game(service: &Service, NewGame { game, players }: NewGame) -> Answer<String> {
    let variant = Variant::named(&game).ok_or("there is no such game")?;
    let bots = bots_named(&players).ok_or("there is no such bot")?;
    let game = Match::new(variant, &service.board, players, (service.entropy)()?, 0)?;
    open(service, Table::seated(game, &bots))
}

pub(super) fn saved(service: &Service, id: &str) -> Option<String> {
    service.tables.get(id).map(|table| lock(&table).game().to_json())
}

pub(super) fn restore(service: &Service, id: &str, text: &str) -> Result<(), LogError> {
    if saved(service, id).as_deref() == Some(text) {
        return Ok(());
    }
    let game = Match::from_json(text)?;
    let table = match bots_named(game.names()) {
        Some(bots) => Table::seated(game, &bots),
        None => Table::watched(game),
    };
    service.tables.open(id.into(), table);
    Ok(())
}

pub(super) fn replay(service: &Service, line: String) -> Answer<String> {
    let game = LogReader::default().replay(&line, &mut |_| {});
    open(service, Table::watched(game.map_err(|error| format!("this is not a game of a log: {error}"))?))
}

/// The id is known only to the page that opened the table, and shares nothing with the deal's seed.
fn open(service: &Service, table: Table) -> Answer<String> {
    let id = format!("{:016x}{:016x}", (service.entropy)()?, (service.entropy)()?);
    service.tables.open(id.clone(), table);
    Ok(id)
}

#[derive(Debug, Deserialize, TS)]
pub struct Look {
    pub table: String,
    /// How many frames the page has already.
    pub from: usize,
}

pub(super) fn look(service: &Service, Look { table, from }: Look) -> Answer<Option<News>> {
    Ok(service.tables.get(&table).map(|table| lock(&table).news(from)))
}

#[derive(Debug, Deserialize, TS)]
pub struct Decision {
    pub table: String,
    #[ts(type = "number")]
    pub prompt: PromptId,
    pub choice: Choice,
}

pub(super) fn act(service: &Service, Decision { table, prompt, choice }: Decision) -> Answer<()> {
    let table = service.tables.get(&table).ok_or("that game is no longer open")?;
    lock(&table).decide(prompt, &choice)
}
