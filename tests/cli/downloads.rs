//! From a learning platform's download to marks, feedback and regrading.

use serde_json::{Value, json};

use crate::classroom::{FIRST_CHOICE, column, files, names_in, seeker, zipped};
use crate::stdio::bot;
use crate::support::{Scratch, run};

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
        .notes("Ann Example (12): work.zip/hw/src/bot.py")
        .notes("Di: nothing: none of its files is a program")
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

    assert!(scratch.read("out/marks.csv").contains(&format!("\nZoë Müller,11,{},", mark.round())));
    assert!(
        names_in(&scratch, "out/feedback.zip")
            .contains(&"Zoë Müller_11_assignsubmission_file_/feedback.html".into())
    );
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
fn canvas_and_a_folder_of_repositories_keep_their_ids() {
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
    assert!(scratch.read("out/marks.csv").ends_with("\nexampleann,1234,0,0\nexamplebo,1235,0,0\n"));
    assert_eq!(
        names_in(&scratch, "out/feedback.zip"),
        ["exampleann_LATE_1234_5678_feedback.html", "examplebo_1235_5679_feedback.html"]
    );
    assert!(scratch.read("out/results.csv").contains("late; the untouched starter"));
    scratch.write("hw1-submissions/hw1-octo-cat/src/bot.py", &solver);
    let result = scratch.run(&format!("{arena} 'stdio:python3 bot.py' --class hw1-submissions")).json();
    assert_eq!((column(&result, "name"), column(&result, "forfeits")), (json!(["octo-cat"]), json!([0])));
    assert_eq!(
        files(&scratch, "out"),
        [
            "entrants",
            "feedback",
            "feedback.zip",
            "index.html",
            "kept-1",
            "marks.csv",
            "report.json",
            "results.csv"
        ]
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
    scratch.run("clue arena detect --unconfined --class outside.zip").fails(1, "outside its folder");
    let mut huge = zipped(&[("ann/bot.py", b"1")]);
    let size = huge.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap() + 24;
    huge[size..size + 4].copy_from_slice(&(600u32 << 20).to_le_bytes());
    scratch.write("huge.zip", huge);
    scratch.run("clue arena detect --unconfined --class huge.zip").fails(1, "64 MiB");
    scratch.write("text.zip", "not a zip");
    scratch.run("clue arena detect --unconfined --class text.zip").fails(1, "not a valid zip file");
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
        .fails(1, "is for different games");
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
    let arena = "clue arena detect --class class --marks random:planner --games 20 --report out --unconfined";
    scratch.run(arena).fails(1, "none of its files is a program");
    scratch.write("out/report.json", include_str!("../fixtures/report-v1.json"));
    scratch.write("out/index.html", scratch.read("out/index.html").replace("The run has not finished.", ""));
    scratch.run(&format!("{arena} --entrant kim")).says("kim");
    assert!(scratch.read("out/marks.csv").contains(
        "
ann,,25,25
kim,,,"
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
        let arena = "mastermind arena detect --class class --marks first-consistent:knuth --no-repeats --report out --unconfined";
        scratch.run(&format!("{arena} --free-guesses")).says("kim");
        scratch.write("out/report.json", stored);
        scratch.run(&format!("{arena} --entrant kim")).fails(1, "is for different games");
        scratch.run(&format!("{arena} --free-guesses --entrant kim")).says("kim");
        assert!(
            ["\nann,1493,", "\nkim,7560,"].iter().all(|row| scratch.read("out/results.csv").contains(row))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_stopped_run_leaves_the_finished_report() {
    let scratch = Scratch::new();
    scratch.write("class/ann/run", FIRST_CHOICE);
    let arena = "clue arena detect --class class --gauntlet --games 10 --report out --unconfined --threads 1";
    scratch.run(arena).says("ann");
    let page = scratch.read("out/index.html");
    let stop = r#"do case $line in *'"result","version":1,"number":1,'*) kill -INT $PPID; sleep 600;; "#;
    scratch.write("class/ann/run", FIRST_CHOICE.replace("do case $line in ", stop));
    scratch.run(arena).notes("the earlier report stays");
    assert_eq!(scratch.read("out/index.html"), page);
}

#[cfg(unix)]
#[test]
fn a_chosen_command_and_a_regrade_from_other_files_outlast_the_next_run() {
    let scratch = Scratch::new();
    for student in ["ann", "bo", "cy"] {
        scratch.write(&format!("class/{student}/run"), "read -r _; echo '\"no\"'");
        scratch.write(&format!("class/{student}/play"), FIRST_CHOICE);
    }
    scratch.write("late/cy/run", FIRST_CHOICE);
    scratch.write("late/di/run", FIRST_CHOICE);
    scratch.write("commands.csv", "\u{feff}Student;Command\r\nann;stdio:sh play;\r\n");
    let grade = |words: &str| {
        let flags = "--marks random:planner --legal-share 50 --games 8 --report out --json --unconfined";
        scratch.run(&format!("clue arena {words} {flags}"))
    };
    let whole = "detect --class class --log log --resume";
    assert_eq!(column(&grade(&format!("{whole} --seed 1")).json(), "forfeits"), json!([8, 8, 8]));
    assert_eq!(
        column(&grade(&format!("{whole} --commands commands.csv")).json(), "forfeits"),
        json!([0, 8, 8])
    );
    grade("'stdio:sh play' --class class --entrant bo").json();
    grade("detect --class late --entrant cy").json();
    grade("detect --class late --entrant di").json();
    for _ in 0..2 {
        assert_eq!(column(&grade(whole).notes("cy keeps the result").json(), "forfeits"), json!([0, 0, 0]));
        let marks = scratch.read("out/marks.csv");
        let marks: Vec<_> = marks.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).collect();
        assert_eq!(marks, ["50"; 4]);
    }
    assert!(scratch.read("out/entrants/002-bo.txt").contains("Command: sh play\nHash of the files: "));

    scratch.write("commands.csv", "ann,detect\n");
    assert_eq!(
        column(&grade(&format!("{whole} --commands commands.csv")).json(), "forfeits"),
        json!([8, 0, 0])
    );
    for (text, cause) in [
        ("\n\nzed,detect", "line 3: nobody in the class"),
        ("ann,sh play", "line 1: a command is"),
        ("ann", "line 1: a row has"),
    ] {
        scratch.write("commands.csv", text);
        grade(&format!("{whole} --commands commands.csv")).fails(1, cause);
    }
}

#[test]
fn a_starter_is_written_without_losing_what_was_there() {
    let scratch = Scratch::new();
    scratch.write("bot.py", "mine");
    scratch.run("starter race --out bot.py").notes("bot.kept-1.py");
    assert_eq!(scratch.read("bot.py"), run("starter race").out);
}
