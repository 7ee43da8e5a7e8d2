//! No flag that writes a file loses one that is worth something.

use std::fs::read_to_string;
use std::process::Command;

use crate::support::{BINARY, Scratch, run, start_from};

#[test]
fn a_file_that_is_better_in_any_way_or_is_something_else_is_moved_aside() {
    let scratch = Scratch::new();
    let file = scratch.write("best.json", include_str!("../../examples/notepad.json"));
    let steps = [
        ("knuth", "held no strategy"),
        ("entropy", "better strategy (total 5,801, worst case 5)"),
        ("knuth", "better strategy (total 5,722, worst case 6)"),
        ("knuth --colors 3", "a strategy for 4 pegs, 6 colours"),
    ];
    for (number, (strategy, reason)) in (1..).zip(steps) {
        let before = read_to_string(&file).unwrap();
        let kept = scratch.path(&format!("best.kept-{number}.json"));
        run(&format!("mastermind strategy {strategy} --out {file}")).notes(reason).notes(&kept);
        assert_eq!(read_to_string(kept).unwrap(), before);
        run(&format!("mastermind verify {file}")).says("total");
    }
}

#[test]
fn an_empty_file_or_one_that_is_no_better_is_just_replaced() {
    let scratch = Scratch::new();
    let file = scratch.write("best.json", "");
    for strategy in ["first-consistent", "entropy", "entropy"] {
        assert_eq!(run(&format!("mastermind strategy {strategy} --out {file}")).says("total").err, "");
    }
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn a_dash_is_stdout_and_never_a_file() {
    let scratch = Scratch::new();
    let run_there = |line| {
        let mut command = Command::new(BINARY);
        command.current_dir(scratch.path(""));
        start_from(command, line).finish()
    };
    let printed = run_there("mastermind strategy knuth --out - --json");
    assert_eq!(printed.notes("5801").json()["tree"]["guess"], "1122");
    run_there("mastermind strategy optimal --checkpoint -").fails(2, "has to be a file");
    run_there("mastermind strategy knuth --out new/").fails(1, "names a folder");
    run_there("clue arena random --log -").fails(2, "has to be a file");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn a_proof_a_sheet_or_a_report_replaces_only_the_same_one() {
    let arena = "clue arena random --games 6 --report out --seed";
    for (first, second, file, kept) in [
        (
            "mastermind strategy optimal --colors 3 --proof a",
            "mastermind strategy optimal --colors 4 --proof a",
            "a",
            "a.kept-1",
        ),
        (
            "clue puzzle --seed 1 --sheet a.html",
            "clue puzzle --seed 2 --sheet a.html",
            "a.html",
            "a.kept-1.html",
        ),
        (&format!("{arena} 1"), &format!("{arena} 2"), "out/results.csv", "out/kept-1/results.csv"),
        (
            &format!("{arena} 1"),
            &format!("{arena} 1").replace("random", "planner"),
            "out/index.html",
            "out/kept-1/index.html",
        ),
    ] {
        let scratch = Scratch::new();
        for _ in 0..2 {
            assert!(!scratch.run(first).notes("").err.contains("kept"), "{first}");
        }
        let before = scratch.read(file);
        scratch.run(second).notes("kept-1");
        assert!(scratch.read(kept) == before && scratch.read(file) != before, "{second}");
    }
}
