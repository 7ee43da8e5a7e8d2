//! `clue serve` and `clue demo`: the referee.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use deduce_answers::english::count;
use deduce_clue::{Board, BotKind};
use deduce_referee::{Client, Server};

use super::announcer::Announcer;
use super::{Map, Pace, Timeout, game_count};
use crate::cli::log::LogFlag;
use crate::cli::web::{Gui, GuiFlag};
use crate::cli::{Seed, wrong_call};
use crate::interrupt;

#[derive(Args)]
pub struct Serve {
    /// The port to listen on; 0 takes a free one
    #[arg(short, long)]
    port: u16,
    /// Built-in players at each table; clients fill the rest of the six seats
    #[arg(short = 'n', long, value_name = "N", default_value = "5")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=6))]
    built_in: u8,
    /// How many of the built-in players are sensible; the rest are random
    #[arg(short, long, value_name = "N", default_value = "0")]
    sensible: u8,
    /// Games to referee before stopping
    #[arg(long, value_name = "N", default_value = "1", value_parser = game_count())]
    games: u64,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1", value_parser = address)]
    bind: IpAddr,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    log: LogFlag,
    /// Draw the board as each game goes, one game at a time
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    gui: GuiFlag,
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    map: Map,
    #[command(flatten)]
    seed: Seed,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    text.parse().map_err(|_| "give an address in numbers: 127.0.0.1 for this machine, 0.0.0.0 for any")
}

fn listen(
    address: SocketAddr,
    board: Board,
    bots: &[BotKind],
    seed: u64,
    timeout: Duration,
) -> Result<Server> {
    Server::bind(address, board, bots, seed, timeout).map_err(|error| {
        anyhow!("cannot listen on {address}: {error}\nTry another port; -p 0 takes a free one.")
    })
}

/// The usual soft limit of 1,024 open files is below the server's own limits.
#[cfg(unix)]
fn allow_many_connections() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    let limit = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(limit.maximum.unwrap_or(10_240)), ..limit });
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let Self { built_in, sensible, .. } = self;
        if sensible > built_in {
            return Err(wrong_call(format!(
                "-s {sensible} is more than the {built_in} built-in players of -n"
            )));
        }
        if self.pace.pace.is_some() && !self.watch {
            return Err(wrong_call("--pace is for --watch; the page of --gui has its own speed"));
        }
        let bots: Vec<_> = (0..built_in)
            .map(|bot| if bot < sensible { BotKind::Sensible } else { BotKind::Random })
            .collect();
        let board = self.map.load()?;
        let seed = self.seed.get()?;
        let log = self.log.open()?;
        let stop = interrupt::catch()?;
        #[cfg(unix)]
        allow_many_connections();
        let server = listen((self.bind, self.port).into(), board.clone(), &bots, seed, self.timeout.timeout)?;
        note!(
            "Seed {seed}, {} for each game. Listening on {}",
            count(6 - built_in, "client"),
            server.address()?
        );
        let server = if self.watch { server.one_table() } else { server };
        let gui = self.gui.start(&board)?;
        let pages = gui.as_ref().map(|gui| gui.service.clone());
        let announcer = Announcer::new(self.watch.then(|| self.pace.get()), log, pages);
        let refereed = server.until(stop).run(self.games, &announcer);
        if self.games > 1 || refereed.is_err() || interrupt::is_stopped() {
            announcer.print_standings();
        }
        refereed.context("the server stopped")?;
        interrupt::check()?;
        gui.map_or(Ok(()), Gui::wait)
    }
}

#[derive(Args)]
pub struct Demo {
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    map: Map,
    #[command(flatten)]
    seed: Seed,
}

impl Demo {
    pub fn run(self) -> Result<()> {
        let board = self.map.load()?;
        let seed = self.seed.get()?;
        let host = Ipv4Addr::LOCALHOST;
        let server =
            listen((host, 0).into(), board.clone(), &[BotKind::Sensible; 5], seed, Duration::from_secs(60))?;
        let port = server.address()?.port();
        let announcer = Announcer::new(Some(self.pace.get()), None, None);
        let referee = std::thread::spawn(move || server.run(1, &announcer));
        Client::new("champion", BotKind::Champion, seed).race(
            (&host.to_string(), port),
            &board,
            0,
            &mut |_, _| {},
        )?;
        referee.join().map_err(|_| anyhow!("the referee failed"))??;
        note!("--seed {seed} shows this game again.");
        Ok(())
    }
}
