//! Steps and puzzles, against plain enumeration.

use deduce_mastermind::{
    Because, Board, Code, Fact, Inference, Puzzle, ReplyKind, Row, Rules, Variant, explain,
};

fn holds(fact: &Fact, code: Code) -> bool {
    let colors: Vec<u8> = code.colors().collect();
    let times = |color: u8| colors.iter().filter(|&&held| held == color).count() as u8;
    match fact {
        &Fact::Is { peg, color } => colors[peg] == color,
        Fact::IsNotOn { color, pegs } => pegs.iter().all(|&peg| colors[peg] != *color),
        Fact::NoneOf(absent) => absent.iter().all(|&color| times(color) == 0),
        &Fact::AtLeast { color, count } => times(color) >= count,
        &Fact::AtMost { color, count } => times(color) <= count,
    }
}

fn fitting(rules: Rules, rows: &[Row]) -> Vec<Code> {
    rules
        .board()
        .codes()
        .filter(|&code| rows.iter().all(|row| rules.reply(code, row.guess) == row.reply))
        .collect()
}

/// No code that fits all rows fits a refuted case, so a step inside one is held to the rows that the case has used so far.
fn check(rules: Rules, rows: &[Row], steps: &[Inference]) {
    let mut known: Vec<Code> = rules.board().codes().collect();
    let mut supposed = Vec::new();
    for step in steps {
        assert!(!step.facts.is_empty(), "{step:?} says nothing");
        let so_far = if step.is_in_case || step.because.rung() == 4 { &supposed } else { &known };
        assert!(
            so_far.iter().all(|&code| step.premises.iter().all(|fact| holds(fact, code))),
            "{step:?} rests on what is not known after {rows:?}"
        );
        let is_true = |code: &Code| step.facts.iter().all(|fact| holds(fact, *code));
        let fits = |code: &Code| step.because.rows().iter().all(|&row| rows[row].allows(*code));
        if step.because == Because::Suppose {
            supposed = known.iter().copied().filter(is_true).collect();
        } else if step.is_in_case {
            supposed.retain(fits);
            assert!(supposed.iter().all(is_true), "{step:?} after {rows:?}");
        } else if step.because.rung() == 4 {
            assert!(!supposed.iter().any(fits), "{step:?} refutes nothing after {rows:?}");
            known.retain(is_true);
        } else {
            assert!(
                known.iter().filter(|code| fits(code)).all(is_true),
                "{step:?} does not follow from its rows of {rows:?}"
            );
            known.retain(|code| fits(code));
        }
    }
    assert!(fitting(rules, rows).iter().all(|code| known.contains(code)));
}

#[test]
fn every_step_follows_from_the_rows_that_it_and_the_steps_before_it_name() {
    let mut cases = 0;
    for replies in [ReplyKind::Counts, ReplyKind::Black, ReplyKind::Positions] {
        for (pegs, colors, repeats) in [(3, 4, true), (4, 6, true), (4, 7, false), (5, 4, true)] {
            let board = Board::new(pegs, colors, repeats).unwrap();
            let rules = Rules::new(board, Variant { replies, ..Variant::default() }).unwrap();
            for seed in 0..60 {
                let guesses = (1..=1 + seed % 6).map(|game| board.secret(seed, game));
                let rows: Vec<Row> = guesses
                    .map(|guess| Row { guess, reply: rules.reply(board.secret(seed, 0), guess) })
                    .collect();
                let found = explain(rules, &rows).unwrap();
                assert_eq!(found.remaining, fitting(rules, &rows).len());
                check(rules, &rows, &found.steps);
                cases += found.steps.iter().filter(|step| step.because == Because::Suppose).count();
            }
        }
    }
    assert!(cases > 50, "only {cases} cases were tried");
}

#[test]
fn a_puzzle_has_one_answer_no_row_to_spare_and_steps_that_find_it() {
    for (level, seed) in Puzzle::LEVELS.flat_map(|level| (0..12).map(move |seed| (level, seed))) {
        let Puzzle { rules, rows, secret, steps, .. } =
            Puzzle::new(Rules::classic(Puzzle::board_for(level).unwrap()), level, seed, 0).unwrap();
        assert_eq!(fitting(rules, &rows), [secret]);
        for spared in 0..rows.len() {
            assert!(fitting(rules, &[&rows[..spared], &rows[spared + 1..]].concat()).len() > 1);
        }
        check(rules, &rows, &steps);
        assert_eq!(steps.last().unwrap().open.concat(), secret.colors().collect::<Vec<_>>());
        assert!(steps.iter().all(|step| step.because.rung() <= usize::from(level)));
    }
}
