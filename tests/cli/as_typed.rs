//! Mastermind as people write it: from puzzles, books and other programs.

use crate::support::{Scratch, run, run_with};

const PUZZLE: &str = "mastermind hint 375=1,0 876=1,1 143=0,0 620=0,0 --from-zero --no-repeats";

#[test]
fn a_conflict_first_says_how_many_colours_would_mend_it_and_the_answer_is_written_as_the_question() {
    let refused = run(PUZZLE);
    assert!(
        refused.fails(1, "no secret gives").err.starts_with("error: with --colors 10, 978 fits."),
        "{refused:?}"
    );
    assert!(!run(&format!("{PUZZLE} --colors 9")).fails(1, "no secret gives").err.contains("--colors 10"));
    run(&format!("{PUZZLE} --colors 10")).says("1 code remains: 978.\nTry 978 (tan cyan magenta");
    run("mastermind hint rroo=1,0 --strategy knuth").says("Try RYGG (");
}

#[test]
fn a_reply_is_read_in_any_notation_that_has_one_reading() {
    let remaining =
        |reply: &str| run(&format!("mastermind hint 1234={reply} --json")).json()["remaining"].clone();
    for reply in ["1H2B", "1hit2blows", "1eat2bite", "1E2B", "1S2B"] {
        assert_eq!(remaining(reply), remaining("1,2"), "{reply}");
    }
    assert_eq!(remaining("XO"), remaining("1,1"));
    run("mastermind hint 1234=XXO").fails(2, "can mean 2 correct, 1 misplaced or 1 correct, 2 misplaced");
    run("mastermind hint 1234=2B").fails(2, "write 0,2 or 2,0");
}

#[test]
fn a_review_takes_the_rows_of_a_hint_with_or_without_the_secret() {
    let plain = run("mastermind review 3632 1122 1344 --json").json();
    for rows in ["3632 1122=1,0 1344=0,1", "3632 1122=1,0 1344", "1122=1,0 1344=0,1"] {
        assert_eq!(run(&format!("mastermind review {rows} --json")).json(), plain, "{rows}");
    }
    run("mastermind review 3632 1122=0,1")
        .fails(1, "row 1, 1122=0,1, does not fit that secret, which gives 1 correct");
    run("mastermind review 1122=4,0 1122=0,0").fails(1, "no secret gives all of these replies");
    run("mastermind review 3632").fails(2, "and then the guesses");
}

#[test]
fn solve_takes_a_guess_of_one_s_own_and_then_offers_a_review() {
    let typed = "1122=1,0\nred yellow green green 0 1\n3632 4,0\nyes\n";
    run_with("mastermind solve", typed).says("1,296 codes before, 256 after").says("Found in 3 guesses");
    assert!(!run_with("mastermind solve", "4,0\n").says("Found in 1 guess").out.contains("Review"));
}

#[test]
fn colours_that_share_an_initial_get_letters_of_their_own_or_those_that_are_chosen() {
    let set = "--palette red,blue,green,yellow,black,white";
    run_with(&format!("mastermind {set}"), "").says("blue (U)").says("black (K)");
    run(&format!("mastermind score grkk green,red,black,blue {set}")).says("3 correct, 0 misplaced");
    run(&format!("mastermind score grbb grkk {set}")).fails(2, "could be more than one colour");
    run("mastermind score bk blue,black --palette blue=b,black").says("2 correct");
    run("mastermind score 11 11 --palette blue=b,black=b").fails(2, "named twice");
}

#[test]
fn an_unknown_word_in_a_game_is_named_with_the_commands() {
    run_with("mastermind --pegs 4", "history\n")
        .says("\"history\" is not a colour")
        .says("hint, help, give up and quit");
}

#[test]
fn a_file_of_another_kind_is_told_what_it_seems_to_be() {
    let scratch = Scratch::new();
    scratch.write("log.jsonl", include_str!("../fixtures/v1/log.jsonl"));
    scratch.write("notepad.json", include_str!("../fixtures/v1/notepad.json"));
    scratch.write("foreign.json", r#"{"guess": [1, 1, 2, 2], "children": {}}"#);
    scratch.write("table.txt", "1296(1122: 1, 16(1213: 0, 0))");
    for (command, seems, expected) in [
        ("clue notepad log.jsonl", "a log of games", "a Clue notepad"),
        ("clue replay notepad.json", "a Clue notepad", "a log of games"),
        ("mastermind verify foreign.json", "JSON in another program's format", "a Mastermind strategy"),
        ("mastermind show notepad.json", "a Clue notepad", "a Mastermind strategy"),
        ("mastermind verify table.txt", "text that is not JSON", "a Mastermind strategy"),
        ("mastermind strategy optimal --merge notepad.json", "a Clue notepad", "a checkpoint of a search"),
    ] {
        scratch.run(command).fails(1, &format!("it seems to be {seems}, and {expected} was expected"));
    }
}
