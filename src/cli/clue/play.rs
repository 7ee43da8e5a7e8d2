//! `clue play` and `clue speed`: the clients.

use std::sync::Once;

use anyhow::{Result, anyhow};
use clap::Args;
use deduce_answers::english::count;
use deduce_answers::game::describe_move;
use deduce_clue::{BotKind, Variant};
use deduce_referee::{Client, ClientError, Notice};
use serde_json::json;

use super::{Map, bot_name, game_count};
use crate::cli::Seed;

#[derive(Args)]
pub struct Play {
    /// The server's name or address
    host: String,
    /// The server's port
    port: u16,
    /// The name to give the server [default: the bot's]
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "champion", ignore_case = true)]
    #[arg(value_parser = bot_name(Variant::Race))]
    bot: BotKind,
    /// Games to play, with a new connection for each
    #[arg(long, value_name = "N", default_value = "1", value_parser = game_count())]
    games: u64,
    #[command(flatten)]
    map: Map,
    #[command(flatten)]
    seed: Seed,
    /// Print only the result, as JSON
    #[arg(long)]
    json: bool,
}

/// A server that sends us away after a move has most likely found it illegal.
fn with_advice(error: ClientError, has_moved: bool) -> anyhow::Error {
    let advice = match &error {
        ClientError::Connect { .. } => "Is the server running there? `deduce clue serve -p PORT` starts one.",
        ClientError::OtherMap(_) => "The server plays on another map: give its file with --board FILE.",
        ClientError::Dismissed(_) if has_moved => "If the server has another map, give it with --board FILE.",
        ClientError::Unreadable(_) => "Is that a server for the Clue room race?",
        _ => return error.into(),
    };
    anyhow!("{error}\n{advice}")
}

fn tell(notice: Notice) {
    static WARNED: Once = Once::new();
    match notice {
        Notice::RivalOffMap(misfit) => WARNED.call_once(|| {
            note!("A rival does not fit our map: {misfit}. Playing on; if the server has another map, give it with --board FILE.");
        }),
        Notice::Remark(words) => note!("The server says: {words}"),
    }
}

impl Play {
    pub fn run(self) -> Result<()> {
        let board = self.map.load()?;
        let client = Client::new(self.name.as_deref().unwrap_or(self.bot.name()), self.bot, self.seed.get()?)
            .notifying(tell);
        if !self.json {
            note!("Joining the server. A game starts once all of its seats are taken.");
        }
        let mut wins = 0u64;
        for game in 0..self.games {
            let mut has_moved = false;
            let outcome = client.race((&self.host, self.port), &board, game, &mut |view, roll| {
                has_moved = true;
                if !self.json && self.games == 1 {
                    let token = deduce_clue::TOKENS[view.seat()];
                    let rooms = view.rooms_visited(view.seat()).count();
                    note!(
                        "{token} {}: {rooms}/9 rooms",
                        describe_move(Variant::Race, &board, roll, view.state()[view.seat()])
                    );
                }
            });
            if outcome.is_err() && game > 0 {
                note!("Won {wins} of the {} played before this.", count(game, "game"));
            }
            let outcome = outcome.map_err(|error| with_advice(error, has_moved))?;
            wins += u64::from(outcome.won);
            let turns = count(outcome.turns, "turn");
            match outcome.won {
                _ if self.json => {}
                true => say!("Game {}: won, with all nine rooms in {turns}.", game + 1),
                false => say!(
                    "Game {}: lost. The server ended it when we had {}/9 rooms, after {turns}.",
                    game + 1,
                    outcome.rooms
                ),
            }
        }
        if self.json {
            say!("{}", json!({"games": self.games, "wins": wins}));
        } else if self.games > 1 {
            say!("Won {wins} of {}.", count(self.games, "game"));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Speed {
    /// The name that the server knows this player by
    name: String,
    /// The server's port
    port: u16,
    /// The server's name or address
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// Who plays
    #[arg(long, value_name = "NAME", default_value = "champion", ignore_case = true)]
    #[arg(value_parser = bot_name(Variant::Speed))]
    bot: BotKind,
    #[command(flatten)]
    seed: Seed,
}

impl Speed {
    pub fn run(self) -> Result<()> {
        if self.bot == BotKind::Random {
            note!(
                "The contest's own server will disqualify `random`, as it does not accuse when its own \
                 suggestion has given it the solution. Our arena lets it play."
            );
        }
        let client = Client::new(&self.name, self.bot, self.seed.get()?);
        let record = client.speed((&self.host, self.port)).map_err(|error| match error {
            ClientError::Connect { .. } => anyhow!(
                "{error}\nStart the server first, or let `deduce clue arena --game speed` start this client."
            ),
            _ => anyhow!(
                "{error}\nIs that a Speed Clue server? For `deduce clue serve`, use `deduce clue play`."
            ),
        })?;
        say!("Won {} of {}.", record.wins, count(record.games, "game"));
        Ok(())
    }
}
