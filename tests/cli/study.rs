//! For those who study the codebreaker: proofs in parts, first guesses, and saved strategies.

use serde_json::{Value, json};

use crate::support::{BINARY, Scratch, run};

const OPTIMAL: &str = "mastermind strategy optimal";

fn in_parts(scratch: &Scratch, name: &str, job: &str, parts: usize) -> String {
    let file = |part| format!("{name}{part}");
    for part in 1..=parts {
        scratch
            .run(&format!("{OPTIMAL} {job} --part {part}/{parts} --checkpoint {}", file(part)))
            .says("is finished");
    }
    (1..=parts).map(file).collect::<Vec<_>>().join(" ")
}

#[test]
fn parts_and_their_merge_prove_what_one_run_does() {
    for (job, parts) in [
        ("", 3),
        ("--max-guesses 5", 2),
        ("--first 1122", 2),
        ("--pegs 3 --colors 7 --no-repeats", 5),
        ("--pegs 1 --colors 2", 2),
    ] {
        let scratch = Scratch::new();
        let files = in_parts(&scratch, "p", job, parts);
        let merged = scratch.run(&format!("{OPTIMAL} --json --out tree --merge {files}")).json();
        assert_eq!(
            (&merged["total"], &merged["proven"]),
            (&run(&format!("{OPTIMAL} {job} --json")).json()["total"], &json!(true))
        );
        assert_eq!(scratch.run("mastermind verify tree --json").json()["total"], merged["total"]);
    }
}

#[test]
fn a_part_that_is_missing_doubled_damaged_or_foreign_is_named() {
    let scratch = Scratch::new();
    in_parts(&scratch, "p", "--colors 5", 3);
    in_parts(&scratch, "halves", "--colors 5", 2);
    in_parts(&scratch, "smaller", "--colors 4", 3);
    scratch.run(&format!("{OPTIMAL} --colors 5 --checkpoint whole")).says("2,463");
    let second = scratch.read("p2");
    scratch.write("cut", &second[..second.len() / 2]);
    scratch.write("renamed", second.replace("\"2/3\"", "\"3/3\""));
    let mut raised: Value = second.parse().unwrap();
    raised["part"]["findings"][0] =
        format!("{}0000fff00000000", &raised["part"]["findings"][0].as_str().unwrap()[..33]).into();
    scratch.write("raised", raised.to_string());
    for (files, fault) in [
        ("p1 p3", "part 2/3 is missing"),
        ("p1", "parts 2-3 of 3 are missing"),
        ("p2", "parts 1,3 of 3 are missing"),
        ("p1 p2 p2 p3", "p2: part 2/3 is given twice"),
        ("p1 cut p3", "cannot merge cut: it is damaged"),
        ("p1 p2 renamed", "renamed: it is damaged"),
        ("p1 raised p3", "raised: it is damaged"),
        ("p1 halves2 p3", "halves2: part 2/2 does not belong with the first file"),
        ("p1 smaller2 p3", "smaller2: it is for another board"),
        ("p1 whole p3", "whole: it is the checkpoint of a whole run"),
        ("p1 p2 p3 --first 1122", "p1: it is for another"),
    ] {
        assert_eq!(scratch.run(&format!("{OPTIMAL} --merge {files}")).fails(1, fault).out, "");
    }
    scratch.run(&format!("{OPTIMAL} --colors 5 --part 1/3 --checkpoint p2")).fails(1, "for another part");
    scratch.run(&format!("{OPTIMAL} --colors 5 --part 2/3 --checkpoint p2")).notes("Resuming");
    scratch.run(&format!("{OPTIMAL} --merge p3 p2 p1")).says("2,463, proven");
    scratch.run(&format!("{OPTIMAL} --part 0/3 --checkpoint p0")).fails(2, "counts from 1");
}

#[cfg(unix)]
#[test]
fn a_part_that_was_stopped_is_not_merged() {
    let scratch = Scratch::new();
    let file = scratch.path("part");
    let running =
        crate::support::start(&format!("{OPTIMAL} --pegs 5 --colors 7 --part 1/1 --checkpoint {file}"));
    crate::support::wait_for_file(&file);
    std::process::Command::new("sh").args(["-c", &format!("kill {}", running.child.id())]).status().unwrap();
    assert_eq!(running.finish().code, 130);
    run(&format!("{OPTIMAL} --merge {file}")).fails(1, "part 1/1 is not finished");
}

#[test]
fn a_stored_part_of_version_1_merges() {
    run(&format!("{OPTIMAL} --merge tests/fixtures/part-v1.json")).says("905, proven");
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_runs_the_parts() {
    let scratch = Scratch::new();
    let script = format!(
        "parallel '{BINARY}' {OPTIMAL} --threads 1 --part {{}}/4 --checkpoint part-{{}}.json ::: $(seq 4) && \
         '{BINARY}' {OPTIMAL} --merge part-*.json"
    );
    let output = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(scratch.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("5,625, proven"), "{output:?}");
}

#[test]
fn a_first_guess_is_kept_by_every_strategy() {
    let scratch = Scratch::new();
    for name in ["auto", "knuth", "first-consistent", "search", "optimal"] {
        scratch.run(&format!("mastermind strategy {name} --first 3344 --out {name}.json")).says("1,296");
        assert_eq!(
            scratch.run(&format!("mastermind hint --strategy {name}.json --json")).json()["guess"],
            "3344"
        );
    }
    // Koyama and Lai's optimum starts with 1123, and Knuth's 1122 cannot reach it.
    let total =
        |first: &str| run(&format!("{OPTIMAL} --first {first} --json")).json()["total"].as_u64().unwrap();
    assert!(total("1123") == 5625 && total("1122") > 5625);
    run(&format!("{OPTIMAL} --first 1123 --max-guesses 5"))
        .says("5,626, proven optimal within 5 guesses of those that start with 1123;");
    let limited = run(&format!("{OPTIMAL} --max-guesses 5 --json")).json();
    assert_eq!((&limited["max_guesses"], &limited["first"]), (&json!(5), &Value::Null));
    run(&format!("{OPTIMAL} --first 1177 --colors 6")).fails(2, "1177");
}

#[test]
fn a_saved_strategy_is_shown_and_played() {
    let scratch = Scratch::new();
    scratch.run("mastermind strategy knuth --out k.dot").notes("--format dot");
    let text = scratch.run("mastermind show k.dot --depth 2");
    text.says("\n1122  (1,296 secrets, total 5,801, worst 5)\n").says("\n  1,0: 1344  (256 secrets,");
    assert_eq!(text.out.lines().count(), 2 + 12);
    let dot = scratch.run("mastermind show k.dot --format dot").out;
    assert!(dot.starts_with("digraph") && dot.ends_with("}\n"));
    assert_eq!(
        dot.matches("  n").count() - dot.matches("dashed").count() - dot.matches("->").count(),
        1296 + 1
    );

    for strategy in ["knuth", "k.dot"] {
        let hint =
            scratch.run(&format!("mastermind hint 1122=1,0 --all --strategy {strategy} --json")).json();
        assert_eq!((&hint["guess"], hint["candidates"].as_array().unwrap().len()), (&json!("1344"), 256));
        let solved =
            scratch.run(&format!("mastermind solve --secret 3632 --strategy {strategy} --json")).json();
        assert_eq!(solved["guesses"][2]["guess"], "3526");
    }
    scratch.run("mastermind hint 1234=1,0 --strategy k.dot").notes("the hint is from `auto`");
    scratch.run("mastermind hint --pegs 5 --strategy k.dot").fails(2, "k.dot is for 4 pegs");
    scratch.run("mastermind hint --strategy nothing.json").fails(2, "no such file");
    run("mastermind hint --pegs 8 --colors 10 --all").fails(1, "at most 1,000,000");
}

#[test]
fn a_saved_strategy_plays_in_the_arena_and_brings_its_rules() {
    let folder = Scratch::new();
    let total =
        &folder.run("mastermind strategy entropy --colors 5 --hard --out mine.json --json").json()["total"];
    let played = folder.run("mastermind arena mine.json entropy --json").json();
    let players = played["players"].as_array().unwrap();
    assert!(players.iter().all(|player| player["total"] == *total && player["forfeits"] == 0), "{played}");
    assert!(players.iter().any(|player| player["name"] == "mine.json"));

    folder.run("mastermind arena mine.json --colors 6").fails(2, "mine.json is for 4 pegs, 5 colours, hard");
    folder.run("mastermind strategy knuth --out other.json --json").json();
    folder.run("mastermind arena mine.json other.json").fails(2, "but other.json is for");
    folder.run("mastermind arena missing.json").fails(2, "a saved strategy's file");

    // No other strategy stands in where a tree has no guess.
    folder.write(
        "stump.json",
        r#"{"version": 1, "pegs": 1, "colors": 3, "repeats": true, "tree": {"guess": "1"}}"#,
    );
    assert_eq!(folder.run("mastermind arena stump.json --json").json()["players"][0]["forfeits"], 2);
}
