//! What a stranger can and cannot get from `deduce web --public`.

use std::io::Read;
use std::process::Command;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::support::{BINARY, Peer, Running, Scratch, start_from};

struct Server {
    port: u16,
    running: Running,
}

fn start(scratch: &Scratch, line: &str) -> Running {
    let mut command = Command::new(BINARY);
    command.current_dir(scratch.path("")).env("XDG_DATA_HOME", scratch.path("home"));
    start_from(command, line)
}

fn id(number: usize) -> String {
    format!("{number:032x}")
}

fn new_table(number: usize) -> Value {
    let chair = json!({"kind": "person", "name": "Ann", "key": id(7), "is_lent": false});
    json!({"table": id(number), "game": "speed", "host": id(7), "chairs": [chair], "waits": true})
}

fn visit(table: &str, keys: &[String]) -> Value {
    json!({"table": table, "keys": keys, "from": 0})
}

impl Server {
    fn start(scratch: &Scratch) -> Self {
        let mut running = start(scratch, "web --public https://games.example --port 0 --data tables");
        Self { port: running.port(), running }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> Peer {
        let head = format!(
            "{start} HTTP/1.1\r\nHost: games.example\r\nConnection: close\r\n{headers}Content-Length: {}",
            body.len()
        );
        Peer::join(self.port, format!("{head}\r\n\r\n{body}"))
    }

    fn fetch(&self, start: &str, headers: &str, body: &str) -> String {
        let mut response = String::new();
        self.send(start, headers, body).0.read_to_string(&mut response).unwrap();
        response
    }

    fn ask_as(&self, address: &str, call: &str, body: Value) -> Value {
        let request = json!({"call": call, "body": body}).to_string();
        let response = self.fetch("POST /api/ask", &format!("X-Forwarded-For: {address}\r\n"), &request);
        response.split_once("\r\n\r\n").unwrap().1.parse::<Value>().unwrap()["body"].take()
    }

    fn ask(&self, call: &str, body: Value) -> Value {
        self.ask_as("192.0.2.1", call, body)
    }
}

#[test]
fn a_shared_link_has_a_description_and_a_picture() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let page = server.fetch("GET /", "", "");
    assert!(
        page.contains("og:description") && page.contains(r#"content="https://games.example/preview.png""#)
    );
    assert!(server.fetch("HEAD /preview.png", "", "").contains("image/png"));
}

#[test]
fn a_visitor_reaches_a_table_by_its_id_and_nothing_else() {
    let scratch = Scratch::new();
    let own_table = include_str!("../fixtures/table-v1.jsonl");
    scratch.write("private.jsonl", own_table);
    let server = Server::start(&scratch);
    assert_eq!(server.ask("clue_new", new_table(1)), Value::Null);
    assert_eq!(
        server.ask("invite", format!("#/clue/{}", id(1)).into())["links"],
        json!([format!("https://games.example/#/clue/{}", id(1))])
    );
    assert_eq!(server.ask("clue_table", visit(&id(1), &[]))["party"]["reach"]["days_kept"], 30);
    assert_eq!(server.ask("clue_lobby", Value::Null)["games"], json!([]));
    for table in [id(2), "../private".into(), scratch.path("private")] {
        assert_eq!(server.ask("clue_table", visit(&table, &[])), Value::Null);
    }
    // Not even the host gets the cards and the keys.
    assert_eq!(server.ask("clue_export", visit(&id(1), &[id(7)])), Value::Null);
    assert_eq!(server.ask("clue_close", visit(&id(1), &[id(8)]))["kind"], "not_host");
    let copy = json!({"table": id(1), "text": own_table, "may_go_back": true});
    for (call, body) in [("clue_import", copy.clone()), ("clue_check", copy), ("clue_replay", "".into())] {
        assert_eq!(server.ask(call, body)["kind"], "not_on_this_server");
    }
    let print = |messages: &str| {
        let words = json!({"language": "de", "messages": messages.parse::<Value>().unwrap()});
        server.ask(
            "puzzles_on_paper",
            json!({"game": "clue", "level": 1, "seed": 1, "count": 1, "words": words}),
        )
    };
    assert!(print(include_str!("../../crates/words/locales/de.json")).is_string());
    assert_eq!(print(r#"{"list.and": "of any length"}"#)["kind"], "not_on_this_server");
    let file = std::fs::metadata(scratch.path(&format!("tables/{}.jsonl", id(1)))).unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file) & 0o777, 0o600);
    for path in ["/../private.jsonl", &format!("/tables/{}.jsonl", id(1)), "/%2e%2e/private.jsonl"] {
        assert!(server.fetch(&format!("GET {path}"), "", "").starts_with("HTTP/1.1 404"));
    }
    let from = |origin| {
        server.fetch("POST /api/ask", &format!("Origin: {origin}\r\n"), r#"{"call":"ping","body":null}"#)
    };
    assert!(
        from("https://elsewhere.example").starts_with("HTTP/1.1 403")
            && from("https://games.example").starts_with("HTTP/1.1 200")
    );
    for response in [server.fetch("GET /", "", ""), from("null")] {
        for header in
            ["referrer-policy: no-referrer", "strict-transport-security", "frame-ancestors 'none'", "nosniff"]
        {
            assert!(response.contains(header), "{header}");
        }
        assert!(!response.contains("set-cookie"));
    }
}

#[test]
fn one_address_runs_out_of_tables_and_of_open_requests_and_others_do_not() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    // What it writes before the proxy's own entry counts for nothing.
    let open =
        |number| server.ask_as(&format!("10.0.{}.1, 192.0.2.1", number % 250), "clue_new", new_table(number));
    assert_eq!((0..400).find(|&number| !open(number).is_null()), Some(300));
    assert_eq!([open(300)["kind"].take(), open(5)], [json!("opened_too_many"), Value::Null]);
    assert_eq!(server.ask_as("192.0.2.2", "clue_new", new_table(300)), Value::Null);

    // Each keeps its place for as long as the server waits for its body.
    let head = "POST /api/ask HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 192.0.2.3\r\nContent-Length: 9\r\nExpect: 100-continue\r\n\r\n";
    let mut waiting = Vec::new();
    let is_refused = |_: &usize| {
        waiting.push(Peer::join(server.port, head));
        waiting.last_mut().unwrap().line().contains(" 429 ")
    };
    assert_eq!((0..501).find(is_refused), Some(500));
    assert_eq!(server.ask("clue_table", visit(&id(1), &[]))["revision"], 0);
}

#[test]
fn a_stop_is_clean_and_only_an_idle_table_expires() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    for number in 1..=3 {
        server.ask("clue_new", new_table(number));
    }
    start(&scratch, "web --public https://games.example --port 0 --data tables")
        .finish()
        .fails(1, "another server");
    let pid = rustix::process::Pid::from_child(&server.running.child);
    rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
    server.running.finish().notes("Stopping.");

    scratch.write("tables/notes.jsonl", "");
    scratch.write(&format!("tables/{}.jsonl", id(3)), "{");
    for (name, days) in [(id(1), 29), (id(2), 31), ("notes".into(), 31)] {
        let file = std::fs::File::open(scratch.path(&format!("tables/{name}.jsonl"))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    }
    let mut server = Server::start(&scratch);
    assert_eq!(
        [1, 2].map(|number| server.ask("clue_table", visit(&id(number), &[])).is_object()),
        [true, false]
    );
    let (told, logged) =
        (server.ask("clue_table", visit(&id(3), &[])).to_string(), server.running.error_line());
    assert!(logged.contains("cannot be read") && told.contains("unforeseen"), "{logged}");
    assert!([told, logged].iter().all(|text| !text.contains(&id(3)) && !text.contains("tables/")));
    assert!(std::fs::exists(scratch.path("tables/notes.jsonl")).unwrap());
}

#[test]
fn the_health_check_fails_once_nothing_can_be_stored() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch);
    let health = || server.fetch("GET /healthz", "", "")[9..12].to_owned();
    assert_eq!(health(), "200");
    std::fs::remove_dir_all(scratch.path("tables")).unwrap();
    scratch.write("tables", "");
    assert_eq!(server.ask("clue_new", new_table(1))["kind"], "not_stored");
    let later = (0..600).map(|_| std::thread::sleep(Duration::from_millis(100))).map(|()| health());
    assert_eq!(later.into_iter().find(|status| status != "200").unwrap(), "503");
}

#[test]
fn a_wrong_address_or_app_is_refused() {
    let scratch = Scratch::new();
    let run = |flags: &str| start(&scratch, &format!("web --port 0 {flags}")).finish();
    for address in ["games.example", "ftp://games.example", "https://games.example/#/clue"] {
        run(&format!("--public {address}")).fails(2, "such as https://");
    }
    run("--public https://games.example --lan").fails(2, "--lan");
    run("--bind 0.0.0.0").fails(2, "--public");
    run("--public https://games.example --app .").fails(1, "not an app");
    for name in ["sw.js", "manifest.json", "preview.png", "app-1/js/app.js"] {
        scratch.write(name, "");
    }
    scratch.write("index.html", r#"<script src="app-1/js/app.js">"#);
    run("--public https://games.example --app .").fails(1, "another version");
}
