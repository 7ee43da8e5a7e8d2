//! Scores per second, histogram included, for each instruction set that this processor has.

use std::time::Instant;

use deduce_mastermind::{Board, Code, workloads};

fn main() {
    for (pegs, colors) in [(5, 8), (8, 4)] {
        let board = Board::new(pegs, colors, true).unwrap();
        let guesses: Vec<Code> = board.codes().collect();
        for (name, histogram) in workloads(board) {
            let started = Instant::now();
            let wins: u64 =
                guesses.iter().map(|&guess| u64::from(histogram(guess)[pegs * (pegs + 3) / 2])).sum();
            assert_eq!(wins, board.secrets());
            let rate = board.secrets().pow(2) as f64 / started.elapsed().as_secs_f64() / 1e6;
            println!("kernel {pegs}x{colors} {name}: {rate:.0} million scores/s");
        }
    }
}
