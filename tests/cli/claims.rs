//! "Proven" and "optimal" are said only when they hold.

use serde_json::{Value, json};

use crate::support::{Scratch, run};

#[test]
fn a_hint_from_optimal_solves_the_position_and_says_who_gave_it() {
    let rows = "1111=1,0 2233=0,1";
    let hint = run(&format!("mastermind hint {rows} --strategy optimal --json")).json();
    assert_eq!(hint["strategy"], "optimal");
    let guess = hint["guess"].as_str().unwrap();
    let graded = run(&format!("mastermind review 1425 1111 2233 {guess} --json")).json();
    assert_eq!((&graded["guesses"][2]["cost"], &graded["guesses"][2]["exact"]), (&json!(0.0), &json!(true)));
    assert_eq!(run(&format!("mastermind hint {rows} --strategy search --json")).json()["strategy"], "auto");
    // A proof of this whole board takes hours.
    let late = run("mastermind hint 11223=1,1 34456=0,2 57718=2,1 --colors 8 --strategy optimal --json");
    assert_eq!(late.json()["strategy"], "optimal");
}

#[test]
fn a_proof_that_no_strategy_fits_is_a_result() {
    let refused = run("mastermind strategy optimal --max-guesses 4 --json");
    let result: Value = refused.fails(1, "the search has proven it").out.parse().unwrap();
    assert_eq!(
        [&result["proven"], &result["total"], &result["max_guesses"]],
        [&json!(true), &Value::Null, &json!(4)]
    );
}

#[test]
fn a_checkpoint_without_the_mark_is_advice_and_its_successor_has_the_mark() {
    let scratch = Scratch::new();
    let proof = "mastermind strategy optimal --pegs 4 --colors 5 --checkpoint c.json --json";
    scratch.run(proof).json();
    assert!(!scratch.run(proof).notes("Resuming").err.contains("proven again"));
    scratch.write("c.json", scratch.read("c.json").replace(r#""sound_bounds":true,"#, ""));
    assert_eq!(scratch.run(proof).notes("proven again").json()["total"], 2463);
    assert!(scratch.read("c.json").contains(r#""sound_bounds":true"#));
}

#[test]
fn a_merge_names_every_bad_part_at_once() {
    let scratch = Scratch::new();
    for part in 1..=2 {
        scratch
            .run(&format!(
                "mastermind strategy optimal --colors 4 --part {part}/4 --checkpoint {part}.json --json"
            ))
            .json();
    }
    scratch.write("cut.json", &scratch.read("1.json")[..90]);
    let refused = scratch.run("mastermind strategy optimal --merge cut.json 1.json gone.json 2.json 2.json");
    for fault in [
        "cannot merge cut.json",
        "cannot merge gone.json",
        "2/4 is given twice",
        "parts 3-4 of 4 are missing",
    ] {
        refused.fails(1, fault);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_names_the_flag() {
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -v 900000; exec \"$0\" \"$@\"", crate::support::BINARY]);
    let proof = "mastermind strategy optimal --pegs 5 --colors 8 --threads 1 --memory 8G";
    crate::support::start_from(limited, proof).finish().fails(1, "give less with --memory");
}
