//! Mastermind as people write it: from puzzles, books and other programs.

use crate::support::{Scratch, run, run_with};

const PUZZLE: &str = "mastermind hint 375=1,0 876=1,1 143=0,0 620=0,0 --from-zero --no-repeats";

#[test]
fn a_conflict_first_says_how_many_colours_would_fix_it_and_the_answer_is_written_as_the_question() {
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
        .says("hint, why, board, help, give up and quit");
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

#[test]
fn replies_and_codes_from_public_puzzles_are_read() {
    for (rows, code) in [("463=-1 124=-3", "241"), ("632=ccc 342=cc", "263")] {
        assert_eq!(run(&format!("mastermind hint --no-repeats {rows} --json")).json()["candidates"][0], code);
    }
    let usual = run("mastermind hint 1532=1,2 --json").json();
    for row in ["[1, 5, 3, 2]=(1, 2)", "('red', 'blue', 'yellow', 'orange')=[1,2]", "1532=+1 -2", "1532=bcc"]
    {
        assert_eq!(run(&format!("mastermind hint \"{row}\" --json")).json(), usual, "{row}");
    }
}

#[test]
fn a_reply_is_read_in_the_usual_words_of_each_language() {
    let of_the_pages = ["en", "de", "es", "fr", "it", "nl"].map(|language| {
        let words = std::fs::read_to_string(format!("crates/words/locales/{language}.json")).unwrap();
        let message =
            words.parse::<serde_json::Value>().unwrap()["reply.counts"].as_str().unwrap().to_owned();
        message.replace("{{correct, number}}", "1").replace("{{misplaced, number}}", "2")
    });
    let others = [
        "1 well placed, 2 wrongly placed",
        "2 correct but wrongly placed and 1 correct and well placed",
        "1 correct and 2 misplaced",
        "Black: 1, White: 2",
        "1 schwarzer und 2 weiße",
        "1 richtig platziert, 2 falsch platziert",
        "1 bien colocada y 2 mal colocadas",
        "2 picas 1 fija",
        "1 bien placé et 2 mal placés",
        "1 nero e 2 bianchi",
        "1 zwarte en 2 witte",
    ];
    for text in of_the_pages.iter().map(String::as_str).chain(others) {
        assert_eq!(text.parse(), Ok(deduce_mastermind::Reply::new(1, 2)), "{text}");
    }
    for text in ["1 black 2 black", "1 wrong", "1 2 3", "+1 2", "1 schwarz 2 blanc"] {
        assert!(text.parse::<deduce_mastermind::Reply>().is_err(), "{text}");
    }
}

#[test]
fn steps_are_in_digits_if_the_rows_were_and_end_with_the_code() {
    let steps = run("mastermind explain 462=1,1 453=0,2 534=2,0");
    let (steps, _) = steps.says("peg 1 is 5").out.split_once("1 code left: 564").unwrap();
    assert!(!steps.contains("blue"), "{steps}");
    run("mastermind explain rroo=0,0").says("there’s no red or orange");
}

#[test]
fn why_and_board_tell_the_game_so_far_and_cost_no_guess() {
    let game = run_with("mastermind --secret 3456", "1122\nwhy\nboard\n3456\n");
    game.says("there’s no red or orange").says("You won in 2");
    assert_eq!(game.out.matches("1. red red orange orange: 0 correct").count(), 2);
    run_with("mastermind solve --strategy knuth", "0 0\nwhy\nboard\n")
        .says("there’s no red or orange")
        .says("1. red red");
}

#[test]
fn the_menu_comes_back_after_each_activity() {
    let shown = run_with("", "6\nrrr\ngive up\n7\ngive up\n5\nquit\nquit\n");
    assert_eq!(shown.says("Answer 1").says("How many colours").out.matches("Choose 1-7").count(), 4);
    for game in ["mastermind", "clue"] {
        let puzzle = run(&format!("{game} puzzle --seed 1 --json")).json()["puzzles"][0].clone();
        let answer =
            puzzle.get("secret").unwrap_or(&puzzle["solution"]).to_string().replace(['[', ']', '"'], "");
        let played = run_with(&format!("{game} puzzle --seed 1 --play"), format!("111\n{answer}\n"));
        assert!(
            !played.says("Solved!").out.contains("Answer 1")
                && played.out.matches("Your answer").count() == 2
        );
    }
}

#[test]
fn solve_and_hint_are_the_same_player() {
    let solved = run("mastermind solve --pegs 8 --colors 9 --no-repeats --secret 98725361 --json").json();
    let (mut rows, guesses) = (String::new(), solved["guesses"].as_array().unwrap());
    for row in guesses {
        let hint = run(&format!("mastermind hint --pegs 8 --colors 9 --no-repeats {rows} --json")).json();
        assert_eq!(hint["guess"], row["guess"], "{rows}");
        rows += &format!(" {}={},{}", row["guess"], row["correct"], row["misplaced"]);
    }
    assert_eq!((guesses.len(), &solved["solved"]), (11, &true.into()));
}

#[test]
fn a_suggestion_may_name_two_cards_of_a_category() {
    let found = run("clue notepad tests/data/two-of-a-kind.json --json").json();
    assert_eq!([&found["deals"], &found["solution"]["who"]], ["8", "Birch"]);
}

#[test]
fn a_damaged_strategy_or_log_is_told_in_our_words() {
    let scratch = Scratch::new();
    let (strategy, log) =
        (include_str!("../fixtures/v1/strategy.json"), include_str!("../fixtures/v1/log.jsonl"));
    for (command, text, old, new, cause) in [
        (
            "mastermind verify",
            strategy,
            r#""pegs":"#,
            r#""pegs":"four","x":"#,
            r#"expected a whole number, and found the text "four""#,
        ),
        (
            "mastermind verify",
            strategy,
            r#""repeats":true"#,
            r#""repeats":1"#,
            "expected true or false, and found the number 1",
        ),
        ("mastermind verify", strategy, r#""guess""#, r#""gues""#, r#"unknown key "gues""#),
        (
            "clue replay",
            log,
            r#""seat":0"#,
            r#""seat":-1"#,
            "expected a whole number, and found the number -1",
        ),
        (
            "clue replay",
            log,
            r#""players":["#,
            r#""players":7,"x":["#,
            "expected a list, and found the number 7",
        ),
        ("clue replay", log, r#""seed""#, r#""sede""#, r#"the key "seed" is missing"#),
    ] {
        scratch.write("file", text.replacen(old, new, 1));
        scratch.run(&format!("{command} file")).fails(1, cause);
    }
}
