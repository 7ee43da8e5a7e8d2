//! The secrets that solvers most often get wrong.

use deduce_mastermind::Code;
use deduce_play::Foul;
use deduce_referee::Program;

use super::conditions::Conditions;
use super::solver::{Codebreaker, SolverRun};

/// Each drill's title, and a function that runs it in a new process and gives the program's first foul.
pub fn drills<'a>(
    conditions: &'a Conditions,
    program: &'a Program,
) -> impl Iterator<Item = (&'static str, impl FnOnce() -> Option<Foul>)> + 'a {
    let board = conditions.rules.board();
    let (pegs, colors) = (board.pegs() as u8, board.colors() as u8);
    let code = |color: &dyn Fn(u8) -> u8| Code::new(&(0..pegs).map(color).collect::<Vec<_>>());
    let awkward = [
        ("the first colour on every peg", code(&|_| 0)),
        ("the last colour on every peg", code(&|_| colors - 1)),
        ("colours in rising order", code(&|peg| peg % colors)),
        ("colours in falling order", code(&|peg| colors - 1 - peg % colors)),
        ("two colours in turn", code(&|peg| (colors - 1) * (peg % 2))),
    ];
    let possible = awkward.into_iter().filter_map(move |(title, secret)| {
        Some((title, vec![secret.ok().filter(|&secret| board.check(secret).is_ok())?]))
    });
    let in_a_row = ("three games in one process", (0..3).map(|game| board.secret(0, game)).collect());
    possible.chain([in_a_row]).map(move |(title, secrets): (_, Vec<Code>)| {
        let run = move || {
            let codebreaker = Codebreaker::Program(program.clone());
            let mut solver = SolverRun::new(conditions, "", &codebreaker);
            (0..)
                .zip(secrets)
                .find_map(|(number, secret)| solver.play(number, secret).0.foul)
                .map(|foul| *foul)
        };
        (title, run)
    })
}
