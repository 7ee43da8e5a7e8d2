//! The referee server for the room race: a lobby, and a thread for each table.

use std::io;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use deduce_clue::{Board, BotKind, Variant};
use deduce_play::Stream;
use mio::Waker;

use crate::lobby::Lobby;
use crate::race::RaceSeat;
use crate::wire::Wire;
use crate::{Match, Seat};

const MOST_TABLES: usize = 256;

/// Is told how a server's games go. Tables call it from their own threads, and wait for it.
pub trait Watcher: Sync {
    /// More or fewer clients now wait for a table, and it takes `needed` of them to fill one.
    fn waiting(&self, _names: &[&str], _needed: usize) {}

    /// A game has begun, or an action has been played.
    fn step(&self, _table: &Match) {}

    /// A game has ended. An error stops the server from starting more.
    fn finish(&self, table: &Match) -> io::Result<()>;
}

/// A listening server.
pub struct Server {
    lobby: Lobby,
    waker: Waker,
    house: House,
    tables: usize,
}

/// What every table of a server has in common.
struct House {
    board: Board,
    bots: Vec<BotKind>,
    seed: u64,
    stop: Arc<AtomicBool>,
}

impl Server {
    /// Listens on `address`. At each table, clients take the seats that the first six of `bots` leave,
    /// and have `timeout` for each line.
    pub fn bind(
        address: SocketAddr,
        board: Board,
        bots: &[BotKind],
        seed: u64,
        timeout: Duration,
    ) -> io::Result<Self> {
        if let Some(kind) = bots.iter().find(|kind| !kind.plays(Variant::Race)) {
            return Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!("{kind} does not play the race"),
            ));
        }
        let (lobby, waker) = Lobby::open(address, timeout)?;
        let house = House { board, bots: bots.iter().copied().take(6).collect(), seed, stop: Arc::default() };
        Ok(Self { lobby, waker, house, tables: MOST_TABLES })
    }

    /// Plays games one after another, as someone who follows them on one screen needs.
    pub fn one_table(self) -> Self {
        Self { tables: 1, ..self }
    }

    /// Setting `stop` ends the run early. Games that are under way are dropped, and not told as finished.
    pub fn until(mut self, stop: Arc<AtomicBool>) -> Self {
        self.house.stop = stop;
        self
    }

    /// Where the server listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.lobby.address()
    }

    /// Referees `games` games.
    pub fn run(self, games: u64, watcher: &dyn Watcher) -> io::Result<()> {
        let Self { mut lobby, waker, house, tables } = self;
        let clients = 6 - house.bots.len();
        if clients == 0 {
            drop(lobby);
            let mut numbers = (0..games).take_while(|_| !house.stop.load(Relaxed));
            return numbers.try_for_each(|number| house.host(number, Vec::new(), watcher));
        }
        let (report, reports) = mpsc::channel();
        let (house, waker, report) = (&house, &waker, &report);
        std::thread::scope(|scope| {
            let mut started = 0;
            let mut running = 0;
            let mut waiting = 0;
            while started < games && !house.stop.load(Relaxed) {
                lobby.attend()?;
                for result in reports.try_iter() {
                    result?;
                    running -= 1;
                }
                while started < games && running < tables {
                    let Some(guests) = lobby.take(clients) else { break };
                    std::thread::Builder::new().spawn_scoped(scope, move || {
                        let _ = report.send(house.host(started, guests, watcher));
                        let _ = waker.wake();
                    })?;
                    started += 1;
                    running += 1;
                }
                let names = lobby.names();
                if std::mem::replace(&mut waiting, names.len()) != names.len() {
                    watcher.waiting(&names, clients);
                }
            }
            lobby.close("the server has no more games to play");
            io::Result::Ok(())
        })?;
        reports.try_iter().collect()
    }
}

impl House {
    fn host(&self, number: u64, guests: Vec<(String, Wire)>, watcher: &dyn Watcher) -> io::Result<()> {
        let seating = self.seating(number);
        let mut occupants: Vec<(usize, Occupant)> = (guests
            .into_iter()
            .map(|(name, wire)| Occupant::Guest(self.guest_name(name), wire.until(&self.stop))))
        .chain(self.bots.iter().copied().map(Occupant::Bot))
        .enumerate()
        .map(|(arrival, occupant)| (seating[arrival], occupant))
        .collect();
        occupants.sort_by_key(|&(seat, _)| seat);
        let names = occupants.iter().map(|(_, occupant)| occupant.name()).collect();
        let mut table =
            Match::new(Variant::Race, &self.board, names, self.seed, number).map_err(io::Error::other)?;
        let sit = |(seat, occupant)| match occupant {
            Occupant::Guest(_, wire) => Box::new(RaceSeat(wire)) as Box<dyn Seat>,
            Occupant::Bot(kind) => table.built_in(kind, seat),
        };
        let mut seats: Vec<_> = occupants.into_iter().map(sit).collect();
        table.play(&mut seats, &mut |table| watcher.step(table));
        if self.stop.load(Relaxed) { Ok(()) } else { watcher.finish(&table) }
    }

    /// Results go by name, so a client must not pass for a built-in player at its table.
    fn guest_name(&self, name: String) -> String {
        if self.bots.iter().any(|kind| kind.name() == name) { format!("{name} (client)") } else { name }
    }

    /// The seats of the guests and then of the bots: drawn once, and moved on by one for each game.
    fn seating(&self, number: u64) -> [usize; 6] {
        let mut seats = [0, 1, 2, 3, 4, 5];
        Stream::Seating.of(self.seed, 0).shuffle(&mut seats);
        seats.map(|seat| (seat + (number % 6) as usize) % 6)
    }
}

enum Occupant {
    Guest(String, Wire),
    Bot(BotKind),
}

impl Occupant {
    fn name(&self) -> String {
        match self {
            Self::Guest(name, _) => name.clone(),
            Self::Bot(kind) => kind.to_string(),
        }
    }
}
