//! The other rules of Mastermind, through every command.

use serde_json::json;

use crate::support::{Scratch, run, run_with};

#[test]
fn a_puzzle_of_black_pegs_is_solved() {
    let hint = run("mastermind hint 2556=0 3254=0 6515=1 1252=2 5333=1 --replies black --json").json();
    assert_eq!((&hint["guess"], &hint["remaining"]), (&json!("1312"), &json!(1)));
}

#[test]
fn replies_have_their_own_keys_and_spellings() {
    assert_eq!(
        run("mastermind score 1234 1325 --replies black --json").json(),
        json!({"correct": 1, "misplaced": null})
    );
    let marked = json!({"correct": 1, "misplaced": 1, "marks": "BW--"});
    assert_eq!(run("mastermind score 1234 1335 --replies positions --json").json()["marks"], "B-B-");
    assert_eq!(run("mastermind score 1234 1446 --replies positions --json").json(), marked);
    let remaining = |reply| {
        run(&format!("mastermind hint 1234={reply} --replies positions --json")).json()["remaining"].clone()
    };
    assert!(
        ["bw..", "GYBB", "🟩🟨⬛⬛", "BW—", "2100"]
            .into_iter()
            .all(|reply| remaining(reply) == remaining("BW--"))
    );
    run("mastermind hint 1234=BW --replies positions").fails(2, "a mark for each of the 4 pegs");
    run("mastermind hint 1234=1,2 --replies black").fails(2, "number of correct pegs");
    run("mastermind hint 1122=-W-- --replies positions").fails(1, "row 1 was --W- or W---");
}

#[test]
fn free_guesses_need_a_secret_without_repeats() {
    run("mastermind hint --free-guesses").fails(2, "--no-repeats");
    run("mastermind hint --no-repeats --free-guesses --hard").fails(2, "--hard");
    run("mastermind solve --secret 1123 --no-repeats --free-guesses").fails(2, "repeats a colour");
    run("mastermind hint 1122=0,1 --no-repeats --free-guesses").says("no repeats in the secret");
}

#[test]
fn the_terminal_game_explains_its_rules() {
    run_with("mastermind --hard --secret 3456", "1122\n3344\n5566\n3456\nno\n")
        .says("You keep your turn")
        .says("2. yellow yellow green green: 1 correct, 1 misplaced\nGuess 3 of 10")
        .says("You won in 3 guesses");
    run_with("mastermind --replies black", "quit\n").says("so you have 14").says("Guess 1 of 14");
    run_with("mastermind --game 4x6d-1", "1122\ngive up\nno\n")
        .says("0 correct, 0 misplaced")
        .says("never lied")
        .says("Perfect play wins in 5 guesses");
    run_with("mastermind solve --pegs 2 --colors 2 --replies positions", "b\nbb\n").says("Found in 1 guess");
}

#[test]
fn files_hold_their_rules_under_a_version_that_earlier_releases_refuse() {
    let scratch = Scratch::new();
    let flags = "--pegs 3 --colors 5 --replies positions --hard";
    scratch
        .run(&format!("mastermind strategy optimal {flags} --out s.json --checkpoint c.json --proof p"))
        .says("total 380");
    scratch
        .run(&format!("mastermind arena auto {flags} --secrets 3 --log l.jsonl"))
        .says("each peg marked, hard");
    scratch.run(&format!("mastermind arena auto {flags} --secrets 3 --log l.jsonl --resume")).says("auto");
    for file in ["s.json", "c.json", "l.jsonl"] {
        assert!(scratch.read(file).starts_with(r#"{"version":2,"#), "{file}");
    }
    assert_eq!(scratch.run("mastermind check p --json").json()["replies"], "positions");
    scratch.run("mastermind show s.json --depth 2").says("  ---: ");
    scratch.run("mastermind solve --strategy s.json --secret 555").says("BBB");
    scratch.run("mastermind hint --strategy s.json --replies black").fails(2, "each peg marked");
    scratch
        .run("mastermind strategy optimal --pegs 3 --colors 5 --checkpoint c.json")
        .fails(1, "another board, rule");
}

#[test]
fn a_proof_in_parts_keeps_its_rules() {
    let scratch = Scratch::new();
    for part in 1..=2 {
        let line = format!(
            "mastermind strategy optimal --colors 4 --replies black --part {part}/2 --checkpoint {part}.json"
        );
        scratch.run(&line).says("finished");
    }
    assert_eq!(scratch.run("mastermind strategy optimal --merge 1.json 2.json --json").json()["total"], 1301);
}

#[test]
fn the_stored_files_of_version_2_open() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/other-rules");
    let scratch = Scratch::new();
    for file in ["strategy.json", "checkpoint.json", "log.jsonl", "proof.txt"] {
        scratch.write(file, std::fs::read(format!("{fixtures}/{file}")).unwrap());
    }
    let flags = "--pegs 3 --colors 3 --replies positions --hard";
    scratch.run("mastermind verify strategy.json").says("total 60");
    let saved = std::fs::read_to_string(format!("{fixtures}/strategy.json")).unwrap();
    let (rules, tree) = saved.trim()[1..saved.trim().len() - 1].split_once(r#","tree":"#).unwrap();
    scratch.write("tree-first.json", format!(r#"{{"tree":{tree},{rules}}}"#));
    scratch.run("mastermind verify tree-first.json").says("total 60");
    scratch.run("mastermind check proof.txt").says("the least total is 60");
    scratch
        .run(&format!("mastermind strategy optimal {flags} --checkpoint checkpoint.json"))
        .notes("Resuming");
    scratch
        .run(&format!("mastermind arena auto {flags} --secrets 3 --log log.jsonl --resume"))
        .says("seed 1");
}
