//! A program's process: limited while it runs, and never left behind.

use std::io::{self, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::{Program, ending};
use crate::transcript::Recorder;
use crate::{Cause, Fault, printable};

/// How long a program may take to leave by itself.
const EXIT_TIME: Duration = Duration::from_millis(250);

pub(crate) struct Process {
    child: Child,
    watchdog: Option<Child>,
    /// Nothing is sent. It hangs up when stderr closes, which it does when the program exits.
    stderr_closed: mpsc::Receiver<()>,
    shell_slip: Option<&'static str>,
    pub(crate) recorder: Recorder,
}

impl Process {
    /// Added to the time for the first reply, to let an interpreter start.
    pub(crate) const START_TIME: Duration = Duration::from_secs(3);

    /// `fill` replaces the placeholders in a word of the command.
    pub(crate) fn start(program: &Program, fill: impl Fn(&str) -> String) -> Result<Self, Fault> {
        Self::spawn(program, fill).map_err(|error| {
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
        confine(&mut command, program.memory);
        let child = command.spawn()?;
        let (still_open, stderr_closed) = mpsc::channel();
        let mut process = Self {
            watchdog: watch_over(&child),
            child,
            stderr_closed,
            shell_slip: program.shell_slip(),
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
        if fault.cause() != Cause::Disconnected {
            return fault;
        }
        let mut detail = fault.to_string();
        detail.extend(self.wait_briefly().map(|status| format!(" ({})", ending::describe(status))));
        detail.extend(self.recorder.lock().last_words().map(|words| format!(", after printing `{words}`")));
        detail.extend(self.shell_slip.map(|slip| format!(". {slip}")));
        Fault::new(fault.cause(), detail)
    }
}

#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "a limit has to be set between fork and exec, before the program can start others"
)]
fn confine(command: &mut Command, memory: u64) {
    use rustix::process::{Resource, Rlimit, setrlimit};
    use std::os::unix::process::CommandExt;
    // A group of its own keeps Ctrl-C from it, and lets us stop whatever it starts.
    command.process_group(0);
    let limit = move || {
        // Not the address space: Java and Node reserve far more of that than they use.
        for (resource, most) in [(Resource::Data, memory), (Resource::Core, 0)] {
            // This fails where the limit is lower already.
            let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
        }
        Ok(())
    };
    // SAFETY: `limit` only makes system calls. It takes no lock, and allocates nothing.
    unsafe { command.pre_exec(limit) };
}

#[cfg(not(unix))]
fn confine(_: &mut Command, _memory: u64) {}

/// Starts a process in `child`'s group that ends the group if we are killed, and so cannot do that ourselves.
/// It waits for the end of a pipe that only we hold open. Some systems let nobody join the group of a
/// program that has ended already.
#[cfg(unix)]
fn watch_over(child: &Child) -> Option<Child> {
    let mut watchdog = Command::new("/bin/sh");
    watchdog
        .args(["-c", "read -r _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut watchdog, child.id() as i32);
    watchdog.spawn().ok()
}

#[cfg(not(unix))]
fn watch_over(_: &Child) -> Option<Child> {
    None
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.stderr_closed.recv_timeout(EXIT_TIME);
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        for process in std::iter::once(&mut self.child).chain(&mut self.watchdog) {
            let _ = process.kill();
            let _ = process.wait();
        }
    }
}
