//! One server, many clients, and some of them misbehave.

use std::io::Write;
use std::time::Duration;

use deduce_clue::{Board, BotKind};
use deduce_referee::Client;

use crate::support::{Peer, start};

#[test]
fn no_client_holds_up_another() {
    let mut server = start("clue serve -p 0 -s 5 --games 46 --timeout 3 --seed 1");
    let port = server.port();
    let refused =
        [(&b""[..], "no name came"), (b"\xff\xfe\n", "not UTF-8"), (&[b'x'; 5000], "over 1024 bytes")];
    let endless = [&b"long\n"[..], &[b'r'; 5000]].concat();
    let seated = [
        (&b"\x1b[2Jsilent\n"[..], "no answer"),
        (b"bytes\n\xff\n", "not UTF-8"),
        (&endless, "over 1024 bytes"),
        (b"half\nro", "not ended"),
    ];
    let mut rude: Vec<_> =
        refused.iter().chain(&seated).map(|&(greeting, why)| (Peer::join(port, greeting), why)).collect();
    let _deaf = Peer::join(port, "deaf\nroll\n");
    let mut dribbler = Peer::join(port, "dribbler\n");
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while dribbler.0.get_mut().write_all(b" ").is_ok() {
                std::thread::sleep(Duration::from_millis(100));
            }
        });
        let polite = |_| {
            scope.spawn(|| {
                Client::new("polite", BotKind::Sensible, 0).race(
                    ("127.0.0.1", port),
                    &Board::classic(),
                    0,
                    &mut |_, _| {},
                )
            })
        };
        let clients: Vec<_> = (0..39).map(polite).collect();
        clients.into_iter().for_each(|client| assert!(client.join().unwrap().unwrap().turns >= 8));
        for (peer, why) in &mut rude {
            let farewell =
                std::iter::repeat_with(|| peer.line()).find(|line| !line.starts_with('(')).unwrap();
            assert!(farewell.starts_with(';') && farewell.contains(*why), "{why}: {farewell}");
        }
        polite(0).join().unwrap().unwrap();
    });
    let server = server.finish();
    let (results, _standings) = server.out.split_once("\n\nplayer ").unwrap();
    assert_eq!((results.lines().count(), server.err.lines().count()), (46, 6), "{server:#?}");
    assert!(!server.err.contains('\x1b') && !server.err.contains("polite"));
}

#[test]
fn a_client_that_leaves_while_waiting_takes_no_seat() {
    let mut server = start("clue serve -p 0 -n 4 -s 4");
    let port = server.port();
    let mut leaver = Peer::join(port, "leaver\n");
    leaver.0.get_ref().shutdown(std::net::Shutdown::Write).unwrap();
    assert!(leaver.line().starts_with(';'));
    let clients = [0; 2].map(|_| start(&format!("clue play 127.0.0.1 {port} --bot sensible")));
    assert_eq!(clients.map(|client| client.finish().code), [0, 0]);
    let notes = server.finish().err;
    assert!(notes.lines().all(|note| note.starts_with("Waiting with 1 of 2 clients: ")), "{notes}");
}
