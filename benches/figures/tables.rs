//! 64 tables of four people at `deduce web`, over loopback. Each seat follows its table as a page does.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const TABLES: usize = 64;
const SEATS: usize = 4;
const ACTIONS: u64 = 120;
/// Several times as quick as a person.
const THINKING: Duration = Duration::from_millis(250);

struct Connection(BufReader<TcpStream>);

impl Connection {
    fn new(port: u16) -> Self {
        Self(BufReader::new(TcpStream::connect(("127.0.0.1", port)).unwrap()))
    }

    fn ask(&mut self, call: &str, body: Value) -> Value {
        let request = json!({"call": call, "body": body}).to_string();
        let head = "POST /api/ask HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        let message = format!("{head}\r\nContent-Length: {}\r\n\r\n{request}", request.len());
        self.0.get_mut().write_all(message.as_bytes()).unwrap();
        let headers: Vec<String> =
            (&mut self.0).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = headers.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut response: Value =
            serde_json::from_reader((&mut self.0).take(length.parse().unwrap())).unwrap();
        assert_eq!(response["call"], call, "{response}");
        response["body"].take()
    }
}

fn key(seat: usize) -> String {
    seat.to_string().repeat(32)
}

fn choose(question: &Value) -> Value {
    match question["kind"].as_str().unwrap() {
        "declare" if question["may_roll"] == true => json!({"kind": "roll"}),
        "declare" => json!({"kind": "go_without_roll", "to": question["without_roll"][0]}),
        "move" => json!({"kind": "move", "to": question["destinations"].as_array().unwrap().last()}),
        "suggest" => json!({"kind": "suggest", "cards": ["Mr. Green", "Rope", question["room"]]}),
        "show" => json!({"kind": "show", "card": question["held"][0]}),
        _ => json!({"kind": "pass"}),
    }
}

/// By the table's revision, which counts its actions.
#[derive(Default)]
struct Times {
    sent: HashMap<u64, Instant>,
    seen: HashMap<u64, Instant>,
}

fn play(port: u16, table: &Value, seat: usize) -> Times {
    let mut connection = Connection::new(port);
    let mut times = Times::default();
    let (mut frames, mut known) = (0, None);
    while known != Some(ACTIONS) {
        let look = json!({"table": table, "keys": [key(seat)], "from": frames, "revision": known});
        let news = connection.ask("clue_table", look);
        let revision = news["revision"].as_u64().unwrap();
        times.seen.extend((known.unwrap_or(0) + 1..=revision).map(|seen| (seen, Instant::now())));
        known = Some(revision);
        frames += news["frames"].as_array().unwrap().len();
        if let Some(asked) = news["asked"].as_object().filter(|_| revision < ACTIONS) {
            std::thread::sleep(THINKING);
            let choice = choose(&asked["question"]);
            times.sent.insert(revision + 1, Instant::now());
            let decision = json!({"table": table, "keys": [key(seat)], "number": 0, "prompt": asked["prompt"], "choice": choice});
            connection.ask("clue_act", decision);
        }
    }
    times
}

/// For each action, from its sending until the last seat had seen it.
fn delays(seats: &[Times]) -> Vec<Duration> {
    let sent = seats.iter().flat_map(|seat| &seat.sent);
    sent.map(|(action, &sent)| seats.iter().map(|seat| seat.seen[action] - sent).max().unwrap()).collect()
}

fn start(data: &std::path::Path, port: u16) -> (Child, u16) {
    let mut command = super::deduce(&format!("web --no-open --port {port}"));
    let mut server = command.env("XDG_DATA_HOME", data).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(server.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    (server, line.rsplit(':').next().unwrap().parse().unwrap())
}

pub fn run() {
    // Beside the build, as the usual temporary folder may be in memory.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (mut server, port) = start(data.path(), 0);
    let person =
        |seat| json!({"kind": "person", "name": format!("P{seat}"), "key": key(seat), "is_lent": false});
    let new_table =
        json!({"game": "full", "host": key(9), "chairs": (0..SEATS).map(person).collect::<Value>()});
    let tables: Vec<Value> =
        (0..TABLES).map(|_| Connection::new(port).ask("clue_new", new_table.clone())).collect();
    let times: Vec<Times> = std::thread::scope(|scope| {
        let seats = tables.iter().flat_map(|table| (0..SEATS).map(move |seat| (table, seat)));
        let players: Vec<_> =
            seats.map(|(table, seat)| scope.spawn(move || play(port, table, seat))).collect();
        players.into_iter().map(|player| player.join().unwrap()).collect()
    });
    super::spread(
        "tables: an action until all four have seen it",
        times.chunks(SEATS).flat_map(delays).collect(),
    );
    println!("tables: server {}", super::crowd::status(server.id(), "VmHWM"));
    server.kill().unwrap();
    server.wait().unwrap();

    let (mut server, port) = start(data.path(), port);
    let look =
        |table| Connection::new(port).ask("clue_table", json!({"table": table, "keys": [], "from": 0}));
    let kept: u64 = tables.iter().map(|table| look(table)["revision"].as_u64().unwrap()).sum();
    println!("tables: {kept} actions are there after a kill");
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(kept, TABLES as u64 * ACTIONS);
}
