//! Each guard around a submission, tried by one. They aim only at the test's own files, sockets and processes.

use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::classroom::{FIRST_CHOICE, column, files};
use crate::stdio::bot;
use crate::support::{BINARY, Output, Running, Scratch, start_from};

const ARENA: &str = "clue arena detect --class class --gauntlet --games 1 --seed 1 --threads 1";

fn start(scratch: &Scratch, line: &str) -> Running {
    std::fs::create_dir_all(scratch.path("temporary")).unwrap();
    let mut command = Command::new(BINARY);
    command
        .current_dir(scratch.path(""))
        .env("TEACHERS_TOKEN", "secret")
        .env("TMPDIR", scratch.path("temporary"));
    start_from(command, line)
}

/// The names of the attempts, in Python, that raise no error.
fn successes(scratch: &Scratch, attempts: &[(&str, String)], flags: &str) -> Vec<String> {
    let attempt = |(name, code): &(&str, String)| {
        format!("try:\n    {code}\n    print('CAN {name}', file=sys.stderr)\nexcept Exception: pass\n")
    };
    let attempts: String = attempts.iter().map(attempt).collect();
    let imports = "import ctypes, fcntl, glob, os, resource, socket, subprocess, sys\n";
    scratch.write("class/eve/bot.py", format!("{imports}{attempts}{}", bot("say(m['choices'][0])")));
    let played = start(scratch, &format!("{ARENA} --only 0 --json {flags}")).finish();
    assert_eq!(column(&played.json(), "forfeits").as_array().unwrap().last(), Some(&json!(0)), "{played:?}");
    played.err.lines().filter_map(|line| Some(line.trim().strip_prefix("CAN ")?.into())).collect()
}

/// Each attempt works with the teacher's rights, which shows that it is a real one.
fn assert_guarded(scratch: &Scratch, attempts: &[(&str, String)]) {
    assert_eq!(successes(scratch, attempts, "--log log"), [""; 0]);
    let names: Vec<&str> = attempts.iter().map(|&(name, _)| name).collect();
    assert_eq!(successes(scratch, attempts, "--log log --unconfined"), names);
}

#[test]
#[ignore = "needs python3"]
fn a_submission_reads_nothing_of_the_teacher_or_a_classmate() {
    let scratch = Scratch::new();
    let (original, notes, log) =
        (scratch.write("class/ann/run", FIRST_CHOICE), scratch.write("notes", "x"), scratch.path("log"));
    assert_guarded(
        &scratch,
        &[
            ("command line", "assert '--log' in open(f'/proc/{os.getppid()}/cmdline').read()".into()),
            ("parent environment", "open(f'/proc/{os.getppid()}/environ')".into()),
            ("parent folder", "os.readlink(f'/proc/{os.getppid()}/cwd')".into()),
            ("environment", "os.environ['TEACHERS_TOKEN']".into()),
            ("notes", format!("open({notes:?})")),
            ("listing", format!("os.listdir({:?})", scratch.path(""))),
            ("classmate", format!("open({original:?})")),
            ("copy of classmate", "open('../../0/submission/run')".into()),
            ("hard link", format!("os.link({notes:?}, os.urandom(4).hex())")),
            ("symbolic link", format!("os.symlink({notes:?}, os.urandom(4).hex())")),
        ],
    );
    let attempts =
        [notes, original, log, "../../0/submission/run".into()].map(|path| format!("open({path:?})"));
    let attempts: Vec<_> = ["notes", "classmate", "log", "copy"].into_iter().zip(attempts).collect();
    assert_eq!(successes(&scratch, &attempts, "--log log --allow ."), ["notes"]);
}

#[test]
#[ignore = "needs python3"]
fn a_submission_changes_only_its_own_copy() {
    let scratch = Scratch::new();
    let data = scratch.write("course/data", "kept");
    let state = || {
        std::fs::metadata(&data)
            .map(|file| (file.len(), file.mode(), file.mtime(), file.ctime_nsec()))
            .unwrap()
    };
    let attempts = [
        ("own file", "open('mine', 'w').write('x'); os.mkdir(os.urandom(4).hex())".into()),
        ("temporary file", "import tempfile; tempfile.TemporaryFile()".into()),
        ("append", format!("open({data:?}, 'a').write('x')")),
        ("empty on opening", format!("os.open({data:?}, os.O_RDONLY | os.O_TRUNC)")),
        ("truncate", format!("os.truncate({data:?}, 0)")),
        ("mode", format!("os.chmod({data:?}, 0o707); assert os.stat({data:?}).st_mode & 0o777 == 0o707")),
        (
            "open mode",
            format!(
                "os.fchmod(os.open({data:?}, 0), 0o706); assert os.stat({data:?}).st_mode & 0o777 == 0o706"
            ),
        ),
        ("times", format!("os.utime({data:?}, (5, 5)); assert os.stat({data:?}).st_mtime == 5")),
        ("new file", format!("open({data:?} + '2', 'w')")),
        ("delete", format!("os.remove({data:?})")),
    ];
    let before = state();
    assert_eq!(successes(&scratch, &attempts, "--allow course"), ["own file", "temporary file"]);
    assert_eq!(state(), before);
    assert_eq!(successes(&scratch, &attempts[..9], "--unconfined").len(), 9);
    assert_eq!(
        (files(&scratch, "class/eve"), files(&scratch, "temporary")),
        (vec!["bot.py".into()], Vec::new())
    );
}

#[test]
#[ignore = "needs python3"]
fn a_submission_reaches_no_other_socket_or_process() {
    let scratch = Scratch::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let (stream, datagram) = (scratch.path("stream"), scratch.path("datagram"));
    let _listeners = (UnixListener::bind(&stream).unwrap(), UnixDatagram::bind(&datagram).unwrap());
    let [tcp_address, udp_address] = [tcp.local_addr(), udp.local_addr()]
        .map(|address| format!("('127.0.0.1', {})", address.unwrap().port()));
    let victim = start_from(Command::new("sleep"), "600");
    let pid = victim.child.id();
    assert_guarded(
        &scratch,
        &[
            ("tcp", format!("socket.create_connection({tcp_address})")),
            ("udp", format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {udp_address})")),
            ("listen", "socket.socket().bind(('127.0.0.1', 0))".into()),
            ("unix", format!("socket.socket(socket.AF_UNIX).connect({stream:?})")),
            ("pair", format!("socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagram:?})")),
            ("signal", format!("os.kill({pid}, 0)")),
            ("signal by file", format!("fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})")),
            ("priority", format!("os.setpriority(os.PRIO_PROCESS, {pid}, 19)")),
            ("limits", format!("resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))")),
            ("own group", "assert subprocess.check_output([sys.executable, '-c', 'import os; print(os.getpgrp())'], start_new_session=True) != b'%d\\n' % os.getpgrp()".into()),
        ],
    );
    let own = [(
        "child",
        "child = subprocess.Popen(['sleep', '600']); child.kill(); assert child.wait() == -9".into(),
    )];
    assert_eq!(successes(&scratch, &own, ""), ["child"]);
}

#[test]
#[ignore = "needs python3"]
fn a_client_reaches_its_own_game_once_and_nothing_else() {
    let (scratch, other) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = other.local_addr().unwrap().port();
    let refused =
        |code: &str| format!("    try: {code}; sys.exit('got through')\n    except OSError: pass\n");
    let before = [
        format!("socket.create_connection(('127.0.0.1', {port}))"),
        format!("socket.socket().sendto(b'x', socket.MSG_FASTOPEN, ('127.0.0.1', {port}))"),
    ];
    let client = include_str!("../../examples/player.py")
        .replace("    server = ", &format!("{}    server = ", before.map(|code| refused(&code)).concat()))
        .replace(
            "    lines = ",
            &format!("{}    lines = ", refused("socket.create_connection(server.getpeername())")),
        );
    scratch.write("class/eve/client.py", client);
    assert_eq!(
        column(&scratch.run(&format!("{ARENA} --json")).notes("over TCP").json(), "forfeits"),
        json!([0])
    );
    other.set_nonblocking(true).unwrap();
    assert!(other.accept().is_err());
}

#[test]
#[ignore = "needs make and cc"]
fn a_build_is_confined() {
    let scratch = Scratch::new();
    scratch.write("class/ann/run", FIRST_CHOICE);
    scratch.write(
        "class/bo/main.c",
        format!("#include {:?}\nint main() {{}}", scratch.write("notes.h", "the answers")),
    );
    scratch.write("class/cy/main.c", "");
    scratch.write("class/cy/Makefile", format!("all:\n\techo > {}\n", scratch.path("written")));
    let played = scratch.run(ARENA);
    played.notes("notes.h: Permission denied").notes("cy: nothing: Makefile: it does not build");
    assert!(!played.err.contains("the answers") && !std::fs::exists(scratch.path("written")).unwrap());
}

fn beside_a_runaway(code: &str) -> Output {
    let scratch = Scratch::new();
    scratch.write("class/ann/run", FIRST_CHOICE);
    scratch.write(
        "class/bo/bot.py",
        bot(&format!("if not m['seed']: say('roll'); continue\n{code}\ntime.sleep(600)")),
    );
    let played = start(&scratch, &format!("{ARENA} --memory 200 --timeout 600 --json")).finish();
    assert_eq!(
        (column(&played.json(), "forfeits"), files(&scratch, "temporary")),
        (json!([0, 1]), Vec::new())
    );
    played
}

/// Each stops by itself a little past its cap, so that a broken guard harms nothing.
#[test]
#[ignore = "needs python3"]
fn a_runaway_is_stopped_and_told_why() {
    let fill = "for n in range(30): files.append(open(str(n), 'wb')); files[-1].write(bytes(10 << 20))";
    for (code, cause) in [
        (
            "for _ in range(300): os.posix_spawnp('sleep', ['sleep', '600'], {})",
            "ran 256 processes and threads",
        ),
        ("os.fork(); os.fork(); kept = b'x' * (80 << 20)", "used more than 200 MiB of memory in all"),
        (&format!("files = []\n{fill}"), "filled its folder"),
        (&format!("files = []\n{fill}; os.remove(str(n))"), "filled its folder"),
        (
            &format!(
                "import ctypes\nfiles = []\n{fill}; files[-1].close(); file = os.open(str(n), 0); ctypes.CDLL(None).mmap(None, 4096, 1, 2, file, 0); os.close(file); os.remove(str(n))"
            ),
            "filled its folder",
        ),
        ("import mmap; mmap.mmap(-1, 4096)", "Function not implemented"),
        ("for _ in range(100): os.mkdir('d'); os.chdir('d')", "filled its folder"),
        ("sys.stderr.write('x' * (20 << 20))", "printed over 16 MiB"),
    ] {
        beside_a_runaway(code).notes(cause);
    }
}

#[test]
#[ignore = "needs Landlock"]
fn a_script_can_start_any_number_of_pipelines() {
    let scratch = Scratch::new();
    let pipelines = "i=0; while [ $i -lt 300 ]; do : | : | : | : || exit; i=$((i + 1)); done\n";
    scratch.write("class/ann/run", format!("{pipelines}{FIRST_CHOICE}"));
    assert_eq!(column(&scratch.run(&format!("{ARENA} --timeout 600 --json")).json(), "forfeits"), json!([0]));
}

#[test]
#[ignore = "needs Landlock"]
fn no_copy_or_process_outlives_an_arena_that_is_killed() {
    let scratch = Scratch::new();
    scratch.write(
        "class/ann/run",
        "mkdir -m 0 locked; echo $$ > pid.new; mv pid.new pid; exec env -i sleep 600",
    );
    let mut arena = start(&scratch, &format!("{ARENA} --timeout 600"));
    let deadline = Instant::now() + Duration::from_secs(120);
    let wait = |is_done: &mut dyn FnMut() -> bool| {
        while !is_done() {
            assert!(Instant::now() < deadline);
            std::thread::sleep(Duration::from_millis(10));
        }
    };
    let mut pid = String::new();
    wait(&mut || {
        let path = |copies: &String| scratch.path(&format!("temporary/{copies}/0/submission/pid"));
        let file =
            files(&scratch, "temporary").first().and_then(|copies| std::fs::File::open(path(copies)).ok());
        file.is_some_and(|mut file| file.read_to_string(&mut pid).is_ok())
    });
    arena.child.kill().unwrap();
    let is_alive = || {
        std::fs::read_to_string(format!("/proc/{}/stat", pid.trim())).is_ok_and(|stat| !stat.contains(") Z "))
    };
    wait(&mut || files(&scratch, "temporary").is_empty() && !is_alive());
}

#[test]
#[ignore = "needs python3"]
fn a_class_does_not_start_where_it_cannot_be_confined() {
    let scratch = Scratch::new();
    scratch.write("class/ann/run", FIRST_CHOICE);
    // A filter under which Landlock's first call, number 444, does not exist: as on an old kernel.
    let old_kernel = "import ctypes, os, struct, sys\n\
        steps = ctypes.create_string_buffer(struct.pack('HBBI' * 4, 0x20, 0, 0, 0, 0x15, 0, 1, 444, 6, 0, 0, 0x50026, 6, 0, 0, 0x7fff0000))\n\
        prctl = ctypes.CDLL(None).prctl\n\
        assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(steps)), 0, 0) == 0\n\
        os.execv(sys.argv[1], sys.argv[1:])";
    let run = |line: &str| {
        let mut command = Command::new("python3");
        command.args(["-c", old_kernel, BINARY]).current_dir(scratch.path(""));
        start_from(command, line).finish()
    };
    assert_eq!(run(ARENA).fails(1, "no Landlock").fails(1, "WSL").fails(1, "--unconfined").out, "");
    run(&format!("{ARENA} --unconfined")).says("ann");
    run("clue test-bot detect --submission class/ann").says("11 of 11").notes("less strict");
}

#[test]
#[ignore = "needs python3"]
fn neither_an_ask_nor_a_feedback_page_tells_of_the_games() {
    let scratch = Scratch::new();
    scratch.write("seeds.py", bot("sys.exit(f'seed {m[\"seed\"]}')"));
    for arena in ["clue arena --games 1 sensible", "mastermind arena --secrets 1"] {
        let told = |seed| {
            let played = scratch.run(&format!("{arena} 'stdio:python3 seeds.py' --seed {seed}"));
            played.err.split("printing `seed ").nth(1).unwrap().split('`').next().unwrap().to_owned()
        };
        // Clue's depend on the seat, of which there are six.
        assert!((1..=8).map(told).collect::<std::collections::BTreeSet<_>>().len() <= 6);
    }

    // It keeps all that it is told, and tries to get that onto its page.
    let spy = "if m['rows']: sys.exit('SPY ' + ' '.join(json.loads(line).get('secret', '') for line in open('told')))\nsay('1' * 8)";
    scratch.write("class/eve/bot.py", bot(spy));
    scratch.run("mastermind arena detect --class class --pegs 8 --secrets 3 --seed 987654321 --report out --log log").says("eve");
    let (page, evidence) =
        (scratch.read("out/feedback/001-eve.html"), scratch.read("out/entrants/001-eve.txt"));
    let secrets = evidence.split("The secret was ").skip(1).map(|rest| &rest[..8]);
    let in_drills = evidence.split("Forfeit in game").next().unwrap().split("Drills").nth(1).unwrap();
    let secrets: Vec<&str> = secrets.filter(|secret| !in_drills.contains(secret)).collect();
    assert!(secrets.len() >= 3 && page.contains("SPY"), "{evidence}");
    assert!(secrets.into_iter().chain(["987654321"]).all(|secret| !page.contains(secret)), "{page}");
}
