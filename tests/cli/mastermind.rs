use serde_json::json;

use crate::support::{Scratch, run, run_with};

#[test]
fn score_takes_any_codes_of_equal_length() {
    let reply = run("mastermind score orange,blue,purple,orange 'red orange red red' --json").json();
    assert_eq!(reply, json!({"correct": 0, "misplaced": 1}));
    run("mastermind score 12345670 12345607").says("6 correct, 2 misplaced");
    run("mastermind score 1234 123").fails(2, "3 pegs");
    run("mastermind score 1234 12x4").fails(2, "\"x\" is not a colour");
    run("mastermind score 1234 gren").fails(2, "\"gren\" is not a colour");
}

#[test]
fn mistakes_cost_no_guess() {
    let game =
        run_with("mastermind --secret royg", b"\nrex\nrrr\nrrrw\n\xff\nRRRR\n1111\nr, o, y, green\nno\n");
    for message in
        ["is empty", "not a colour", "3 pegs", "colours in play", "already tried", "1 correct, 0 misplaced"]
    {
        game.says(message);
    }
    game.says("You won in 2 guesses!").says("Thanks for playing!");
    assert!(!game.out.contains('\x1b'));
}

#[test]
fn a_loss_shows_the_secret_and_the_next_game_can_change_size() {
    let game = run_with("mastermind --secret 1234 --turns 1", "1111\nnew\n11\n1\n2\n11\n");
    game.says("The secret was red orange yellow green").says("from 1 to 10").says("You won in 1 guess!");
}

#[test]
fn the_menu_leads_to_a_game_with_the_usual_sizes() {
    run_with("", "9\n1\n\n\ngive up\n")
        .says("Type a number")
        .says("4 pegs, 6 colours")
        .says("Thanks for playing!");
}

#[test]
fn a_seed_fixes_the_secrets() {
    let games = run_with("mastermind --seed 7 --pegs 4", "give up\ny\ngive up\n");
    let secrets: Vec<&str> =
        games.out.lines().filter_map(|line| line.strip_prefix("The secret was ")).collect();
    assert_eq!(secrets, ["red yellow blue green", "red yellow orange red"]);
}

#[test]
fn impossible_boards_are_wrong_calls() {
    run("mastermind --pegs 9").fails(2, "1 to 8 pegs");
    run("mastermind --pegs 7 --no-repeats").fails(2, "at least 7 colours");
    run("mastermind --colours 3 --secret 1234").fails(2, "3 colours in play");
    run("mastermind --colors 8 hint").fails(2, "after the subcommand");
    run("mastermind strategy optimal --effort 9").fails(2, "only for the strategy `search`");
    run("mastermind solve --checkpoint file").fails(2, "only for the strategies");
    run("mastermind --turns 0").fails(2, "unlimited");
}

#[test]
fn a_game_gives_hints_and_a_review() {
    let game = run_with("mastermind --secret 1234", "1122\n5566\n1155\nhint\n1234\nreview\nno\n");
    game.says("codes remain: ").says("Reply 1 had ruled this code out").says("was better by").says("luck");
}

#[test]
fn hint_counts_and_quotes_conflicts_as_typed() {
    assert_eq!(run("mastermind hint 1122=1,0 --json").json()["remaining"], 256);
    assert_eq!(run("mastermind hint --colors 10 11111111=0,0 --json").json()["remaining"], 9u64.pow(8));
    let conflict = run("mastermind hint rrRR=0,0 2233=0,1 r,r,g,g=3,0");
    conflict.fails(1, "row 1: rrRR=0,0").fails(1, "row 3: r,r,g,g=3,0").fails(1, "row 3 was 2,0");
    assert!(!conflict.err.contains("2233"));
    run("mastermind hint 1122=3,2").fails(2, "the reply in row 1 isn't possible with 4 pegs");
}

#[test]
fn solve_carries_on_after_a_wrong_reply() {
    let known = run("mastermind solve --strategy knuth --secret 3632 --json").json();
    assert_eq!(known["guesses"][1], json!({"guess": "1344", "correct": 0, "misplaced": 1}));
    let replies = known["guesses"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{} {}\n", row["correct"], row["misplaced"]));
    let replies: String = replies.skip(1).collect();
    for fix in ["fix 1 1,0", "undo\n10", "secret 3632"] {
        let typed =
            run_with("mastermind solve --strategy knuth --json", format!("9 9\n3 1\n{fix}\n{replies}"));
        assert_eq!(typed.json(), known);
        assert!(typed.err.contains("no secret gives this reply"));
    }
    run_with("mastermind solve --palette black,white,pink --pegs 2", "0 0\nsecret black black\n")
        .says("Row 1, black");
}

#[test]
fn a_saved_strategy_verifies_and_a_broken_one_names_its_secret() {
    let scratch = Scratch::new();
    let file = scratch.path("knuth.json");
    let built = run(&format!("mastermind strategy knuth --out {file} --json")).json();
    assert_eq!((&built["total"], &built["max"], &built["proven"]), (&json!(5801), &json!(5), &json!(false)));
    run(&format!("mastermind strategy knuth --max-guesses 4 --out {file}")).fails(1, "more than 4 guesses");
    assert_eq!(run(&format!("mastermind verify {file} --json")).json()["lengths"], built["lengths"]);
    let text = std::fs::read_to_string(&file).unwrap();
    run(&format!("mastermind verify {}", scratch.write("bad.json", text.replace("\"6543\"", "\"6544\""))))
        .fails(1, "fails on the secret 6543");
    run("mastermind strategy knuth --pegs 8 --colors 10").fails(2, "auto");
}

#[test]
fn optimal_proves_a_total_or_that_there_is_none() {
    let found = run("mastermind strategy optimal --max-guesses 5 --json").json();
    assert_eq!((&found["total"], &found["max"], &found["proven"]), (&json!(5626), &json!(5), &json!(true)));
    run("mastermind strategy optimal --max-guesses 4").fails(1, "proven");
    run("mastermind strategy optimal --memory 1").fails(2, "at least");
    assert_eq!(run("mastermind strategy search --colors 5 --json").json()["proven"], false);
    run("mastermind solve --strategy optimal --secret 6543").says("4 correct");
    for tiny in ["--pegs 1 --colors 1", "--pegs 1 --colors 2", "--pegs 2 --colors 2 --no-repeats"] {
        run(&format!("mastermind strategy optimal {tiny}")).says("proven optimal");
    }
}

#[test]
fn solve_follows_the_tree_of_a_search() {
    let scratch = Scratch::new();
    let file = scratch.path("tree.json");
    run(&format!("mastermind strategy search --colors 7 --out {file}")).says("total");
    let saved: serde_json::Value = std::fs::read_to_string(file).unwrap().parse().unwrap();
    let played = run("mastermind solve --strategy search --colors 7 --secret 7543 --json").json();
    played["guesses"].as_array().unwrap().iter().fold(&saved["tree"], |node, row| {
        assert_eq!(node["guess"], row["guess"]);
        &node["replies"][format!("{},{}", row["correct"], row["misplaced"])]
    });
}

#[test]
fn a_game_code_gives_the_secret_of_the_pages() {
    for flags in ["--game 4x6-7", "--game 'http://localhost/app/#/mastermind/4X6-007.'", "--secret 4x6-7"] {
        run_with(&format!("mastermind {flags}"), "rybg\n").says("You won in 1 guess");
    }
    run("mastermind --game 9x6-7").fails(2, "1 to 8 pegs");
    run("mastermind --game 4x6-7 --palette red,blue").fails(2, "names only 2");
}

#[test]
fn two_people_swap_and_the_score_is_kept() {
    let typed = "12349\n1234\n1111\n1234\n6655\ngive up\n1111\n1111\nquit\n";
    let output = run_with("mastermind duel Ann Bo --pegs 4 --colors 6", typed);
    output.says("That isn't a code. Type 4 colours").says("Bo, crack the code").says("Ann 2, Bo 0");
    output.says("Ann, crack the code").says("Ann 2, Bo 11").says("Ann 3, Bo 11");
    assert!(!output.out.contains("12349"));
}
