//! A program's process and all that it starts: limiting them, pausing them, and ending them with the referee.

#[cfg(unix)]
pub(crate) use self::system::after_our_end;
pub(crate) use self::system::is_shortage;
pub(crate) use self::system::{Family, limit};
#[cfg(target_os = "linux")]
pub(crate) use self::system::{descendants, threads_of};

#[derive(Clone, Copy)]
pub(crate) enum Signal {
    Pause,
    Resume,
    Kill,
}

#[cfg(unix)]
mod system {
    use std::collections::BTreeSet;
    use std::ffi::OsStr;
    use std::io::{self, Write};
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::process::{Child, Command, Stdio};
    use std::sync::{Mutex, MutexGuard, PoisonError};
    use std::time::SystemTime;

    use rustix::io::Errno;
    use rustix::process::{self, Pid, Resource, Rlimit};

    use super::Signal;

    /// Every player has this in its environment, and passes it on to its children.
    const MARK: &str = "DEDUCE_REFEREE";

    pub(crate) fn is_shortage(error: &io::Error) -> bool {
        Errno::from_io_error(error)
            .is_some_and(|code| [Errno::MFILE, Errno::NFILE, Errno::AGAIN, Errno::NOMEM].contains(&code))
    }

    /// A shell that runs `script` once we have gone, however that came about: it waits for the end of a pipe that only
    /// we hold open. `$last` is the last line sent down it. Its own group keeps Ctrl-C from it.
    pub(crate) fn after_our_end(script: &str, argument: &OsStr) -> io::Result<Child> {
        let mut shell = Command::new("/bin/sh");
        let script = format!("PATH=/usr/bin:/bin:$PATH; last=$(tail -n 1); {script}");
        shell.args(["-c", &script, "sh"]).arg(argument).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    /// Ends every player if we are killed, and so cannot do that ourselves.
    struct Sweeper {
        shell: Child,
        /// The value of [`MARK`]. On Linux, what still has it is ended, even outside its player's group.
        mark: String,
        groups: BTreeSet<i32>,
    }

    fn sweeper() -> MutexGuard<'static, Option<Sweeper>> {
        static SWEEPER: Mutex<Option<Sweeper>> = Mutex::new(None);
        SWEEPER.lock().unwrap_or_else(PoisonError::into_inner)
    }

    impl Sweeper {
        fn start() -> io::Result<Self> {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            let mark = format!("{}-{}", std::process::id(), now.as_nanos());
            let marked = format!("grep -lsxz {MARK}=$1 /proc/[0-9]*/environ | cut -d/ -f3");
            let sweep = format!("kill -s KILL -- $last; kill -s KILL $({marked})");
            Ok(Self { shell: after_our_end(&sweep, mark.as_ref())?, mark, groups: BTreeSet::new() })
        }

        fn update(change: impl FnOnce(&mut BTreeSet<i32>) -> bool) {
            if let Some(Self { shell, groups, .. }) = &mut *sweeper()
                && change(groups)
            {
                let line: String =
                    groups.iter().map(|group| format!("-{group} ")).chain(["\n".into()]).collect();
                shell.stdin.as_mut().map(|pipe| pipe.write_all(line.as_bytes()));
            }
        }
    }

    /// Each running program takes several of our open files, and some systems start us with room for only 256.
    fn raise_limit_of_open_files() {
        // macOS refuses more.
        const ENOUGH: u64 = 10_240;
        let Rlimit { current, maximum } = process::getrlimit(Resource::Nofile);
        let current = current.map(|current| current.max(ENOUGH.min(maximum.unwrap_or(ENOUGH))));
        let _ = process::setrlimit(Resource::Nofile, Rlimit { current, maximum });
    }

    #[allow(
        unsafe_code,
        reason = "a limit has to be set between fork and exec, before the program can start others"
    )]
    pub(crate) fn limit(command: &mut Command, memory: u64) -> io::Result<()> {
        let mark = match &mut *sweeper() {
            Some(sweeper) => sweeper.mark.clone(),
            none => {
                raise_limit_of_open_files();
                none.insert(Sweeper::start()?).mark.clone()
            }
        };
        // A group of its own keeps Ctrl-C from it, and lets us stop whatever it starts.
        command.process_group(0).env(MARK, mark);
        let limit = move || {
            // Not the address space: Java and Node reserve far more of that than they use.
            for (resource, most) in [(Resource::Data, memory), (Resource::Core, 0)] {
                // This fails where the limit is lower already.
                let _ = process::setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
            }
            // Orphans stay in its family.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Ok(())
        };
        // SAFETY: `limit` only makes system calls. It takes no lock, and allocates nothing.
        unsafe { command.pre_exec(limit) };
        Ok(())
    }

    /// Their folders under `/proc`. Only Linux lists them.
    pub(crate) fn threads_of(process: Pid) -> Vec<PathBuf> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", process.as_raw_nonzero()));
        threads.into_iter().flatten().flatten().map(|thread| thread.path()).collect()
    }

    pub(crate) fn descendants(ancestor: Pid) -> Vec<Pid> {
        let (mut parents, mut found) = (vec![ancestor], Vec::new());
        while let Some(parent) = parents.pop() {
            for thread in threads_of(parent) {
                let list = std::fs::read_to_string(thread.join("children")).unwrap_or_default();
                let children = list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?));
                parents.extend(children.inspect(|&child| found.push(child)));
            }
        }
        found
    }

    /// A process that leads a group, and its descendants. They do not outlive us.
    pub(crate) struct Family {
        leader: Pid,
        can_leave_group: bool,
    }

    impl Family {
        pub(crate) fn of(leader: &Child, can_leave_group: bool) -> Self {
            let leader = Pid::from_child(leader);
            Sweeper::update(|groups| groups.insert(leader.as_raw_nonzero().get()));
            Self { leader, can_leave_group }
        }

        pub(crate) fn signal(&self, signal: Signal) {
            let signal = match signal {
                Signal::Pause => process::Signal::STOP,
                Signal::Resume => process::Signal::CONT,
                Signal::Kill => process::Signal::KILL,
            };
            let strays = if self.can_leave_group { descendants(self.leader) } else { Vec::new() };
            let _ = process::kill_process_group(self.leader, signal);
            strays.into_iter().for_each(|stray| _ = process::kill_process(stray, signal));
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            Sweeper::update(|groups| groups.remove(&self.leader.as_raw_nonzero().get()));
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command};

    pub(crate) fn is_shortage(error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::OutOfMemory
    }

    pub(crate) fn limit(_: &mut Command, _memory: u64) -> io::Result<()> {
        Ok(())
    }

    pub(crate) struct Family;

    impl Family {
        pub(crate) fn of(_: &Child, _can_leave_group: bool) -> Self {
            Self
        }

        pub(crate) fn signal(&self, _: super::Signal) {}
    }
}
