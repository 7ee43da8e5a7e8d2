//! A run under way: it plays its matches in order, or takes them from a log, and keeps each entrant's record.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, PoisonError};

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
    /// By position, logged games that come after one that has to be played, each with its line.
    logged_ahead: Mutex<HashMap<u64, (C::Game, u64)>>,
}

/// All that changes as matches are counted.
pub(crate) struct Books<C: Contest> {
    /// By entrant.
    pub(crate) records: Vec<Record>,
    pub(crate) tally: C::Tally,
    /// The position of the match that is counted next.
    pub(crate) due: u64,
    /// By entrant, for those of a class: a hash of what was handed in.
    contents: Vec<String>,
    log: Option<Log<C::Game>>,
    lines_in_log: u64,
    log_failure: Option<io::Error>,
}

/// What a log held of a run.
pub struct Resumed {
    /// Its whole games, of any run.
    pub logged: u64,
    /// Those that are of this run, even if their submissions have changed since.
    pub of_this_run: u64,
    /// Those of a class that do not tell what was handed in, as earlier releases wrote them.
    pub unchecked: u64,
    /// Those that count as played.
    pub restored: u64,
}

impl<C: Contest> Books<C> {
    fn count(&mut self, contest: &C, played: Played<C::Game>, log_line: Option<u64>) {
        self.due += 1;
        contest.count(&mut self.tally, &played);
        for outing in played.outings {
            self.records[outing.entrant]
                .add(played.number, outing, log_line, |seat| contest.draw(&played.game, seat));
        }
    }

    /// What a line of a log says of those who play at `position`.
    fn submissions_at(&self, contest: &C, position: u64) -> String {
        let entrants = if self.contents.is_empty() { Vec::new() } else { contest.entrants_at(position) };
        deduce_answers::english::join(
            entrants
                .into_iter()
                .filter_map(|entrant| self.contents.get(entrant))
                .filter(|hash| !hash.is_empty()),
            " ",
        )
    }

    /// Gives the game's line. A log that fails stops the run.
    fn add_to_log(&mut self, contest: &C, game: &C::Game) -> Option<u64> {
        if let Err(failure) = self.log.as_ref()?.add_of(game, &self.submissions_at(contest, self.due)) {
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
            contents: Vec::new(),
            log: None,
            lines_in_log: 0,
            log_failure: None,
        };
        Self { contest, books, logged_ahead: Mutex::default() }
    }

    /// By entrant, the hashes that their results belong to. They are empty for all but a class and its references.
    pub fn of_submissions(mut self, contents: Vec<String>) -> Self {
        self.books.contents = contents;
        self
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

    /// Takes each game of a log that this run would play, by the same submissions. `on_cut_off` is told where a crash cut one off.
    pub fn resume(&mut self, log: &Path, on_cut_off: fn(&str)) -> Result<Resumed> {
        let (mut lines, last_lines) = (LogLines::open(log, on_cut_off)?, self.last_lines(log)?);
        let mut resumed = Resumed { logged: 0, of_this_run: 0, unchecked: 0, restored: 0 };
        let mut ahead = HashMap::new();
        while let Some(game) = lines.next_game()? {
            resumed.logged += 1;
            let position = self.contest.position_of(&game, self.books.due);
            let Some(position) = position.filter(|position| self.contest.positions().contains(position))
            else {
                continue;
            };
            resumed.of_this_run += 1;
            let now = self.books.submissions_at(&self.contest, position);
            match (!now.is_empty()).then(|| lines.submissions()) {
                Some(Some(then)) if then != now => continue,
                Some(None) => resumed.unchecked += 1,
                _ => {}
            }
            if last_lines.get(&position).is_some_and(|&last| last > lines.number) {
                continue;
            } else if position > self.books.due {
                ahead.entry(position).or_insert((game, lines.number));
            } else if let Some(played) = self.contest.restore(position, game) {
                self.books.count(&self.contest, played, Some(lines.number));
                self.end_trial_if_due();
            }
        }
        ahead.retain(|&position, _| position >= self.books.due);
        resumed.restored = self.counted() + ahead.len() as u64;
        self.logged_ahead = ahead.into();
        Ok(resumed)
    }

    /// By position, the last line that has a game by the same submissions. A regrade adds games that were played before.
    fn last_lines(&self, log: &Path) -> Result<HashMap<u64, u64>> {
        let (mut lines, mut last) = (LogLines::open(log, |_| {})?, HashMap::new());
        while !self.books.contents.is_empty()
            && let Some(game) = lines.next_game()?
        {
            let position = self
                .contest
                .position_of(&game, 0)
                .filter(|position| self.contest.positions().contains(position));
            let is_same = |&position: &u64| {
                lines.submissions() == Some(self.books.submissions_at(&self.contest, position))
            };
            last.extend(position.filter(is_same).map(|position| (position, lines.number)));
        }
        Ok(last)
    }

    /// How many matches have been counted.
    pub fn counted(&self) -> u64 {
        self.books.due - self.contest.positions().start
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
            let Self { contest, books, logged_ahead } = self;
            let (contest, logged_ahead) = (&*contest, &*logged_ahead);
            let play = |position| {
                let logged = logged_ahead.lock().unwrap_or_else(PoisonError::into_inner).remove(&position);
                let restored =
                    logged.and_then(|(game, line)| Some((contest.restore(position, game)?, Some(line))));
                restored.map_or_else(|| Ok((contest.play(position)?, None)), Ok)
            };
            contest.workers().run(
                books.due..end,
                |position| contest.stint(position),
                play,
                progress,
                |(played, line)| {
                    played
                        .outings
                        .iter()
                        .flat_map(|outing| &outing.foul)
                        .try_for_each(|foul| foul.fault.check_blame())?;
                    finished(&played.game)?;
                    let log_line = line.or_else(|| books.add_to_log(contest, &played.game));
                    books.count(contest, played, log_line);
                    Ok(())
                },
            )?;
            self.end_trial_if_due();
        }
        Ok(())
    }

    /// By entrant, how the programs do in the drills. A stop leaves out the last entrants. Call it before the games:
    /// students see what their programs print in a drill, so those must know nothing yet.
    pub fn drill(&self) -> io::Result<Vec<Vec<Drilled>>> {
        let contest = &self.contest;
        let drill = |entrant: u64| contest.drill(entrant as usize);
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
