//! Signals, and logs that fail: what was done so far is kept.

use std::io::Read;
use std::net::TcpListener;
use std::process::Command;

use crate::support::{BINARY, Peer, Running, Scratch, run, start, start_from};

fn signal(running: &Running, name: &str) {
    let sent = Command::new("sh").args(["-c", &format!("kill -s {name} {}", running.child.id())]).status();
    assert!(sent.unwrap().success());
}

fn start_after(shell_setup: &str, line: &str) -> Running {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{shell_setup}; exec \"$0\" \"$@\""), BINARY]);
    start_from(shell, line)
}

#[test]
fn a_search_that_is_stopped_twice_at_its_very_start_saves_a_strategy() {
    let scratch = Scratch::new();
    let (out, checkpoint) = (scratch.path("out.json"), scratch.path("checkpoint.json"));
    let search = start(&format!(
        "mastermind strategy optimal --pegs 8 --colors 4 --memory 100 --out {out} --checkpoint {checkpoint}"
    ));
    // The first checkpoint is written just before the search begins.
    crate::support::wait_for_file(&checkpoint);
    signal(&search, "TERM");
    signal(&search, "INT");
    search.finish().says("65,536 secrets").notes("Stopping").notes("Stopped early");
    run(&format!("mastermind verify {out}")).says("65,536 secrets");
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let mut server = start_after("trap '' HUP", "clue serve -p 0 --games 2");
    let port = server.port();
    signal(&server, "HUP");
    run(&format!("clue play 127.0.0.1 {port} --bot sensible --games 2")).says("of 2 games");
    assert_eq!(server.finish().says("Game 2").err, "");
}

#[test]
fn a_stopped_server_prints_its_standings_without_the_game_that_it_dropped() {
    let mut server = start("clue serve -p 0 -s 5 --games 9 --timeout 500");
    let port = server.port();
    run(&format!("clue play 127.0.0.1 {port} --bot sensible")).says("Game 1");
    let mut dawdler = Peer::join(port, "dawdler\n");
    assert!(dawdler.line().starts_with("(("));
    signal(&server, "TERM");
    assert!(dawdler.line().contains("the referee was stopped"));
    let ended = server.finish();
    let rows: Vec<String> =
        ended.out.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let has_row = |start: &str| rows.iter().any(|row| row.starts_with(start));
    assert!(has_row("sensible 5 ") && has_row("sensible (client) 1 ") && !has_row("dawdler"), "{ended:?}");
    assert_eq!(ended.code, 130);
}

#[test]
fn results_are_printed_when_the_log_fails() {
    let scratch = Scratch::new();
    for (number, command) in
        ["serve -p 0 -n 6 -s 6", "arena sensible", "compare sensible random"].into_iter().enumerate()
    {
        let line = format!("clue {command} --games 900 --log {}", scratch.path(&number.to_string()));
        let ended = start_after("trap '' XFSZ; ulimit -f 40", &line).finish();
        assert!(ended.fails(1, "cannot write").out.contains("wins   rate"), "{ended:?}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_killed_arena_takes_its_programs_with_it() {
    // The program's own child holds this connection open for as long as it lives. It connects once the
    // arena has begun to read the program's stderr, which is the last step of starting it.
    let witness = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = witness.local_addr().unwrap().port();
    let scratch = Scratch::new();
    let script = format!(
        "import os, socket, sys, time\nsys.stderr.write('x' * 999999)\n\
         if not os.fork(): s = socket.create_connection(('127.0.0.1', {port}))\ntime.sleep(90)"
    );
    let bot = scratch.write("bot.py", script);
    let arena = start(&format!("clue arena 'exec:python3 {bot} {{port}}' --threads 1 --timeout 500"));
    let mut held = Peer::new(witness.accept().unwrap().0);
    signal(&arena, "KILL");
    assert_eq!(held.0.read(&mut [0]).unwrap(), 0);
}
