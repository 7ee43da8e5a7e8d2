//! Written proofs, the checker, and the ranking of guesses.

mod support;

use deduce_checker::{Flaw, Theorem};
use deduce_mastermind::{Board, Code, Optimizer, Plan, ProofError, Row, Rules, rank};
use support::{Known, score, unpruned, unpruned_after};

fn board(pegs: usize, colors: usize, repeats: bool) -> Board {
    Board::new(pegs, colors, repeats).unwrap()
}

fn proof(board: Board, first: Option<Code>, max_guesses: Option<u8>) -> String {
    let plan = Plan { first, max_guesses, ..Plan::default() };
    let optimizer = Optimizer::new(Rules::classic(board), plan).unwrap();
    optimizer.proof(&optimizer.run(), &|_, _| {}).unwrap()
}

fn check(text: &str) -> Result<Theorem, Flaw> {
    deduce_checker::check(text, 1, |_, _| {})
}

#[test]
fn a_proof_has_the_plain_total_under_every_first_guess_and_limit() {
    let sizes = [
        (1, 1, true),
        (1, 7, true),
        (2, 5, true),
        (3, 3, true),
        (3, 4, true),
        (5, 2, true),
        (3, 5, false),
        (4, 4, false),
    ];
    for (pegs, colors, repeats) in sizes {
        let board = board(pegs, colors, repeats);
        let (rules, mut known, codes) =
            (Rules::classic(board), Known::new(), board.codes().collect::<Vec<_>>());
        for limit in [None, Some(2), Some(3), Some(4), Some(5)] {
            for first in [None, codes.last().copied(), Some(codes[codes.len() / 5])] {
                let expected = match first {
                    Some(first) => unpruned_after(rules, &codes, first, limit.unwrap_or(u8::MAX), &mut known),
                    None => unpruned(rules, codes.clone(), limit.unwrap_or(u8::MAX), &mut known),
                };
                let theorem = check(&proof(board, first, limit)).unwrap();
                assert_eq!(
                    (theorem.total, theorem.first, theorem.max_guesses, theorem.rules.repeats),
                    (expected, first.map(|first| first.to_string()), limit.map(usize::from), repeats),
                    "{board}"
                );
            }
        }
    }
}

#[test]
fn each_kind_of_damage_is_refused_with_its_place() {
    let text = include_str!("data/proof-v1.txt");
    assert_eq!(check(text).unwrap().total, Some(905));
    let claim = "\n0 3344 0 2 60\n";
    for (old, new, cause) in [
        (claim, "\n0 3344 0 2 70\n", "claim 1 has the bound 70"),
        (claim, "\n0 3344 0 2 1\n", "claim 0 has the bound 905, but after the guess 3344"),
        (claim, "\n0 3344 0 2 60 2134:1324\n", "claim 1: it lists a false symmetry"),
        (claim, "\n0 3344 0 2 60 1134:1234\n", "claim 1: it lists a false symmetry"),
        (claim, "\n1 3344 0 2 60\n", "claim 1: its parent is not an earlier claim"),
        ("\n0 3344 1 2 49\n", "\n1 3344 0 2 60\n", "claim 2: its set is empty, or the same as its parent"),
        ("colors 4", "colors 5", "the strategy takes too many guesses"),
        ("total 905", "total 904", "totals 905, not 904"),
        ("first none", "first 1122", "another first guess"),
        ("max-guesses none", "max-guesses 3", "too many guesses"),
        ("deduce-proof 1", "deduce-proof 3", "only versions 1 and 2"),
        ("end 18", "end 17", "has to end here"),
    ] {
        assert!(text.contains(old));
        let flaw = check(&text.replacen(old, new, 1)).unwrap_err();
        assert!(flaw.cause.contains(cause), "{new}: {flaw}");
    }
    for (end, _) in text.trim_end().char_indices() {
        assert!(check(&text[..end]).is_err(), "cut at {end}");
    }
}

/// A forger has a strategy that is not the best, and the claims of a true proof. No change to those may get it past.
#[test]
fn no_changed_proof_passes_for_a_wrong_total() {
    let board = board(3, 5, true);
    let (best, worse) = (proof(board, None, None), proof(board, "112".parse().ok(), None));
    let least = check(&best).unwrap().total;
    assert!(least < check(&worse).unwrap().total);
    let strategy = worse[..worse.find("\nall").unwrap()].lines();
    let strategy: Vec<&str> =
        strategy.map(|line| if line.starts_with("first") { "first none" } else { line }).collect();
    let forged = strategy.join("\n") + &best[best.find("\nall").unwrap()..];

    let (mut state, mut passed) = (1u64, 0);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % count
    };
    for round in 0..6000 {
        let text = [&best, &forged][round % 2];
        let claims = text.find("\nall").unwrap();
        let mut bytes = text.clone().into_bytes();
        for _ in 0..=below(4) {
            let at = if below(8) == 0 { below(claims) } else { claims + below(text.len() - claims) };
            if bytes[at].is_ascii_digit() {
                bytes[at] = b'0' + below(10) as u8;
            }
        }
        if let Ok(theorem) = check(std::str::from_utf8(&bytes).unwrap()) {
            assert_eq!((theorem.rules.pegs, theorem.rules.colors, theorem.total), (3, 5, least));
            passed += 1;
        }
    }
    assert!((100..3000).contains(&passed), "{passed}");

    // Nor may any one claim be raised until the forgery's first claim holds.
    for line in forged.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit())) {
        let mut words: Vec<String> = line.split(' ').map(String::from).collect();
        for _ in 0..12 {
            words[4] = (words[4].parse::<u64>().unwrap() + 1).to_string();
            assert!(check(&forged.replacen(line, &words.join(" "), 1)).is_err());
        }
    }
}

#[test]
fn a_stopped_search_has_no_proof() {
    let plan = Plan::default();
    plan.stop.store(true, std::sync::atomic::Ordering::Relaxed);
    let optimizer = Optimizer::new(Rules::classic(board(4, 5, true)), plan).unwrap();
    assert_eq!(optimizer.proof(&optimizer.run(), &|_, _| {}), Err(ProofError::Unfinished));
}

#[test]
fn a_ranking_has_the_plain_total_of_every_kind_of_guess() {
    for board in [board(3, 4, true), board(2, 6, true), board(3, 5, false)] {
        let mut known = Known::new();
        let mut after = |secrets: &[Code], guess| {
            unpruned_after(Rules::classic(board), secrets, guess, u8::MAX, &mut known)
        };
        for game in 0..12 {
            let secret = board.secret(1, game);
            let row = |turn| Row {
                guess: board.secret(2 + turn, game),
                reply: score(secret, board.secret(2 + turn, game)),
            };
            let rows: Vec<Row> = (0..game % 3).map(row).collect();
            let (secrets, ranking) = (
                Rules::classic(board).fitting(&rows).unwrap(),
                rank(Rules::classic(board), &rows, None).unwrap(),
            );
            for ranked in &ranking {
                assert_eq!(Some(ranked.total), after(&secrets, ranked.guess));
                assert_eq!(ranked.can_win, secrets.contains(&ranked.guess));
            }
            for total in board.codes().filter_map(|guess| after(&secrets, guess)) {
                assert!(ranking.iter().any(|ranked| ranked.total == total));
            }
            assert!(ranking.is_sorted_by_key(|ranked| (ranked.total, !ranked.can_win, ranked.guess)));
            assert_eq!(rank(Rules::classic(board), &rows, Some(2)).unwrap(), ranking[..ranking.len().min(2)]);
        }
    }
    // One for each way to share seven pegs between two colours.
    assert_eq!(rank(Rules::classic(board(7, 2, true)), &[], None).unwrap().len(), 4);
}
