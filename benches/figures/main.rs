//! Measures the figures of `docs/benchmarks.md`. Name groups to run only those; `class` and `large` run only by name.

mod class;
mod crowd;
mod fixes;
mod hints;
mod levels;
mod notepad;
mod puzzles;
mod tables;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

fn deduce(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_deduce"));
    command.args(arguments.split_whitespace());
    command
}

fn timed(arguments: &str) -> (Value, Duration) {
    let started = Instant::now();
    let output = deduce(arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    (serde_json::from_slice(&output.stdout).unwrap(), started.elapsed())
}

fn serve(arguments: &str) -> (Child, u16) {
    let mut server = deduce(&format!("clue serve -p 0 --seed 1 {arguments}"))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(server.stderr.take().unwrap()).lines();
    let port = lines.next().unwrap().unwrap().rsplit(':').next().unwrap().parse().unwrap();
    std::thread::spawn(move || lines.count());
    (server, port)
}

fn spread(title: &str, mut times: Vec<Duration>) {
    times.sort();
    println!(
        "{title}: {} cases, median {:.2?}, 95th percentile {:.2?}, worst {:.2?}",
        times.len(),
        times[times.len() / 2],
        times[times.len() * 19 / 20],
        times[times.len() - 1]
    );
}

fn tree(name: &str, (pegs, colors): (u8, u8), flags: &str, known: Option<u64>) {
    let (result, time) =
        timed(&format!("mastermind strategy {name} --pegs {pegs} --colors {colors} {flags}"));
    assert!(known.is_none_or(|total| result["total"] == total), "{result}");
    println!(
        "{name} {pegs}x{colors} {flags}: total {}, mean {}, worst {}, {time:.2?}",
        result["total"], result["mean"], result["max"]
    );
}

fn trees() {
    for (name, size, total) in [
        ("knuth", (5, 8), 183_966),
        ("most-parts", (5, 8), 181_834),
        ("entropy", (5, 8), 179_863),
        ("expected-size", (5, 8), 180_287),
        ("knuth", (6, 6), 249_695),
        ("most-parts", (6, 6), 244_470),
        ("optimal", (4, 7), 11_228),
        ("optimal", (5, 5), 13_496),
        ("optimal", (6, 4), 17_281),
    ] {
        tree(name, size, "--threads 1", Some(total));
    }
    tree("optimal", (4, 10), "--threads 1 --no-repeats", Some(26_274));
    tree("optimal", (4, 8), "", Some(20_471));
}

fn arena(arguments: &str) {
    let (result, time) = timed(&format!("clue arena --seed 1 --threads 1 {arguments}"));
    let first = &result["players"][0];
    println!(
        "{arguments}: {} ({} to {}), {time:.2?}",
        first["win_rate"], first["win_rate_low"], first["win_rate_high"]
    );
}

fn race() {
    for games in [1, 6000] {
        let (mut server, port) = serve(&format!("-s 5 --games {games}"));
        let (result, time) = timed(&format!("clue play 127.0.0.1 {port} --games {games}"));
        println!("over TCP: {result}, {time:.2?}");
        server.wait().unwrap();
    }
    arena("--games 200000 planner");
    arena("--games 200000 champion");
    for rivals in ["", "planner planner planner planner planner"] {
        let (result, _) = timed(&format!("clue compare champion planner {rivals} --games 200000 --seed 1"));
        println!(
            "champion less planner [{rivals}]: {} ({} to {})",
            result["difference"], result["difference_low"], result["difference_high"]
        );
    }
}

fn large() {
    for (pegs, colors) in (1..=8).flat_map(|pegs| (1..=10).map(move |colors| (pegs, colors))) {
        tree("auto", (pegs, colors), "", None);
        if colors >= pegs {
            tree("auto", (pegs, colors), "--no-repeats", None);
        }
    }
    tree("search", (6, 6), "--effort 2", None);
    for (size, total) in [
        ((4, 9), 34_666),
        ((4, 10), 55_632),
        ((5, 6), 36_721),
        ((5, 7), 85_645),
        ((6, 5), 73_795),
        ((7, 4), 75_774),
    ] {
        tree("optimal", size, "--threads 1", Some(total));
    }
}

fn main() {
    let groups: [(&str, fn()); 11] = [
        // First, as it reads the peak memory of all processes so far.
        ("hints", hints::run),
        ("trees", trees),
        ("race", race),
        ("levels", levels::run),
        ("fixes", fixes::run),
        ("crowd", crowd::run),
        ("tables", tables::run),
        ("notepad", notepad::run),
        ("puzzles", puzzles::run),
        ("class", class::run),
        ("large", large),
    ];
    let named: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in groups {
        if named.iter().any(|word| word == name) || (named.is_empty() && !["class", "large"].contains(&name))
        {
            run();
        }
    }
}
