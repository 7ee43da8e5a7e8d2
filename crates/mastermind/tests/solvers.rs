//! The codebreakers, against known totals and against their definitions.

mod support;

use std::collections::BTreeMap;

use deduce_mastermind::{
    Board, Code, Game, Lengths, Node, Reply, Row, Rules, SolveError, Solver, Strategy, review,
};
use support::score;

const CLASSIC: [(&str, Strategy); 4] = [
    ("knuth", Strategy::Knuth),
    ("most-parts", Strategy::MostParts),
    ("expected-size", Strategy::ExpectedSize),
    ("entropy", Strategy::Entropy),
];

fn tree(solver: &Solver, rows: &[Row]) -> Vec<Node> {
    let mut tree = Vec::new();
    solver
        .walk(rows, &false.into(), &mut |steps| {
            tree.extend(steps);
            true
        })
        .unwrap();
    tree
}

fn lengths(board: Board, strategy: Strategy) -> Lengths {
    let mut lengths = Lengths::default();
    lengths.add(&tree(&Solver::new(Rules::classic(board), strategy).unwrap(), &[]));
    assert_eq!(lengths.secrets(), board.secrets());
    lengths
}

/// Calls `visit` with the rows before each step.
fn each_position(tree: &[Node], start: &[Row], mut visit: impl FnMut(&[Row], Node)) {
    let mut rows = start.to_vec();
    for &step in tree {
        rows.truncate(step.played());
        if rows.len() > start.len() {
            rows.last_mut().unwrap().reply = step.reply().unwrap();
        }
        visit(&rows, step);
        rows.push(Row { guess: step.guess(), reply: Reply::new(0, 0) });
    }
}

#[test]
fn the_classic_strategies_reach_the_known_totals() {
    for line in include_str!("data/one-step.tsv").lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        let number = |field: usize| fields[field].parse::<usize>().unwrap();
        let strategy = CLASSIC.iter().find(|(name, _)| *name == fields[2]).unwrap().1;
        let found = lengths(Board::new(number(0), number(1), true).unwrap(), strategy);
        assert_eq!((found.total() as usize, found.max()), (number(3), number(4)), "{line}");
    }
    assert_eq!(lengths(Board::new(4, 6, true).unwrap(), Strategy::FirstConsistent).total(), 7471);
}

fn by_definition(board: Board, strategy: Strategy, rows: &[Row]) -> Code {
    let left: Vec<Code> = board.codes().filter(|&code| rows.iter().all(|row| row.allows(code))).collect();
    let key = |&guess: &Code| {
        let mut parts = BTreeMap::<Reply, i64>::new();
        left.iter().for_each(|code| *parts.entry(score(*code, guess)).or_default() += 1);
        let measure = match strategy {
            Strategy::Knuth => *parts.values().max().unwrap(),
            Strategy::MostParts => -(parts.len() as i64),
            Strategy::ExpectedSize => parts.values().map(|size| size * size).sum(),
            _ => (parts.values().map(|&size| size as f64 * (size as f64).ln()).sum::<f64>() * 1e7).round()
                as i64,
        };
        (measure, !left.contains(&guess), guess)
    };
    board.codes().min_by_key(key).unwrap()
}

#[test]
fn no_shortcut_changes_a_classic_guess() {
    for (pegs, colors, repeats) in
        [(1, 4, true), (2, 9, true), (3, 7, true), (8, 2, true), (4, 7, false), (5, 5, false), (3, 10, false)]
    {
        let board = Board::new(pegs, colors, repeats).unwrap();
        for (name, strategy) in CLASSIC {
            let tree = tree(&Solver::new(Rules::classic(board), strategy).unwrap(), &[]);
            let mut inner = tree.windows(2).map(|pair| pair[1].played() > pair[0].played());
            each_position(&tree, &[], |rows, step| {
                if inner.next() == Some(true) {
                    assert_eq!(
                        step.guess(),
                        by_definition(board, strategy, rows),
                        "{name}, {board}, {rows:?}"
                    );
                }
            });
        }
    }
}

#[test]
fn auto_wins_every_small_board_within_ten() {
    for (pegs, colors) in (1..=8).flat_map(|pegs| (1..=10).map(move |colors| (pegs, colors))) {
        let boards = [true, false].into_iter().filter_map(|repeats| Board::new(pegs, colors, repeats).ok());
        for board in boards.filter(|board| board.secrets() <= 5000) {
            assert!(lengths(board, Strategy::Auto).max() <= 10, "{board}");
        }
    }
    assert_eq!(lengths(Board::new(4, 6, true).unwrap(), Strategy::Auto).total(), 5625);
}

#[test]
fn on_large_boards_hints_follow_the_tree_and_win_within_ten() {
    for (pegs, colors) in [(8, 10), (7, 9), (5, 8)] {
        let board = Board::new(pegs, colors, true).unwrap();
        let solver = Solver::new(Rules::classic(board), Strategy::Auto).unwrap();
        for secret in (0..3).map(|game| board.secret(4, game)) {
            let mut rows = Vec::new();
            while Rules::classic(board).remaining(&rows).unwrap() > 20_000 {
                let guess = solver.guess(&rows).unwrap();
                rows.push(Row { guess, reply: score(secret, guess) });
            }
            let (tree, mut seen) = (tree(&solver, &rows), 0);
            each_position(&tree, &rows, |rows, step| {
                assert!(step.played() < 10);
                if seen < 6 || seen % (tree.len() / 4 + 1) == 0 {
                    assert_eq!(solver.guess(rows).unwrap(), step.guess());
                }
                seen += 1;
            });
        }
    }
}

#[test]
fn every_hint_in_a_crowded_ending_is_the_guess_that_was_counted_on() {
    let solver = Solver::new(Rules::classic(Board::new(8, 10, true).unwrap()), Strategy::Auto).unwrap();
    // Of these 1,634 codes, 427 have the very same colours, and most playouts fail.
    let rows =
        [("48822400", "03"), ("70760681", "13"), ("90097754", "13"), ("10250375", "13"), ("60490116", "04")]
            .map(|(guess, reply)| Row { guess: guess.parse().unwrap(), reply: reply.parse().unwrap() });
    let mut found = 0;
    each_position(&tree(&solver, &rows), &rows, |rows, step| {
        assert!(step.played() < 10);
        assert!(step.played() > 7 || solver.guess(rows).unwrap() == step.guess(), "{rows:?}");
        found += usize::from(step.can_win());
    });
    assert_eq!(found, 1634);
}

#[test]
fn the_hint_for_a_last_turn_can_win() {
    let board = Board::new(4, 6, true).unwrap();
    let solver = Solver::new(Rules::classic(board), Strategy::Auto).unwrap();
    let mut game = Game::new(Rules::classic(board), "1116".parse().unwrap(), Some(2)).unwrap();
    game.guess("1111".parse().unwrap()).unwrap();
    assert!(!game.rows()[0].allows(solver.guess(game.rows()).unwrap()));
    assert!(solver.hint(game.rows(), game.turns()).unwrap().can_win);
}

#[test]
fn the_tree_is_the_same_at_any_thread_count() {
    let build = |threads| {
        let solver = Solver::new(Rules::classic(Board::new(6, 5, true).unwrap()), Strategy::Auto).unwrap();
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| tree(&solver, &[]))
    };
    assert!(build(1) == build(3));
}

#[test]
fn a_conflict_is_minimal_and_lists_every_single_correction() {
    let board = Board::new(4, 6, true).unwrap();
    let fits = |rows: &[Row]| board.codes().filter(|&code| rows.iter().all(|row| row.allows(code))).count();
    let mut conflicts = 0;
    for game in 0..60 {
        let reply =
            |turn| score(board.secret(u64::from(turn == game % 5), game), board.secret(2 + turn, game));
        let rows: Vec<Row> =
            (0..5).map(|turn| Row { guess: board.secret(2 + turn, game), reply: reply(turn) }).collect();
        let Err(SolveError::Conflict(conflict)) = Rules::classic(board).remaining(&rows) else { continue };
        conflicts += 1;
        let without =
            |skip| conflict.rows.iter().filter(|&&row| row != skip).map(|&row| rows[row]).collect::<Vec<_>>();
        assert!(fits(&without(9)) == 0 && conflict.rows.iter().all(|&row| fits(&without(row)) > 0));
        for (row, correct, misplaced) in (0..125).map(|n| (n / 25, n as u8 / 5 % 5, n as u8 % 5)) {
            let mut fixed = rows.clone();
            fixed[row].reply = Reply::new(correct, misplaced);
            let listed =
                conflict.corrections.iter().find(|fix| (fix.row, fix.reply) == (row, fixed[row].reply));
            assert_eq!(listed.map_or(0, |fix| fix.remaining), fits(&fixed));
        }
    }
    assert!(conflicts > 20);
}

#[test]
fn luck_averages_to_nothing_and_skill_ignores_the_secret() {
    let board = Board::new(3, 4, true).unwrap();
    let guess = "111".parse().unwrap();
    let grades: Vec<_> = board
        .codes()
        .map(|secret| {
            review(Rules::classic(board), &[Row { guess, reply: score(secret, guess) }]).unwrap().remove(0)
        })
        .collect();
    assert!(grades.iter().map(|grade| grade.luck).sum::<f64>().abs() < 1e-9);
    assert!(
        grades.iter().all(|grade| grade.cost == grades[0].cost && grade.cost > 0.2 && grade.better.is_some())
    );
}

/// How many secrets the hints find within `turns`.
fn found_within(solver: &Solver, secrets: &[Code], rows: &mut Vec<Row>, turns: usize) -> usize {
    if rows.len() == turns {
        return 0;
    }
    let guess = solver.hint(rows, Some(turns)).unwrap().guess;
    let mut parts = std::collections::BTreeMap::<_, Vec<Code>>::new();
    secrets.iter().for_each(|&secret| parts.entry(score(secret, guess)).or_default().push(secret));
    let found_in = |(reply, part): (_, Vec<Code>)| {
        rows.push(Row { guess, reply });
        let found = if part == [guess] { 1 } else { found_within(solver, &part, rows, turns) };
        rows.pop();
        found
    };
    parts.into_iter().map(found_in).sum()
}

#[test]
fn hints_find_every_secret_in_time_where_that_can_be_done_and_else_the_most() {
    // Two guesses find one secret for each of the 14 replies.
    for (colors, turns, found) in [(6, 5, 1296), (7, 6, 2401), (6, 2, 14), (6, 1, 1)] {
        let board = Board::new(4, colors, true).unwrap();
        let solver = Solver::new(Rules::classic(board), Strategy::Auto).unwrap();
        assert_eq!(found_within(&solver, &board.codes().collect::<Vec<_>>(), &mut Vec::new(), turns), found);
    }
}

#[test]
fn a_strategy_that_plans_ahead_never_passes_for_another() {
    let rules = Rules::classic(Board::new(4, 4, true).unwrap());
    let [search, optimal] =
        [Strategy::Search, Strategy::Optimal].map(|strategy| Solver::new(rules, strategy).unwrap());
    assert_eq!(search.guess(&[]), Err(SolveError::PlansAhead));
    assert_eq!(optimal.walk(&[], &false.into(), &mut |_| true), Err(SolveError::PlansAhead));
    assert_eq!(optimal.guess(&[]), Ok("1123".parse().unwrap()));
}
