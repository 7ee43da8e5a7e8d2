use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::{Duration, Instant};

pub const BINARY: &str = env!("CARGO_BIN_EXE_deduce");
pub const START: &str = "((17 24) (24 17) (15 0) (10 0) (0 6) (0 19))";

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.code, 0, "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Self {
        assert!(self.code == 0 && self.out.contains(text), "wanted {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn notes(&self, text: &str) -> &Self {
        self.fails(0, text)
    }

    #[track_caller]
    pub fn fails(&self, code: i32, text: &str) -> &Self {
        assert!(self.code == code && self.err.contains(text), "wanted {code} and {text:?} in {self:#?}");
        self
    }
}

pub struct Running {
    pub child: Child,
    stderr: BufReader<ChildStderr>,
}

/// Starts `deduce` with arguments as a shell would split them.
pub fn start(line: &str) -> Running {
    start_from(Command::new(BINARY), line)
}

/// A shell starts a background job with Ctrl-C ignored, which children inherit. They do not inherit a handler.
#[cfg(unix)]
fn let_children_heed_ctrl_c() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    });
}

pub fn start_from(mut command: Command, line: &str) -> Running {
    #[cfg(unix)]
    let_children_heed_ctrl_c();
    command.args(shlex::split(&line.replace('\\', "/")).unwrap()).env_remove("CLICOLOR_FORCE");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    Running { stderr: BufReader::new(child.stderr.take().unwrap()), child }
}

impl Running {
    pub fn error_line(&mut self) -> String {
        let mut line = String::new();
        self.stderr.read_line(&mut line).unwrap();
        line
    }

    pub fn port(&mut self) -> u16 {
        self.error_line().trim().rsplit_once("127.0.0.1:").unwrap().1.parse().unwrap()
    }

    pub fn finish(mut self) -> Output {
        drop(self.child.stdin.take());
        let mut out = String::new();
        let mut err = String::new();
        let mut stdout = self.child.stdout.take().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| stdout.read_to_string(&mut out).unwrap());
            self.stderr.read_to_string(&mut err).unwrap();
        });
        Output { code: self.child.wait().unwrap().code().unwrap_or(-1), out, err }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn run(line: &str) -> Output {
    start(line).finish()
}

pub fn run_with(line: &str, input: impl AsRef<[u8]>) -> Output {
    let mut running = start(line);
    running.child.stdin.as_mut().unwrap().write_all(input.as_ref()).unwrap();
    running.finish()
}

/// Waits for another process to make a file.
#[track_caller]
pub fn wait_for_file(path: &str) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !std::fs::exists(path).unwrap() {
        assert!(Instant::now() < deadline, "{path} was never made");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A folder for a test's files.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::create_dir_all(self.0.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs `deduce` in this folder.
    pub fn run(&self, line: &str) -> Output {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).env_remove("PYTHONUNBUFFERED");
        start_from(command, line).finish()
    }
}

/// The other end of a connection, driven line by line.
pub struct Peer(pub BufReader<TcpStream>);

impl Peer {
    pub fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn join(port: u16, greeting: impl AsRef<[u8]>) -> Self {
        let mut peer = Self::new(TcpStream::connect(("127.0.0.1", port)).unwrap());
        peer.send(greeting);
        peer
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn line(&mut self) -> String {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        line
    }
}

/// An arena's results, less the times, which differ from run to run and are not logged.
pub fn without_times(mut results: serde_json::Value) -> serde_json::Value {
    results["players"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|player| player["slowest_reply"] = serde_json::Value::Null);
    results
}
