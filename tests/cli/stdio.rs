//! Programs on standard input and output: the starters, the messages, and the usual slips.

use serde_json::{Value, json};

use crate::support::{Scratch, run};

/// A bot that runs `on_ask` for each ask `m`, and keeps what it is told.
pub fn bot(on_ask: &str) -> String {
    let on_ask = on_ask.replace('\n', "\n    ");
    format!(
        "import json, os, sys, time\ndef say(x): print(json.dumps(x), flush=True)\nfor line in sys.stdin:\n    \
         open('told', 'a').write(line)\n    m = json.loads(line)\n    if m['type'] != 'ask': continue\n    {on_ask}\n"
    )
}

fn told(scratch: &Scratch) -> Vec<Value> {
    scratch.read("told").lines().map(|line| line.parse().unwrap()).collect()
}

fn check_starters(language: &str, file: &str, command: &str) {
    let scratch = Scratch::new();
    let write = |game| scratch.write(file, run(&format!("starter {game} --language {language}")).out);
    for (game, rivals) in [
        ("race", "random random random random random"),
        ("full", "random random"),
        ("speed", "random random"),
    ] {
        write(game);
        let played = scratch.run(&format!(
            "clue arena --game {game} '{command}' {rivals} --games 12 --seed 1 --threads 1 --json"
        ));
        let starter = &played.json()["players"][0];
        assert!(starter["forfeits"] == 0 && starter["wins"].as_u64() > Some(8), "{played:?}");
    }
    write("mastermind");
    let played =
        scratch.run(&format!("mastermind arena '{command}' first-consistent --pegs 3 --json")).json();
    assert_eq!(played["players"][0]["total"], played["players"][1]["total"]);
}

#[test]
#[ignore = "needs python3"]
fn the_python_starters_play_every_game() {
    check_starters("python", "bot.py", "stdio:python3 bot.py");
}

#[test]
#[ignore = "needs Java"]
fn the_java_starters_play_every_game() {
    check_starters("java", "Bot.java", "stdio:java Bot.java");
}

#[test]
#[ignore = "needs Racket"]
fn the_racket_starters_play_every_game() {
    check_starters("racket", "bot.rkt", "stdio:racket bot.rkt");
}

#[test]
#[ignore = "needs python3"]
fn an_ask_holds_what_its_seat_may_see_and_results_follow() {
    let scratch = Scratch::new();
    scratch.write("bot.py", bot("say(m['choices'][-1])"));
    scratch.run("clue arena --game full 'stdio:python3 bot.py' tracker tracker --games 3 --seed 1 --threads 1 --log log").says("3 games");
    let games: Vec<Value> = scratch.read("log").lines().map(|line| line.parse().unwrap()).collect();
    let messages = told(&scratch);
    assert!(messages.iter().all(|message| message["version"] == 1));
    let (asks, results): (Vec<_>, Vec<_>) = messages.iter().partition(|message| message["type"] == "ask");
    for (result, game) in results.iter().zip(&games) {
        assert_eq!((&result["winner"], &result["solution"]), (&game["winner"], &game["solution"]));
    }
    assert!(results.len() == 3 && asks.len() > 30);
    let map = run("clue map").out;
    for ask in asks {
        let (game, seat) = (&games[ask["number"].as_u64().unwrap() as usize], &ask["seat"]);
        assert_eq!(ask["hand"], game["hands"][seat.as_u64().unwrap() as usize]);
        assert_eq!(ask["map"].as_str().unwrap().trim_end(), map.trim_end());
        for (seen, mut logged) in
            ask["events"].as_array().unwrap().iter().zip(game["events"].as_array().unwrap().clone())
        {
            if logged["type"] == "suggestion" && logged["by"] != *seat && logged["refuted_by"] != *seat {
                logged["shown"] = Value::Null;
            }
            assert_eq!(*seen, logged);
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn each_slip_costs_one_game_and_is_named() {
    let mut slips = vec![
        ("print('got here', flush=True)", "nonsense", "stray debug print"),
        ("print(m['seat'], flush=True)", "nonsense", "stray debug print"),
        ("while True: print('x' * 999, end='')", "nonsense", "over 1024 bytes"),
        ("print(json.dumps('roll')); continue", "timeout", "never flushed"),
        ("print('\"roll\"', end='', flush=True); continue", "timeout", "did not end it with a newline"),
        ("while True: pass", "timeout", "in a loop"),
        ("say('no-roll'); continue", "illegal", "Legal: roll"),
        ("say('jump'); continue", "illegal", "not one of the choices"),
        ("sys.exit('one\\n\\ttwo\\tthree')", "disconnected", "|     two    three"),
    ];
    if cfg!(target_os = "linux") {
        slips.push(("os.kill(os.getpid(), 11)", "disconnected", "segmentation fault"));
        slips.push(("hog = bytearray(400 << 20)", "disconnected", "MemoryError"));
    }
    let check = |(slip, cause, words): (&str, &str, &str)| {
        let scratch = Scratch::new();
        scratch.write("bot.py", bot(&format!("if m['number'] == 1:\n  {slip}\nsay(m['choices'][0])")));
        let played = scratch
            .run("clue arena 'stdio:python3 bot.py' --games 3 --threads 1 --timeout 2 --memory 300M --json");
        played.notes("first forfeited in game number 1").notes(words).notes("--only 1");
        let standing = &played.json()["players"][0];
        assert_eq!((&standing["forfeits"], &standing[format!("forfeits_{cause}")]), (&json!(1), &json!(1)));
        if cause == "illegal" {
            assert!(
                told(&scratch)
                    .iter()
                    .any(|message| message["reason"].as_str().is_some_and(|why| why.contains(words)))
            );
        }
    };
    std::thread::scope(|scope| slips.into_iter().for_each(|slip| drop(scope.spawn(move || check(slip)))));
}

#[test]
fn the_mastermind_arena_grades_against_the_optimum() {
    let graded = run("mastermind arena Donald=knuth most-parts optimal first-consistent --json").json();
    let column = |key: &str| {
        graded["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect::<Value>()
    };
    assert_eq!((&graded["secrets"], &graded["optimum"]), (&json!(1296), &json!(5625)));
    assert_eq!(column("total"), json!([5801, 5668, 5625, 7471]));
    assert_eq!(column("over_optimum"), json!([176, 43, 0, 1846]));
    assert_eq!(
        (column("name"), column("rank")),
        (json!(["Donald", "most-parts", "optimal", "first-consistent"]), json!([3, 2, 1, 4]))
    );
    let sampled = run("mastermind arena auto --pegs 6 --colors 9 --secrets 20 --json").json();
    assert_eq!((&sampled["secrets"], &sampled["optimum"]), (&json!(20), &Value::Null));
    run("mastermind arena 'exec:bot {port}'").fails(2, "use \"stdio:");
}

#[test]
#[ignore = "needs python3"]
fn a_solver_gains_nothing_by_remembering_the_secrets_so_far() {
    let scratch = Scratch::new();
    let honest = run("starter mastermind").out;
    let cheat = honest
        .replace(
            "return next(code for code in allowed if",
            "return next(code for code in allowed if code not in used and",
        )
        .replace("for line in", "used = set()\nfor line in")
        .replace("    if message[", "    used.add(message.get('secret'))\n    if message[");
    scratch.write("cheat.py", cheat);
    let played =
        scratch.run("mastermind arena 'stdio:python3 cheat.py' first-consistent --pegs 3 --colors 4 --json");
    let players = &played.notes("gave another guess for the same rows").json()["players"];
    assert_eq!((&players[0]["total"], &players[0]["forfeits"]), (&players[1]["total"], &json!(0)));
}

#[test]
#[ignore = "needs python3"]
fn test_bot_drills_every_game_and_goes_on_after_a_crash() {
    let scratch = Scratch::new();
    let test = |game: &str| match game {
        "mastermind" => scratch.run("mastermind test-bot 'stdio:python3 bot.py'"),
        _ => scratch.run(&format!("clue test-bot --game {game} 'stdio:python3 bot.py'")),
    };
    for (game, drills) in [("race", 11), ("full", 7), ("speed", 6), ("mastermind", 6)] {
        scratch.write("bot.py", run(&format!("starter {game}")).out);
        test(game).says(&format!("{drills} of {drills} "));
        scratch.write("bot.py", "raise ValueError('oops')");
        assert_eq!(test(game).fails(1, "fouls in").out.matches("ValueError: oops").count(), drills);
    }
    scratch.write("bot.py", bot("assert m['prompt'] != 'show'\nsay(m['choices'][-1])"));
    assert!(test("speed").out.contains("FAIL  a choice of cards to show"));
    run(&format!(
        "clue test-bot --game speed \"'{}' clue speed {{name}} {{port}} --bot tracker\"",
        crate::support::BINARY
    ))
    .says("6 of 6");
}

#[test]
fn test_bot_explains_the_usual_slips() {
    run("clue test-bot 'stdio:FOO=1 python3 bot.py'").fails(1, "put `env` before it");
    run("clue test-bot 'python3 bot.py'").fails(2, "begin with stdio:");
    run("clue test-bot 'bot {port}' --game full").fails(2, "use stdio:");
}

#[test]
#[ignore = "needs python3"]
fn test_bot_explains_the_slips_of_a_program_that_runs() {
    assert!(
        run("clue test-bot 'stdio:python3 ~/bot.py' --game speed")
            .out
            .contains("~ and $NAME are not replaced")
    );
    let scratch = Scratch::new();
    let reads_lines = "import socket, sys\ns = socket.create_connection(('127.0.0.1', int(sys.argv[1])))\n\
        s.sendall(b'me alive')\nfor line in s.makefile(): s.sendall(b'ok')";
    scratch.write("bot.py", reads_lines);
    let tested = scratch.run("clue test-bot --game speed 'python3 bot.py {port}' --timeout 0.5");
    assert!(tested.out.contains("waits for a newline"), "{tested:?}");
}
