//! One suite over every combination of rules.

mod support;

use deduce_mastermind::{
    Board, Code, Game, GameCode, GuessError, Optimizer, Plan, Reply, ReplyKind, Row, Rules, SavedStrategy,
    SolveError, Solver, Status, Strategy, Variant, fewest_guesses_to_catch, rank, review,
};
use support::{Known, legal_guesses, parts, plain_reply, unpruned};

/// With the colours that a board needs more, if it has no repeats.
fn every_rule(pegs: usize, colors: usize) -> impl Iterator<Item = Rules> {
    let kinds = [ReplyKind::Counts, ReplyKind::Black, ReplyKind::Positions];
    let others = [
        (true, false, false),
        (true, true, false),
        (false, false, false),
        (false, true, false),
        (false, false, true),
    ];
    kinds.into_iter().flat_map(move |replies| {
        others.map(|(repeats, hard, free_guesses)| {
            let board = Board::new(pegs, if repeats { colors } else { colors.max(pegs) }, repeats).unwrap();
            Rules::new(board, Variant { replies, hard, free_guesses }).unwrap()
        })
    })
}

fn rules(code: &str) -> Rules {
    format!("{code}-0").parse::<GameCode>().unwrap().rules
}

#[test]
fn replies_are_those_of_a_plain_scorer_and_read_back() {
    for rules in every_rule(8, 3).chain(every_rule(5, 10)).chain(every_rule(1, 4)) {
        for game in 0..300 {
            let (secret, guess) = (rules.board().secret(1, game), rules.guesses().secret(2, game));
            let (reply, typed) = (rules.reply(secret, guess), plain_reply(rules, secret, guess));
            assert_eq!(reply.typed(), typed, "{rules}: {secret}, {guess}");
            assert_eq!(rules.variant().replies.read(&typed, Some(guess.pegs())), Ok(reply));
        }
    }
}

#[test]
fn the_optimum_is_that_of_an_unpruned_search_and_the_checker_passes_it() {
    for rules in every_rule(2, 4)
        .chain(every_rule(3, 3))
        .chain(every_rule(3, 4).filter(|rules| !rules.board().repeats()))
    {
        let mut known = Known::new();
        for max_guesses in [Some(2), Some(3), Some(4), None] {
            let expected =
                unpruned(rules, rules.board().codes().collect(), max_guesses.unwrap_or(u8::MAX), &mut known);
            let plan = Plan { max_guesses, ..Plan::default() };
            let optimizer = Optimizer::new(rules, plan).unwrap();
            let outcome = optimizer.run();
            assert_eq!(
                (outcome.proven, optimizer.best_total()),
                (true, expected),
                "{rules} within {max_guesses:?}"
            );
            let proof = optimizer.proof(&outcome, &|_, _| {}).unwrap();
            assert_eq!(deduce_checker::check(&proof, 1, |_, _| {}).unwrap().total, expected, "{rules}");
            let Some(strategy) = outcome.nodes.and_then(|nodes| SavedStrategy::new(rules, &nodes)) else {
                continue;
            };
            let saved: SavedStrategy = serde_json::from_str(&strategy.to_string()).unwrap();
            assert_eq!((saved.rules(), Some(saved.verify().unwrap().total())), (rules, expected));
        }
    }
}

/// Symmetries of the pegs are looked for only on sets that are too large for whole boards to be searched unpruned.
#[test]
fn positions_in_mid_game_have_the_totals_of_an_unpruned_search() {
    let mut checked = 0;
    for rules in
        every_rule(4, 4).filter(|rules| rules.variant().replies != ReplyKind::Black || rules.variant().hard)
    {
        let mut known = Known::new();
        for game in 0..12 {
            let guess = rules.guesses().secret(3, game);
            let rows = [Row { guess, reply: rules.reply(rules.board().secret(4, game), guess) }];
            let secrets = rules.fitting(&rows).unwrap();
            if (3..=36).contains(&secrets.len())
                && (secrets.len() <= 16 || rules.variant().replies == ReplyKind::Positions)
            {
                let best = rank(rules, &rows, Some(1)).unwrap()[0].total;
                assert_eq!(
                    Some(best),
                    unpruned(rules, secrets, u8::MAX, &mut known),
                    "{rules} after {rows:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn a_proof_does_not_pass_under_other_rules() {
    let optimizer = Optimizer::new(rules("3x5h"), Plan::default()).unwrap();
    let proof = optimizer.proof(&optimizer.run(), &|_, _| {}).unwrap();
    for (own, other) in [
        ("hard true", "hard false"),
        ("replies counts", "replies black"),
        ("deduce-proof 2", "deduce-proof 1"),
    ] {
        assert!(
            proof.contains(own) && deduce_checker::check(&proof.replace(own, other), 1, |_, _| {}).is_err(),
            "{other}"
        );
    }
}

#[test]
fn hints_are_legal_and_finish_in_the_usual_guesses() {
    for rules in every_rule(4, 6).chain(every_rule(1, 10)).chain(every_rule(8, 10)) {
        let player = Solver::new(rules, Strategy::Auto).unwrap();
        for number in 0..if rules.board().pegs() == 8 { 1 } else { 4 } {
            let turns = Some(rules.usual_turns());
            let mut game = Game::new(rules, rules.board().secret(7, number), turns).unwrap();
            while game.status() == Status::Playing {
                game.guess(player.hint(game.rows(), turns).unwrap().guess).unwrap();
            }
            assert_eq!(game.status(), Status::Won, "{rules}");
            if rules.board().pegs() == 4 && number == 0 {
                assert_eq!(review(rules, game.rows()).unwrap().last().unwrap().after, 1);
            }
        }
    }
}

fn whole_strategy(rules: Rules, strategy: Strategy) -> SavedStrategy {
    let mut nodes = Vec::new();
    if strategy.plans_ahead() {
        let plan = Plan { effort: (strategy == Strategy::Search).then_some(3), ..Plan::default() };
        let run =
            if strategy == Strategy::LeastWorstCase { Optimizer::least_worst_case } else { Optimizer::run };
        nodes = run(&Optimizer::new(rules, plan).unwrap()).nodes.unwrap();
    } else {
        let mut keep = |batch: &[_]| {
            nodes.extend_from_slice(batch);
            true
        };
        Solver::new(rules, strategy).unwrap().walk(&[], &false.into(), &mut keep).unwrap();
    }
    SavedStrategy::new(rules, &nodes).unwrap()
}

#[test]
fn every_strategy_finds_every_secret_and_auto_is_near_the_optimum() {
    for rules in every_rule(3, 6).chain(every_rule(4, 5)) {
        let totals = Strategy::ALL.map(|name| {
            let tree = whole_strategy(rules, name);
            let lengths = tree.verify().unwrap();
            assert!(name != Strategy::Auto || lengths.max() <= rules.usual_turns(), "{rules}");
            lengths.total()
        });
        let [auto, .., optimal] = totals;
        assert!(
            totals.iter().all(|&total| total >= optimal) && auto * 100 <= optimal * 102,
            "{rules}: {totals:?}"
        );
    }
}

#[test]
fn a_mistyped_reply_is_named_with_its_correction() {
    for rules in every_rule(4, 6).chain(every_rule(6, 9)) {
        let secret = rules.board().secret(1, 0);
        let turn = |guess| Row { guess, reply: rules.reply(secret, guess) };
        let mut rows: Vec<Row> =
            (0..5).map(|game| rules.guesses().secret(2, game)).chain([secret]).map(turn).collect();
        let truth = rows[2].reply;
        let others = (0..).map(|game| rules.reply(rules.board().secret(3, game), rows[2].guess));
        rows[2].reply = others.clone().find(|&other| other != truth).unwrap();
        let Err(SolveError::Conflict(conflict)) = rules.remaining(&rows) else { panic!("{rules}") };
        assert!(conflict.corrections.iter().any(|fix| (fix.row, fix.reply) == (2, truth)), "{rules}");
    }
}

#[test]
fn a_reply_of_other_rules_is_refused() {
    let row = Row { guess: "1234".parse().unwrap(), reply: Reply::black(1) };
    assert!(matches!(rules("4x6").remaining(&[row]), Err(SolveError::BadReply { .. })));
}

#[test]
fn a_hard_game_refuses_a_guess_at_no_cost_and_names_the_row() {
    let mut game = Game::new(rules("4x6h"), "3456".parse().unwrap(), Some(10)).unwrap();
    ["1122", "3344"].into_iter().for_each(|guess| assert!(game.guess(guess.parse().unwrap()).is_ok()));
    assert_eq!(game.guess("5566".parse().unwrap()), Err(GuessError::NotHard { row: 1 }));
    assert_eq!(game.turns_left(), Some(8));
}

fn most_kept(rules: Rules, secrets: &[Code], guess: Code) -> Vec<Code> {
    let order = |part: &Vec<Code>| {
        (std::cmp::Reverse(part.len()), rules.reply(part[0], guess).counts(), rules.reply(part[0], guess))
    };
    parts(rules, secrets, guess).into_values().min_by_key(order).unwrap_or_default()
}

#[test]
fn a_dodger_keeps_most_codes_and_is_caught_no_sooner_than_it_says() {
    for rules in every_rule(3, 4) {
        let (mut game, mut secrets) = (Game::dodging(rules, None), rules.board().codes().collect::<Vec<_>>());
        while game.status() == Status::Playing {
            let guess = secrets[secrets.len() / 2];
            game.guess(guess).unwrap();
            secrets = most_kept(rules, &secrets, guess);
            assert!(secrets.is_empty() || rules.fitting(game.rows()).unwrap() == secrets, "{rules}");
        }
        assert!(secrets.is_empty() && game.rows().iter().all(|row| row.allows(game.secret())));

        // The last guess names the one code that is left.
        let (mut reached, mut guesses) = (vec![rules.board().codes().collect::<Vec<_>>()], 1);
        while !reached.iter().any(|set| set.len() == 1) {
            let next = |set: &Vec<Code>| {
                legal_guesses(rules, set)
                    .into_iter()
                    .map(|guess| most_kept(rules, set, guess))
                    .collect::<Vec<_>>()
            };
            reached = reached
                .iter()
                .flat_map(next)
                .collect::<std::collections::BTreeSet<_>>()
                .into_iter()
                .collect();
            guesses += 1;
        }
        assert_eq!(fewest_guesses_to_catch(rules), Some(guesses), "{rules}");
    }
}

#[test]
fn game_codes_carry_the_rules() {
    for rules in every_rule(4, 6) {
        let code = GameCode::hiding(rules, rules.board().secret(0, 0), 9).unwrap();
        assert_eq!(code.to_string().parse::<GameCode>().unwrap(), code);
    }
    assert!(["4x6f-1", "4x6bp-1", "4x6nfh-1"].iter().all(|text| text.parse::<GameCode>().is_err()));
}

#[test]
fn a_first_guess_that_tells_nothing_costs_each_secret_one_guess() {
    let plan = |first: Option<&str>, max_guesses| Plan {
        first: first.map(|first| first.parse().unwrap()),
        max_guesses,
        ..Plan::default()
    };
    for rules in ["4x4nf", "4x4nfb"].map(rules) {
        for left in [None, Some(4), Some(5)] {
            let secrets = rules.board().codes().collect();
            let expected =
                unpruned(rules, secrets, left.unwrap_or(u8::MAX), &mut Known::new()).map(|rest| rest + 24);
            let optimizer = Optimizer::new(rules, plan(Some("1111"), left.map(|left| left + 1))).unwrap();
            let outcome = optimizer.run();
            assert_eq!((outcome.proven, optimizer.best_total()), (true, expected), "{rules}, {left:?}");
            let proof = optimizer.proof(&outcome, &|_, _| {}).unwrap();
            assert_eq!(deduce_checker::check(&proof, 1, |_, _| {}).unwrap().total, expected, "{rules}");
        }
    }
}
