use serde_json::json;

use crate::support::{run, run_with};

#[test]
fn score_takes_any_codes_of_equal_length() {
    let reply = run("mastermind score orange,blue,purple,orange 'red orange red red' --json").json();
    assert_eq!(reply, json!({"correct": 0, "misplaced": 1}));
    run("mastermind score 12345670 12345607").says("6 correct, 2 misplaced");
    run("mastermind score 1234 123").fails(2, "3 pegs");
    run("mastermind score 1234 12x4").fails(2, "not a colour");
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
    run("mastermind --turns 0").fails(2, "unlimited");
}
