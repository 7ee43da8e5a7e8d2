//! A class of 30 in the race, with 600 games each and a report: on stdio, and over TCP.

use std::process::Command;

const STUDENTS: usize = 30;

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let starter = super::deduce("starter race").output().unwrap().stdout;
    for student in 0..STUDENTS {
        let submission = folder.path().join(format!("class/{student}"));
        std::fs::create_dir_all(&submission).unwrap();
        std::fs::write(submission.join("starter.py"), &starter).unwrap();
        std::fs::copy("examples/player.py", submission.join("player.py")).unwrap();
    }
    // Not a version manager's wrapper, whose slow start would flatter stdio.
    let python =
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().unwrap().stdout;
    let python = String::from_utf8(python).unwrap();
    let python = python.trim();
    let players =
        [format!("stdio:{python} starter.py"), format!("exec:{python} player.py {{host}} {{port}}")];
    let [stdio, tcp] = players.map(|player| {
        let mut arena =
            super::deduce("clue arena --class class --gauntlet --games 600 --seed 1 --report report --json");
        let started = std::time::Instant::now();
        let output = arena.arg(&player).current_dir(folder.path()).output().unwrap();
        let results: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        let players = results["players"].as_array().unwrap();
        assert!(
            players.len() == STUDENTS
                && players.iter().all(|one| one["games"] == 600 && one["forfeits"] == 0)
        );
        println!("class: {player}: {:.1?}", started.elapsed());
        started.elapsed()
    });
    println!("class: stdio is {:.1} times as fast", tcp.div_duration_f64(stdio));
}
