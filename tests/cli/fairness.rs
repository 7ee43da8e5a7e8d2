//! A player is charged only for its own faults.

use std::process::Command;
use std::time::{Duration, Instant};

use crate::stdio::bot;
use crate::support::{BINARY, Scratch, start_from};

const LEGAL: &str = "say(m['choices'][0])";

fn forfeits(scratch: &Scratch, command: &str, flags: &str) -> u64 {
    let result = scratch.run(&format!("clue arena 'stdio:{command}' --seed 1 --json {flags}")).json();
    result["players"][0]["forfeits"].as_u64().unwrap()
}

#[test]
#[ignore = "needs python3"]
fn too_few_open_files_are_our_error() {
    let scratch = Scratch::new();
    (0..20).for_each(|student| _ = scratch.write(&format!("class/{student}/bot.py"), bot(LEGAL)));
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -n 40; exec \"$0\" \"$@\"", BINARY]).current_dir(scratch.path(""));
    let played =
        start_from(shell, "clue arena detect --class class --gauntlet --games 2 --threads 2").finish();
    assert_eq!(played.fails(1, "ulimit -n").out, "");

    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -S -n 40; exec \"$0\" \"$@\"", BINARY]).current_dir(scratch.path(""));
    let played = start_from(shell, "clue arena detect --class class --gauntlet --games 2 --json").finish();
    assert_eq!(crate::classroom::column(&played.json(), "forfeits"), serde_json::json!(vec![0; 20]));
}

#[test]
#[ignore = "needs python3"]
fn a_print_or_an_exit_on_a_result_and_a_byte_order_mark_are_no_fouls() {
    let scratch = Scratch::new();
    for on_result in
        ["print('I won?', flush=True)", "print('\"done\"', flush=True)", "print('x', end='')", "break"]
    {
        let source = format!(
            "import json, sys\nsys.stdout.reconfigure(encoding='utf-8-sig')\nfor line in sys.stdin:\n m = json.loads(line)\n \
             if m['type'] == 'ask': print(json.dumps(m['choices'][0]), flush=True)\n else: {on_result}\n"
        );
        scratch.write("bot.py", source);
        assert_eq!(forfeits(&scratch, "python3 bot.py", "--games 4 --threads 1"), 0, "{on_result}");
    }
}

#[test]
#[ignore = "needs python3 and java"]
fn java_collects_its_garbage_under_the_cap_and_the_cap_is_named_when_it_is_the_cause() {
    let scratch = Scratch::new();
    let starter = scratch.run("starter race --language java").out;
    let garbage = "static byte[][] kept = new byte[60][];\nstatic { for (int i = 0; i < 2000; i++) kept[i % 60] = new byte[1 << 20]; }\npublic static void main";
    scratch.write("Bot.java", starter.replace("public static void main", garbage));
    assert_eq!(forfeits(&scratch, "java Bot.java", "--games 1 --memory 400 --timeout 60"), 0);
    scratch.write("greedy.py", "bytearray(1 << 30)");
    scratch.run("clue arena 'stdio:python3 greedy.py' --games 1 --memory 200").notes("the cap is 200 MiB");
}

#[test]
#[ignore = "needs python3"]
fn a_bot_is_paused_between_its_games() {
    let scratch = Scratch::new();
    let pid = scratch.path("pid");
    scratch.write(
        "class/ann/bot.py",
        format!("import os\nopen({pid:?}, 'w').write(str(os.getpid()))\n{}", bot(LEGAL)),
    );
    // A signal takes a moment to arrive. The trial has no game, and its ask has the seed 0.
    let wait = format!(
        "while m['seed'] and open('/proc/%s/stat' % open({pid:?}).read()).read().split()[2] != 'T': pass"
    );
    scratch.write("class/bo/bot.py", bot(&format!("{wait}\n{LEGAL}")));
    let arena = "clue arena 'stdio:python3 bot.py' --class class --unconfined --gauntlet --games 1 --threads 1 --json";
    let result = scratch.run(arena).json();
    assert_eq!(result["players"][1]["forfeits"], 0);
}

#[test]
#[ignore = "needs python3"]
fn children_that_leave_the_group_end_with_the_arena() {
    let scratch = Scratch::new();
    let child = "import subprocess\nopen('pid', 'w').write(str(subprocess.Popen(['sleep', '600'], start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).pid))\n";
    for ending in [bot(LEGAL), String::new()] {
        scratch.write("bot.py", format!("{child}{ending}"));
        forfeits(&scratch, "python3 bot.py", "--games 1");
        let (stat, deadline) =
            (format!("/proc/{}/stat", scratch.read("pid")), Instant::now() + Duration::from_secs(60));
        while std::fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z ")) {
            assert!(Instant::now() < deadline, "the child lives on");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
