//! How the levels of the puzzles differ, and how long one takes to make.

use std::time::Instant;

use deduce_clue::notepad as clue;
use deduce_mastermind::{self as mastermind, Rules};

const SEEDS: u64 = 200;

/// `make` gives the number of rows or entries, and the rung of each step.
fn measure(game: &str, make: impl Fn(u8, u64) -> (usize, Vec<usize>)) {
    for level in mastermind::Puzzle::LEVELS {
        let (mut times, mut counts) = (Vec::new(), [const { Vec::new() }; 3]);
        for seed in 0..SEEDS {
            let started = Instant::now();
            let (rows, rungs) = make(level, seed);
            times.push(started.elapsed());
            let figures = [rows, rungs.len(), rungs.into_iter().max().unwrap_or(0)];
            counts.iter_mut().zip(figures).for_each(|(all, figure)| all.push(figure));
        }
        let [rows, steps, rung] = counts.map(|mut all| {
            all.sort_unstable();
            format!("{} ({} to {})", all[all.len() / 2], all[0], all[all.len() - 1])
        });
        crate::spread(
            &format!("{game}, level {level}: rows {rows}, steps {steps}, hardest rung {rung}"),
            times,
        );
    }
}

pub fn run() {
    measure("Mastermind", |level, seed| {
        let rules = Rules::classic(mastermind::Puzzle::board_for(level).unwrap());
        let puzzle = mastermind::Puzzle::new(rules, level, seed, 0).unwrap();
        (puzzle.rows.len(), puzzle.steps.iter().map(|step| step.because.rung()).collect())
    });
    measure("Clue", |level, seed| {
        let puzzle = clue::Puzzle::new(level, seed, 0).unwrap();
        (puzzle.notepad.sheet().events.len(), puzzle.steps.iter().map(|step| step.because.rung()).collect())
    });
}
