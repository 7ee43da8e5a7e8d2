//! Submissions as students really hand them in: each runs, or gets no mark.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::{Value, json};

use crate::classroom::{FIRST_CHOICE, column, zipped};
use crate::support::{BINARY, Scratch, run, start_from};

const ARENA: &str =
    "clue arena detect --class class --marks random:planner --games 6 --seed 1 --timeout 60 --json";

/// Each has played every game without a foul.
#[track_caller]
fn assert_all_play(scratch: &Scratch, students: usize) -> String {
    let played = scratch.run(ARENA);
    assert_eq!(column(&played.json(), "forfeits"), json!(vec![0; students]), "{}", played.err);
    played.err
}

fn shell(scratch: &Scratch, script: &str) {
    assert!(
        Command::new("sh").args(["-ec", script]).current_dir(scratch.path("")).status().unwrap().success()
    );
}

fn client(language: &str) -> String {
    run(&format!("starter race --tcp --language {language}")).out
}

#[test]
#[ignore = "needs python3, Java and Racket"]
fn the_tcp_starters_pass_every_drill_and_are_flagged() {
    let scratch = Scratch::new();
    for (language, file) in [("python", "bot.py"), ("java", "Bot.java"), ("racket", "bot.rkt")] {
        scratch.write(&format!("class/{language}/{file}"), client(language));
    }
    scratch.write("class/example/player.py", include_str!("../../examples/player.py"));
    let result = scratch.run(&format!("{ARENA} --legal-share 100 --report out")).json();
    assert_eq!(
        (column(&result, "mark"), column(&result, "forfeits")),
        (json!(vec![100.0; 4]), json!(vec![0; 4]))
    );
    assert_eq!(scratch.read("out/results.csv").matches("the untouched starter").count(), 4);
    let page = scratch.read("out/feedback/003-python.html");
    assert!(
        page.contains("your bot went somewhere else")
            && !page.contains("choices")
            && !page.contains("stdout"),
        "{page}"
    );
    assert!(!scratch.read("out/feedback/001-example.html").contains("your bot went somewhere else"));
    run("starter mastermind --tcp").fails(2, "only the race");
}

#[test]
#[ignore = "needs python3"]
fn python_runs_as_a_package_from_a_script_and_beside_its_data() {
    let (scratch, client) = (Scratch::new(), client("python"));
    let module = client.replace("__name__ == \"__main__\"", "False");
    scratch.write("class/package/hw/racer/net.py", &module);
    scratch.write("class/package/hw/racer/__main__.py", "from .net import main\nmain()");
    scratch.write("class/script/run", "#!/bin/bash\r\ncd code && python3 x.py \"$@\"\r\n");
    scratch.write("class/script/code/x.py", &client);
    scratch.write("hw/src/main.py", format!("open('data/board.txt')\n{client}"));
    scratch.write("hw/src/test_main.py", "import main");
    scratch.write("hw/data/board.txt", "");
    scratch.write("class/tar/report.pdf", "");
    shell(&scratch, "tar czf class/tar/work.tar.gz hw");
    scratch.write(
        "class/port/bot.py",
        format!("import sys\n_, port = sys.argv\nsys.argv[1:] = 'localhost', port\n{module}\nmain()"),
    );
    // Its words point to the other protocol.
    scratch.write("class/stdio/bot.py", format!("import socket\n{}", run("starter race").out));
    assert_eq!(assert_all_play(&scratch, 5).matches("over TCP").count(), 4);
    scratch
        .run("clue test-bot detect --submission class/tar/work.tar.gz")
        .says("11 of 11")
        .notes("python3 ./src/main.py {host} {port}");
    scratch.run("clue test-bot detect --submission class/tar/report.pdf").fails(1, "would get no mark");
    scratch.run("clue test-bot detect").fails(2, "--submission");
}

#[test]
#[ignore = "needs Java"]
fn java_runs_from_packages_and_from_a_jar() {
    let (scratch, client) = (Scratch::new(), client("java"));
    let check = "static { edu.util.Data.check(); }\n    public static void main";
    scratch.write(
        "class/maven/src/main/java/edu/race/Bot.java",
        format!("package edu.race;\n{}", client.replace("public static void main", check)),
    );
    let data = "package edu.util;\npublic class Data { public static void check() { Data.class.getResource(\"/map\").toString(); } }";
    scratch.write("class/maven/src/main/java/edu/util/Data.java", data);
    scratch.write("class/maven/src/main/resources/map", "");
    scratch.write("Bot.java", client);
    shell(&scratch, "javac Bot.java; mkdir class/jar; jar cfe class/jar/bot.jar Bot Bot.class");
    assert_all_play(&scratch, 2);
}

const C_BOT: &str = r#"#include <stdio.h>
#include <string.h>
#include "play.h"
void play(void) {
    static char line[99999];
    while (fgets(line, sizeof line, stdin)) {
        char *choice = strstr(line, "\"choices\":[\"");
        if (choice) printf("\"%s\"\n", strtok(choice + 12, "\"")), fflush(stdout);
    }
}"#;
const RUST_BOT: &str = r#"fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        line.split("\"choices\":[\"").nth(1).map(|rest| println!("{:?}", rest.split('"').next().unwrap()));
    }
}"#;

#[test]
#[ignore = "needs make, cc and c++"]
fn c_cpp_and_rust_are_built_with_or_without_instructions() {
    let scratch = Scratch::new();
    for (student, ending) in [("c", "c"), ("cpp", "cpp"), ("make", "c")] {
        scratch.write(
            &format!("class/{student}/src/main.{ending}"),
            "#include \"play.h\"\nint main() { play(); }",
        );
        scratch.write(&format!("class/{student}/src/play.{ending}"), C_BOT);
        scratch.write(&format!("class/{student}/include/play.h"), "void play(void);");
    }
    scratch.write("class/make/Makefile", "bin/racer: src/*.c\n\tmkdir -p bin\n\t$(CC) -Iinclude -o $@ $^\n");
    scratch.write("class/make/bin/racer", "built on another machine");
    scratch.write("class/rust/my bot.rs", RUST_BOT);
    scratch.write("class/cargo/src/main.rs", RUST_BOT);
    scratch.write("class/cargo/Cargo.toml", "[package]\nname = 'racer'\nedition = '2021'");
    let plans = assert_all_play(&scratch, 5);
    assert!(plans.contains("make: Makefile\n") && plans.contains("cargo: Cargo.toml\n"), "{plans}");
}

#[test]
#[ignore = "needs Node and python3"]
fn javascript_runs_on_stdio_and_connects_without_waiting() {
    let scratch = Scratch::new();
    let lines = "require('readline').createInterface({input: process.stdin})";
    scratch.write("class/stdio/index.js", format!("{lines}.on('line', require('./lib/play'))"));
    let play = "module.exports = (line) => JSON.parse(line).choices && console.log(JSON.stringify(JSON.parse(line).choices[0]))";
    scratch.write("class/stdio/lib/play.js", play);
    assert_all_play(&scratch, 1);
    let client = "import net from 'net';\nconst server = net.connect(+process.argv[3], 'localhost', () => server.write('js\\nroll\\n(0 0)\\n'));\nserver.resume()";
    scratch.write("class/tcp/client.mjs", client);
    assert_eq!(column(&scratch.run(ARENA).json(), "forfeits_illegal"), json!([0, 6]));
}

#[test]
#[ignore = "needs python3"]
fn files_that_canvas_has_renamed_find_each_other() {
    let scratch = Scratch::new();
    scratch.write("class/ann_1_11_main-1.py", "import brain");
    scratch.write(
        "class/ann_1_12_brain-2.py",
        format!("open('level-1.txt'), open('map.txt')\n{}", run("starter race").out),
    );
    scratch.write("class/ann_1_13_level-1.txt", "");
    scratch.write("class/ann_1_14_map-1.txt", "");
    scratch.write("run", FIRST_CHOICE);
    shell(&scratch, "tar czf class/anon_aB3dE_15_work.tar-1.gz run");
    assert_all_play(&scratch, 2);
}

fn reasons(result: &Value) -> Vec<String> {
    let reason = |player: &Value| {
        assert_eq!(player["mark"].is_null(), player["not_run"].is_string(), "{player}");
        player["not_run"].as_str().unwrap_or_default().into()
    };
    result["players"].as_array().unwrap().iter().map(reason).collect()
}

#[test]
#[ignore = "needs Landlock"]
fn a_tool_that_is_missing_or_broken_is_nobodys_zero() {
    let scratch = Scratch::new();
    scratch.write("class/ann/run", FIRST_CHOICE);
    scratch.write("class/bo/bot.py", "");
    scratch.write("class/cy/Bot.java", "class Bot { void main() {} }");
    scratch.write("class/di/bot.rkt", "");
    scratch.write("class/ed/run", "no-such-tool x");
    scratch.write("class/flo/run", "while read -r _; do echo thinking; done");
    for (tool, script) in
        [("python3", "exit 9"), ("java", ":"), ("javac", "echo 'Bot.java:1: Fehler: kaputt'; exit 1")]
    {
        let path = scratch.write(&format!("tools/bin/{tool}"), format!("#!/bin/sh\n{script}"));
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    shell(&scratch, "cp /bin/sh tools/bin");
    let mut command = Command::new(BINARY);
    command.current_dir(scratch.path("")).env("PATH", scratch.path("tools/bin"));
    let played = start_from(command, &format!("{ARENA} --report out")).finish();
    let causes = [
        "",
        "python3 does not work here: exit code 9",
        "Fehler: kaputt",
        "racket is not installed",
        "no-such-tool",
        "",
    ];
    for (reason, cause) in reasons(&played.json()).iter().zip(causes) {
        assert!(reason.contains(cause) && reason.is_empty() == cause.is_empty(), "{cause} in {reason}");
    }
    assert!(
        played.notes("Not run, and so not marked: bo, cy, di, ed.").err.starts_with("6 submissions:\n  bo:")
    );
    assert!(scratch.read("out/marks.csv").contains("\ned,,,\nflo,,0,"));
    let page = scratch.read("out/index.html");
    assert!(page.find("racket is not installed").unwrap() < page.find("<table").unwrap());
    assert!(scratch.read("out/feedback/004-di.html").contains("No mark yet"));
}

#[test]
fn one_students_odd_files_stop_nobody() {
    let (scratch, script) = (Scratch::new(), FIRST_CHOICE.as_bytes());
    let many = |count: usize| {
        let names: Vec<String> = (1..count).map(|number| format!("data/{number}")).collect();
        let files = names.iter().map(|name| (name.as_str(), &b""[..]));
        zipped(&[("data/", &b""[..]), ("run", script)].into_iter().chain(files).collect::<Vec<_>>())
    };
    let long = format!("ann/{}.txt", "漢".repeat(90));
    let download = [
        ("ann/run", script),
        (&long, b""),
        ("bo/a", b""),
        ("bo/a/b", b""),
        ("bo/run", script),
        ("cy/work.zip", &many(5000)),
        ("di/work.zip", &many(5001)),
        ("ed/run", script),
        ("ed/..\\..\\x", b""),
    ];
    scratch.write("class.zip", zipped(&download));
    let reasons = reasons(&scratch.run(&ARENA.replace("class class", "class class.zip --unconfined")).json());
    assert_eq!(reasons[..3], [""; 3]);
    assert!(reasons[3].contains("5,000 files") && reasons[4].contains("outside its folder"), "{reasons:?}");
}

#[test]
#[ignore = "needs python3, cc and c++"]
fn the_mess_around_a_program_neither_hides_it_nor_stops_the_class() {
    let (scratch, starter) = (Scratch::new(), run("starter race").out);
    scratch.write("class/ann/bot_latest.py", &starter);
    scratch.write("class/ann/bot_old.py", format!("# bot_latest requires more work\n{starter}"));
    scratch.write("class/bo/tests.py", "");
    scratch.write("class/bo/project.zip", zipped(&[("bot.py", starter.as_bytes())]));
    scratch.write("class/cy/main.cpp", "extern \"C\" void play();\nint main() { play(); }");
    scratch.write("class/cy/shortest.c", C_BOT.replace("#include \"play.h\"", ""));
    scratch.write("class/di/index.html", r#"<meta name="generator" content="deduce report, version 1">"#);
    // Two of it at once would fail.
    scratch.write(
        "class/di/run",
        "[ -z \"$1\" ] && exit; mkdir lock || exit; sleep 0.05; rmdir lock; exec python3 c.txt \"$@\"",
    );
    scratch.write("class/di/c.txt", client("python").replace("(sys.argv[1],", "('0.0.0.0',"));
    scratch.write("class/ed.py", &starter);
    scratch.write("class/flo/run", "mkdir -p .built-1/sources; mkfifo .built-1/sources/Bot.java; exit 1");
    scratch.write("class/flo/Bot.java", "void main");
    scratch.write("class/gil/run", "#!/bin/sh\0");
    let played = scratch.run(&format!("{ARENA} --threads 8"));
    assert_eq!(column(&played.json(), "forfeits"), json!([0, 0, 0, 0, 0, 6, 6]), "{}", played.err);
    played.notes("ann: bot_latest.py. Ambiguous: it could also be bot_old.py");
    assert_eq!(
        column(&scratch.run(&format!("{ARENA} --threads 8 --entrant di")).json(), "forfeits"),
        json!([0])
    );
}
