//! Clue for the pages: opening tables, following them, and what people do at them.

mod arranging;
pub(crate) mod backup;
mod bots;
mod chair;
mod ending;
mod floor;
mod frames;
mod news;
mod presence;
mod question;
mod stored;
mod table;
mod tables;

use deduce_clue::{Action, Prompt, TOKENS, Variant};
use deduce_play::{Awaited, LogReader, PromptId};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::arranging::Arrangement;
use self::bots::{Opponent, opponents};
use self::chair::Chair;
pub use self::chair::Key;
pub use self::news::News;
use self::presence::Absences;
pub use self::presence::LONGEST_WAIT;
use self::question::Choice;
use self::table::Table;
pub(super) use self::tables::Tables;
use self::tables::{Listing, OpenTable, lock};
use crate::{Answer, Context, Refusal, Service};

#[derive(Debug, Serialize, TS)]
pub struct Lobby {
    /// By game, the bots that play it, weakest first.
    pub bots: IndexMap<&'static str, Vec<Opponent>>,
    pub tokens: [&'static str; 6],
    /// The games that are refereed elsewhere.
    pub games: Vec<Listing>,
}

pub(super) fn lobby(Context { service, .. }: Context<'_>, (): ()) -> Answer<Lobby> {
    let bots = |&variant: &Variant| (variant.name(), opponents(variant));
    Ok(Lobby { bots: Variant::ALL.iter().map(bots).collect(), tokens: TOKENS, games: service.tables.shown() })
}

#[derive(Debug, Deserialize, TS)]
pub struct NewGame {
    /// Its id, which the page makes up as it does a key.
    pub table: String,
    pub game: String,
    /// The host's key. Bots that are only watched need none.
    pub host: Option<Key>,
    /// By suspect.
    pub chairs: Vec<Chair>,
    /// Whether guests gather first. Otherwise the game begins at once.
    pub waits: bool,
}

/// Whether it is 128 bits in hexadecimal.
pub fn is_table_id(id: &str) -> bool {
    id.len() == 32 && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

pub(super) fn new_game(
    Context { service, .. }: Context<'_>,
    NewGame { table: id, game, host, chairs, waits }: NewGame,
) -> Answer<()> {
    if !is_table_id(&id) {
        return Err(Refusal::BadKey);
    } else if waits && host.is_none() {
        return Err(Refusal::NoHost);
    }
    let mut table = Table::gathering(Variant::named(&game).ok_or(Refusal::NoSuchGame)?, host, chairs)?;
    if waits || table.has_company() {
        table.chairs.iter().try_for_each(|chair| chair::check_name_among_people(chair.name()))?;
    }
    if waits { table.gather() } else { table.deal(&service.board, service.host.as_ref()) }?;
    service.tables.open(&id, table, service.host.as_ref())
}

pub(super) fn replay(Context { service, .. }: Context<'_>, line: String) -> Answer<String> {
    let game = LogReader::default().replay(&line, &mut |_| {})?;
    let word = || service.host.entropy().map_err(Refusal::unforeseen);
    let id = format!("{:016x}{:016x}", word()?, word()?);
    service.tables.open(&id, Table::watched(game), service.host.as_ref()).map(|()| id)
}

/// Who asks, and at which table. Without keys, it is a spectator.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Visitor {
    pub table: String,
    pub keys: Vec<Key>,
}

impl Visitor {
    fn change(
        &self,
        service: &Service,
        change: impl FnOnce(&mut Table, &Absences) -> Answer<()>,
    ) -> Answer<()> {
        let open = service.tables.get(&self.table).ok_or(Refusal::TableClosed)?;
        let mut open = lock(&open);
        let away = open.see(&self.keys, service.host.now());
        open.change(&self.table, service.host.as_ref(), |table| change(table, &away))?;
        open.see(&self.keys, service.host.now());
        Ok(())
    }
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct Look {
    #[serde(flatten)]
    pub visitor: Visitor,
    /// Whose cards to show, on a device that several people share.
    pub seat: Option<usize>,
    /// Which of the table's games the page is at, if it has seen one.
    #[ts(optional = nullable)]
    pub number: Option<u64>,
    /// How many frames the page has already.
    pub from: usize,
    /// That of the page's latest news, if it wants to wait for more.
    pub revision: Option<u32>,
}

impl Look {
    /// A table's id, a dot and a number name the replay of that game of the table.
    fn table_and_replay(&self) -> (&str, Option<&str>) {
        let id = &self.visitor.table;
        id.split_once('.').map_or((id, None), |(table, number)| (table, Some(number)))
    }

    /// The id of the table that it is about.
    pub fn table(&self) -> &str {
        self.table_and_replay().0
    }
}

pub(super) fn look(Context { service, .. }: Context<'_>, look: Look) -> Answer<Option<News>> {
    let (table, replayed) = look.table_and_replay();
    let Some(open) = service.tables.get(table) else { return Ok(None) };
    let news = |open: &mut OpenTable| {
        open.news(&look.visitor.keys, look.seat, (look.number, look.from), service.host.as_ref())
    };
    let Some(number) = replayed else { return news(&mut lock(&open)).map(Some) };
    // A replay takes no place among the open tables, so no number of them pushes another out.
    let finished = number.parse().ok().and_then(|number| lock(&open).table.finished_game(number));
    finished.map(|game| news(&mut OpenTable::new(Table::watched(game)))).transpose()
}

#[derive(Debug, Deserialize, TS)]
pub struct Decision {
    #[serde(flatten)]
    pub visitor: Visitor,
    /// Which of the table's games it is for.
    pub number: u64,
    #[ts(type = "number")]
    pub prompt: PromptId,
    pub choice: Choice,
}

pub(super) fn act(
    Context { service, .. }: Context<'_>,
    Decision { visitor, number, prompt, choice }: Decision,
) -> Answer<()> {
    visitor.change(service, |table, _| {
        let game = table
            .game
            .as_ref()
            .filter(|game| game.number() == number)
            .ok_or(deduce_play::Refused::OldPrompt)?;
        let (first, second) = choice.actions(game.game().board())?;
        let (keys, mut prompt) = (&visitor.keys, prompt);
        // The rules take an accusation only at the end of a turn. A person may make it at the start.
        if matches!(first, Action::Accuse(_)) && table.awaited().is_some_and(|awaited| awaited.id == prompt) {
            table.skip_to_accusation(keys)?;
            prompt = table.awaited().map_or(prompt, |awaited| awaited.id);
        }
        table.decide(keys, prompt, first)?;
        if let Some((action, next)) = second.zip(table.awaited()) {
            table.decide(keys, next.id, action)?;
        }
        // So a turn in which nothing was learnt ends by itself.
        match table.awaited() {
            Some(Awaited { prompt: Prompt::Accuse, id, .. }) if choice.tells_nothing() => {
                table.decide(keys, id, Action::Pass)
            }
            _ => Ok(()),
        }
    })
}

#[derive(Debug, Deserialize, TS)]
pub struct Arranging {
    #[serde(flatten)]
    pub visitor: Visitor,
    pub change: Arrangement,
}

pub(super) fn arrange(
    Context { service, .. }: Context<'_>,
    Arranging { visitor, change }: Arranging,
) -> Answer<()> {
    visitor.change(service, |table, away| {
        table.arrange(&visitor.keys, change, away, &service.board, service.host.as_ref())
    })
}

pub(super) fn close(Context { service, .. }: Context<'_>, Visitor { table, keys }: Visitor) -> Answer<()> {
    if let Some(open) = service.tables.get(&table) {
        lock(&open).table.check_host(&keys)?;
    }
    service.tables.close(&table, service.host.as_ref())
}

pub(super) fn log(Context { service, .. }: Context<'_>, visitor: Visitor) -> Answer<Vec<String>> {
    let open = service.tables.get(&visitor.table).ok_or(Refusal::TableClosed)?;
    Ok(lock(&open).table.log())
}
