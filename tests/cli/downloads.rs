//! From a learning platform's download to marks, feedback and regrading.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::stdio::bot;
use crate::support::{Scratch, run};

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn column(result: &Value, key: &str) -> Value {
    result["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

fn files(scratch: &Scratch, folder: &str) -> Vec<String> {
    let listed = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<String> =
        listed.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// It enters a new room when it can.
fn seeker() -> String {
    bot(
        "say(next((c for c in m['choices'] if c[1].isupper() and c not in m['visited'][m['seat']]), m['choices'][m['seed'] % len(m['choices'])]))",
    )
}

#[test]
#[ignore = "needs python3 and java"]
fn a_moodle_zip_gives_marks_flags_and_a_page_for_each_student() {
    let (scratch, starter, seeker) = (Scratch::new(), run("starter race").out, seeker());
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(starter.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let download = zipped(&[
        ("Zoë Müller_11_assignsubmission_file_/my_bot (1).py", seeker.as_bytes()),
        (
            "Ann Example_12_assignsubmission_file_/work.zip",
            &zipped(&[("hw/src/bot.py", format!("# mine\r\n\r\n{seeker}").as_bytes())]),
        ),
        ("Ann Example_13_assignsubmission_file_/bot.py", &utf16),
        ("Bo_14_assignsubmission_file_/Bot (2).java", run("starter race --language java").out.as_bytes()),
        ("Cy_15_assignsubmission_file_/run", b"python3 x.py\r\n"),
        (
            "Cy_15_assignsubmission_file_/x.py",
            bot("say(m['choices'][0] if m['prompt'] == 'declare' else '(1 1)')").as_bytes(),
        ),
        ("Di_16_assignsubmission_onlinetext_/onlinetext.html", b"sorry"),
        ("Ed_17_assignsubmission_file_/bad.zip", &zipped(&[("../../out.py", b"")])),
    ]);
    scratch.write("class.zip", download);
    let played = scratch.run(
        "clue arena detect --class class.zip --marks random:planner --games 40 --seed 1 --report out --json",
    );
    played
        .notes("Ann Example (12): python3 work.zip/hw/src/bot.py")
        .notes("Di: nothing: no Python file")
        .notes("would lie outside its folder");
    let result = played.json();
    assert_eq!(
        column(&result, "name"),
        json!(["Ann Example (12)", "Ann Example (13)", "Bo", "Cy", "Di", "Ed", "Zoë Müller"])
    );
    assert_eq!(column(&result, "forfeits"), json!([0, 0, 0, 40, 40, 40, 0]));
    let rate = |player: &Value| player["win_rate"].as_f64().unwrap();
    let (own, [low, high]) = (&result["players"][6], [0, 1].map(|end| rate(&result["references"][end])));
    let mark = own["mark"].as_f64().unwrap();
    assert!(
        mark > 0.0
            && (mark - 100.0 * (rate(own) - low) / (high - low)).abs() < 1e-9
            && own["mark_margin"].as_f64() > Some(0.0)
    );

    let gradebook = scratch.read("out/moodle.csv");
    assert!(gradebook.starts_with("\u{feff}Identifier,Full name,Grade,Last modified (grade)\n"));
    assert!(gradebook.contains(&format!("Participant 11,Zoë Müller,{},\n", mark.round())));
    let sheet = scratch.read("out/results.csv");
    assert_eq!(
        (sheet.matches("the untouched starter").count(), sheet.matches("the same source as").count()),
        (2, 2)
    );
    assert!(scratch.read("out/index.html").contains("Mark = 100 × "));
    let page = scratch.read("out/feedback/004-Cy.html");
    assert!(
        page.contains("class=\"floor\"")
            && page.contains("planner")
            && !page.contains("Zoë")
            && !page.contains("Example")
    );
    assert!(!scratch.read("out/feedback/007-Zoë-Müller.html").contains("Example"));
    assert!(scratch.read("out/entrants/005-Di.txt").lines().count() < 15);
}

#[test]
#[ignore = "needs python3"]
fn canvas_and_github_classroom_keep_their_ids() {
    let (scratch, solver) = (Scratch::new(), run("starter mastermind").out);
    scratch.write("canvas/exampleann_LATE_1234_5678_bot-1.py", &solver);
    scratch.write("canvas/examplebo_1235_5679_bot.py", &solver);
    scratch.write("canvas/examplebo_1235_5680_other.py", &solver);
    let arena = "mastermind arena --colors 4 --marks first-consistent:optimal --report out --json";
    let played = scratch.run(&format!("{arena} detect --class canvas"));
    assert_eq!(
        column(&played.notes("Ambiguous: it could also be other.py").json(), "mark"),
        json!([0.0, 0.0])
    );
    assert!(
        scratch
            .read("out/canvas.csv")
            .ends_with("Points Possible,,,,,100\nexampleann,1234,,,,0\nexamplebo,1235,,,,0\n")
    );
    assert!(scratch.read("out/results.csv").contains("late; the untouched starter"));
    scratch.write("hw1-submissions/hw1-octo-cat/src/bot.py", &solver);
    let result = scratch.run(&format!("{arena} 'stdio:python3 bot.py' --class hw1-submissions")).json();
    assert_eq!((column(&result, "name"), column(&result, "forfeits")), (json!(["octo-cat"]), json!([0])));
    assert_eq!(
        files(&scratch, "out"),
        ["entrants", "feedback", "index.html", "kept-1", "marks.csv", "report.json", "results.csv"]
    );
    assert_eq!(files(&scratch, "out/entrants"), ["001-octo-cat.txt"]);
}

#[test]
fn wrong_references_and_archives_are_refused() {
    run("clue arena sensible --marks planner:random --games 20").fails(1, "did not beat planner");
    run("clue arena sensible --marks planner").fails(2, "LOW:HIGH");
    run("clue arena detect").fails(2, "with --class");
    let scratch = Scratch::new();
    scratch.write("outside.zip", zipped(&[("ann/../../x", b"")]));
    scratch.run("clue arena detect --class outside.zip").fails(1, "outside its folder");
    let mut huge = zipped(&[("ann/bot.py", b"1")]);
    let size = huge.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    huge[size..size + 4].copy_from_slice(&(600u32 << 20).to_le_bytes());
    scratch.write("huge.zip", huge);
    scratch.run("clue arena detect --class huge.zip").fails(1, "512 MiB");
    scratch.write("text.zip", "not a zip");
    scratch.run("clue arena detect --class text.zip").fails(1, "not a sound zip file");
}

#[test]
#[ignore = "needs python3"]
fn regrading_replaces_one_row_and_plays_only_what_has_changed() {
    let scratch = Scratch::new();
    scratch.write("class/ann/bot.py", seeker());
    scratch.write("class/kim/bot.py", "broken(");
    let arena = "clue arena detect --class class --marks random:planner --games 20 --report out";
    scratch.run(&format!("{arena} --log log --resume")).says("kim");
    scratch.write("class/kim/bot.py", seeker());
    scratch
        .run(&format!("{arena} --entrant kim --games 21").replace("--games 20 ", ""))
        .fails(1, "is of other games");
    scratch.run(&format!("{arena} --entrant kim")).says("kim");
    let sheet = scratch.read("out/marks.csv");
    let rows: Vec<&str> = sheet.lines().skip(1).collect();
    assert!(rows.len() == 2 && rows[0].replace("ann", "kim") == rows[1], "{sheet}");

    scratch.write("class/bo/bot.py", seeker());
    let resumed = scratch.run(&format!("{arena} --log log --resume --json"));
    assert_eq!(column(&resumed.notes("Resuming after 60 logged games").json(), "forfeits"), json!([0, 0, 0]));
    assert_eq!(scratch.read("log").lines().count(), 80 + 40);
    assert_eq!(files(&scratch, "out/entrants"), ["001-ann.txt", "002-bo.txt", "003-kim.txt"]);
}

#[test]
fn a_stored_report_takes_a_new_row() {
    let scratch = Scratch::new();
    scratch.write("class/kim/notes.txt", "");
    let arena = "clue arena detect --class class --marks random:planner --games 20 --report out";
    scratch.run(arena).fails(1, "no Python file");
    scratch.write("out/report.json", include_str!("../fixtures/report-v1.json"));
    scratch.write("out/index.html", scratch.read("out/index.html").replace("The run has not finished.", ""));
    scratch.run(&format!("{arena} --entrant kim")).says("kim");
    assert!(scratch.read("out/marks.csv").contains(
        "
ann,,25,25
kim,,0,"
    ));
    assert!(scratch.read("out/results.csv").contains("\nann,20,"));
}

#[test]
fn a_stored_report_of_solvers_takes_a_new_row_of_the_same_games_only() {
    for stored in [
        include_str!("../fixtures/third-release/mastermind-report.json"),
        include_str!("../fixtures/report-v2.json"),
    ] {
        let scratch = Scratch::new();
        scratch.write("class/kim/notes.txt", "");
        let arena =
            "mastermind arena detect --class class --marks first-consistent:knuth --no-repeats --report out";
        scratch.run(&format!("{arena} --free-guesses")).says("kim");
        scratch.write("out/report.json", stored);
        scratch.run(&format!("{arena} --entrant kim")).fails(1, "is of other games");
        scratch.run(&format!("{arena} --free-guesses --entrant kim")).says("kim");
        assert!(
            ["\nann,1493,", "\nkim,7560,"].iter().all(|row| scratch.read("out/results.csv").contains(row))
        );
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3"]
fn a_stopped_run_leaves_the_finished_report() {
    let scratch = Scratch::new();
    scratch.write("class/ann/bot.py", seeker());
    let arena = "clue arena detect --class class --gauntlet --games 10 --report out";
    scratch.run(arena).says("ann");
    let page = scratch.read("out/index.html");
    scratch.write("class/ann/bot.py", "import os, sys, time\nos.kill(os.getppid(), 2)\nsys.stdin.read()");
    scratch.run(&format!("{arena} --threads 1")).notes("the earlier report stays");
    assert_eq!(scratch.read("out/index.html"), page);
}

#[test]
fn a_starter_is_written_without_losing_what_was_there() {
    let scratch = Scratch::new();
    scratch.write("bot.py", "mine");
    scratch.run("starter race --out bot.py").notes("bot.kept-1.py");
    assert_eq!(scratch.read("bot.py"), run("starter race").out);
}
