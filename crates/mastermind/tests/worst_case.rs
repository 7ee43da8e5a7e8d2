//! The least worst case, against a search with no pruning and against published figures.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::Ordering;

use deduce_mastermind::{
    Board, Code, Lengths, Optimizer, Outcome, Plan, Reply, ReplyKind, Rules, SavedStrategy, Variant,
};

fn classic(pegs: usize, colors: usize) -> Rules {
    Rules::classic(Board::new(pegs, colors, true).unwrap())
}

fn verified(rules: Rules, outcome: &Outcome) -> Lengths {
    SavedStrategy::new(rules, outcome.nodes.as_ref().unwrap()).unwrap().verify().unwrap()
}

/// Tries every guess on every set.
fn unpruned(rules: Rules, codes: &[Code], known: &mut HashMap<Vec<Code>, usize>) -> usize {
    if let Some(&least) = known.get(codes) {
        return least;
    }
    let mut least = usize::MAX;
    for guess in rules.guesses().codes().filter(|guess| !rules.variant().hard || codes.contains(guess)) {
        let mut parts = BTreeMap::<Reply, Vec<Code>>::new();
        for &code in codes.iter().filter(|&&code| code != guess) {
            parts.entry(rules.reply(code, guess)).or_default().push(code);
        }
        if parts.values().all(|part| part.len() < codes.len()) {
            least = least.min(1 + parts.values().map(|part| unpruned(rules, part, known)).max().unwrap_or(0));
        }
    }
    known.insert(codes.to_vec(), least);
    least
}

#[test]
fn under_every_rule_it_agrees_with_an_unpruned_search_and_its_proof_holds() {
    for replies in [ReplyKind::Counts, ReplyKind::Black, ReplyKind::Positions] {
        for (repeats, hard, free_guesses) in
            [(true, false, false), (true, true, false), (false, false, false), (false, false, true)]
        {
            for (pegs, colors) in [(1, 1), (1, 5), (2, 4), (3, 3), (3, if repeats { 2 } else { 4 })] {
                let board = Board::new(pegs, colors, repeats).unwrap();
                let rules = Rules::new(board, Variant { replies, hard, free_guesses }).unwrap();
                let least = unpruned(rules, &board.codes().collect::<Vec<_>>(), &mut HashMap::new());
                let optimizer = Optimizer::new(rules, Plan::default()).unwrap();
                let outcome = optimizer.least_worst_case();
                assert_eq!((outcome.proven, verified(rules, &outcome).max()), (true, least), "{rules}");

                let proof = optimizer.proof_of_worst_case(&outcome, &|_, _| {}).unwrap();
                let theorem = deduce_checker::check(&proof, 1, |_, _| {}).unwrap();
                assert_eq!((theorem.max_guesses, theorem.total), (Some(least - 1), None), "{rules}");
            }
        }
    }
}

#[test]
fn it_finds_the_known_worst_cases_and_the_same_strategy_on_any_number_of_threads() {
    // At 5x5 and 6x4, the classic strategies all need one more.
    for (pegs, colors, least) in [(4, 6, 5), (4, 8, 6), (5, 5, 5), (6, 4, 5), (5, 6, 6), (4, 9, 7)] {
        let rules = classic(pegs, colors);
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| Optimizer::new(rules, Plan::default()).unwrap().least_worst_case())
        });
        assert!(one.proven && one.nodes == three.nodes, "{rules}");
        assert_eq!(verified(rules, &one).max(), least, "{rules}");
    }
}

#[test]
fn it_keeps_to_a_first_guess_and_to_a_limit() {
    let run = |first: &str, max_guesses| {
        let plan = Plan { first: first.parse().ok(), max_guesses, ..Plan::default() };
        Optimizer::new(classic(4, 6), plan).unwrap().least_worst_case()
    };
    let outcome = run("1111", None);
    assert_eq!(outcome.nodes.as_ref().unwrap()[0].guess().to_string(), "1111");
    assert_eq!(verified(classic(4, 6), &outcome).max(), 6);
    assert!(matches!(run("1111", Some(5)), Outcome { nodes: None, proven: true }));
    assert_eq!(verified(classic(4, 6), &run("1123", Some(5))).max(), 5);
}

#[test]
fn a_stopped_search_keeps_a_strategy_and_proves_nothing() {
    for max_guesses in [None, Some(5)] {
        let plan = Plan { max_guesses, ..Plan::default() };
        plan.stop.store(true, Ordering::Relaxed);
        let optimizer = Optimizer::new(classic(5, 5), plan).unwrap();
        for outcome in [optimizer.least_worst_case(), optimizer.run()] {
            assert!(!outcome.proven && outcome.nodes.is_some() == max_guesses.is_none());
            assert!(optimizer.proof_of_worst_case(&outcome, &|_, _| {}).is_err());
        }
    }
}

#[test]
fn of_equal_totals_the_shallower_strategy_is_kept() {
    for (pegs, colors, total, max) in [(4, 4, 905, 4), (4, 5, 2463, 5), (5, 4, 3954, 5), (4, 6, 5625, 6)] {
        let rules = classic(pegs, colors);
        let outcome = Optimizer::new(rules, Plan::default()).unwrap().run();
        let lengths = verified(rules, &outcome);
        assert_eq!((outcome.proven, lengths.total(), lengths.max()), (true, total, max), "{rules}");
    }
}
