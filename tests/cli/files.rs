//! Stored formats: version 1 samples, files as people save them, and files from later releases.

use serde_json::{Value, json};

use crate::support::{START, Scratch, run};

/// Each format's sample, a command that reads it, and one figure of the result.
fn samples() -> [(String, String, &'static str, Value); 5] {
    let fixture = |name: &str| std::fs::read_to_string(format!("tests/fixtures/v1/{name}")).unwrap();
    [
        (fixture("strategy.json"), "mastermind verify".into(), "/total", json!(74)),
        (fixture("notepad.json"), "clue notepad".into(), "/odds/Di/Dagger", json!(1.0)),
        (fixture("log.jsonl"), "clue replay".into(), "/games", json!(3)),
        (
            fixture("checkpoint.json"),
            "mastermind strategy optimal --colors 4 --checkpoint".into(),
            "/total",
            json!(905),
        ),
        (
            deduce_clue::Board::classic().to_string(),
            format!("clue moves '{START}' 0 2 --board"),
            "/0",
            json!("(16 23)"),
        ),
    ]
}

#[test]
fn every_sample_reads_the_same_however_it_was_saved() {
    let scratch = Scratch::new();
    for (text, command, pointer, value) in samples() {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let saved = [
            text.replace('\n', "  \r\n"),
            format!("\u{feff}{text}"),
            text.trim_end().into(),
            format!("{text}\n\n"),
        ];
        for bytes in saved
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            let result = run(&format!("{command} {} --json", scratch.write("file", bytes))).json();
            assert_eq!(result.pointer(pointer), Some(&value), "{command}");
        }
    }
}

#[test]
fn keys_and_types_may_be_in_any_letter_case() {
    let scratch = Scratch::new();
    for (text, command, pointer, value) in &samples()[..3] {
        let words = ["version", "events", "type", "by", "cards", "move", "suggestion", "guess", "replies"];
        let shouted = words.iter().fold(text.clone(), |text, word| {
            text.replace(&format!("\"{word}\""), &format!("\"{}\"", word.to_uppercase()))
        });
        let result = run(&format!("{command} {} --json", scratch.write("file", shouted))).json();
        assert_eq!(result.pointer(pointer), Some(value), "{command}");
    }
}

#[test]
fn a_key_that_is_given_twice_is_refused() {
    let scratch = Scratch::new();
    for (text, command, ..) in &samples()[..3] {
        let file = scratch.write("file", text.replacen('{', r#"{"Version":1,"#, 1));
        run(&format!("{command} {file}")).fails(1, "version");
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_or_is_killed_leaves_the_old_file() {
    let scratch = Scratch::new();
    let file = scratch.write("strategy.json", "old");
    // Past the limit on a file's size, the system kills the writer, or fails the write if it may not.
    for (trap, code) in [("", -1), ("trap '' XFSZ;", 1)] {
        let mut limited = std::process::Command::new("sh");
        limited.args([
            "-c",
            &format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" \"$@\""),
            crate::support::BINARY,
        ]);
        let result =
            crate::support::start_from(limited, &format!("mastermind strategy knuth --out {file}")).finish();
        result.fails(code, if code == 1 { "cannot write" } else { "" });
        assert_eq!(std::fs::read_to_string(&file).unwrap(), "old");
    }
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let scratch = Scratch::new();
    let (file, link) = (scratch.path("file"), scratch.path("link"));
    std::os::unix::fs::symlink("file", &link).unwrap();
    for (strategy, total) in [("knuth", "5,801"), ("entropy", "5,722")] {
        run(&format!("mastermind strategy {strategy} --out {link}")).says(total);
        run(&format!("mastermind verify {file}")).says(total);
    }
    run(&format!("mastermind strategy optimal --out {link} --checkpoint {file}")).fails(2, "another file");
}

#[test]
fn a_later_version_is_refused_and_left_as_it_is() {
    let scratch = Scratch::new();
    for (text, command, ..) in &samples()[..4] {
        let later = text.replace("\"version\": 1", "\"version\":1").replace("\"version\":1", "\"version\":2");
        let file = scratch.write("file", &later);
        run(&format!("{command} {file}")).fails(1, "version 2");
        run(&format!("clue arena random --games 1 --log {file}")).fails(1, "not a log");
        run(&format!("mastermind strategy knuth --out {file}")).fails(1, "version 2");
        assert_eq!(std::fs::read_to_string(file).unwrap(), later);
    }
}

#[test]
fn deep_or_huge_input_is_refused() {
    let scratch = Scratch::new();
    let deep = scratch.write(
        "deep",
        r#"{"version":1,"tree":"#.to_owned() + &r#"{"guess":"1","replies":{"0,0":"#.repeat(9999),
    );
    run(&format!("mastermind verify {deep}")).fails(1, "at most 50 levels");
    run(&format!("clue notepad {deep}")).fails(1, "a Clue notepad was expected");
    let huge = scratch.write("huge", r#"{"version":1,"players":""#.to_owned() + &"x".repeat(5 << 20));
    run(&format!("clue notepad {huge}")).fails(1, "too large");
    run(&format!("clue replay {huge}")).fails(1, "at most 4 MiB");
}

#[test]
fn completions_and_the_manual_cover_the_commands() {
    run("completions bash").says("test-bot");
    run("man").says("DEDUCE CLUE ARENA");
}

#[test]
fn a_saved_match_of_version_1_goes_on_where_it_stood() {
    let saved = deduce_play::Match::from_json(include_str!("../fixtures/match-v1.json")).unwrap();
    let awaited = saved.awaited().unwrap();
    assert!(matches!(awaited.prompt, deduce_clue::Prompt::Show { to: 3, .. }));
    assert_eq!((awaited.seat, saved.game().events().len(), saved.fouls().len()), (0, 25, 1));
}

#[test]
fn a_notepad_with_open_hand_sizes_and_house_rules_opens() {
    let result = run("clue notepad tests/fixtures/notepad-v1-open-sizes.json --json").json();
    // 3 x 4 envelopes; of the other five cards, two lie face down and three go 1 and 2, or 2 and 1.
    assert_eq!(result["deals"], (12 * 10 * 6).to_string());
    assert_eq!(result["advice"]["suggestions"].as_array().unwrap().len(), 3);
}

#[cfg(unix)]
#[test]
fn a_release_archive_leaves_the_folder_that_it_is_unpacked_into_as_it_was() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::new();
    let mode = |path: &str| std::fs::metadata(scratch.path(path)).unwrap().permissions().mode() & 0o777;
    let script = "mkdir -m 700 $0/built && mkdir -m 755 $0/bin && install -m 700 /dev/null $0/built/deduce \
                  && scripts/archive $0/built $0/release.tar.gz && tar -xpzf $0/release.tar.gz -C $0/bin";
    assert!(
        std::process::Command::new("bash")
            .args(["-c", script, &scratch.path("")])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!([mode("bin"), mode("bin/deduce")], [0o755, 0o755]);
}
