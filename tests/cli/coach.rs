use serde_json::{Value, json};

use crate::support::{Scratch, run};

#[test]
fn explain_gives_a_sentence_for_each_step() {
    run("mastermind explain rrgg=0,0")
        .says("Row 1 got nothing right, so there’s no red or green in the code.")
        .says("256 codes left");
    let found = run("mastermind explain 2556=0 3254=0 6515=1 1252=2 5333=1 --replies black --json").json();
    assert_eq!((&found["remaining"], &found["cut_short"]), (&json!(1), &json!(false)));
    run("mastermind explain 1111=0,0 1112=2,0").fails(1, "no secret gives");
}

/// A link to a puzzle is its level and its seed.
#[test]
fn a_seed_gives_the_same_puzzles_in_every_release() {
    let pinned: Value = serde_json::from_str(include_str!("../fixtures/puzzles.json")).unwrap();
    for (command, expected) in pinned.as_object().unwrap() {
        let mut puzzles = run(&format!("{command} --json")).json()["puzzles"].take();
        for puzzle in puzzles.as_array_mut().unwrap() {
            let steps = puzzle.as_object_mut().unwrap().remove("steps").unwrap();
            let is_sentence = |step: &str| {
                step.starts_with(char::is_uppercase) && step.ends_with('.') && !step.contains('_')
            };
            assert!(
                steps.as_array().unwrap().iter().all(|step| is_sentence(step.as_str().unwrap())),
                "{steps}"
            );
        }
        assert_eq!(&puzzles, expected, "{command}");
    }
}

#[test]
fn board_flags_choose_the_size_of_a_puzzle_or_are_refused() {
    let puzzle =
        &run("mastermind puzzle --level 1 --pegs 4 --replies positions --seed 1 --json").json()["puzzles"][0];
    assert_eq!((&puzzle["pegs"], puzzle["rows"][0]["marks"].as_str().map(str::len)), (&json!(4), Some(4)));
    run("mastermind puzzle --level 5 --pegs 1 --colors 2").fails(1, "no puzzle of level 5");
    run("mastermind puzzle --hard").fails(2, "cannot be hard");
    run("clue puzzle --level 6").fails(2, "1..=5");
}

#[test]
fn a_sheet_has_its_answers_apart() {
    let scratch = Scratch::new();
    scratch.write("sheet.html", "mine");
    scratch.run("clue puzzle --count 2 --seed 1 --sheet sheet.html").notes("sheet.kept-1.html");
    let page = scratch.read("sheet.html");
    let (questions, answers) = page.split_once("<h1>Answers</h1>").unwrap();
    assert!(
        questions.matches("<article>").count() == 2
            && !questions.contains(", so ")
            && answers.contains(", so ")
    );
    scratch.run("mastermind puzzle --sheet sheet.html --lang de").notes("print it");
    assert!(scratch.read("sheet.html").contains("Die Farben sind Rot, Orange, Gelb, Grün und Blau."));
    scratch.run("clue puzzle --sheet sheet.html --lang xx").fails(2, "de, en, es, fr, it, nl");
}

#[test]
fn a_review_knows_when_a_seat_could_first_be_sure() {
    let scratch = Scratch::new();
    scratch
        .run("clue arena --game speed tracker tracker tracker --games 3 --seed 1 --log log")
        .says("tracker");
    for (number, line) in scratch.read("log").lines().enumerate() {
        let game: Value = serde_json::from_str(line).unwrap();
        let review = scratch
            .run(&format!("clue review log --seat {} --number {number} --json", game["winner"]))
            .json();
        let suggestions =
            game["events"].as_array().unwrap().iter().filter(|event| event["type"] == "suggestion").count();
        assert_eq!((&review["accused_after"], &review["was_a_guess"]), (&json!(suggestions), &json!(false)));
        assert!(review["provable_after"].as_u64().is_some_and(|after| after + 3 > suggestions as u64));
        let graded = review["suggestions"].as_array().unwrap();
        assert!(
            !graded.is_empty()
                && graded.iter().all(|graded| graded["bits"].as_f64() <= graded["better_bits"].as_f64())
        );
    }
    scratch.run("clue review log --seat 0 --bits").says("expected bits").says("The hands");
    scratch.run("clue review log --seat 3").fails(2, "3 seats");
    scratch.run("clue review log --seat 0 --number 3").fails(1, "no complete game with the number 3");
    scratch.run("clue arena planner --games 1 --log race").says("planner");
    scratch.run("clue review race --seat 0").fails(1, "no cards");
}

#[test]
fn every_step_under_a_supposition_repeats_it() {
    for game in ["mastermind", "clue"] {
        let printed = run(&format!("{game} puzzle --level 4 --count 3 --seed 1"));
        let (mut supposed, mut repeated) = ("", 0);
        for (_, step) in printed.out.lines().filter_map(|line| line.split_once(".   ")) {
            if let Some(case) = step.strip_prefix("Let’s test an idea: pretend that ") {
                supposed = case.trim_end_matches('.');
            } else {
                assert!(step.starts_with(&format!("We’re still pretending that {supposed}. ")), "{step}");
                repeated += 1;
            }
        }
        assert!(repeated > 3, "{game}");
    }
}

/// Seat 0 either accuses at once on a guess, or lets three turns go by once it knows, with no suggestion in the last two.
#[test]
fn a_review_counts_every_turn_that_ended_with_the_answer_known_and_stops_when_a_player_is_out() {
    use deduce_clue::{Action, Board, BotKind, Event, Prompt, Variant};
    let (mut late, mut out) = (0, 0);
    for seed in 0..12 {
        let names = vec![String::from("bot"); 3];
        let mut played = deduce_play::Match::new(Variant::Full, &Board::classic(), names, seed, 0).unwrap();
        let kinds = [BotKind::Tracker, BotKind::Random, BotKind::Random];
        let mut bots = kinds.map(|kind| kind.bot(deduce_clue::Rng::new(seed, 9)));
        let mut missed = 0;
        while let Some(asked) = played.awaited() {
            let view = played.game().view(asked.seat);
            let mut action = bots[asked.seat].act(&view, asked.prompt);
            if asked.seat == 0 && asked.prompt == Prompt::Accuse {
                let notepad =
                    deduce_answers::review::Reviewed::of_seat(&view).unwrap().notepad.notepad().unwrap();
                let is_known = !notepad.analyse().unwrap().solution().contains(&None);
                if seed % 3 == 0 {
                    action = view
                        .choices(asked.prompt)
                        .into_iter()
                        .find(|&choice| choice != Action::Pass)
                        .unwrap();
                } else if is_known && missed < 3 {
                    (action, missed) = (Action::Pass, missed + 1);
                }
            } else if asked.seat == 0 && missed > 0 && matches!(asked.prompt, Prompt::Suggest(_)) {
                action = Action::Pass;
            }
            played.submit(asked.id, action).unwrap();
        }
        let scratch = Scratch::new();
        scratch.write("log", played.log_line());
        let review = scratch.run("clue review log --seat 0");
        if played
            .game()
            .events()
            .iter()
            .any(|event| matches!(event, Event::Accused { by: 0, correct: false, .. }))
        {
            assert!(!review.says("our accusation").out.contains("prove"), "{review:?}");
            out += 1;
        } else if missed == 3 && played.game().winner() == Some(0) {
            review.says("You missed 3 chances to accuse");
            late += 1;
        }
    }
    assert!(late > 3 && out > 2, "{late}, {out}");
}
