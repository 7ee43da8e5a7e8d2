//! A program's process: limited while it runs, and never left behind.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::family::{self, Signal};
use super::{Program, ending};
use crate::transcript::Recorder;
use crate::{Cause, Fault, printable};

/// How long a program may take to leave by itself.
const EXIT_TIME: Duration = Duration::from_millis(250);

/// What runtimes print when they are refused memory.
const OUT_OF_MEMORY: [&str; 6] = [
    "MemoryError",
    "Cannot allocate memory",
    "bad_alloc",
    "emory allocation",
    "insufficient memory",
    "out of memory",
];

/// The fault for something that the system refused us, and not the player.
pub(crate) fn our_trouble(error: &io::Error) -> Fault {
    Fault::ours(format!(
        "the referee could not start a player: {error}. Nobody is graded on that. Raise the limits on open files \
         and processes (ulimit -n, ulimit -u), or use fewer --threads"
    ))
}

pub(crate) struct Process {
    child: Child,
    watchdog: Option<Child>,
    /// Nothing is sent. It hangs up when stderr closes, which it does when the program exits.
    stderr_closed: mpsc::Receiver<()>,
    shell_slip: Option<&'static str>,
    memory: u64,
    pub(crate) recorder: Recorder,
}

impl Process {
    /// Added to the time for the first reply, to let an interpreter start.
    pub(crate) const START_TIME: Duration = Duration::from_secs(3);

    /// `fill` replaces the placeholders in a word of the command.
    pub(crate) fn start(program: &Program, fill: impl Fn(&str) -> String) -> Result<Self, Fault> {
        if let Some(reason) = &program.absence {
            return Err(Fault::unstarted(reason));
        }
        Self::spawn(program, fill).map_err(|error| {
            if family::is_shortage(&error) {
                return our_trouble(&error);
            }
            let slip = program.shell_slip().map_or(String::new(), |slip| format!(". {slip}"));
            let executable = printable(&program.words[0], 200);
            Fault::unstarted(format!("cannot run \"{executable}\": {error}{slip}"))
        })
    }

    fn spawn(program: &Program, fill: impl Fn(&str) -> String) -> io::Result<Self> {
        let mut command = Command::new(program.locate(&fill(&program.words[0]))?);
        let talk = || if program.is_stdio { Stdio::piped() } else { Stdio::null() };
        command.args(program.words[1..].iter().map(|word| fill(word)));
        command.stdin(talk()).stdout(talk()).stderr(Stdio::piped());
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        family::confine(&mut command, program.memory)?;
        fit_runtimes(&mut command, program.memory);
        let child = command.spawn()?;
        let (still_open, stderr_closed) = mpsc::channel();
        let mut process = Self {
            watchdog: family::watch_over(&child),
            child,
            stderr_closed,
            shell_slip: program.shell_slip(),
            memory: program.memory,
            recorder: Recorder::default(),
        };
        if let Some(mut stderr) = process.child.stderr.take() {
            let recorder = process.recorder.clone();
            // It is drained, so that its writer never blocks.
            std::thread::Builder::new().spawn(move || {
                let mut chunk = [0; 4096];
                while let Ok(count @ 1..) = stderr.read(&mut chunk) {
                    recorder.stderr(&chunk[..count]);
                }
                drop(still_open);
            })?;
        }
        Ok(process)
    }

    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    fn signal(&self, signal: Signal) {
        family::signal(&self.child, signal);
    }

    /// Between its games, a program takes no time from the others.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.signal(if is_paused { Signal::Pause } else { Signal::Resume });
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        let _ = self.stderr_closed.recv_timeout(EXIT_TIME);
        while !self.has_ended() && started.elapsed() < EXIT_TIME {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok().flatten()
    }

    /// For a program that has gone, adds how it ended and what it last said.
    pub(crate) fn explain(&mut self, fault: Fault) -> Fault {
        if fault.cause() != Cause::Disconnected || fault.check_blame().is_err() {
            return fault;
        }
        let mut detail = fault.to_string();
        detail.extend(self.wait_briefly().map(|status| format!(" ({})", ending::describe(status))));
        detail.extend(self.recorder.lock().last_words().map(|words| format!(", after printing `{words}`")));
        if self
            .recorder
            .lock()
            .stderr()
            .iter()
            .any(|line| OUT_OF_MEMORY.iter().any(|sign| line.contains(sign)))
        {
            detail += &format!(
                ". It ran out of memory: the cap is {} MiB, and --memory changes it",
                self.memory >> 20
            );
        }
        detail.extend(self.shell_slip.map(|slip| format!(". {slip}")));
        Fault::new(fault.cause(), detail)
    }
}

/// Java sizes its heap by the machine, and NumPy takes memory for a thread on each core. The user's own settings stand.
fn fit_runtimes(command: &mut Command, memory: u64) {
    let java = format!("-Xms8m -Xmx{}m -XX:ActiveProcessorCount=1", (memory >> 20) * 2 / 3);
    let threads = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"].map(|name| (name, "1"));
    let settings = threads.into_iter().chain([("JAVA_TOOL_OPTIONS", java.as_str())]);
    command.envs(settings.filter(|(name, _)| std::env::var_os(name).is_none()));
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal(Signal::Resume);
        let _ = self.stderr_closed.recv_timeout(EXIT_TIME);
        self.signal(Signal::Kill);
        for process in std::iter::once(&mut self.child).chain(&mut self.watchdog) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
