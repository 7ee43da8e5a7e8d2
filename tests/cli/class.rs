//! A class from its folder to its grades.

use std::process::Command;

use serde_json::{Value, json};

use crate::stdio::bot;
use crate::support::{BINARY, Scratch, run, without_times};

fn class_of(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    let starter = run("starter race").out;
    for name in names {
        scratch.write(&format!("class/{name}/bot.py"), &starter);
    }
    scratch
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn a_bad_submission_costs_only_itself_and_the_report_has_the_evidence() {
    let scratch = class_of(&["=1+1 <i>", "ann", ".git", "__MACOSX"]);
    scratch.write(
        "class/crash/bot.py",
        bot("print('thinking', file=sys.stderr)\nassert m['number'] != 2\nsay(m['choices'][0])"),
    );
    scratch.write("class/empty/notes.txt", "");
    scratch.write(
        "class/flood/bot.py",
        "import sys\nwhile True: print('x' * 99); print('y' * 99, file=sys.stderr)",
    );
    let command = "clue arena 'stdio:python3 bot.py' planner --class class --gauntlet --games 12 --seed 4 --report class/out --json";
    let played = scratch.run(&format!("{command} --log log"));
    played.notes("empty never made a move").notes("No such file").notes("deduce clue replay log --line 13");
    let players = without_times(played.json())["players"].as_array().unwrap().clone();
    let column = |key: &str| players.iter().map(|player| player[key].clone()).collect::<Value>();
    assert_eq!(column("name"), json!(["=1+1 <i>", "ann", "crash", "empty", "flood"]));
    assert_eq!(column("forfeits"), json!([0, 0, 1, 12, 12]));
    assert_eq!(
        (&players[0]["wins"], &players[0]["mean_turns"]),
        (&players[1]["wins"], &players[1]["mean_turns"])
    );

    let page = scratch.read("class/out/index.html");
    assert!(page.contains("=1+1 &lt;i&gt;") && !page.contains("<i>") && page.matches("<svg").count() == 4);
    assert_eq!(column("not_run").as_array().unwrap().iter().position(Value::is_string), Some(3));
    assert!(scratch.read("class/out/results.csv").lines().nth(1).unwrap().starts_with("'=1+1 <i>,12,"));
    assert!(scratch.read("class/out/entrants/005-flood.txt").len() < 200_000);
    let evidence = scratch.read("class/out/entrants/003-crash.txt");
    for part in ["pass  the first move from", "thinking", "AssertionError", "> {\"type\":\"ask\""] {
        assert!(evidence.contains(part), "{part} in {evidence}");
    }
    let again = evidence
        .lines()
        .find_map(|line| line.trim().strip_prefix("deduce ").filter(|line| line.contains("--only")));
    let replayed = scratch.run(again.unwrap());
    assert!(!replayed.says("1 game,").says("crash").notes("AssertionError").out.contains("ann"));

    assert_eq!(
        without_times(scratch.run(command).json())["players"],
        json!(players),
        "the report is not an entrant"
    );
    scratch.run("clue arena random --report class/empty/notes.txt").fails(1, "cannot write");
    scratch.write("site/index.html", "mine");
    scratch.run("clue arena random --report site").fails(1, "is not a report");
}

#[test]
fn a_missing_program_ends_nothing_but_its_own_games() {
    let played =
        run("clue arena 'exec:no-such-program {port}' lost=stdio:no-such-program planner --games 6 --json");
    let players = &played.notes("lost never made a move").notes("cannot run").json()["players"];
    assert_eq!([0, 1, 2].map(|entrant| players[entrant]["forfeits"].clone()), [6, 6, 0]);
}

#[test]
#[ignore = "needs python3"]
fn a_submission_that_always_stalls_is_not_waited_for_all_night() {
    let scratch = Scratch::new();
    scratch.write("class/loop/bot.py", bot("if m['prompt'] == 'declare': say('roll')"));
    let played =
        scratch.run("clue arena 'stdio:python3 bot.py' --class class --games 500 --timeout 0.05 --json");
    assert_eq!(played.notes("was not started again").json()["players"][0]["forfeits_timeout"], 500);
}

#[test]
#[ignore = "needs python3"]
fn a_resumed_run_has_the_results_and_the_log_of_an_unbroken_one() {
    let scratch = class_of(&["ann", "bo"]);
    scratch.write("class/cy/bot.py", bot("assert m['number'] % 4\nsay(m['choices'][0])"));
    for kind in ["--gauntlet", ""] {
        let command = format!("clue arena 'stdio:python3 bot.py' --class class {kind} --games 14 --json");
        scratch.write("whole", "");
        let whole = without_times(scratch.run(&format!("{command} --log whole --resume")).json());
        let log = scratch.read("whole");
        scratch.write("cut", &log[..log.len() / 2]);
        let resumed = scratch.run(&format!("{command} --log cut --resume"));
        assert_eq!(without_times(resumed.notes("Resuming after").json()), whole);
        let resumed_log = scratch.read("cut");
        assert!(resumed_log.lines().filter(|line| line.parse::<Value>().is_ok()).eq(log.lines()));

        scratch.write("one", "");
        scratch.run(&format!("{command} --seed {} --only 9 --log one", whole["seed"])).json();
        assert!(scratch.read("one").lines().eq(log.lines().filter(|line| line.contains("\"number\":9,"))));
    }
    scratch.run("clue arena planner --log whole --resume").fails(1, "does not hold the start of this run");
}

/// Runs the commands of the manual's first two parts, in order, in an empty folder.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs python3"]
fn the_manual_takes_a_student_and_a_teacher_to_a_result() {
    let manual = concat!(include_str!("../../docs/bots.md"), include_str!("../../docs/class.md"));
    let script: String =
        manual.split("```sh").skip(1).map(|block| block.split("```").next().unwrap()).collect();
    let scratch = Scratch::new();
    let script = format!("deduce() {{ '{BINARY}' \"$@\"; }}\n{script}");
    let output = Command::new("sh").args(["-ec", &script]).current_dir(scratch.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(scratch.read("grades/results.csv").lines().count(), 4);
    assert!(scratch.read("solver-grades/results.csv").contains("\nann,"));
}
