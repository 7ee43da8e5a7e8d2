//! Marks in the teacher's own gradebook, and what they are made of.

use serde_json::json;

use crate::classroom::{FIRST_CHOICE, column, names_in};
use crate::support::{Output, Scratch};

/// It gets no marks at all.
const ILLEGAL: &str = "while read -r _; do echo '\"no\"'; done";

/// A legal bot that never wins gets 87.
fn grade(scratch: &Scratch, flags: &str) -> Output {
    let marks = "--marks random:planner --legal-share 87 --games 6 --seed 1 --report out";
    scratch.run(&format!("clue arena detect --class class --unconfined {marks} {flags}"))
}

#[test]
fn a_moodle_worksheet_comes_back_in_its_language_and_on_its_scale() {
    let scratch = Scratch::new();
    scratch.write("class/Zoë ONeil_11_assignsubmission_file/run", FIRST_CHOICE);
    scratch.write("class/Bo Beispiel_12_assignsubmission_file/run", ILLEGAL);
    scratch.write("class/Cy Beispiel_13_assignsubmission_file/essay.pdf", "");
    scratch.write("class/Ed Beispiel_15_assignsubmission_file/run", ILLEGAL);
    let worksheet = |[zoe, bo]: [&str; 2]| {
        format!(
            "\u{feff}ID,Vollständiger Name,Matrikel,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Bewertung),Feedback\n\
             Teilnehmer/in11,Zoë O'Neil,7,Abgegeben,{zoe},\"20,00\",Ja,\"Montag, 4. Januar 2027, 10:00\",=gut\n\
             Teilnehmer/in12,Bo Beispiel,8,Abgegeben,{bo},\"20,00\",Ja,-,\n\
             Teilnehmer/in13,Cy Beispiel,9,Abgegeben,\"5,00\",\"20,00\",Ja,-,\n\
             Teilnehmer/in14,Di Beispiel,10,Keine Abgabe,,\"20,00\",Ja,-,\n"
        )
    };
    scratch.write("sheet.csv", worksheet(["\"3,00\"", ""]).replace('\n', "\r\n"));
    grade(&scratch, "--gradebook sheet.csv")
        .notes("with no submission: Di Beispiel (Teilnehmer/in14).")
        .notes("so their marks are not in it: Ed Beispiel.");
    assert_eq!(scratch.read("out/gradebook.csv"), worksheet(["\"17,40\"", "\"0,00\""]));
    assert!(scratch.read("out/index.html").contains("Di Beispiel"));

    scratch.write("class/Bo Beispiel_12_assignsubmission_file/run", FIRST_CHOICE);
    grade(&scratch, "--entrant 12").says("Bo");
    assert_eq!(scratch.read("out/gradebook.csv"), worksheet(["\"17,40\""; 2]));
    assert_eq!(names_in(&scratch, "out/feedback.zip").len(), 4);
}

const WITH_GROUPS: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 1,Ann Example,,Team B-2,,100.00
Participant 2,Bo Example,,Team A,,100.00
Participant 3,Cy Example,,Team A,,100.00
";

#[test]
fn a_group_plays_once_and_each_member_gets_its_mark_and_feedback() {
    // A group's id is some other student's too. Older versions of Moodle have a folder for each member.
    for folders in [
        &["Team A_1", "Team B-2_2"][..],
        &["Team A-Bo Example_2", "Team A-Cy Example_3", "Team B-2-Ann Example_1"],
    ] {
        let scratch = Scratch::new();
        for folder in folders {
            let script = if folder.contains("Team A") { FIRST_CHOICE } else { ILLEGAL };
            scratch.write(&format!("class/{folder}_assignsubmission_file_/run"), script);
        }
        scratch.write("sheet.csv", WITH_GROUPS);
        assert_eq!(
            column(&grade(&scratch, "--gradebook sheet.csv --json").json(), "mark"),
            json!([87.0, 0.0])
        );
        let filled = WITH_GROUPS.replace("A,,", "A,87.00,").replace("2,,", "2,0.00,");
        assert_eq!(scratch.read("out/gradebook.csv"), format!("\u{feff}{filled}"));
        let names = names_in(&scratch, "out/feedback.zip");
        let start = |name: &str| name.split("_assignsubmission_file_/").next().unwrap().to_owned();
        assert_eq!([start(&names[0]), start(&names[1])], ["Team A_2", "Team A_3"]);
        assert!(names[2].contains("_1_") && !scratch.read("out/results.csv").contains("the same source"));
    }
}

#[test]
fn a_canvas_export_gets_the_marks_in_the_column_that_is_named() {
    let scratch = Scratch::new();
    scratch.write("class/exampleann_71_900_run", FIRST_CHOICE);
    scratch.write("class/examplebo_LATE_72_901_run", FIRST_CHOICE);
    let export = |ann: &str| {
        format!(
            "\u{feff}Student;ID;SIS Login ID;Section;Quiz (5);Race (6);Current Score\n;;;;;Manual Posting;\n\
             \x20   Points Possible;;;;10,00;40,00;(read only)\nExample, Ann;71;ann;A;9,00;{ann};90,00\nExample, Bo;72;bo;A;;EX;\n"
        )
    };
    scratch.write("export.csv", export(""));
    grade(&scratch, "--gradebook export.csv").fails(1, "name one with --column: Quiz (5); Race (6)");
    grade(&scratch, "--gradebook export.csv --column 'Current Score'").fails(1, "has no points");
    grade(&scratch, "--gradebook export.csv --column race").says("exampleann");
    assert_eq!(scratch.read("out/gradebook.csv"), export("34,80"));
}

#[test]
fn a_gradebook_that_cannot_take_the_marks_is_refused_before_any_game() {
    let scratch = Scratch::new();
    scratch.write("class/Di Other_2_assignsubmission_file/run", FIRST_CHOICE);
    for (text, cause) in [
        (WITH_GROUPS.into(), "none of the students is in the gradebook"),
        (WITH_GROUPS.replace("100.00", "\"Fail\nPass\""), "must be points"),
        ("name,mark\nDi,\n".into(), "neither a grading worksheet"),
        (String::new(), "neither a grading worksheet"),
    ] {
        scratch.write("sheet.csv", text);
        assert_eq!(grade(&scratch, "--gradebook sheet.csv").fails(1, cause).out, "");
    }
    grade(&scratch, "").says("Di");
    scratch.write("out/gradebook.csv", WITH_GROUPS.replace("Bo Example", "Di Other"));
    grade(&scratch, "--gradebook out/gradebook.csv").fails(1, "would be replaced");
}

#[test]
fn the_drills_count_for_their_share_and_the_teachers_program_can_set_the_top() {
    let scratch = Scratch::new();
    // It fouls only in the last seat, which one drill has.
    let careless = r#"do case $line in *'"seat":5'*) exit;; "#;
    scratch.write("class/ann/run", FIRST_CHOICE);
    scratch.write("class/bo/run", FIRST_CHOICE.replace("do case $line in ", careless));
    let teacher = format!("exec:{} clue play {{host}} {{port}} --bot planner", crate::support::BINARY);
    let arena = format!(
        "clue arena detect --class class --unconfined --marks 'random:{teacher}' --legal-share 44% --games 12 --seed 1 --json"
    );
    let result = scratch.run(&arena).json();
    assert_eq!(
        (column(&result, "mark"), &result["references"][1]["name"]),
        (json!([44.0, 40.0]), &json!(teacher))
    );
}

#[test]
fn a_stored_report_keeps_its_gradebook_and_its_choices() {
    let scratch = Scratch::new();
    scratch.write("class/Team A_1_assignsubmission_file/play", FIRST_CHOICE);
    scratch.write("out/report.json", include_str!("../fixtures/report-v2-gradebook.json"));
    scratch.write("out/index.html", r#"<meta name="generator" content="deduce report, version 1">"#);
    grade(&scratch, "--entrant 1").notes("sh play (your choice)");
    assert!(scratch.read("out/gradebook.csv").ends_with("Cy Example,,Team A,87.00,100.00\n"));
}

#[test]
fn groups_whose_names_have_the_same_words_stay_apart() {
    let scratch = Scratch::new();
    let worksheet = WITH_GROUPS.replace("Team A", "Lab 1 Team 2").replace("Team B-2", "Lab 2 Team 1");
    scratch.write("class/Lab 1 Team 2_9_assignsubmission_file/run", FIRST_CHOICE);
    scratch.write("sheet.csv", &worksheet);
    grade(&scratch, "--gradebook sheet.csv").notes("with no submission: Ann Example");
    assert!(scratch.read("out/gradebook.csv").ends_with(&worksheet.replace("Team 2,,", "Team 2,87.00,")));
}

#[test]
fn a_regrade_plays_again_keeps_its_students_id_and_outlasts_a_resumed_run() {
    let scratch = Scratch::new();
    // It answers the trial, and then needs a file that the teacher has yet to provide.
    let needy = format!(
        "do case $line in *'\"seed\":0,'*) ;; *) [ -e {} ] || exit;; esac; case $line in ",
        scratch.path("data")
    );
    scratch.write(
        "class/Ann Example_1_assignsubmission_file/run",
        FIRST_CHOICE.replace("do case $line in ", &needy),
    );
    scratch.write("class/Bo Example_2_assignsubmission_file/run", ILLEGAL);
    scratch.write("late/Bo Example/run", FIRST_CHOICE);
    scratch.write("sheet.csv", WITH_GROUPS);
    let forfeits = |flags: &str| {
        column(&grade(&scratch, &format!("--log log --resume --json {flags}")).json(), "forfeits")
    };
    assert_eq!(forfeits("--gradebook sheet.csv"), json!([6, 6]));
    scratch.write("data", "");
    assert_eq!([forfeits("--entrant 1"), forfeits("")], [json!([0]), json!([0, 6])]);
    let late =
        "--unconfined --marks random:planner --legal-share 87 --games 6 --report out --entrant 'Bo Example'";
    scratch.run(&format!("clue arena detect --class late {late}")).says("Bo");
    assert_eq!(forfeits(""), json!([0, 0]));
    assert_eq!(scratch.read("out/gradebook.csv").matches("87.00").count(), 2);
}
