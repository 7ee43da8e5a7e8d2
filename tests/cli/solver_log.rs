//! `mastermind arena --log` and `--resume`.

use serde_json::Value;

use crate::support::{Scratch, without_times};

const RUN: &str = "mastermind arena knuth first-consistent --pegs 3 --colors 3 --turns 3 --json";
const VERSION_1: &str = include_str!("../fixtures/mastermind-log-v1.jsonl");

#[test]
fn a_run_that_is_cut_anywhere_resumes_to_the_same_results_and_games() {
    let scratch = Scratch::new();
    let whole = without_times(scratch.run(&format!("{RUN} --seed 5 --threads 2 --log whole.jsonl")).json());
    assert!(whole["players"][1]["forfeits"].as_u64() > Some(0));
    let log = scratch.read("whole.jsonl");
    assert_eq!(log.lines().count(), 2 * 27);
    for kept in [1, 27, 40, 54] {
        scratch.write("cut.jsonl", log.split_inclusive('\n').take(kept).collect::<String>());
        let resumed = scratch.run(&format!("{RUN} --threads 1 --log cut.jsonl --resume"));
        resumed.notes(&format!("Resuming after {kept} logged game"));
        assert_eq!((without_times(resumed.json()), scratch.read("cut.jsonl")), (whole.clone(), log.clone()));
    }
    scratch.write("crash.jsonl", &log[..log.len() / 2 + 7]);
    let resumed = scratch.run(&format!("{RUN} --log crash.jsonl --resume"));
    assert_eq!(without_times(resumed.notes("this game is cut off").json()), whole);
}

#[test]
fn a_log_of_version_1_resumes_whole() {
    let scratch = Scratch::new();
    scratch.write("log.jsonl", VERSION_1);
    let resumed = scratch.run(&format!("{RUN} --log log.jsonl --resume"));
    assert_eq!(resumed.notes("Resuming after 54 logged games").json()["seed"], 5);
    assert_eq!(scratch.read("log.jsonl"), VERSION_1);
}

#[test]
fn a_log_of_another_run_or_game_or_with_a_false_win_is_refused() {
    let scratch = Scratch::new();
    scratch.write("log.jsonl", VERSION_1);
    scratch
        .run(&format!("{RUN} --seed 6 --log log.jsonl --resume"))
        .fails(1, "does not hold the start of this run");
    scratch.run("clue arena sensible --log log.jsonl").fails(1, "not a log that can be added to");
    scratch.write("clue.jsonl", include_str!("../fixtures/v1/log.jsonl"));
    scratch.run(&format!("{RUN} --log clue.jsonl")).fails(1, "it is a game of Clue");
    let mut game: Value = VERSION_1.lines().next().unwrap().parse().unwrap();
    game["guesses"].as_array_mut().unwrap().pop();
    scratch.write("false.jsonl", game.to_string());
    scratch.run(&format!("{RUN} --log false.jsonl --resume")).fails(1, "either won or forfeited");
}
