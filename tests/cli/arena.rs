use serde_json::json;

use crate::support::{BINARY, Scratch, run};

#[test]
fn results_and_logs_do_not_depend_on_threads() {
    let scratch = Scratch::new();
    let play = |threads| {
        let log = scratch.path(&format!("{threads}.jsonl"));
        let result = run(&format!(
            "clue arena planner random --games 300 --seed 3 --threads {threads} --log {log} --json"
        ));
        (result.json(), std::fs::read_to_string(log).unwrap())
    };
    let (result, log) = play(1);
    assert!(play(5) == (result.clone(), log));
    let wins: Vec<u64> =
        result["players"].as_array().unwrap().iter().map(|player| player["wins"].as_u64().unwrap()).collect();
    assert!(wins.iter().sum::<u64>() == 300 && wins[0] > 120 && wins[1] < 3, "{wins:?}");
}

#[test]
fn a_comparison_sees_a_real_difference_and_no_false_one() {
    run("clue compare sensible planner --games 120 --seed 1").says("real: planner is better");
    let same = run("clue compare sensible sensible --games 120 --seed 1 --json").json();
    assert_eq!((&same["won_alone"], &same["better"]), (&json!([0, 0]), &json!(null)));
}

#[test]
fn a_program_plays_as_it_does_in_process() {
    let wins = |player: &str| {
        run(&format!("clue arena \"{player}\" --games 6 --seed 2 --json")).json()["players"][0].clone()
    };
    let outside = wins(&format!("exec:'{BINARY}' clue play {{host}} {{port}} --bot planner"));
    let inside = wins("planner");
    assert_eq!(
        (&outside["wins"], &outside["mean_turns"], &outside["forfeits"]),
        (&inside["wins"], &inside["mean_turns"], &json!(0))
    );
}

#[test]
fn a_program_that_fails_forfeits_with_its_last_words() {
    let result = run(&format!(
        "clue arena \"exec:'{BINARY}' clue play {{host}} {{port}} --board nowhere\" --games 2 --csv"
    ));
    result.says("name,games,wins").says(",2,0,0,0,2,1\n");
    assert!(result.err.contains("cannot read nowhere"), "{result:?}");
    run("clue arena 'exec:no-such-program {port}'").fails(1, "cannot run");
    run("clue arena exec:bot").fails(2, "needs {port}");
    run("clue arena nobody").fails(2, "one of random");
}

#[test]
#[ignore = "needs python3"]
fn the_example_player_passes_every_drill_and_a_careless_one_does_not() {
    run("clue test-bot 'python3 examples/player.py {host} {port}'").says("11 of 11");
    let played = run("clue arena 'exec:python3 examples/player.py {host} {port}' --games 6 --json");
    assert_eq!(played.json()["players"][0]["forfeits"], 0);
    let scratch = Scratch::new();
    let careless = scratch.write(
        "bot.py",
        include_str!("../../examples/player.py")
            .replace(" or not board.moves(at, 2, closed)", "")
            .replace("moves or {at}", "moves"),
    );
    let result = run(&format!("clue test-bot 'python3 {careless} {{host}} {{port}}'"));
    assert!(result.fails(1, "fouls in").out.contains("FAIL  no move at all"));
}

#[test]
fn replay_checks_every_move_and_survives_a_cut() {
    let scratch = Scratch::new();
    let log = scratch.path("games.jsonl");
    run(&format!("clue serve -p 0 -n 6 -s 6 --games 3 --seed 1 --log {log}"))
        .says("Game 3")
        .says("sensible  ");
    run(&format!("clue replay {log} --line 2")).says("Game 2: ").says("Checked 1 whole game");
    run(&format!("clue replay {log} --number 2")).says("Game 3: ");
    run(&format!("clue replay {log} --number 3")).fails(1, "no complete game with the number 3");
    run(&format!("clue replay {log}")).says("Game 1: ").says("Checked 3 whole games");
    let text = std::fs::read_to_string(&log).unwrap();
    let cut = scratch.write("cut.jsonl", &text[..text.len() - 90]);
    assert!(
        run(&format!("clue arena random --games 1 --log {cut}")).says("1 game").err.contains("from line 4")
    );
    run(&format!("clue replay {cut} --line 4")).says("(random)");
    let checked = run(&format!("clue replay {cut} --json")).json();
    assert_eq!((&checked["games"], &checked["cut_off"]), (&json!(3), &json!(1)));
    let barely_begun = scratch.write("begun.jsonl", format!("{text}{{\n{text}"));
    assert_eq!(run(&format!("clue replay {barely_begun} --json")).json()["games"], 6);
    let continued = scratch.write("continued.jsonl", format!("{text}{{\"version\":2}}\n"));
    run(&format!("clue arena random --log {continued}")).fails(1, "version 2");
    let forged = scratch.write("forged.jsonl", text.replacen("\"to\":\"(", "\"to\":\"(9", 1));
    run(&format!("clue replay {forged}")).fails(1, "line 1 is not a game of a log: event 1");
    run(&format!("clue replay {forged} --line 3")).says("Game 3: ");
    let notes = scratch.write("notes.txt", "mine");
    run(&format!("clue arena random --log {notes}")).fails(1, "not a log");
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn ctrl_c_prints_the_results_and_leaves_no_process() {
    use std::io::Read;
    // The program's own child holds this connection open for as long as it lives.
    let witness = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let scratch = Scratch::new();
    let port = witness.local_addr().unwrap().port();
    let connect = format!("s = socket.create_connection(('127.0.0.1', {port}))");
    let bot = scratch
        .write("bot.py", format!("import os, socket, time\nif not os.fork(): {connect}\ntime.sleep(600)"));
    let arena = crate::support::start(&format!(
        "clue arena 'exec:python3 {bot} {{port}}' --threads 1 --timeout 500 --json"
    ));
    let mut held = crate::support::Peer::new(witness.accept().unwrap().0);
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", arena.child.id())])
        .status()
        .unwrap();
    assert_eq!(arena.finish().json()["games"], 0);
    assert_eq!(held.0.read(&mut [0]).unwrap(), 0);
}

#[test]
fn the_games_with_cards_are_logged_and_replayed() {
    let scratch = Scratch::new();
    let log = scratch.path("cards.jsonl");
    let outside = format!("\"exec:'{BINARY}' clue speed {{name}} {{port}} --bot tracker\"");
    let speed =
        run(&format!("clue arena --game speed {outside} leech random --games 6 --seed 1 --log {log} --json"))
            .json();
    assert!(
        speed["players"][0]["forfeits"] == 0 && speed["players"][0]["wins"].as_u64() > Some(0),
        "{speed}"
    );
    run(&format!("clue arena --game full champion tracker leech sensible --games 4 --log {log}"))
        .says("4 games");
    run(&format!("clue replay {log} --line 7")).says("suggests");
    assert_eq!(run(&format!("clue replay {log} --json")).json()["games"], 10);
    run("clue arena --game full planner random random").fails(2, "does not play");
    run("clue arena --game speed champion").fails(2, "at least three");
}

#[test]
fn the_example_player_has_the_default_map() {
    assert!(include_str!("../../examples/player.py").contains(&deduce_clue::Board::classic().to_string()));
}
