//! What `clue arena` and `clue compare` share: players, flags, and seeing a run through.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::Ordering;

use anyhow::Result;
use clap::Args;
use deduce_clue::{BotKind, Variant};
use deduce_table::{Arena, Entrant, Match, Standing};

use super::log::{Log, LogFlag};
use super::{Map, Timeout, game_count, variant};
use crate::cli::class::{Again, Dossier, Kind, Memory, Player};
use crate::cli::{Seed, Threads, wrong_call};
use crate::output::{count, join};
use crate::{files, interrupt, terminal};

/// Enough for the failures that each of a large class has in its evidence.
const FOULS_LOCATED: usize = 200_000;

pub fn player(text: &str) -> Result<Player<BotKind>, String> {
    Player::read(text, |name| {
        BotKind::named(name).map(|kind| (kind, kind.to_string())).ok_or_else(|| {
            let bots = join(BotKind::ALL, ", ");
            format!("a player is one of {bots}, or \"stdio:COMMAND\", or \"exec:COMMAND {{host}} {{port}}\"")
        })
    })
}

#[derive(Args)]
pub struct Conditions {
    /// Which game: the room race, the full game on the board, or Speed Clue
    #[arg(long, default_value = "race", ignore_case = true, value_parser = variant())]
    pub game: Variant,
    /// Games to play
    #[arg(long, value_name = "N", default_value = "600", value_parser = game_count())]
    pub games: u64,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    pub log: LogFlag,
    #[command(flatten)]
    map: Map,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl Conditions {
    pub fn entrant(&self, player: &Player<BotKind>) -> Entrant {
        let Player { name, kind } = self.memory.limit_player(player);
        match kind {
            Kind::BuiltIn(kind) => Entrant::built_in(kind).named(&name),
            Kind::Program(program) => Entrant::program(&name, program),
        }
    }

    pub fn arena(&self, seed: u64) -> Result<Arena> {
        if self.game == Variant::Speed && self.map.is_given() {
            return Err(wrong_call("Speed Clue has no board; leave out --board, or play --game full"));
        }
        let mut arena = Arena::new(self.map.load()?, seed, self.games);
        arena.threads = self.threads.count();
        arena.timeout = self.timeout.timeout;
        arena.stop = interrupt::catch()?;
        arena.variant = self.game;
        Ok(arena)
    }
}

pub fn refusal(error: io::Error) -> anyhow::Error {
    if error.kind() == io::ErrorKind::InvalidInput { wrong_call(error) } else { error.into() }
}

/// Takes each finished match: for the progress bar, for the log, and to say later where a foul is logged.
pub struct Clerk<'a> {
    arena: &'a Arena,
    flag: &'a LogFlag,
    log: Log,
    bar: indicatif::ProgressBar,
    next_line: u64,
    /// By player and game number.
    lines_of_fouls: HashMap<(String, u64), u64>,
    logged: io::Result<()>,
}

impl<'a> Clerk<'a> {
    pub fn new(arena: &'a Arena, flag: &'a LogFlag, matches: u64) -> Result<Self> {
        let log = flag.open()?;
        let (bar, next_line) = (terminal::progress(matches, "games"), log.first_new_line);
        Ok(Self { arena, flag, log, bar, next_line, lines_of_fouls: HashMap::new(), logged: Ok(()) })
    }

    /// Counts a match that is on this line of the log.
    pub fn count(&mut self, table: &Match, line: u64) {
        self.bar.inc(1);
        for foul in table.fouls() {
            if self.lines_of_fouls.len() < FOULS_LOCATED {
                self.lines_of_fouls.entry((table.names()[foul.seat].clone(), table.number())).or_insert(line);
            }
        }
    }

    /// A log that fails stops the run, and is reported after the results.
    pub fn add(&mut self, table: &Match) -> io::Result<()> {
        self.count(table, self.next_line);
        self.next_line += 1;
        if self.logged.is_ok() {
            self.logged = self.log.add(table).inspect_err(|_| self.arena.stop.store(true, Ordering::Relaxed));
        }
        Ok(())
    }

    pub fn close_bar(&self, games: u64, wanted: u64) {
        self.bar.set_length(self.bar.position());
        self.bar.finish_and_clear();
        if games < wanted {
            note!("Stopped after {} of {wanted}.", count(games, "game"));
        }
    }

    /// `again` comes with whether the entrant is one of a class.
    pub fn dossier<'s>(&self, standing: &'s Standing, again: Option<(&Again, bool)>) -> Dossier<'s> {
        let Standing { name, games, forfeits, evidence, .. } = standing;
        let commands = |number: u64| {
            let again = again.map(|(again, is_member)| again.command(number, is_member.then_some(name)));
            let line = self.lines_of_fouls.get(&(name.clone(), number));
            let replay = self.flag.path().zip(line).map(|(log, line)| {
                format!(
                    "deduce clue replay {} --line {line}",
                    shlex::try_quote(&files::name(log)).unwrap_or_default()
                )
            });
            again.into_iter().chain(replay).collect()
        };
        let commands = evidence.failures.iter().map(|failure| commands(failure.number)).collect();
        Dossier {
            name,
            games: *games,
            forfeits: forfeits.values().sum(),
            evidence,
            drills: Vec::new(),
            commands,
        }
    }

    pub fn finish(self) -> Result<()> {
        Ok(self.logged?)
    }
}
