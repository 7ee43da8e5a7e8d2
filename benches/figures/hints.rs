//! Hints at 8x10, from the start of the process, after every kind of play.

use std::time::{Duration, Instant};

use deduce_mastermind::{Board, Code, Reply, Row, Rules, Solver, Strategy};

use crate::{deduce, spread};

const GAMES: u64 = 40;

fn board() -> Board {
    Board::new(8, 10, true).unwrap()
}

fn rules() -> Rules {
    Rules::classic(board())
}

fn time(rows: &[Row]) -> Duration {
    let typed = rows.iter().map(|Row { guess, reply }| format!("{guess}={}", reply.typed()));
    let started = Instant::now();
    let output = deduce("mastermind hint --pegs 8 --colors 10").args(typed).output().unwrap();
    let time = started.elapsed();
    assert_eq!(output.status.success(), rules().remaining(rows).is_ok());
    time
}

/// A guess with at most so many different colours.
fn drawn(game: u64, turn: usize, kinds: &[usize]) -> Code {
    let pool: Vec<u8> = board().secret(2 * game + 2, turn as u64).colors().collect();
    let picks: Vec<u8> = board().secret(2 * game + 3, turn as u64).colors().collect();
    let kinds = kinds[usize::from(pool[7]) % kinds.len()];
    let color = |peg: usize| pool[if kinds == 8 { peg } else { usize::from(picks[peg]) % kinds }];
    Code::new(&(0..8).map(color).collect::<Vec<_>>()).unwrap()
}

fn play(game: u64, turns: usize, guess: impl Fn(&[Row]) -> Code) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    while rows.len() < turns && !rows.last().is_some_and(|row| row.is_win()) {
        let guess = guess(&rows);
        rows.push(Row { guess, reply: rules().reply(board().secret(1, game), guess) });
    }
    rows
}

fn every_position(title: &str, guess: impl Fn(u64, &[Row]) -> Code) {
    let times = |game| {
        let rows = play(game, 10, |rows| guess(game, rows));
        (0..rows.len()).map(move |played| time(&rows[..played]))
    };
    spread(title, (0..GAMES).flat_map(times).collect());
}

pub fn run() {
    let solver = Solver::new(rules(), Strategy::Auto).unwrap();
    let mixed = |game, rows: &[Row]| drawn(game, rows.len(), &[1, 2, 3, 8, 8]);
    every_position("hints, following them", |_, rows| solver.guess(rows).unwrap());
    every_position("hints, after poor guesses", |game, rows| drawn(game, rows.len(), &[1, 1, 2]));
    every_position("hints, after poor and ordinary guesses", mixed);

    // Where `auto` plays out the most, and most often in vain.
    let crowded = (0..).map(|game| play(game, 5, |rows| mixed(game, rows)));
    let crowded = crowded.filter(|rows| (2000..=4000).contains(&rules().remaining(rows).unwrap()));
    spread("hints, five rows and 2,000 to 4,000 codes", crowded.take(200).map(|rows| time(&rows)).collect());

    let mistyped = |game: u64| {
        let mut rows = play(game, 9, |rows| mixed(game, rows));
        let row = game as usize % rows.len();
        rows[row].reply = Reply::new(7 - game as u8 % 4, 1);
        time(&rows)
    };
    spread("hints, with a wrong reply", (0..2 * GAMES).map(mistyped).collect());

    #[cfg(target_os = "linux")]
    {
        use nix::sys::resource::{UsageWho, getrusage};
        println!("hints: at most {} MiB", getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() / 1024);
    }
}
