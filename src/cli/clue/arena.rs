//! `clue arena` and `clue compare`: tournaments.

use std::io;
use std::sync::atomic::Ordering;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use deduce_clue::{BotKind, Variant};
use deduce_table::{Comparison, Entrant, Match, Program, Standing};

use super::log::LogFlag;
use super::{Map, Timeout, game_count, results};
use crate::cli::{Seed, Threads, wrong_call};
use crate::output::{count, join};
use crate::{interrupt, terminal};

fn entrant(text: &str) -> Result<Entrant, String> {
    match text.strip_prefix("exec:") {
        Some(command) => Program::new(command)
            .map(|program| Entrant::program(text, program))
            .map_err(|error| error.to_string()),
        None => BotKind::named(text).map(Entrant::built_in).ok_or_else(|| {
            format!("a player is one of {}, or \"exec:COMMAND {{host}} {{port}}\"", join(BotKind::ALL, ", "))
        }),
    }
}

fn variant() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.iter().map(|variant| variant.name()))
        .try_map(|name| Variant::named(&name).ok_or("no such game"))
}

#[derive(Args)]
struct Conditions {
    /// Which game: the room race, the full game on the board, or Speed Clue
    #[arg(long, default_value = "race", ignore_case = true, value_parser = variant())]
    game: Variant,
    /// Games to play
    #[arg(long, value_name = "N", default_value = "600", value_parser = game_count())]
    games: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    log: LogFlag,
    #[command(flatten)]
    map: Map,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Conditions {
    /// Runs `play` with progress, the log and Ctrl-C seen to, and has `report` print what came of it, however
    /// early it ended. `play` finishes `rounds` matches for each game.
    fn hold<T>(
        &self,
        rounds: u64,
        play: impl FnOnce(&deduce_table::Arena, &mut dyn FnMut(&Match) -> io::Result<()>) -> io::Result<T>,
        report: impl FnOnce(&T, &results::Run) -> Result<()>,
    ) -> Result<()> {
        if self.game == Variant::Speed && self.map.is_given() {
            return Err(wrong_call("Speed Clue has no board; leave out --board, or play --game full"));
        }
        let mut arena = deduce_table::Arena::new(self.map.load()?, self.seed.get()?, self.games);
        arena.threads = self.threads.count();
        arena.timeout = self.timeout.timeout;
        arena.stop = interrupt::catch()?;
        arena.variant = self.game;
        let log = self.log.open()?;
        let bar = terminal::progress(self.games * rounds, "games");
        let mut logged = Ok(());
        let result = play(&arena, &mut |table| {
            bar.inc(1);
            if logged.is_ok() {
                logged = log.add(table).inspect_err(|_| arena.stop.store(true, Ordering::Relaxed));
            }
            Ok(())
        });
        bar.set_length(bar.position());
        bar.finish_and_clear();
        let games = bar.position() / rounds;
        let result = result.map_err(|error| {
            if error.kind() == io::ErrorKind::InvalidInput { wrong_call(error) } else { error.into() }
        })?;
        if games < self.games {
            note!("Stopped after {} of {}.", count(games, "game"), self.games);
        }
        report(&result, &results::Run { games, seed: arena.seed })?;
        Ok(logged?)
    }
}

#[derive(Args)]
pub struct Arena {
    /// A built-in bot (random, sensible, champion; planner in the race; leech and tracker with cards), or
    /// "exec:COMMAND" with {host}, {port} and {name} filled in. In a race, sensible fills the table up to six
    #[arg(required = true, value_name = "PLAYER", value_parser = entrant)]
    players: Vec<Entrant>,
    #[command(flatten)]
    conditions: Conditions,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let report = |standings: &Vec<Standing>, run: &results::Run| {
            results::note_fouls(standings);
            match (self.conditions.json, self.csv) {
                (true, _) => say!("{}", results::json(standings, run)),
                (_, true) => say!("{}", results::csv(standings)?.trim_end()),
                _ => results::table(standings, run),
            }
            Ok(())
        };
        self.conditions.hold(1, |arena, finished| arena.run(&self.players, finished), report)
    }
}

#[derive(Args)]
pub struct Compare {
    /// A player, as for `arena`
    #[arg(value_parser = entrant)]
    first: Entrant,
    /// The player to compare it with
    #[arg(value_parser = entrant)]
    second: Entrant,
    /// The others at the table. In a race, sensible fills it up to six
    #[arg(value_name = "RIVAL", value_parser = entrant)]
    rivals: Vec<Entrant>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let pair = [self.first, self.second];
        let report = |comparison: &Comparison, run: &results::Run| {
            results::note_fouls(&comparison.standings);
            results::comparison(comparison, run, self.conditions.json);
            Ok(())
        };
        self.conditions.hold(2, |arena, finished| arena.compare(&pair, &self.rivals, finished), report)
    }
}
