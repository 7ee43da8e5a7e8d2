//! A program's process and all that it starts: limiting them, pausing them, and ending them with the referee.

pub(super) use self::system::{confine, is_shortage, signal, watch_over};

#[derive(Clone, Copy)]
pub(super) enum Signal {
    Pause,
    Resume,
    Kill,
}

#[cfg(unix)]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};
    use std::sync::{Mutex, PoisonError};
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
    /// we hold open. Its own group keeps Ctrl-C from it.
    fn after_our_end(script: &str) -> io::Result<Child> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("read -r _; {script}")]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()
    }

    /// The value of [`MARK`]. On Linux, what still has it when we have gone is ended, even outside its player's group.
    fn mark() -> io::Result<String> {
        static SWEEPER: Mutex<Option<(String, Child)>> = Mutex::new(None);
        let mut sweeper = SWEEPER.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((mark, _)) = &*sweeper {
            return Ok(mark.clone());
        }
        let mark = format!(
            "{}-{}",
            std::process::id(),
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos()
        );
        let sweep = format!("kill -s KILL $(grep -lsxz {MARK}={mark} /proc/[0-9]*/environ | cut -d/ -f3)");
        *sweeper = Some((mark.clone(), after_our_end(&sweep)?));
        Ok(mark)
    }

    #[allow(
        unsafe_code,
        reason = "a limit has to be set between fork and exec, before the program can start others"
    )]
    pub(crate) fn confine(command: &mut Command, memory: u64) -> io::Result<()> {
        // A group of its own keeps Ctrl-C from it, and lets us stop whatever it starts.
        command.process_group(0).env(MARK, mark()?);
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

    /// Ends `child`'s group if we are killed, and so cannot do that ourselves.
    pub(crate) fn watch_over(child: &Child) -> Option<Child> {
        after_our_end(&format!("kill -s KILL -- -{}", child.id())).ok()
    }

    /// Only Linux lists them.
    fn children(parent: Pid) -> Vec<Pid> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
            .into_iter()
            .flatten()
            .flatten();
        let lists: Vec<String> = threads
            .filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok())
            .collect();
        lists
            .iter()
            .flat_map(|list| list.split_whitespace())
            .filter_map(|id| Pid::from_raw(id.parse().ok()?))
            .collect()
    }

    /// Reaches `child`'s group, and its descendants that have left the group.
    pub(crate) fn signal(child: &Child, signal: Signal) {
        let signal = match signal {
            Signal::Pause => process::Signal::STOP,
            Signal::Resume => process::Signal::CONT,
            Signal::Kill => process::Signal::KILL,
        };
        let (mut parents, mut descendants) = (vec![Pid::from_child(child)], Vec::new());
        while let Some(parent) = parents.pop() {
            let found = children(parent);
            parents.extend(&found);
            descendants.extend(found);
        }
        let _ = process::kill_process_group(Pid::from_child(child), signal);
        descendants.into_iter().for_each(|descendant| _ = process::kill_process(descendant, signal));
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command};

    pub(crate) fn is_shortage(error: &io::Error) -> bool {
        error.kind() == io::ErrorKind::OutOfMemory
    }

    pub(crate) fn confine(_: &mut Command, _memory: u64) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn watch_over(_: &Child) -> Option<Child> {
        None
    }

    pub(crate) fn signal(_: &Child, _: super::Signal) {}
}
