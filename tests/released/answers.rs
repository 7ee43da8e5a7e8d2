//! The `--json` answers and the logs that the release gave. Keys may be added, and nothing else may change.
//!
//! Each line of `answers.jsonl` has the arguments to `run`, the `answer`, and any `log` that was written.
//! Under the keys that it names as `free`, such as a time or a choice that may improve, only types must stay.
//! The same goes for the sentences that are there for people to read.

use std::process::Command;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_deduce");
const SENTENCES: [&str; 1] = ["text"];

struct Comparison<'a> {
    free_keys: &'a [String],
    differences: Vec<String>,
}

impl Comparison<'_> {
    fn compare(&mut self, place: &str, recorded: &Value, found: Option<&Value>, is_free: bool) {
        match (recorded, found) {
            (Value::Object(recorded), Some(Value::Object(found))) => {
                for (key, value) in recorded {
                    let is_free =
                        is_free || self.free_keys.contains(key) || SENTENCES.contains(&key.as_str());
                    self.compare(&format!("{place}/{key}"), value, found.get(key), is_free);
                }
            }
            (Value::Array(recorded), Some(Value::Array(found)))
                if is_free || recorded.len() == found.len() =>
            {
                for (index, (value, found)) in recorded.iter().zip(found).enumerate() {
                    self.compare(&format!("{place}/{index}"), value, Some(found), is_free);
                }
            }
            (_, Some(found))
                if is_free && std::mem::discriminant(recorded) == std::mem::discriminant(found) => {}
            // The order of a sum may change its last digits.
            (Value::Number(recorded), Some(Value::Number(found)))
                if recorded.is_f64()
                    && (recorded.as_f64().unwrap() - found.as_f64().unwrap()).abs() < 1e-9 => {}
            _ if found == Some(recorded) => {}
            _ => self.differences.push(format!("{place} was {recorded}, and is {found:?}")),
        }
    }
}

fn differences(recorded: &Value, found: &Value, free_keys: &[String]) -> Vec<String> {
    let mut comparison = Comparison { free_keys, differences: Vec::new() };
    comparison.compare("", recorded, Some(found), false);
    comparison.differences
}

#[test]
fn every_recorded_answer_is_still_given() {
    for line in include_str!("answers.jsonl").lines() {
        let case: Value = line.parse().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log.jsonl");
        let run = case["run"].as_str().unwrap();
        let mut command = Command::new(BINARY);
        let words = shlex::split(run).unwrap();
        command.args(words.iter().map(|word| word.replace("DEDUCE", &format!("'{BINARY}'")))).arg("--json");
        if case["log"].is_array() {
            command.arg("--log").arg(&log);
        }
        let output = command.output().unwrap();
        assert!(output.status.success(), "{run}: {}", String::from_utf8_lossy(&output.stderr));
        let mut found = case.clone();
        found["answer"] = serde_json::from_slice(&output.stdout).unwrap();
        let games = std::fs::read_to_string(log).unwrap_or_default();
        found["log"] = games.lines().map(|game| game.parse::<Value>().unwrap()).collect();
        let free_keys: Vec<String> = serde_json::from_value(case["free"].clone()).unwrap_or_default();
        assert_eq!(differences(&case, &found, &free_keys), [""; 0], "{run}");
    }
}

#[test]
fn only_added_keys_and_free_values_are_excused() {
    let count = |found: &str| {
        let recorded = r#"{"total": 1, "rows": [1], "guess": "12"}"#.parse().unwrap();
        differences(&recorded, &found.parse().unwrap(), &["guess".into()]).len()
    };
    assert_eq!(count(r#"{"total": 1, "rows": [1], "guess": "34", "new": 0}"#), 0);
    assert_eq!(count(r#"{"total": 2, "rows": [1, 1], "guess": 34}"#), 3);
    assert_eq!(count("{}"), 3);
}
