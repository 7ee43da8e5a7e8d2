//! Plays numbered games on several threads, and hands them over in order.

use std::collections::BTreeMap;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;

pub(crate) struct Workers<'a> {
    pub(crate) threads: usize,
    /// Games handed over at once, so that very quick games are not slowed by the handing over.
    pub(crate) batch: u64,
    pub(crate) stop: &'a AtomicBool,
}

impl Workers<'_> {
    /// Once stopped, games still under way are dropped, so that `take` sees an unbroken run of games.
    pub(crate) fn run<T: Send>(
        &self,
        games: Range<u64>,
        play: impl Fn(u64) -> io::Result<T> + Sync,
        mut take: impl FnMut(T) -> io::Result<()>,
    ) -> io::Result<()> {
        let next = AtomicU64::new(games.start);
        let work = |sender: mpsc::SyncSender<_>| loop {
            let first = next.fetch_add(self.batch, Relaxed);
            let played: Vec<_> = (first..games.end.min(first + self.batch)).map(&play).collect();
            if played.is_empty() || self.stop.load(Relaxed) || sender.send((first, played)).is_err() {
                return;
            }
        };
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(4 * self.threads);
            for sender in vec![sender; self.threads] {
                std::thread::Builder::new().spawn_scoped(scope, || work(sender))?;
            }
            // Batches that are finished before their turn wait here.
            let mut early = BTreeMap::new();
            let mut due = games.start;
            for (first, played) in receiver {
                early.insert(first, played);
                while let Some(played) = early.remove(&due) {
                    due += self.batch;
                    played.into_iter().try_for_each(|game| take(game?))?;
                }
            }
            Ok(())
        })
    }
}
