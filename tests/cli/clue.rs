use std::net::TcpListener;

use serde_json::json;

use crate::support::{Output, Peer, START, Scratch, run, start};

fn against_script(script: impl FnOnce(&mut Peer)) -> Output {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client =
        start(&format!("clue play 127.0.0.1 {} --name tester", listener.local_addr().unwrap().port()));
    let mut server = Peer::new(listener.accept().unwrap().0);
    assert_eq!(server.line(), "tester\n");
    script(&mut server);
    drop(server);
    client.finish()
}

#[test]
fn moves_and_check_answer_for_one_position() {
    assert_eq!(run(&format!("clue moves '{START}' 0 2 --json")).json(), json!(["(16 23)", "(17 22)"]));
    run(&format!("clue check '{START}' 0 8 '(U V)'")).says("legal");
    run(&format!("clue check '{START}' 0 7 '(U V)'")).fails(1, "too far away for this roll");
    run(&format!("clue moves '{START}' 0 1")).fails(2, "2 to 12");
    run(&format!("clue moves '{}' 0 2", START.replace("0 6", "0 0"))).fails(2, "no place (0 0)");
}

#[test]
fn a_broken_map_is_named_with_its_place() {
    let scratch = Scratch::new();
    let map = scratch.write("map.txt", deduce_clue::Board::classic().to_string().replace('c', "z"));
    run(&format!("clue demo --board {map}")).fails(1, "map.txt is broken: line 7, column 6");
}

#[test]
fn the_client_writes_exactly_and_reads_generously() {
    let client = against_script(|server| {
        server.send("( (17  24) (24 17) (15 0)");
        server.send(" (10 0) (0 6) (k v) )  0 \r\n");
        assert_eq!(server.line(), "roll\n");
        server.send(" 8\r\n");
        assert_eq!(server.line(), "(U V)\n");
    });
    client.says("lost").says("1/9 rooms");
    assert!(client.err.contains("rolls 8 to Lounge"));
}

#[test]
fn the_client_says_what_went_wrong() {
    against_script(|server| server.send("hello\x1b[2J\n"))
        .fails(1, "`hello\u{fffd}[2J`, which cannot be read");
    against_script(|server| server.send(format!("{START} 0\n"))).fails(1, "middle of a turn");
    against_script(|server| server.send(START.replace("17 24", "Z V") + " 0\n")).fails(1, "--board");
    against_script(|server| server.send("; too slow\n")).fails(1, "too slow");
    against_script(|_| {}).fails(1, "before the game began");
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    run(&format!("clue play 127.0.0.1 {closed}")).fails(1, "cannot connect");
}

fn play_one_turn(server: &mut Peer, state: &str, ending: &str) {
    server.send(format!("{state} 0{ending}"));
    assert_eq!(server.line(), "roll\n");
    server.send(format!("8{ending}"));
    server.line().parse::<deduce_clue::Place>().unwrap();
}

#[test]
fn the_client_plays_on_past_rivals_off_its_map_and_lines_without_an_end() {
    let client = against_script(|server| {
        play_one_turn(server, &START.replace("0 19", "Z V").replace("0 6", "0 0"), "");
        server.send("next round\n");
        play_one_turn(server, &START.replace("0 19", "24 17"), "");
    });
    assert_eq!(client.says("after 2 turns").err.matches("--board").count(), 1);
}

#[test]
fn the_client_tells_a_closing_line_from_a_complaint() {
    let ending_with = |line: &str| {
        against_script(|server| {
            play_one_turn(server, START, "\n");
            server.send(line);
        })
    };
    for line in ["Game over\n", "; player 3 wins\n", "(winner 3)", "see you\r\n"] {
        ending_with(line).says("lost").notes(line.trim_matches([';', '\r', '\n']));
    }
    for line in ["Illegal move, game over\n", "; you cannot go there\n", "((1 2) 0\n"] {
        ending_with(line).fails(1, line.trim_matches([';', '\n']));
    }
}

#[test]
fn the_speed_client_warns_that_the_contest_disqualifies_random() {
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    run(&format!("clue speed us {closed} --bot random")).fails(1, "disqualify");
    assert!(!run(&format!("clue speed us {closed}")).err.contains("disqualify"));
}

#[test]
fn client_and_server_agree_on_who_won() {
    let mut server = start("clue serve -p 0 -s 5 --games 60 --seed 1");
    let result = run(&format!("clue play 127.0.0.1 {} --games 60 --json", server.port())).json();
    let server = server.finish();
    assert_eq!(server.err, "");
    assert_eq!(result, json!({"games": 60, "wins": server.out.matches("(champion)").count()}));
    assert!(result["wins"].as_u64().unwrap() > 20);
}

#[test]
fn a_client_that_fouls_is_told_why_and_the_game_goes_on() {
    for (answer, reason) in
        [("no-roll\n", "so you must roll"), ("hop\n", "expected roll or no-roll"), ("", "no answer within")]
    {
        let mut server = start(&format!(
            "clue serve -p 0 -s 5 --seed 1 --timeout {}",
            if answer.is_empty() { 1 } else { 60 }
        ));
        let mut client = Peer::join(server.port(), "cheat\n");
        assert!(client.line().starts_with("(("));
        client.send(answer);
        let farewell = client.line();
        assert!(
            farewell.starts_with(';') && farewell.contains(reason) && farewell.contains("Legal: roll"),
            "{farewell}"
        );
        assert_eq!(client.line(), "");
        server.finish().says("sensible").says("wins");
    }
}

#[test]
fn a_seed_fixes_the_baselines_games() {
    assert_eq!(
        run("clue serve -p 0 -n 6 -s 3 --games 2 --seed 5").out.lines().collect::<Vec<_>>(),
        [
            "Game 1: Mustard (sensible) wins in round 12",
            "Game 2: Peacock (sensible) wins in round 13",
            "",
            "player    seats  wins   rate  forfeits",
            "sensible      6     2  33.3%         0",
            "random        6     0   0.0%         0",
        ]
    );
}

#[test]
fn the_server_says_who_waits_for_a_table() {
    let mut server = start("clue serve -p 0 -n 3");
    let _alice = Peer::join(server.port(), "alice\n");
    assert_eq!(server.error_line(), "Waiting with 1 of 3 clients: alice\n");
}

#[test]
fn the_speed_client_follows_the_contests_protocol() {
    use std::io::BufRead;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = start(&format!("clue speed us {}", listener.local_addr().unwrap().port()));
    let mut server = Peer::new(listener.accept().unwrap().0);
    for (message, reply) in [
        ("", "us alive"),
        ("RESET 6 3 gr Ca Ba\0", "ok"),
        ("suggestion 2 Gr Kn Li 3 Gr", "ok"),
        ("disprove 2 Gr Ca Li", "show Gr"),
        ("suggestion 3 Pl Kn Li -", "ok"),
        ("accuse", "accuse Pl Kn Li"),
        ("accusation 3 Pl Kn Li +", "ok"),
        ("done", "dead"),
    ] {
        server.send(message);
        assert_eq!(server.0.fill_buf().unwrap(), reply.as_bytes());
        server.0.consume(reply.len());
    }
    client.finish().says("Won 1 of 1");
}

#[test]
fn the_notepad_gives_reasons_and_names_conflicts() {
    let scratch = Scratch::new();
    let text = include_str!("../../examples/notepad.json");
    let file = scratch.write("notepad.json", text);
    run(&format!("clue notepad {file}")).says("✓").says("Likeliest accusation").says("Best suggestion");
    run(&format!("clue notepad {file} --why cy rope")).says("Rope is with Cy").says("Entry 2: Bo suggested");
    let wrong = scratch.write("wrong.json", text.replace("\"shown\": \"Knife\"", "\"shown\": \"Hall\""));
    run(&format!("clue notepad {wrong}")).fails(1, "Entry 1: Ann suggested").fails(1, "Your hand");
}
