//! A crowd at `deduce web --public`, over loopback: tables of four that each make an action every five seconds, and one
//! client that floods. Each seat follows its table as a page does. `TABLES` in the environment changes their number.

use std::io::{self, BufRead};
use std::net::Ipv4Addr;
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until};

const SEATS: usize = 4;
const PACE: Duration = Duration::from_secs(5);
const ACTIONS: u32 = 18;
/// Together they send 500 requests a second, or as many as are answered.
const FLOODERS: u32 = 100;

/// As from a proxy, for the visitor of that number.
struct Connection {
    stream: BufReader<TcpStream>,
    visitor: Ipv4Addr,
}

impl Connection {
    async fn new(port: u16, visitor: u32) -> io::Result<Self> {
        // One address has too few ports.
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::new(127, 0, 1, 1 + (visitor % 200) as u8), 0).into())?;
        let stream =
            BufReader::with_capacity(1024, socket.connect((Ipv4Addr::LOCALHOST, port).into()).await?);
        Ok(Self { stream, visitor: Ipv4Addr::from_bits(0x0A00_0000 + visitor) })
    }

    /// Gives `null` for anything but an answer.
    async fn send(&mut self, call: &str, body: &Value) -> io::Result<Value> {
        let request = json!({"call": call, "body": body}).to_string();
        let head = format!("POST /api/ask HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {}", self.visitor);
        self.stream
            .write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{request}", request.len()).as_bytes())
            .await?;
        let (mut line, mut length) = (String::new(), 0);
        while line != "\r\n" {
            line.clear();
            if self.stream.read_line(&mut line).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            length =
                line.strip_prefix("content-length: ").map_or(length, |length| length.trim().parse().unwrap());
        }
        let mut response = vec![0; length];
        self.stream.read_exact(&mut response).await?;
        Ok(serde_json::from_slice(&response).unwrap_or_default())
    }

    async fn ask(&mut self, call: &str, body: &Value) -> io::Result<Value> {
        let mut response = self.send(call, body).await?;
        assert_eq!(response["call"], call, "{response}");
        Ok(response["body"].take())
    }
}

fn key(number: usize) -> String {
    format!("{number:032x}")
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

/// What happened at one table. Its revision counts its actions.
#[derive(Default)]
struct Record {
    /// By action, when it was due.
    sent: Vec<Instant>,
    /// By seat and action.
    seen: [Vec<Instant>; SEATS],
    acknowledged: u64,
}
type Shared = Arc<Mutex<Record>>;

async fn follow(
    mut connection: Connection,
    table: usize,
    seat: usize,
    record: Shared,
    decisions: mpsc::UnboundedSender<Value>,
) -> io::Result<()> {
    let (mut frames, mut known) = (0, None);
    loop {
        let look = json!({"table": key(table), "keys": [key(seat)], "from": frames, "revision": known});
        let news = connection.ask("clue_table", &look).await?;
        let revision = news["revision"].as_u64();
        record.lock().unwrap().seen[seat].resize(revision.unwrap() as usize, Instant::now());
        frames += news["frames"].as_array().unwrap().len();
        if let Some(asked) = news["asked"].as_object().filter(|_| revision != known) {
            let choice = choose(&asked["question"]);
            let _ = decisions.send(json!({"table": key(table), "keys": [key(seat)], "number": 0, "prompt": asked["prompt"], "choice": choice}));
        }
        known = revision;
    }
}

/// Until the server is killed.
async fn play(
    port: u16,
    table: usize,
    arrival: Instant,
    first_action: Instant,
    record: Shared,
) -> io::Result<()> {
    sleep_until(arrival).await;
    let person =
        |seat| json!({"kind": "person", "name": format!("P{seat}"), "key": key(seat), "is_lent": false});
    let chairs: Value = (0..SEATS).map(person).collect();
    let new = json!({"table": key(table), "game": "full", "host": key(0), "chairs": chairs, "waits": false});
    Connection::new(port, table as u32).await?.ask("clue_new", &new).await?;
    let (sender, mut decisions) = mpsc::unbounded_channel();
    for seat in 0..SEATS {
        tokio::spawn(follow(
            Connection::new(port, table as u32).await?,
            table,
            seat,
            record.clone(),
            sender.clone(),
        ));
    }
    sleep_until(first_action - Duration::from_secs(1)).await;
    let (mut connection, mut due) = (Connection::new(port, table as u32).await?, first_action);
    while let Some(decision) = decisions.recv().await {
        sleep_until(due).await;
        record.lock().unwrap().sent.push(due);
        connection.ask("clue_act", &decision).await?;
        record.lock().unwrap().acknowledged += 1;
        due += PACE;
    }
    Ok(())
}

/// The costliest things that a stranger may ask, all from one address.
async fn flood(port: u16, flooder: u32, answered: Arc<Mutex<[u64; 2]>>) -> io::Result<()> {
    let mut connection = Connection::new(port, 1 << 20).await?;
    let rows = json!([{"guess": "11223344", "correct": 1, "misplaced": 2}]);
    let champions = vec![json!({"kind": "bot", "name": "champion"}); 6];
    let notepad = std::fs::read_to_string("examples/notepad.json").unwrap();
    for count in 0.. {
        let table = key((1 << 40) + flooder as usize * 100_000 + count);
        let (call, body) = match (flooder as usize + count) % 4 {
            0 => (
                "mastermind_hint",
                json!({"pegs": 8, "colors": 10, "repeats": true, "rows": rows, "turns": 10}),
            ),
            1 => ("clue_new", json!({"table": table, "game": "full", "chairs": champions, "waits": false})),
            2 => ("notepad_import", notepad.as_str().into()),
            _ => ("clue_table", json!({"table": table, "keys": [], "from": 0})),
        };
        let is_answered = connection.send(call, &body).await?["call"] == call;
        answered.lock().unwrap()[usize::from(is_answered)] += 1;
        sleep(Duration::from_secs(1) * FLOODERS / 500).await;
    }
    Ok(())
}

fn start(data: &std::path::Path) -> (Child, u16) {
    let mut command = super::deduce("web --public http://localhost --port 0 --data");
    let mut server = command.arg(data).stderr(Stdio::piped()).spawn().unwrap();
    let line = io::BufReader::new(server.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    (server, line.rsplit(':').next().unwrap().parse().unwrap())
}

async fn measure(tables: u32) {
    // Beside the build, as the usual temporary folder may be in memory.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (mut server, port) = start(data.path());
    let (began, arrivals) = (Instant::now(), Duration::from_millis(4) * tables);
    let first = began + arrivals + Duration::from_secs(2);
    let records: Vec<Shared> = (0..tables).map(|_| Shared::default()).collect();
    for (table, record) in (0..).zip(&records) {
        tokio::spawn(play(
            port,
            table as usize,
            began + arrivals * table / tables,
            first + PACE * table / tables,
            record.clone(),
        ));
    }
    sleep_until(first).await;
    let flooded = Arc::<Mutex<[u64; 2]>>::default();
    (0..FLOODERS).for_each(|flooder| drop(tokio::spawn(flood(port, flooder, flooded.clone()))));
    // The kill comes in the middle of one more round of actions.
    sleep_until(first + PACE * (ACTIONS + 1) + PACE / 2).await;
    println!("tables: server {}", super::crowd::status(server.id(), "VmHWM"));
    server.kill().unwrap();
    server.wait().unwrap();
    sleep(Duration::from_secs(2)).await;

    // An action that was never sent or seen counts as a minute late.
    let delay = |record: &Record, action: usize| {
        let seen = record.seen.iter().map(|seen| Some(*seen.get(action)? - *record.sent.get(action)?));
        seen.map(|delay| delay.unwrap_or(Duration::from_secs(60))).max().unwrap()
    };
    let delays = records
        .iter()
        .flat_map(|record| (0..ACTIONS as usize).map(|action| delay(&record.lock().unwrap(), action)));
    super::spread(&format!("tables: {tables}, an action until all four have seen it"), delays.collect());
    let [refused, answered] = *flooded.lock().unwrap();
    println!("tables: the flood had {answered} requests answered, and {refused} refused");

    let (mut server, port) = start(data.path());
    let (mut acknowledged, mut lost) = (0, 0);
    for (table, record) in records.iter().enumerate() {
        let look = json!({"table": key(table), "keys": [], "from": 1000});
        let news = Connection::new(port, table as u32).await.unwrap().ask("clue_table", &look).await.unwrap();
        let count = record.lock().unwrap().acknowledged;
        (acknowledged, lost) =
            (acknowledged + count, lost + count.saturating_sub(news["revision"].as_u64().unwrap()));
    }
    println!("tables: a kill lost {lost} of {acknowledged} acknowledged actions");
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(lost, 0);
}

pub fn run() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let most = getrlimit(Resource::Nofile).maximum;
        setrlimit(Resource::Nofile, Rlimit { current: most, maximum: most }).unwrap();
    }
    let tables = std::env::var("TABLES").map_or(2000, |tables| tables.parse().unwrap());
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(measure(tables));
}
