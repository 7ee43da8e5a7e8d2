//! What a confined program uses, and how much it may.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::Pid;

use crate::family::{descendants, threads_of};

pub(super) const MOST_THREADS: usize = 256;
pub(super) const MOST_OPEN_FILES: u64 = 1024;
pub(super) const MOST_BYTES_ON_DISK: u64 = 256 << 20;
pub(super) const MOST_STDERR: usize = 16 << 20;
const MOST_FILES: usize = 20_000;
const DEEPEST_FOLDER: usize = 64;
/// How often a program that is at work is measured.
pub(super) const INSPECTION: Duration = Duration::from_millis(100);

/// That of a process and all its descendants.
#[derive(Default)]
pub(super) struct Usage {
    /// Each process has at least one.
    pub(super) threads: usize,
    /// Those that want a core now.
    pub(super) busy_threads: usize,
    pub(super) memory: u64,
    pub(super) open_files: u64,
    /// In files that are open and have been deleted, so that no folder shows them.
    pub(super) hidden_bytes: u64,
}

/// `S` for sleeping, `R` for running, `Z` for ended, and so on.
fn state(thread: &Path) -> Option<char> {
    fs::read_to_string(thread.join("stat")).ok()?.rsplit_once(") ")?.1.chars().next()
}

fn folder_of(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_nonzero()).into()
}

impl Usage {
    /// Gives `None` once `leader` has ended, as its orphans can then no longer be found.
    pub(super) fn of(leader: Pid) -> Option<Self> {
        state(&folder_of(leader)).filter(|&state| state != 'Z')?;
        let mut usage = Self::default();
        for process in descendants(leader).into_iter().chain([leader]) {
            let threads = threads_of(process);
            usage.threads += threads.len();
            usage.busy_threads += threads.iter().filter(|thread| state(thread) == Some('R')).count();
            // The first thread may have ended, and then shows nothing.
            threads.last().inspect(|thread| usage.add_memory_and_files(thread));
        }
        Some(usage)
    }

    fn add_memory_and_files(&mut self, thread: &Path) {
        let status = fs::read_to_string(thread.join("status")).unwrap_or_default();
        let kib = |line: &str| {
            let (key, value) = line.strip_suffix(" kB")?.split_once(':')?;
            ["RssAnon", "RssShmem", "VmSwap", "VmPTE"]
                .contains(&key)
                .then(|| value.trim().parse::<u64>().ok())?
        };
        self.memory += status.lines().filter_map(kib).sum::<u64>() << 10;
        // The size of a deleted file that is only mapped cannot be found out.
        let maps = fs::read_to_string(thread.join("maps")).unwrap_or_default();
        let mapped = maps
            .lines()
            .filter(|line| line.ends_with(" (deleted)"))
            .filter_map(|line| line.split_whitespace().nth(4));
        self.hidden_bytes += mapped.collect::<BTreeSet<_>>().len() as u64 * MOST_BYTES_ON_DISK / 4;
        for file in fs::read_dir(thread.join("fd")).into_iter().flatten().flatten() {
            let deleted = fs::metadata(file.path()).ok().filter(|file| file.nlink() == 0);
            self.open_files += 1;
            self.hidden_bytes += deleted.map_or(0, |file| file.blocks() * 512);
        }
    }
}

/// The folder that a program may write to.
#[derive(Debug)]
pub(super) struct Disk {
    folder: PathBuf,
    /// When it is next measured, or `None` once it has been too full.
    due: Mutex<Option<Instant>>,
}

impl Disk {
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), due: Some(Instant::now()).into() }
    }

    pub(super) fn verdict() -> String {
        format!("filled its folder, which may hold {} MiB in 20,000 files", MOST_BYTES_ON_DISK >> 20)
    }

    /// What is wrong, if it is or has been too full. A large folder is measured less often.
    pub(super) fn check(&self) -> Option<String> {
        let mut due = self.due.lock().unwrap_or_else(PoisonError::into_inner);
        let started = Instant::now();
        if due.is_some_and(|due| due <= started) {
            *due = self
                .has_room()
                .then(|| started + (20 * started.elapsed()).clamp(INSPECTION, 10 * INSPECTION));
        }
        due.is_none().then(Self::verdict)
    }

    fn has_room(&self) -> bool {
        let mut bytes = 0;
        for (count, entry) in walkdir::WalkDir::new(&self.folder).into_iter().enumerate() {
            match entry.and_then(|entry| Ok((entry.depth(), entry.metadata()?))) {
                Ok((depth, file)) if depth <= DEEPEST_FOLDER => bytes += file.blocks() * 512,
                Err(error) if error.io_error().is_some_and(is_passing) => {}
                // What cannot be measured could hold anything.
                _ => return false,
            }
            if count > MOST_FILES || bytes >= MOST_BYTES_ON_DISK {
                return false;
            }
        }
        true
    }

    /// Stands for any change of mode, which Landlock does not guard. A linker needs that to finish a program.
    pub(super) fn make_all_runnable(&self) {
        let entries = walkdir::WalkDir::new(&self.folder).into_iter().flatten().take(MOST_FILES);
        for entry in entries.filter(|entry| entry.metadata().is_ok_and(|file| file.mode() & 0o700 != 0o700)) {
            let _ = fs::set_permissions(entry.path(), Permissions::from_mode(0o700));
        }
    }
}

/// Whether the file has just gone, or the trouble is our own.
fn is_passing(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{NotADirectory, NotFound};
    [NotFound, NotADirectory].contains(&error.kind()) || crate::family::is_shortage(error)
}
