//! What people really type and save is read as meant, or refused with the way to put it.

use deduce_clue::Board;
use serde_json::json;

use crate::support::{START, Scratch, run, run_with};

const FROM_A_BOOK: &str = "0011=1,0 2234=0,2 4505=1,1";

#[test]
fn digits_can_count_from_zero_in_all_that_is_typed_and_printed() {
    let hint = run(&format!("mastermind hint --from-zero {FROM_A_BOOK} --json")).json();
    let from_one = run("mastermind hint 1122=1,0 3345=0,2 5616=1,1 --json").json();
    let lowered: String = from_one.to_string().replace('9', "N").chars().map(one_lower).collect();
    assert_eq!((hint["remaining"].as_u64(), hint.to_string().replace('9', "N")), (Some(9), lowered));
    run(&format!("mastermind hint --from-zero {FROM_A_BOOK}")).says(hint["guess"].as_str().unwrap());
    let solved = run("mastermind solve --from-zero --strategy knuth --secret 2521 --json").json();
    assert_eq!(solved["guesses"][1], json!({"guess": "0233", "correct": 0, "misplaced": 1}));
    assert_eq!(run("mastermind review --from-zero 0123 0011 --json").json()["guesses"][0]["guess"], "0011");
    run_with("mastermind --from-zero --secret royg", "0123\n").says("You won in 1");
    assert_eq!(run("mastermind strategy knuth --from-zero --out -").json()["tree"]["guess"], "1122");
}

fn one_lower(c: char) -> char {
    if c.is_ascii_digit() { char::from(c as u8 - 1) } else { c }
}

#[test]
fn a_zero_that_may_mean_the_first_colour_is_pointed_out() {
    for command in
        [&format!("hint {FROM_A_BOOK}"), "score 0011 1234", "review 0011 0011", "solve --secret 0011"]
    {
        run(&format!("mastermind {command}")).notes("0 was read as the tenth colour").notes("--from-zero");
    }
    run("mastermind hint --colors 6 0011=1,0").fails(2, "--from-zero");
    run_with("mastermind --secret 1234", "0011\n").says("--from-zero");
    assert_eq!(run("mastermind hint --colors 10 0011=1,0").err, "");
}

#[test]
fn a_blank_or_an_overlong_line_is_never_played() {
    for code in ["red,red,,blue", ",red,red,blue", "red,red,blue,", "'red _ red blue'"] {
        run(&format!("mastermind hint {code}=1,0")).fails(2, "enter them as an extra colour");
    }
    let padded = |width: usize| format!("{:width$}", "1234");
    let game = run_with(
        "mastermind --secret 1234",
        format!("{}5\nr,r,,b,b\n1,1,1,1,\n{}\r\n", padded(4096), padded(4096)),
    );
    game.says("too long").says("peg 3 is blank").says("You won in 2");
}

#[test]
fn an_unknown_colour_is_answered_with_a_palette_that_reads_it() {
    for code in ["ABCD", "black,red,white,white", "HAAG"] {
        let refused = run(&format!("mastermind hint {code}=1,0"));
        let palette = refused.fails(2, "--palette").err.trim().rsplit(' ').next().unwrap();
        run(&format!("mastermind hint {code}=1,0 --palette {palette}")).says("codes remain");
    }
    run_with("mastermind --secret 1234", "abcd\n").says("--palette a,b,c,d,e,f");
}

#[test]
fn hints_plan_for_the_turns_and_solve_explains_its_guesses() {
    let mut rows = String::new();
    for _ in 0..5 {
        let hint = run(&format!("mastermind hint --turns 5 {rows} --json")).json();
        let guess = hint["guess"].as_str().unwrap();
        let reply = run(&format!("mastermind score 3535 {guess} --json")).json();
        rows += &format!(" {guess}={}A{}B", reply["correct"], reply["misplaced"]);
    }
    assert!(rows.contains("3535=4A0B"), "{rows}");
    run("mastermind hint --turns 1 1122=0,0").fails(2, "leaves no more guesses");
    run("mastermind solve --strategy knuth --secret 3632").says("can't be the secret");
    run_with("mastermind solve --strategy knuth", "B\n1 white\n1 bull 2 cows\n").says("can't be the secret");
    run(&format!("mastermind review 1234{}", " 1111".repeat(101))).fails(2, "at most 100 guesses");
}

#[test]
fn escape_codes_in_arguments_are_not_echoed() {
    let scratch = Scratch::new();
    let log = scratch.write("\x1b[2J", include_str!("../fixtures/v1/log.jsonl").to_owned() + "{\n");
    let with_log =
        [format!("clue replay '{log}' --json"), format!("clue arena random --games 1 --log '{log}'")];
    let wrong = ["'\x1b[2J'", "mastermind --pegs '\x1b[2J'", "'--\x1b[2J'", "clue arena '\x1b[2J'"];
    for line in wrong.into_iter().chain(with_log.iter().map(String::as_str)) {
        let shown = run(line).err;
        assert!(shown.contains("\u{fffd}[2J"), "{line:?}: {shown}");
    }
}

#[test]
fn logs_that_were_joined_or_saved_as_utf16() {
    let scratch = Scratch::new();
    let marked = format!("\u{feff}{}", include_str!("../fixtures/v1/log.jsonl"));
    let joined = scratch.write("joined", marked.repeat(2));
    run(&format!("clue arena random --games 1 --log {joined}")).notes("from line 7");
    assert_eq!(run(&format!("clue replay {joined} --json")).json()["games"], 7);
    let bytes: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let wide = scratch.write("wide", &bytes);
    run(&format!("clue arena random --log {wide}")).fails(1, "UTF-16");
    assert_eq!(std::fs::read(wide).unwrap(), bytes);
}

#[test]
fn a_map_with_a_title_or_an_indent_is_told_so() {
    let scratch = Scratch::new();
    let map = Board::classic().to_string();
    let indented: String = map.lines().map(|line| format!("    {line}\n")).collect();
    for (text, cause) in [
        (format!("Our house\n\n{map}"), "remove the title or other text above line 3\n"),
        (format!("MAP\n{indented}"), "above line 2 and the indent"),
        (indented, "remove the indent"),
    ] {
        run(&format!("clue moves '{START}' 0 2 --board {}", scratch.write("map", text))).fails(1, cause);
    }
}

#[test]
fn a_game_on_a_custom_map_has_one_name_for_each_room() {
    let scratch = Scratch::new();
    let map = scratch.write("map", Board::classic().to_string().replace('U', "Z").replace('u', "z"));
    for (game, name, other_name) in [("full", "Lounge (Z V)", "Room Z"), ("race", "Room Z (Z V)", "Lounge")] {
        let log = scratch.path(game);
        run(&format!(
            "clue arena --game {game} sensible sensible sensible --games 1 --seed 1 --board {map} --log {log}"
        ));
        assert!(!run(&format!("clue replay {log}")).says(name).out.contains(other_name));
    }
}
