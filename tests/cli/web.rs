//! Who the web server answers. The pages themselves are tested in `tests/browser`.

use crate::support::{Peer, start};

pub fn status(port: u16, target: &str, headers: &str) -> String {
    Peer::join(port, format!("GET {target} HTTP/1.1\r\n{headers}\r\n\r\n")).line()[9..12].to_owned()
}

#[test]
fn only_its_own_pages_are_answered() {
    let mut server = start("web --port 0 --no-open");
    let port = server.port();
    let own = format!("Host: 127.0.0.1:{port}");
    assert_eq!(status(port, "/js/app.js", &own), "200");
    assert_eq!(status(port, "/../Cargo.toml", &own), "404");
    assert_eq!(status(port, "/", "Host: elsewhere.example"), "403");
    assert_eq!(status(port, "/", &format!("{own}\r\nOrigin: http://elsewhere.example")), "403");
}

#[cfg(target_os = "linux")]
#[test]
fn the_lan_token_is_needed_and_outlasts_a_restart() {
    let scratch = crate::support::Scratch::new();
    let token = || {
        let mut command = std::process::Command::new(crate::support::BINARY);
        command.env("XDG_DATA_HOME", scratch.path("data"));
        let mut server = crate::support::start_from(command, "web --port 0 --no-open --lan");
        let line = server.error_line();
        let (port, token) = line.trim().rsplit_once(':').unwrap().1.split_once("/?token=").unwrap();
        let ask = |target: &str, cookie: &str| {
            status(port.parse().unwrap(), target, &format!("Host: localhost\r\nCookie: deduce={cookie}"))
        };
        assert_eq!(
            [ask("/", "0"), ask(&format!("/?token={token}"), ""), ask("/", token)],
            ["403", "303", "200"]
        );
        let named = |name: &str| {
            status(port.parse().unwrap(), "/", &format!("Host: {name}\r\nCookie: deduce={token}"))
        };
        let own = gethostname::gethostname().into_string().unwrap();
        let own = format!("{}.local:{port}", own.split('.').next().unwrap());
        assert_eq!([named(&own), named("not-this-machine.local")], ["200", "403"]);
        token.to_owned()
    };
    assert_eq!(token(), token());
    scratch.write("data/deduce/lan-token.json", include_str!("../fixtures/v1/lan-token.json"));
    assert_eq!(token(), "00112233445566778899aabbccddeeff");
}

#[test]
fn the_pages_types_are_those_of_the_service() {
    for (path, text) in deduce_service::generated_files() {
        assert!(std::fs::read_to_string(path).unwrap() == text, "{path} is stale: run `npm run types`");
    }
}

#[cfg(unix)]
#[test]
fn idle_connections_neither_lock_others_out_nor_last() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -n 64; exec \"$0\" \"$@\"", crate::support::BINARY]);
    let mut server = crate::support::start_from(limited, "web --port 0 --no-open");
    let port = server.port();
    let crowd: Vec<Peer> = (0..100).map(|_| Peer::join(port, "")).collect();
    let post = "POST /api/ask HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{";
    let [mut idle, mut half_a_head, mut half_a_body] =
        ["", "GET / HT", post].map(|sent| Peer::join(port, sent));
    assert_eq!(status(port, "/", "Host: localhost"), "200");
    assert!(half_a_body.line().contains(" 400 "));
    assert_eq!([idle.line(), half_a_head.line()], ["", ""]);
    drop(crowd);
}

#[test]
fn a_page_of_another_build_is_told_to_reload() {
    let mut server = start("web --port 0 --no-open");
    let port = server.port();
    let ask = |header: &str| {
        let body = r#"{"call":"palette","body":null}"#;
        let headers =
            format!("Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
        Peer::join(port, format!("POST /api/ask HTTP/1.1\r\n{headers}\r\n{header}\r\n\r\n{body}")).line()
            [9..12]
            .to_owned()
    };
    assert_eq!(["Accept: */*", "Deduce-Build: old"].map(ask), ["200", "409"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_table_that_lost_an_earlier_game_says_so_and_drafts_are_cleared() {
    let scratch = crate::support::Scratch::new();
    let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let table = include_str!("../fixtures/table-v1.jsonl");
    scratch.write(&format!("deduce/tables/{port}/cut.jsonl"), &table[..table.len() - 50]);
    let draft = scratch.write(&format!("deduce/tables/{port}/.cut.jsonl.a1B2c3"), "{");
    let mut command = std::process::Command::new(crate::support::BINARY);
    command.env("XDG_DATA_HOME", scratch.path(""));
    let mut server = crate::support::start_from(command, &format!("web --port {port} --no-open"));
    assert_eq!(server.port(), port);
    assert!(
        server.error_line().contains("cut.jsonl is cut off or damaged. It opens without 1 earlier game.")
    );
    assert!(!std::fs::exists(draft).unwrap());
}
