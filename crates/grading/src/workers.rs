//! Does numbered jobs on several threads, and hands the results over in order.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};

pub struct Workers<'a> {
    pub threads: usize,
    pub stop: &'a AtomicBool,
}

/// Jobs that one thread does in a row.
#[derive(Clone, Copy)]
pub struct Stint {
    pub jobs: u64,
    /// How many results are handed over at once, so that very quick jobs are not slowed by the handing over.
    pub batch: usize,
}

impl Stint {
    pub(crate) fn one_batch(jobs: usize) -> Self {
        Self { jobs: jobs as u64, batch: jobs }
    }
}

impl Workers<'_> {
    /// `progress` is told of results as they come, in any order. Once stopped, batches still under way are
    /// dropped, so that `take` sees an unbroken run.
    pub(crate) fn run<T: Send>(
        &self,
        jobs: Range<u64>,
        stint_from: impl Fn(u64) -> Stint + Sync,
        work: impl Fn(u64) -> io::Result<T> + Sync,
        progress: &(dyn Fn(u64) + Sync),
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let untaken = Mutex::new(jobs.start);
        let next_stint = || {
            let mut untaken = untaken.lock().unwrap_or_else(PoisonError::into_inner);
            let first = Some(*untaken).filter(|&first| first < jobs.end)?;
            let stint = stint_from(first);
            *untaken = jobs.end.min(first + stint.jobs);
            Some((first..*untaken, stint.batch))
        };
        let serve = |sender: mpsc::SyncSender<_>| {
            while let Some((stint, batch)) = next_stint() {
                for first in stint.clone().step_by(batch) {
                    let results: Vec<_> = (first..stint.end).take(batch).map(&work).collect();
                    progress(results.len() as u64);
                    if self.stop.load(Relaxed) || sender.send((first, results)).is_err() {
                        return;
                    }
                }
            }
        };
        std::thread::scope(|scope| {
            let threads = self.threads.max(1);
            let (sender, receiver) = mpsc::sync_channel(4 * threads);
            for sender in vec![sender; threads] {
                std::thread::Builder::new().spawn_scoped(scope, || serve(sender))?;
            }
            // Batches that are finished before their turn wait here.
            let mut early = BTreeMap::new();
            let mut due = jobs.start;
            for (first, results) in receiver {
                early.insert(first, results);
                while let Some(results) = early.remove(&due) {
                    due += results.len() as u64;
                    results.into_iter().try_for_each(|result| take(result?))?;
                }
            }
            Ok(())
        })
    }
}
