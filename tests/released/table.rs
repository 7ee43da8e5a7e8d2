//! A client of every item that `deduce-table` exports.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use deduce_clue::{Action, Board, BotKind, CardError, Game, Prompt, Roll, Variant, View};
use deduce_table::{
    Arena, Cause, Client, ClientError, Comparison, Drill, Entrant, Fault, Foul, LogError, LogReader, Match,
    Program, RaceOutcome, Seat, Server, SpeedRecord, Standing, Watcher, printable,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Auto, implement};

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn types_keep_their_traits() {
    implement!([Auto + Copy + Debug + Ord + Display + Serialize + DeserializeOwned]: Cause);
    implement!([Auto + Copy + Debug + Eq]: RaceOutcome, SpeedRecord);
    implement!([Auto + Clone + Debug + Eq]: Foul, Program);
    implement!([Auto + Clone + Debug + PartialEq]: Comparison, Standing);
    implement!([Auto + Clone + Debug]: Arena, Client, Drill, Entrant, LogReader, Match);
    implement!([Auto + Clone + Eq + Error]: Fault, LogError);
    implement!([Send + Sync + Error]: ClientError);
    implement!([Send + Sync]: Server);
    implement!([Default]: LogReader, Standing);
    implement!([Send]: Box<dyn Seat>);
    implement!([Sync]: &dyn Watcher);
}

/// Has only the method that it must.
struct Quitter;

impl Seat for Quitter {
    fn act(&mut self, _: &View<'_>, _: Prompt) -> Result<Action, Fault> {
        Err(Fault::new(Cause::Disconnected, "left"))
    }
}

/// Has every method.
struct Wrapper(Box<dyn Seat>);

impl Seat for Wrapper {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        self.0.act(view, prompt)
    }

    fn observe(&mut self, view: &View<'_>) -> Result<(), Fault> {
        self.0.observe(view)
    }

    fn dismiss(&mut self, reason: &str) {
        self.0.dismiss(reason);
    }

    fn slowest_reply(&self) -> Option<Duration> {
        self.0.slowest_reply()
    }
}

#[test]
fn matches_and_logs() {
    let names = vec![String::from("bot"); 3];
    let refused: Result<Match, CardError> = Match::new(Variant::Race, &Board::classic(), names.clone(), 1, 0);
    assert!(refused.is_err());
    let mut table = Match::new(Variant::Full, &Board::classic(), names.clone(), 1u64, 5u64).unwrap();
    let mut seats: Vec<Box<dyn Seat>> = vec![
        Box::new(Quitter),
        Box::new(Wrapper(table.built_in(BotKind::Tracker, 1usize))),
        table.built_in(BotKind::Sensible, 2),
    ];
    table.play(&mut seats, &mut |_: &Match| {});
    let game: &Game = table.game();
    assert_eq!((table.names(), table.number()), (&names[..], 5u64));
    let [Foul { seat, cause, explanation, .. }] = table.fouls() else { panic!("one seat quits") };
    assert!((*seat, *cause) == (0usize, Cause::Disconnected) && String::as_str(explanation).contains("left"));
    let causes: &[Cause] = Cause::ALL;
    assert_eq!(causes[..4], [Cause::Illegal, Cause::Nonsense, Cause::Timeout, Cause::Disconnected]);

    let line: String = table.log_line();
    let read =
        |text: &str| -> Result<Match, LogError> { LogReader::default().replay(text, &mut |_: &Match| {}) };
    assert_eq!(read(&line).unwrap().game().events(), game.events());
    assert_eq!(read(&line[..50]).unwrap_err(), LogError::CutOff);
    assert_eq!(read(r#"{"version":9}"#).unwrap_err(), LogError::Version(9u64));
    assert!(matches!(read("[]"), Err(LogError::Invalid(why)) if !String::is_empty(&why)));
    assert_eq!(printable("a\x1bbc", 3usize), String::from("a\u{fffd}b…"));
}

fn our_client(arguments: &str) -> Program {
    let command = format!("'{}' clue {arguments}", env!("CARGO_BIN_EXE_deduce"));
    Program::new(&command).map_err(|error: io::Error| error).unwrap()
}

#[test]
fn arenas_and_drills() {
    let mut arena = Arena::new(Board::classic(), 1u64, 1u64);
    arena.variant = Variant::Speed;
    arena.board = Board::classic();
    arena.seed = 2u64;
    arena.games = 3u64;
    arena.threads = 2usize;
    arena.timeout = PATIENCE;
    arena.stop = Arc::new(AtomicBool::new(false));
    let outsider = Entrant::program("outsider", our_client("speed {name} {port} --bot tracker"));
    let [first, second] = [BotKind::Tracker, BotKind::Random].map(Entrant::built_in);
    let mut ignore = |_: &Match| -> io::Result<()> { Ok(()) };
    let standings: Vec<Standing> =
        arena.run(&[outsider, second.clone(), second.clone()], &mut ignore).unwrap();
    let Standing { name, games, wins, winning_turns, forfeits, first_foul, slowest_reply, .. } =
        standings[0].clone();
    assert_eq!((name, games, wins), (String::from("outsider"), 3u64, 3u64));
    assert_eq!((forfeits, first_foul), (BTreeMap::<Cause, u64>::new(), None::<(u64, Foul)>));
    assert!(slowest_reply < Some(PATIENCE));
    assert_eq!(standings[0].mean_turns(), Some(winning_turns as f64 / 3.0));
    assert_eq!((standings[0].win_rate(), standings[0].interval().1), (1f64, 1f64));

    arena.games = 30;
    let rivals = [second.clone(), second.clone()];
    let comparison: Comparison = arena.compare(&[first, second], &rivals, &mut ignore).unwrap();
    let (pair, won_alone): (&[Standing; 2], [u64; 2]) = (&comparison.standings, comparison.won_alone);
    assert_eq!(pair[0].wins - pair[1].wins, won_alone[0] - won_alone[1]);
    let (low, high): (f64, f64) = comparison.interval();
    assert!((low..=high).contains(&comparison.difference()) && comparison.better() == Some(0usize));

    let drills: Vec<Drill> = Drill::all(&Board::classic());
    let title: &str = drills[1].title();
    let program = our_client("play {host} {port} --bot sensible");
    let foul: Option<Foul> = drills[1].run(&program, PATIENCE, &arena.stop).unwrap();
    assert_eq!(foul, None, "{title}");
}

/// Has every method.
struct Counter(AtomicU64);

impl Watcher for Counter {
    fn waiting(&self, _: &[&str], _: usize) {}

    fn step(&self, _: &Match) {}

    fn finish(&self, _: &Match) -> io::Result<()> {
        self.0.fetch_add(1, Relaxed);
        Ok(())
    }
}

/// Has only the method that it must.
struct Indifferent;

impl Watcher for Indifferent {
    fn finish(&self, _: &Match) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn servers_and_clients() {
    let bind = |bots: &[BotKind]| -> Server {
        Server::bind(SocketAddr::from(([127, 0, 0, 1], 0)), Board::classic(), bots, 1u64, PATIENCE).unwrap()
    };
    bind(&[BotKind::Sensible; 6]).run(1u64, &Indifferent).unwrap();
    let server = bind(&[BotKind::Random; 5]).one_table();
    let address: SocketAddr = server.address().unwrap();
    let (client, counter) = (Client::new("us", BotKind::Sensible, 1u64), Counter(AtomicU64::new(0)));
    let mut moves = 0u32;
    let RaceOutcome { won, turns, rooms, .. } = std::thread::scope(|scope| {
        scope.spawn(|| server.run(1, &counter).unwrap());
        let mut moved = |_: &View<'_>, _: Roll| moves += 1;
        client.race(("127.0.0.1", address.port()), &Board::classic(), 0u64, &mut moved).unwrap()
    });
    assert_eq!((won, turns, rooms, counter.0.into_inner()), (true, moves, 9usize, 1));

    let closed: Result<SpeedRecord, ClientError> = client.speed(("127.0.0.1", address.port()));
    let record = closed.map(|SpeedRecord { games, wins, .. }| -> (u64, u64) { (games, wins) });
    let Err(ClientError::Connect { address, cause }) = record else { panic!("the server has gone") };
    assert!(String::as_str(&address).contains("127") && cause.kind() == io::ErrorKind::ConnectionRefused);
    let errors = [
        ClientError::NoGame,
        ClientError::Cut,
        ClientError::Unreadable(String::new()),
        ClientError::OtherMap(deduce_clue::StateError::Shared(Board::classic().start()[0])),
        ClientError::Dismissed(String::new()),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("server")));
}
