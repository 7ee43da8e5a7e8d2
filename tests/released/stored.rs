//! Checkpoints that releases wrote. The pages' and the service's tests open the other stored files.

use std::process::Command;
use std::sync::Arc;

use deduce_mastermind::{Optimizer, Plan};
use serde_json::{Value, json};

const FOLDER: &str = "tests/fixtures/second-release";

fn optimal(flags: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(FOLDER).unwrap().map(Result::unwrap) {
        std::fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_deduce"));
    command.current_dir(&folder).args(["mastermind", "strategy", "optimal", "--json"]).args(flags.split(' '));
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn its_parts_merge() {
    let merged = optimal("--merge part-1.json part-2.json part-3.json");
    assert_eq!((&merged["total"], &merged["proven"]), (&json!(2463), &json!(true)));
    let narrowed = optimal("--merge narrowed-part.json");
    assert_eq!((&narrowed["first"], &narrowed["max_guesses"]), (&json!("1122"), &json!(5)));
    let whole = optimal("--colors 4 --first 1122 --max-guesses 5");
    assert_eq!((&narrowed["total"], &narrowed["proven"]), (&whole["total"], &json!(true)));
}

/// With and without the checkpoint. Both are stopped from the start, so they know only what they are given.
fn stopped_runs(file: &str, shard: Option<&str>) -> [Optimizer; 2] {
    let checkpoint = deduce_files::load_checkpoint(format!("tests/fixtures/{file}").as_ref()).unwrap();
    let (rules, plan) = checkpoint.job().unwrap();
    let plan = Plan { shard: shard.map(|shard| shard.parse().unwrap()), stop: Arc::new(true.into()), ..plan };
    let runs = [plan.clone(), plan].map(|plan| Optimizer::new(rules, plan).unwrap());
    runs[0].resume(&checkpoint).unwrap();
    runs
}

#[test]
fn its_checkpoints_resume() {
    let resumed = optimal("--colors 5 --checkpoint checkpoint.json");
    assert_eq!((&resumed["total"], &resumed["proven"]), (&json!(2463), &json!(true)));
    assert_eq!(optimal("--colors 5 --part 2/3 --checkpoint part-2.json")["finished"], true);

    let is_bound_by_the_optimum = |run: Optimizer| !run.run().proven && run.lower_bound() == Some(2463);
    assert_eq!(
        stopped_runs("third-release/checkpoint.json", None).map(is_bound_by_the_optimum),
        [true, false]
    );
    assert_eq!(
        stopped_runs("second-release/part-2.json", Some("2/3")).map(|run| run.run_shard()),
        [true, false]
    );
}
