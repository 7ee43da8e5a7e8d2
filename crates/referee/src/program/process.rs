//! A program's process: limited while it runs, and never left behind.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Program, ending};
use crate::confine::Warden;
use crate::family::{self, Family, Signal};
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
    family: Family,
    warden: Option<Warden>,
    /// Nothing is sent. It hangs up when stderr closes, which it does when the program exits.
    stderr_closed: mpsc::Receiver<()>,
    shell_slip: Option<&'static str>,
    memory: u64,
    pub(crate) recorder: Recorder,
}

/// Where a process's standard input and output lead.
#[derive(Clone, Copy)]
pub(crate) enum Talk<'a> {
    Stdio,
    /// Nowhere: it is to connect to this port, under this name.
    Tcp(u16, &'a str),
    /// Its output is kept with its stderr.
    Tool,
}

impl Talk<'_> {
    fn fill_in(self, word: &str) -> String {
        let Self::Tcp(port, name) = self else { return word.into() };
        word.replace("{host}", "127.0.0.1").replace("{port}", &port.to_string()).replace("{name}", name)
    }
}

/// Gives the pipe that its stderr goes to as well.
fn command(program: &Program, talk: Talk<'_>) -> io::Result<(Command, io::PipeReader)> {
    let mut command = Command::new(program.locate(&talk.fill_in(&program.words[0]))?);
    command.args(program.words[1..].iter().map(|word| talk.fill_in(word)));
    let (stderr, its_end) = io::pipe()?;
    match talk {
        Talk::Stdio => command.stdin(Stdio::piped()).stdout(Stdio::piped()),
        Talk::Tcp(..) => command.stdin(Stdio::null()).stdout(Stdio::null()),
        Talk::Tool => command.stdin(Stdio::null()).stdout(its_end.try_clone()?),
    };
    command.stderr(its_end);
    if let Some(folder) = &program.folder {
        command.current_dir(folder);
    }
    if program.sandbox.is_some() {
        command.env_clear();
    }
    command.envs(program.variables.iter().map(|(name, value)| (name, value)));
    fit_runtimes(&mut command, program);
    family::limit(&mut command, program.memory)?;
    Ok((command, stderr))
}

impl Process {
    /// Added to the time for the first reply, to let an interpreter start.
    pub(crate) const START_TIME: Duration = Duration::from_secs(3);

    pub(crate) fn start(program: &Program, talk: Talk<'_>) -> Result<Self, Fault> {
        if let Some(reason) = &program.absence {
            return Err(Fault::unstarted(reason));
        }
        Self::spawn(program, talk).map_err(|error| our_trouble(&error))?.map_err(|error| {
            if family::is_shortage(&error) {
                return our_trouble(&error);
            }
            let slip = program.shell_slip().map_or(String::new(), |slip| format!(". {slip}"));
            let executable = printable(&program.words[0], 200);
            Fault::unstarted(format!("cannot run \"{executable}\": {error}{slip}"))
        })
    }

    /// The outer error is our own trouble.
    fn spawn(program: &Program, talk: Talk<'_>) -> io::Result<io::Result<Self>> {
        let ((mut command, mut stderr), recorder) = (command(program, talk)?, Recorder::default());
        let port = if let Talk::Tcp(port, _) = talk { Some(port) } else { None };
        let started = match &program.sandbox {
            Some(sandbox) => sandbox
                .spawn(&mut command, port, program.memory, &recorder)?
                .map(|(child, warden)| (child, Some(warden))),
            None => command.spawn().map(|child| (child, None)),
        };
        // It holds the other end of stderr.
        drop(command);
        let (child, warden) = match started {
            Ok(started) => started,
            Err(error) => return Ok(Err(error)),
        };
        let (still_open, stderr_closed) = mpsc::channel();
        let process = Self {
            family: Family::of(&child, warden.is_none()),
            warden,
            child,
            stderr_closed,
            shell_slip: program.shell_slip(),
            memory: program.memory,
            recorder: recorder.clone(),
        };
        // It is drained, so that its writer never blocks.
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = stderr.read(&mut chunk) {
                recorder.stderr(&chunk[..count]);
            }
            drop(still_open);
        })?;
        Ok(Ok(process))
    }

    pub(super) fn run_to_end(
        program: &Program,
        time: Duration,
        stop: &AtomicBool,
    ) -> Result<Vec<String>, Fault> {
        let (mut process, started) = (Self::start(program, Talk::Tool)?, Instant::now());
        let status = loop {
            match process.wait_briefly() {
                Some(status) => break status,
                None if started.elapsed() < time && !stop.load(Ordering::Relaxed) => {}
                None => return Err(Fault::new(Cause::Timeout, format!("it took over {} s", time.as_secs()))),
            }
        };
        let printed = process.recorder.lock().clone();
        let lines = printed.stderr();
        if status.success() {
            return Ok(lines);
        }
        // A compiler ends with a summary. Its first error is the one to fix.
        let is_error = |line: &&String| ["error", "undefined"].iter().any(|word| line.contains(word));
        let error = lines.iter().find(is_error).map(|line| printable(line, 300)).or(printed.last_words());
        let why = process.verdict().or(error).unwrap_or_else(|| ending::describe(status));
        Err(Fault::new(Cause::Disconnected, why))
    }

    fn verdict(&self) -> Option<String> {
        Some(format!("it was stopped, as it {}", self.warden.as_ref()?.verdict()?))
    }

    pub(crate) fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout)> {
        self.child.stdin.take().zip(self.child.stdout.take())
    }

    /// Between its games, a program takes no time from the others.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.warden.as_ref().inspect(|warden| warden.set_paused(is_paused));
        self.family.signal(if is_paused { Signal::Pause } else { Signal::Resume });
    }

    pub(crate) fn has_ended(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    pub(crate) fn wait_briefly(&mut self) -> Option<ExitStatus> {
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
        if let Some(verdict) = self.verdict() {
            return Fault::new(fault.cause(), format!("{detail}: {verdict}"));
        }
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

/// Java sizes its heap by the machine, and NumPy takes memory for a thread on each core. The user's own settings stand
/// where a program gets them.
fn fit_runtimes(command: &mut Command, program: &Program) {
    let mut java = format!("-Xms8m -Xmx{}m -XX:ActiveProcessorCount=1", (program.memory >> 20) * 2 / 3);
    // Java alone does not look at this variable.
    if let Some((_, folder)) = program.variables.iter().find(|(name, _)| name == "TMPDIR") {
        java += &format!(" -XX:-UsePerfData -Djava.io.tmpdir=\"{}\"", folder.display());
    }
    let threads = ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"].map(|name| (name, "1"));
    let settings = threads.into_iter().chain([("JAVA_TOOL_OPTIONS", java.as_str())]);
    command.envs(settings.filter(|(name, _)| program.sandbox.is_some() || std::env::var_os(name).is_none()));
}

impl Drop for Process {
    fn drop(&mut self) {
        self.set_paused(false);
        let _ = self.stderr_closed.recv_timeout(EXIT_TIME);
        self.family.signal(Signal::Kill);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
