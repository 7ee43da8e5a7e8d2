//! 200 tables at once on loopback, with a tenth of the clients misbehaving.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Barrier;
use std::time::Duration;

use deduce_clue::{Board, BotKind};
use deduce_referee::Client;

const CLIENTS: usize = 1200;
const RUDE: [&[u8]; 4] = [b"silent\n", b"bytes\n\xff\xfe\n", b"half\nro", b"cheat\nroll\n(0 0)\n"];

pub fn run() {
    // One game more than is played keeps the server alive, so that its peak can be read.
    let (mut server, port) = super::serve("-n 0 --games 201 --timeout 5");
    let board = Board::classic();
    let all_seated = Barrier::new(CLIENTS / 10 + 1);
    let finished = std::thread::scope(|scope| {
        let client = |number: usize| {
            std::thread::sleep(Duration::from_micros(300));
            let (board, all_seated) = (&board, &all_seated);
            scope.spawn(move || {
                if number.is_multiple_of(10) {
                    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
                    stream.write_all(RUDE[number / 10 % RUDE.len()]).unwrap();
                    all_seated.wait();
                    let _ = stream.read_to_end(&mut Vec::new());
                    return false;
                }
                // The pause keeps every table open until the last has begun.
                let mut think = |_: &deduce_clue::View<'_>, _| std::thread::sleep(Duration::from_millis(100));
                Client::new("polite", BotKind::Sensible, number as u64)
                    .race(("127.0.0.1", port), board, 0, &mut think)
                    .is_ok()
            })
        };
        let clients: Vec<_> = (0..CLIENTS).map(client).collect();
        all_seated.wait();
        let threads = status(server.id(), "Threads");
        (clients.into_iter().map(|client| usize::from(client.join().unwrap())).sum::<usize>(), threads)
    });
    println!(
        "crowd: {} polite clients finished; server {}, {}",
        finished.0,
        finished.1,
        status(server.id(), "VmHWM")
    );
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(finished.0, CLIENTS - CLIENTS / 10);
}

pub fn status(process: u32, key: &str) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status
        .lines()
        .find(|line| line.starts_with(key))
        .map_or(format!("{key} is known on Linux only"), |line| line.replace('\t', " "))
}
