//! A thread beside each confined process. It answers the calls that need judgement, and ends a runaway.

use std::fs::{self, File};
use std::io;
use std::net::{Ipv4Addr, SocketAddrV4, TcpStream};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal};

use super::Sandbox;
use super::calls::{CHANGING_MODES, PRETENDED, SIGNALLING, STARTING};
use super::notices::{Answer, Call, Notices};
use super::usage::{Disk, INSPECTION, MOST_BYTES_ON_DISK, MOST_OPEN_FILES, MOST_STDERR, MOST_THREADS, Usage};
use crate::transcript::Recorder;

/// A program with more threads at work gets the processor time of about so many.
const FAIR_THREADS: usize = 2;

pub(crate) struct Warden(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_paused: AtomicBool,
    is_over: AtomicBool,
    verdict: OnceLock<String>,
}

struct Watch {
    shared: Arc<Shared>,
    sandbox: Arc<Sandbox>,
    notices: Notices,
    /// That of its first process. No other can leave it.
    group: Pid,
    /// Its game's, until it has connected. After that the port may become another game's.
    port: Option<u16>,
    memory: u64,
    recorder: Recorder,
    /// Those last counted, and those started since.
    threads_at_most: usize,
}

impl Warden {
    pub(super) fn start(
        sandbox: Arc<Sandbox>,
        notices: Notices,
        group: Pid,
        port: Option<u16>,
        memory: u64,
        recorder: Recorder,
    ) -> io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let watch = Watch {
            shared: shared.clone(),
            sandbox,
            notices,
            group,
            port,
            memory,
            recorder,
            threads_at_most: 1,
        };
        std::thread::Builder::new().spawn(move || watch.run())?;
        Ok(Self(shared))
    }

    /// One that is paused need not be measured so often.
    pub(crate) fn set_paused(&self, is_paused: bool) {
        self.0.is_paused.store(is_paused, Relaxed);
    }

    /// What it did, if it was ended for that.
    pub(crate) fn verdict(&self) -> Option<String> {
        self.0.verdict.get().cloned()
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

impl Watch {
    fn run(mut self) {
        let (mut inspected, wait) = (Instant::now(), INSPECTION.try_into().ok());
        while !self.shared.is_over.load(Relaxed) {
            let mut listener = [PollFd::new(&self.notices.0, PollFlags::IN)];
            let _ = poll(&mut listener, wait.as_ref());
            let events = listener[0].revents();
            if events.contains(PollFlags::HUP) {
                return;
            } else if events.contains(PollFlags::IN)
                && let Ok(call) = self.notices.next()
            {
                let answer = self.judge(&call);
                self.notices.answer(&call, answer);
            }
            if inspected.elapsed() >= INSPECTION * if self.shared.is_paused.load(Relaxed) { 20 } else { 1 } {
                self.inspect();
                inspected = Instant::now();
            }
        }
    }

    fn judge(&mut self, call: &Call) -> Answer {
        let [first, second, third, ..] = call.arguments.map(|argument| argument as i32);
        match call.number {
            libc::SYS_clone if first & ESCAPING != 0 => Answer::Refused(Errno::PERM),
            number if STARTING.contains(&number) => self.start_another(),
            number if SIGNALLING.contains(&number) => self.signal(first),
            number if PRETENDED.contains(&number) => Answer::Done,
            number if CHANGING_MODES.contains(&number) => {
                self.sandbox.disk.make_all_runnable();
                Answer::Done
            }
            libc::SYS_socket => {
                let kind = (first, second & !(libc::SOCK_CLOEXEC | libc::SOCK_NONBLOCK));
                let is_tcp =
                    kind == (libc::AF_INET, libc::SOCK_STREAM) && [0, libc::IPPROTO_TCP].contains(&third);
                // A program that is told this of IPv6 goes on to try IPv4.
                let refusal = if first == libc::AF_INET6 { Errno::AFNOSUPPORT } else { Errno::ACCESS };
                if is_tcp { Answer::GoOn } else { Answer::Refused(refusal) }
            }
            libc::SYS_connect => self.connect(call).map_or(Answer::Refused(Errno::ACCESS), |()| Answer::Done),
            libc::SYS_rt_sigaction => {
                let _ = self.restart_after_signal(call);
                Answer::GoOn
            }
            _ => Answer::Refused(Errno::NOSYS),
        }
    }

    fn start_another(&mut self) -> Answer {
        if self.threads_at_most >= MOST_THREADS && !self.inspect() {
            return Answer::Refused(Errno::AGAIN);
        }
        self.threads_at_most += 1;
        Answer::GoOn
    }

    fn signal(&self, target: i32) -> Answer {
        let is_its_group = target == 0 || target == -self.group.as_raw_nonzero().get();
        match Pid::from_raw(target.max(0)).map(|target| process::getpgid(Some(target))) {
            _ if is_its_group => Answer::GoOn,
            Some(Ok(group)) if group == self.group => Answer::GoOn,
            Some(Err(error)) => Answer::Refused(error),
            _ => Answer::Refused(Errno::PERM),
        }
    }

    fn memory_of(&self, call: &Call) -> io::Result<File> {
        let memory = File::options().read(true).write(true).open(format!("/proc/{}/mem", call.thread))?;
        // Otherwise the number could be another process's by now.
        if self.notices.is_waiting(call) { Ok(memory) } else { Err(Errno::SRCH.into()) }
    }

    /// We make the connection, and hand it over. So whatever address the program names, it can reach only its game.
    fn connect(&mut self, call: &Call) -> io::Result<()> {
        let game = SocketAddrV4::new(Ipv4Addr::LOCALHOST, self.port.ok_or(Errno::ACCESS)?);
        let ([socket, address, ..], mut named) = (call.arguments, [0; 8]);
        // Some systems do not let us look.
        if self.memory_of(call).and_then(|memory| memory.read_exact_at(&mut named, address)).is_ok()
            && (named[2..4] != game.port().to_be_bytes() || named[4] != 127 && named[4..] != [0; 4])
        {
            return Err(Errno::ACCESS.into());
        }
        let about = fs::read_to_string(format!("/proc/{}/fdinfo/{}", call.thread, socket as u32))?;
        let flags =
            about.lines().find_map(|line| i32::from_str_radix(line.strip_prefix("flags:")?.trim(), 8).ok());
        let flags = flags.ok_or(Errno::BADF)?;
        self.port = None;
        let stream = TcpStream::connect(game)?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(flags & libc::O_NONBLOCK != 0)?;
        self.notices.replace_file(call, socket as u32, stream.as_fd(), (flags & libc::O_CLOEXEC) as u32)
    }

    /// A signal interrupts a call that waits for us, and no shell expects that of `fork`: it would give up whenever one
    /// child ends while it starts the next. So its handler for that signal gets the flag to try such calls again.
    fn restart_after_signal(&self, call: &Call) -> io::Result<()> {
        // The flags follow the handler's address.
        let (mut flags, place) = ([0; 8], call.arguments[1].saturating_add(8));
        let memory = self.memory_of(call)?;
        memory.read_exact_at(&mut flags, place)?;
        memory.write_all_at(&(u64::from_ne_bytes(flags) | libc::SA_RESTART as u64).to_ne_bytes(), place)
    }

    /// Ends the program if it uses too much. Says whether it lives on.
    fn inspect(&mut self) -> bool {
        let usage = Usage::of(self.group);
        let verdict = usage.as_ref().and_then(|usage| self.excess(usage));
        let Some(usage) = usage.filter(|_| verdict.is_none()) else {
            verdict.map(|verdict| self.shared.verdict.set(verdict));
            let _ = process::kill_process_group(self.group, Signal::KILL);
            return false;
        };
        self.threads_at_most = usage.threads;
        if usage.busy_threads > 2 * FAIR_THREADS {
            // Each step of niceness takes a fifth off a thread's share.
            let niceness = (usage.busy_threads as f64 / FAIR_THREADS as f64).log(1.25) as i32;
            let lowest = process::getpriority_pgrp(Some(self.group)).unwrap_or(0);
            let _ = process::setpriority_pgrp(Some(self.group), niceness.max(lowest));
        }
        true
    }

    fn excess(&self, usage: &Usage) -> Option<String> {
        if usage.threads >= MOST_THREADS {
            Some(format!("ran {MOST_THREADS} processes and threads at once"))
        } else if usage.memory > self.memory {
            Some(format!("used more than {} MiB of memory in all, which --memory changes", self.memory >> 20))
        } else if usage.open_files > 4 * MOST_OPEN_FILES {
            Some(format!("had over {} files open", 4 * MOST_OPEN_FILES))
        } else if usage.hidden_bytes >= MOST_BYTES_ON_DISK {
            Some(Disk::verdict())
        } else if self.recorder.lock().stderr_bytes() > MOST_STDERR {
            Some(format!("printed over {} MiB to stderr in one game", MOST_STDERR >> 20))
        } else {
            self.sandbox.disk.check()
        }
    }
}

/// The flags of a new process that would put it out of our sight.
const ESCAPING: i32 =
    libc::CLONE_PARENT | libc::CLONE_NEWUSER | libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::CLONE_NEWNET;
