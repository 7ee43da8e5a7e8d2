//! What a guest of `deduce web --lan` can and cannot take.

use std::io::Read;

use serde_json::{Value, json};

use crate::support::{BINARY, Peer, Running, Scratch, start_from};
use crate::web::status;

struct Server {
    port: u16,
    token: String,
    running: Running,
    _data: Scratch,
}

impl Server {
    fn start() -> Self {
        let (data, mut command) = (Scratch::new(), std::process::Command::new(BINARY));
        command.env("XDG_DATA_HOME", data.path(""));
        let mut running = start_from(command, "web --port 0 --no-open --lan");
        let line = running.error_line();
        let (port, token) = line.trim().rsplit_once(':').unwrap().1.split_once("/?token=").unwrap();
        Self { port: port.parse().unwrap(), token: format!("deduce={token}"), running, _data: data }
    }

    /// Sends only so many of the body's bytes.
    fn send(&self, cookie: &str, body: &str, bytes: usize) -> Peer {
        let head = format!(
            "Host: localhost\r\nConnection: close\r\nCookie: {cookie}\r\nContent-Length: {}",
            body.len()
        );
        Peer::join(self.port, format!("POST /api/ask HTTP/1.1\r\n{head}\r\n\r\n{}", &body[..bytes]))
    }

    fn ask(&self, cookie: &str, call: &str, body: Value) -> Value {
        let (request, mut response) = (json!({"call": call, "body": body}).to_string(), String::new());
        self.send(cookie, &request, request.len()).0.read_to_string(&mut response).unwrap();
        response.split_once("\r\n\r\n").unwrap().1.parse::<Value>().unwrap()["body"].take()
    }

    fn new_table(&self) -> Value {
        let chairs = json!([{"kind": "open"}, {"kind": "open"}, {"kind": "open"}]);
        let new = json!({"table": "a".repeat(32), "game": "speed", "host": "1".repeat(32), "chairs": chairs, "waits": true});
        assert_eq!(self.ask(&self.token, "clue_new", new.clone()), Value::Null);
        new["table"].clone()
    }

    fn busy_threads(&self) -> usize {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.running.child.id())).unwrap().flatten();
        threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("stat")).ok())
            .filter(|about| about.contains(") R "))
            .count()
    }
}

/// Each of its many suggestions leaves a count of deals that takes seconds.
fn long_review() -> String {
    let card = |category: usize, number: usize| format!("{category}-{}-", number % 5);
    let categories: serde_json::Map<_, _> = (0..6)
        .map(|category| (category.to_string(), (0..5).map(|number| card(category, number)).collect()))
        .collect();
    let suggestion = |number: usize| {
        let cards: Vec<_> =
            (0..6).map(|category| card(category, number * (category + 1) / 3 + number / 7)).collect();
        json!({"type": "suggestion", "by": "P0", "cards": cards, "refuted_by": format!("P{}", 1 + number % 9),
                "skipped": (1..1 + number % 9).map(|seat| format!("P{seat}")).collect::<Vec<_>>()})
    };
    let players: Vec<_> = (0..10).map(|seat| json!({"name": format!("P{seat}")})).collect();
    let events: Vec<_> = (0..20).cycle().take(600).map(suggestion).collect();
    let notepad =
        json!({"version": 1, "categories": categories, "players": players, "me": "P0", "events": events});
    json!({"call": "notepad_review", "body": {"notepad": notepad, "has_no_board": false}}).to_string()
}

#[test]
fn others_are_answered_while_a_guest_takes_all_it_can_and_its_work_ends_when_it_hangs_up() {
    let server = Server::start();
    let (guest, review) = (format!("deduce-guest-{}=1", server.new_table().as_str().unwrap()), long_review());
    let mut greedy: Vec<Peer> = (0..6).map(|_| server.send(&guest, &review, review.len())).collect();
    greedy.extend((0..150).map(|_| server.send(&guest, &review, 1000)));
    assert!(server.send(&guest, &" ".repeat(300 << 10), 0).line().contains(" 413 "));

    assert!(server.new_table().is_string());
    let small = json!({"version": 1, "categories": {"x": ["a", "b", "c"]}, "players": [{"name": "A"}, {"name": "B"}], "events": []});
    assert_eq!(server.ask(&server.token, "notepad_first_certain", small.clone()), Value::Null);
    assert!(server.busy_threads() > 0);
    drop(greedy);
    // It would wait behind all six, if they went on.
    assert_eq!(server.ask(&guest, "notepad_analyse", small)["report"]["deals"], "6");
}

#[test]
fn a_link_to_a_match_opens_that_page_and_not_the_server() {
    let server = Server::start();
    let invitation = server.ask(&server.token, "invite", "#/duel/name=Ann".into());
    // A machine with no network has no link to give.
    let Some(link) = invitation["links"][0].as_str() else { return };
    assert!(!link.contains(server.token.trim_start_matches("deduce=")));
    let pass = link.split_once("?pass=").unwrap().1.split_once('#').unwrap().0;
    assert_eq!(status(server.port, &format!("/?pass={pass}"), "Host: localhost"), "303");
    assert_eq!(
        status(server.port, &format!("/?pass={}", pass.replace("duel.", "puzzles.a")), "Host: localhost"),
        "403"
    );
    let guest = format!("deduce-pass-{pass}=1");
    let game = json!({"code": "4x6-7", "guesses": [], "gave_up": false});
    assert_eq!(server.ask(&guest, "mastermind_game", game)["remaining"], 1296);
    assert_eq!(server.ask(&guest, "clue_lobby", Value::Null)["kind"], "not_invited");
    assert_eq!(server.ask(&server.token, "invite", "#/data".into()), Value::Null);
}

#[test]
fn a_made_up_table_opens_only_the_news_that_it_is_gone() {
    let server = Server::start();
    let (cookie, table) = (format!("deduce-guest-{}=1", "a".repeat(32)), "a".repeat(32));
    let invite = || server.ask(&cookie, "invite", format!("#/clue/{table}").into());
    assert_eq!(invite()["kind"], "not_invited");
    assert_eq!(
        server.ask(&cookie, "clue_table", json!({"table": table, "keys": [], "from": 0})),
        Value::Null
    );
    server.new_table();
    assert_eq!(invite()["kind"], Value::Null);
}
