//! A run under way: it plays its matches in order, or takes them from a log, and keeps each entrant's record.

use std::io;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::Result;
use deduce_files::log::{Log, LogLines};

use crate::contest::{Contest, Played};
use crate::evidence::Drilled;
use crate::record::Record;
use crate::workers::Stint;

/// A run of either game. Its results depend on the seed, and not on the threads.
pub struct Tournament<C: Contest> {
    pub(crate) contest: C,
    pub(crate) books: Books<C>,
}

/// All that changes as matches are counted.
pub(crate) struct Books<C: Contest> {
    /// By entrant.
    pub(crate) records: Vec<Record>,
    pub(crate) tally: C::Tally,
    /// The position of the match that is counted next.
    pub(crate) due: u64,
    log: Option<Log<C::Game>>,
    lines_in_log: u64,
    log_failure: Option<io::Error>,
}

/// What a log held of a run.
pub struct Resumed {
    /// Its whole games, of any run.
    pub logged: u64,
    /// Those that count as played.
    pub restored: u64,
}

impl<C: Contest> Books<C> {
    fn count(&mut self, contest: &C, played: Played<C::Game>, log_line: Option<u64>) {
        self.due += 1;
        contest.count(&mut self.tally, &played);
        for outing in played.outings {
            self.records[outing.entrant].add(played.number, outing, log_line);
        }
    }

    /// Gives the game's line. A log that fails stops the run.
    fn add_to_log(&mut self, contest: &C, game: &C::Game) -> Option<u64> {
        if let Err(failure) = self.log.as_ref()?.add(game) {
            (self.log, self.log_failure) = (None, Some(failure));
            contest.workers().stop.store(true, Ordering::Relaxed);
            return None;
        }
        self.lines_in_log += 1;
        Some(self.lines_in_log)
    }
}

impl<C: Contest> Tournament<C> {
    /// Nothing has been played yet.
    pub fn new(contest: C) -> Self {
        let books = Books {
            records: contest.names().into_iter().map(Record::new).collect(),
            tally: contest.empty_tally(),
            due: contest.positions().start,
            log: None,
            lines_in_log: 0,
            log_failure: None,
        };
        Self { contest, books }
    }

    /// How many matches there are in all.
    pub fn matches(&self) -> u64 {
        self.contest.positions().end - self.contest.positions().start
    }

    /// By entrant, so far.
    pub fn records(&self) -> &[Record] {
        &self.books.records
    }

    /// Adds each match that is played from now on to `log`.
    pub fn log_to(&mut self, log: Log<C::Game>) {
        self.books.lines_in_log = log.earlier_lines;
        self.books.log = Some(log);
    }

    /// The error, if the log failed and so stopped the run. The results so far are still good.
    pub fn finish(self) -> io::Result<()> {
        self.books.log_failure.map_or(Ok(()), Err)
    }

    /// Counts each game of a log that is the one due next. `on_cut_off` is told where a crash cut one off.
    pub fn resume(&mut self, log: &Path, on_cut_off: fn(&str)) -> Result<Resumed> {
        let mut lines = LogLines::open(log, on_cut_off)?;
        let mut resumed = Resumed { logged: 0, restored: 0 };
        while let Some(game) = lines.next_game()? {
            resumed.logged += 1;
            let due = Some(self.books.due).filter(|due| self.contest.positions().contains(due));
            if let Some(played) = due.and_then(|due| self.contest.restore(due, game)) {
                resumed.restored += 1;
                self.books.count(&self.contest, played, Some(lines.number));
                self.end_trial_if_due();
            }
        }
        Ok(resumed)
    }

    fn end_trial_if_due(&mut self) {
        if self.contest.end_of_trial() == Some(self.books.due) {
            self.contest.end_trial(&self.books.records);
        }
    }

    /// Plays the matches that are left, and passes each in order to `finished`. `progress` is told how many
    /// more have been played, which may be ahead of that order.
    pub fn play(
        &mut self,
        progress: &(dyn Fn(u64) + Sync),
        finished: &mut dyn FnMut(&C::Game) -> io::Result<()>,
    ) -> io::Result<()> {
        let end = self.contest.positions().end;
        for end in self.contest.end_of_trial().filter(|&trial| trial < end).into_iter().chain([end]) {
            let Self { contest, books } = self;
            let contest = &*contest;
            let (stint, play) = (|position| contest.stint(position), |position| contest.play(position));
            contest.workers().run(books.due..end, stint, play, progress, |played| {
                finished(&played.game)?;
                let log_line = books.add_to_log(contest, &played.game);
                books.count(contest, played, log_line);
                Ok(())
            })?;
            self.end_trial_if_due();
        }
        Ok(())
    }

    /// By entrant, how the programs do in the drills. A stop leaves out the last entrants.
    pub fn drill(&self) -> io::Result<Vec<Vec<Drilled>>> {
        let contest = &self.contest;
        let drill = |entrant: u64| Ok(contest.drill(entrant as usize));
        let mut drilled = Vec::new();
        contest.workers().run(
            0..self.records().len() as u64,
            |_| Stint::one_batch(1),
            drill,
            &|_| {},
            |results| {
                drilled.push(results);
                Ok(())
            },
        )?;
        Ok(drilled)
    }
}
