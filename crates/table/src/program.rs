//! Another author's program as a player: one process for one game, and never one left behind.

use std::io::{self, Read};
use std::net::Ipv4Addr;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

use crate::wire::{LONGEST_LINE, Wire};
use crate::{Cause, Fault, printable};

/// Added to the time for a reply, to let an interpreter start.
const START_TIME: Duration = Duration::from_secs(3);
/// How long a program may take to leave by itself once its game is over.
const EXIT_TIME: Duration = Duration::from_millis(250);

/// A command with `{host}`, `{port}` and `{name}` to be filled in. It is split as a shell would split
/// it, and run without one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program(Vec<String>);

impl Program {
    /// Refuses a command that is empty, has an open quote, or has no `{port}`.
    pub fn new(command: &str) -> io::Result<Self> {
        let refuse =
            |why: &str| io::Error::new(io::ErrorKind::InvalidInput, format!("the command {command:?} {why}"));
        // A Windows path's backslashes are not escapes.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.to_owned() };
        let words = shlex::split(&escaped).ok_or_else(|| refuse("has a quote that is not closed"))?;
        match words.iter().any(|word| word.contains("{port}")) {
            true => Ok(Self(words)),
            false => Err(refuse("needs {port}, as in \"python3 bot.py {host} {port}\"")),
        }
    }

    pub(crate) fn start(&self, name: &str) -> io::Result<Process> {
        let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let poll = Poll::new()?;
        poll.registry().register(&mut listener, Token(0), Interest::READABLE)?;
        let port = listener.local_addr()?.port().to_string();
        let fill = |word: &String| {
            word.replace("{host}", "127.0.0.1").replace("{port}", &port).replace("{name}", name)
        };
        let mut command = Command::new(fill(&self.0[0]));
        command
            .args(self.0[1..].iter().map(fill))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::piped());
        // A group of its own keeps Ctrl-C from it, and lets us stop whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let cannot_run =
            |error: io::Error| io::Error::new(error.kind(), format!("cannot run {:?}: {error}", self.0[0]));
        let (report, last_words) = mpsc::channel();
        let mut process = Process {
            child: command.spawn().map_err(cannot_run)?,
            listener,
            poll,
            last_words,
            watchdog: None,
        };
        #[cfg(unix)]
        {
            // Some systems let nobody join the group of a program that has ended already.
            process.watchdog = watch_over(&process.child).ok();
        }
        if let Some(stderr) = process.child.stderr.take() {
            std::thread::Builder::new().spawn(move || report.send(last_line(stderr)))?;
        }
        Ok(process)
    }
}

/// Starts a process in `child`'s group that ends the group if we are killed, and so cannot do that ourselves.
/// It waits for the end of a pipe that only we hold open.
#[cfg(unix)]
fn watch_over(child: &Child) -> io::Result<Child> {
    let mut watchdog = Command::new("/bin/sh");
    watchdog
        .args(["-c", "read -r _; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    std::os::unix::process::CommandExt::process_group(&mut watchdog, child.id() as i32);
    watchdog.spawn()
}

/// Drains a stream, so that its writer never blocks.
fn last_line(mut stream: impl Read) -> String {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        tail.drain(..tail.len().saturating_sub(1024));
        tail.extend(&chunk[..count]);
    }
    printable(String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or(""), 200)
}

pub(crate) struct Process {
    child: Child,
    listener: TcpListener,
    poll: Poll,
    last_words: mpsc::Receiver<String>,
    watchdog: Option<Child>,
}

impl Process {
    pub(crate) fn connect(&mut self, timeout: Duration, stop: &Arc<AtomicBool>) -> Result<Wire, Fault> {
        let (started, allowed) = (Instant::now(), timeout.saturating_add(START_TIME));
        while started.elapsed() < allowed && !stop.load(Ordering::Relaxed) {
            let ended = self.child.try_wait();
            if let Ok((stream, _)) = self.listener.accept() {
                return Ok(Wire::new(stream.into(), Vec::new(), LONGEST_LINE, Some(timeout)).until(stop));
            } else if let Ok(Some(status)) = ended {
                return Err(self.with_last_words(Fault::new(
                    Cause::Disconnected,
                    format!("ended without connecting ({status})"),
                )));
            }
            let _ = self.poll.poll(&mut Events::with_capacity(1), Some(Duration::from_millis(20)));
        }
        Err(Fault::new(Cause::Timeout, format!("did not connect within {} s", allowed.as_secs_f64())))
    }

    /// A program that has gone has often said why.
    pub(crate) fn with_last_words(&self, fault: Fault) -> Fault {
        if fault.cause() == Cause::Disconnected
            && let Some(words) =
                self.last_words.recv_timeout(EXIT_TIME).ok().filter(|words| !words.is_empty())
        {
            return Fault::new(fault.cause(), format!("{fault}, after printing `{words}`"));
        }
        fault
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Its stderr closes when it exits.
        let _ = self.last_words.recv_timeout(EXIT_TIME);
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
