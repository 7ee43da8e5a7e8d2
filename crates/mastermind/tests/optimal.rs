//! Proven totals, and the course of a long run.

use std::sync::atomic::Ordering;

use deduce_mastermind::{Board, Optimizer, Outcome, Plan, Rules, SavedStrategy, StrategyWriter};

fn optimizer(board: Board, max_guesses: Option<u8>, effort: Option<usize>) -> Optimizer {
    let plan = Plan { max_guesses, effort, ..Plan::default() };
    Optimizer::new(Rules::classic(board), plan).unwrap()
}

fn verified_total(board: Board, outcome: &Outcome) -> u64 {
    let mut writer = StrategyWriter::new(Rules::classic(board));
    let text = writer.text_of(outcome.nodes.as_ref().unwrap()) + &writer.finish();
    serde_json::from_str::<SavedStrategy>(&text).unwrap().verify().unwrap().total()
}

#[test]
fn a_proven_strategy_verifies_and_meets_the_lower_bound() {
    let board = Board::new(4, 6, true).unwrap();
    let optimizer = optimizer(board, Some(5), None);
    let outcome = optimizer.run();
    assert!(outcome.proven);
    assert_eq!((verified_total(board, &outcome), optimizer.lower_bound()), (5626, Some(5626)));
}

#[test]
fn more_effort_finds_more_and_proves_nothing() {
    let board = Board::new(4, 7, true).unwrap();
    let outcomes = [1, 6].map(|effort| optimizer(board, None, Some(effort)).run());
    assert!(verified_total(board, &outcomes[1]) < verified_total(board, &outcomes[0]) && !outcomes[1].proven);
}

#[test]
fn the_tree_is_the_same_at_any_thread_count_and_after_resuming() {
    let board = Board::new(4, 6, true).unwrap();
    let [one, three, resumed] = [0; 3].map(|_| optimizer(board, None, None));
    let run = |optimizer: &Optimizer, threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| optimizer.run().nodes)
    };
    let steps = run(&one, 1);
    resumed.resume(&one.checkpoint()).unwrap();
    assert!(run(&three, 3) == steps && run(&resumed, 2) == steps);
    assert!(optimizer(board, Some(5), None).resume(&one.checkpoint()).is_err());
}

#[test]
fn a_stopped_run_keeps_a_strategy_and_claims_no_proof() {
    let board = Board::new(5, 6, true).unwrap();
    let plan = Plan::default();
    plan.stop.store(true, Ordering::Relaxed);
    let outcome = Optimizer::new(Rules::classic(board), plan).unwrap().run();
    assert!(!outcome.proven && verified_total(board, &outcome) > board.secrets());
}
