//! One search: resumed from its checkpoint, and saved to it as it goes.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use deduce_files as files;
use deduce_mastermind::{Optimizer, Plan, SolveError};

use crate::{Job, parts};

const TICK: Duration = Duration::from_millis(500);
const CHECKPOINT_EVERY: Duration = Duration::from_secs(15);
/// Saving a memo of gigabytes takes seconds, so the run works at least this many times as long in between.
const WORK_PER_CHECKPOINT: u32 = 30;
/// But a save that a busy machine held up must not put the next one off for long.
const LONGEST_UNSAVED: Duration = Duration::from_secs(300);

/// How a search is going.
pub enum Progress<'a> {
    /// It has taken in a checkpoint.
    Resumed {
        /// The checkpoint.
        path: &'a Path,
        /// Whether its bounds only guide the search, and are proven again.
        is_advice_only: bool,
    },
    /// Twice a second.
    Searching(&'a Optimizer),
    /// As often as a checkpoint is due, with or without a file for it.
    Milestone(&'a Optimizer),
    /// A checkpoint could not be saved. The search goes on, as a full disk must not cost its strategy.
    NotSaved(anyhow::Error),
    /// It is finished or stopped.
    Ended(&'a Optimizer),
}

pub(crate) type Watch<'a> = &'a (dyn Fn(Progress<'_>) + Sync);

fn wait_after_saving(took: Duration) -> Duration {
    (took * WORK_PER_CHECKPOINT).clamp(CHECKPOINT_EVERY, LONGEST_UNSAVED)
}

impl Job {
    pub(crate) fn save(&self, optimizer: &Optimizer) -> Result<()> {
        self.checkpoint
            .iter()
            .try_for_each(|path| files::save(path, &serde_json::to_string(&optimizer.checkpoint())?))
    }

    pub(crate) fn save_or_tell(&self, optimizer: &Optimizer, watch: Watch<'_>) {
        self.save(optimizer).unwrap_or_else(|error| watch(Progress::NotSaved(error)));
    }

    /// Does `work` on the calling thread, with an optimizer that has taken in any parts and checkpoint. The last
    /// checkpoint is the caller's to save.
    pub(crate) fn search<T>(
        &self,
        plan: Plan,
        work: fn(&Optimizer) -> T,
        watch: Watch<'_>,
    ) -> Result<(Optimizer, T)> {
        let optimizer = Optimizer::new(self.rules, plan)?;
        parts::merge(&self.merge, &optimizer)?;
        if let Some(path) = self.checkpoint.as_deref().filter(|path| path.exists()) {
            let resume = |checkpoint| Ok(optimizer.resume(&checkpoint).map(|()| checkpoint)?);
            let checkpoint = files::load_checkpoint(path).and_then(resume).with_context(|| {
                format!("cannot resume from {}; name another file to start again", path.display())
            })?;
            watch(Progress::Resumed { path, is_advice_only: checkpoint.is_advice_only() });
        }
        // A file that cannot be saved is found out before it has cost any time.
        self.save(&optimizer)?;
        let result = std::thread::scope(|scope| {
            // The other thread ends when this is dropped.
            let (_working, ended) = mpsc::channel::<()>();
            let optimizer = &optimizer;
            scope.spawn(move || {
                let mut next_save = Instant::now() + CHECKPOINT_EVERY;
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    watch(Progress::Searching(optimizer));
                    let now = Instant::now();
                    if now > next_save {
                        self.save_or_tell(optimizer, watch);
                        next_save = Instant::now() + wait_after_saving(now.elapsed());
                        watch(Progress::Milestone(optimizer));
                    }
                }
            });
            work(optimizer)
        });
        watch(Progress::Ended(&optimizer));
        if let Some(error) = optimizer.contradiction().map(SolveError::Contradiction) {
            bail!("{error}. If it used a checkpoint or parts, one of them is wrong: start again without it");
        }
        Ok((optimizer, result))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_save_puts_the_next_one_off_but_not_for_long() {
        let waits = [0, 2, 60].map(|seconds| wait_after_saving(Duration::from_secs(seconds)).as_secs());
        assert_eq!(waits, [15, 60, 300]);
    }
}
