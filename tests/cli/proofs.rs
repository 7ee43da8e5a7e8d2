//! Proofs, rankings, and the table of results.

use std::collections::HashMap;

use serde_json::json;

use crate::support::{Scratch, run};

/// Larger boards take seconds to prove.
const QUICK_CODES: u64 = 5040;
/// And larger ones than this to check.
const QUICKLY_CHECKED_CODES: u64 = 1296;

fn results() -> Vec<HashMap<&'static str, &'static str>> {
    table(include_str!("../../docs/records/results.tsv"))
}

fn table(text: &'static str) -> Vec<HashMap<&'static str, &'static str>> {
    let mut lines = text.lines().map(|line| line.split('\t'));
    let columns = lines.next().unwrap();
    lines.map(|fields| columns.clone().zip(fields).collect()).collect()
}

#[test]
fn the_quick_rows_of_the_table_of_results_are_found_again() {
    let (folder, mut found) = (Scratch::new(), 0);
    for row in results() {
        let number = |column: &str| row[column].parse::<u64>().unwrap();
        let size = format!("--pegs {} --colors {}", row["pegs"], row["colors"]);
        let codes: u64 = (0..number("pegs"))
            .map(|peg| number("colors") - peg * u64::from(row["command"].ends_with("no-repeats")))
            .product();
        // A reply of black pegs alone tells so little that small boards are as hard as large ones.
        let codes = if row["command"].contains("black") { codes * 15 } else { codes };
        if codes > QUICK_CODES {
            continue;
        }
        let proof = if codes <= QUICKLY_CHECKED_CODES { "--proof proof" } else { "" };
        let result =
            folder.run(&format!("mastermind strategy {} {size} {proof} --out - --json", row["command"]));
        folder.write("tree.json", &result.out);
        let verified = folder.run("mastermind verify tree.json --json").json();
        assert_eq!(
            [&verified["total"], &verified["max"]],
            [number("total"), number("worst case")],
            "{row:?}"
        );
        let opening = folder.run("mastermind hint --strategy tree.json --json").json();
        assert_eq!(opening["guess"], row["opening"], "{row:?}");
        if !proof.is_empty() {
            assert_eq!(folder.run("mastermind check proof --json").json()["total"], number("total"));
        }
        found += 1;
    }
    assert!(found > 20);
}

#[test]
fn the_quick_rows_of_the_table_of_worst_cases_are_found_again() {
    let quick = |row: &&HashMap<_, &str>| {
        row["colors"].parse::<u64>().unwrap().pow(row["pegs"].parse().unwrap()) <= QUICKLY_CHECKED_CODES
    };
    let (folder, rows) = (Scratch::new(), table(include_str!("../../docs/records/worst-cases.tsv")));
    assert!(rows.iter().filter(quick).count() > 20);
    for row in rows.iter().filter(quick) {
        let (size, least) = (format!("--pegs {} --colors {}", row["pegs"], row["colors"]), row["worst case"]);
        let found = folder.run(&format!("mastermind strategy {} {size} --json", row["command"])).json();
        assert_eq!((found["max"].to_string(), &found["proven"]), (least.into(), &json!(true)), "{row:?}");
    }
}

#[test]
fn a_worst_case_is_called_the_least_only_where_that_is_proven() {
    let folder = Scratch::new();
    folder.run("mastermind strategy optimal").says("worst case 6 in this strategy");
    folder
        .run("mastermind strategy least-worst-case --proof proof")
        .says("worst case 5, proven the least possible");
    folder.run("mastermind check proof").says("no game longer than 4: there is no strategy");
    folder
        .run("mastermind strategy least-worst-case --max-guesses 4")
        .fails(1, "within 4 guesses: the search has proven it");
    folder.run("mastermind strategy least-worst-case --checkpoint saved").fails(2, "only for the strategies");
    // The search for the least total takes minutes to show this.
    folder.run("mastermind strategy optimal --pegs 5 --max-guesses 5").fails(1, "the search has proven it");
    folder.run("mastermind solve --strategy least-worst-case --secret 3632").says("Found in");
}

#[test]
fn the_kept_trees_have_their_totals_in_the_table() {
    for (pegs, colors) in [("5", "6"), ("5", "8")] {
        let verified = run(&format!("mastermind verify docs/records/{pegs}x{colors}.json --json")).json();
        let wanted = [pegs, colors, &verified["total"].to_string(), &verified["max"].to_string()];
        assert!(
            results()
                .iter()
                .any(|row| ["pegs", "colors", "total", "worst case"].map(|column| row[column]) == wanted)
        );
    }
}

#[test]
fn a_check_says_just_what_is_proven_or_names_the_false_claim() {
    let folder = Scratch::new();
    folder.write("proof", "my notes");
    folder
        .run("mastermind strategy optimal --colors 5 --first 1122 --max-guesses 5 --proof proof")
        .notes("proof.kept-1");
    assert_eq!(folder.read("proof.kept-1"), "my notes");
    let mut theorem = folder.run("mastermind check proof --json").json();
    assert!(theorem.as_object_mut().unwrap().remove("claims").unwrap().as_u64() > Some(1));
    let total = &run("mastermind rank --colors 5 --json").json()["guesses"][1]["total"];
    assert_eq!(
        theorem,
        json!({"pegs": 4, "colors": 5, "repeats": true, "first": "1122", "max_guesses": 5, "total": total})
    );
    folder.write("free", folder.read("proof").replace("first 1122", "first none"));
    folder.run("mastermind check free").fails(1, "claim 0 has the bound");
    folder.run("mastermind check proof.kept-1").fails(1, "line 1: this is not a proof");

    folder.run("mastermind strategy optimal --max-guesses 4 --proof proof").fails(1, "no strategy");
    folder.run("mastermind check proof").says("there is no strategy");
    folder.run("mastermind strategy knuth --proof proof").fails(2, "only for the strategies `optimal` and");
    folder.run("mastermind strategy optimal --proof a --out ./a").fails(2, "another file");
    folder.run("mastermind strategy optimal --proof a --max-guesses 31").fails(2, "a limit of 30");
}

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    let folder = Scratch::new();
    std::fs::File::create(folder.path("sparse")).unwrap().set_len(9 << 30).unwrap();
    folder.run("mastermind check sparse").fails(1, "the limit for a proof is 8 GiB");
}

#[test]
fn a_search_that_was_resumed_or_done_in_parts_writes_a_proof() {
    let folder = Scratch::new();
    folder.run("mastermind strategy optimal --checkpoint saved --json").json();
    for part in 1..=2 {
        folder
            .run(&format!("mastermind strategy optimal --part {part}/2 --checkpoint part-{part} --json"))
            .json();
    }
    for flags in ["--checkpoint saved", "--merge part-1 part-2"] {
        folder.run(&format!("mastermind strategy optimal {flags} --proof proof --json")).json();
        folder.run("mastermind check proof").says("the least total is 5625");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_second_checker_agrees() {
    let folder = Scratch::new();
    folder.run("mastermind strategy optimal --proof proof --json").json();
    folder.run("mastermind strategy optimal --first 1234 --proof worse --json").json();
    folder.write("forged", folder.read("worse").replace("first 1234", "first none"));
    folder.write("other-rules", include_str!("../fixtures/other-rules/proof.txt"));
    folder.write("cut-off", &folder.read("proof")[..500]);
    for (file, verdict) in [
        ("proof", "Proven: the least total on 4x6 with 1296 codes is 5625"),
        ("forged", "Not proven"),
        ("other-rules", "Not checked"),
        ("cut-off", "Not checked"),
    ] {
        let arguments = ["examples/check_proof.py", &folder.path(file)];
        let output = std::process::Command::new("python3").args(arguments).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.starts_with(verdict) && output.status.success() == (file == "proof"), "{file}: {said}");
    }
}

#[test]
fn guesses_are_ranked_as_text_json_and_csv() {
    let openings = "guess,total,mean,can_win\n1123,5625,4.3403,true\n1234,5673,4.3773,true\n1122,5702,4.3997,true\n\
                    1112,5791,4.4684,true\n1111,6318,4.8750,true\n";
    assert_eq!(run("mastermind rank --format csv").out, openings);
    let best = run("mastermind rank 1122=0,1 --top 1 --json").json();
    assert_eq!(
        best,
        json!({"remaining": 256, "guesses": [{"guess": "2334", "total": 898, "can_win": true}]})
    );
    run("mastermind rank 1122=0,1 --top 2").says("256 codes left").says("903");
    run("mastermind rank 1122=3,1").fails(1, "no secret gives this reply");
}

#[test]
fn the_fewest_guesses_are_found_with_the_least_total_within_them() {
    let result = run("mastermind strategy optimal --max-guesses fewest --json").json();
    assert_eq!([&result["max_guesses"], &result["max"], &result["total"]], [5, 5, 5626]);
    run("mastermind strategy search --max-guesses fewest").fails(2, "only for the strategy `optimal`");
}
