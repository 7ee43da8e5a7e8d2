//! A class of 30 in the race, with a report: on stdio and over TCP, confined and not.

use std::path::Path;
use std::time::{Duration, Instant};

const STUDENTS: usize = 30;

fn grade(folder: &Path, games: u64, flags: &str) -> Duration {
    let line = format!(
        "clue arena detect --class class --gauntlet --games {games} --seed 1 --report report --json {flags}"
    );
    let started = Instant::now();
    let output = super::deduce(line.trim()).current_dir(folder).output().unwrap();
    let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let players = results["players"].as_array().unwrap();
    assert!(
        players.len() == STUDENTS && players.iter().all(|one| one["games"] == games && one["forfeits"] == 0)
    );
    started.elapsed()
}

pub fn run() {
    let starter = super::deduce("starter race").output().unwrap().stdout;
    let client = std::fs::read("examples/player.py").unwrap();
    // A TCP client is started anew for each game, which takes far longer than the game.
    for (protocol, source, games) in [("stdio", starter, 600), ("TCP", client, 60)] {
        let folder = tempfile::tempdir().unwrap();
        for student in 0..STUDENTS {
            let submission = folder.path().join(format!("class/{student}"));
            std::fs::create_dir_all(&submission).unwrap();
            std::fs::write(submission.join("bot.py"), &source).unwrap();
        }
        let [confined, unconfined] = ["", "--unconfined"].map(|flags| grade(folder.path(), games, flags));
        let ratio = confined.div_duration_f64(unconfined);
        println!(
            "class: {protocol}, {games} games each: {confined:.1?}, which is {ratio:.2} times its time with --unconfined"
        );
    }
}
