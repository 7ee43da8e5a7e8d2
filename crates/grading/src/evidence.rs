//! What a teacher needs in order to explain a grade.

use std::fmt;
use std::time::Duration;

use deduce_play::{Cause, Fault, Foul};
use deduce_referee::Transcript;
use deduce_words::printable;

const FAILURES_KEPT: usize = 100;
pub(crate) const TRANSCRIPTS_KEPT: usize = 5;
pub(crate) const STDERR_LINES_KEPT: usize = 200;

/// A program that times out in each of its first so many games is taken to be in a loop.
pub(crate) const STALLS_BEFORE_RETIRING: u64 = 10;

const STALLS_IN_DRILLS: usize = 3;

pub(crate) fn retired() -> Fault {
    let detail = format!(
        "was not started again, as it gave no answer in time in its first {STALLS_BEFORE_RETIRING} games"
    );
    Fault::new(Cause::Timeout, detail)
}

/// Fails for one of a class that has used up its time for a run of so many `games`.
pub(crate) fn check_time(spent: Duration, games: u64, timeout: Duration) -> Result<(), Fault> {
    let share = (games / 2 + 60).try_into().unwrap_or(u32::MAX);
    let allowed = timeout.max(Duration::from_secs(10)).saturating_mul(share);
    if spent <= allowed {
        return Ok(());
    }
    Err(Fault::new(
        Cause::Timeout,
        format!("had used up its {} minutes for all games", allowed.as_secs() / 60),
    ))
}

/// A game that was forfeited.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The game's number, from 0.
    pub number: u64,
    /// Why.
    pub foul: Foul,
    /// The line of the log that holds it, from 1.
    pub log_line: Option<u64>,
    /// Kept for the first few, unless the game was read from a log.
    pub transcript: Option<Transcript>,
    /// What the student may see of it, as HTML, for the first of each cause.
    pub drawing: Option<String>,
}

/// One entrant's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The first hundred, and the first of each cause.
    pub failures: Vec<Failure>,
    /// The first lines that it wrote to stderr in the games that it did not forfeit.
    pub stderr: Vec<String>,
    /// Whether it made a move in any game.
    pub has_moved: bool,
    /// Whether it was given up for stalling.
    pub is_retired: bool,
}

impl Evidence {
    /// The fault of a program that could never be started.
    pub(crate) fn failure_to_start(&self) -> Option<&Fault> {
        let first = &self.failures.first()?.foul.fault;
        (first.is_unstarted() && !self.has_moved).then_some(first)
    }

    /// Takes in one game.
    pub(crate) fn add(
        &mut self,
        number: u64,
        foul: Option<Box<Foul>>,
        transcript: Option<Box<Transcript>>,
        log_line: Option<u64>,
        draw: impl FnOnce(usize) -> String,
    ) {
        let is_new = foul
            .as_ref()
            .is_some_and(|foul| self.failures.iter().all(|earlier| earlier.foul.cause != foul.cause));
        match (foul, transcript) {
            (Some(foul), transcript) if is_new || self.failures.len() < FAILURES_KEPT => {
                let kept = self.failures.iter().filter(|failure| failure.transcript.is_some()).count();
                let transcript = transcript.filter(|_| kept < TRANSCRIPTS_KEPT).map(|kept| *kept);
                self.failures.push(Failure {
                    number,
                    drawing: is_new.then(|| draw(foul.seat)),
                    foul: *foul,
                    log_line,
                    transcript,
                });
            }
            (None, Some(transcript)) if self.stderr.len() < STDERR_LINES_KEPT => {
                self.stderr.extend(transcript.stderr().iter().map(|line| printable(line, 400)));
                self.stderr.truncate(STDERR_LINES_KEPT);
            }
            _ => {}
        }
    }
}

/// How a program did in a drill.
#[derive(Clone, Debug)]
pub struct Drilled {
    /// What was tested.
    pub title: String,
    /// The explanation, if it failed.
    pub foul: Option<String>,
}

impl fmt::Display for Drilled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.foul {
            None => write!(f, "pass  {}", self.title),
            Some(explanation) => write!(f, "FAIL  {}\n      {explanation}", self.title),
        }
    }
}

impl Drilled {
    /// Runs each drill, which gives its first foul. A program that has stalled in some and passed none is spared the
    /// rest, as each would only cost another wait.
    pub(crate) fn run_all<'a>(
        drills: impl Iterator<Item = (&'a str, impl FnOnce() -> Option<Foul>)>,
    ) -> std::io::Result<Vec<Self>> {
        let (mut results, mut stalls) = (Vec::<Self>::new(), 0);
        for (title, run) in drills {
            if stalls == STALLS_IN_DRILLS && results.iter().all(|drilled| drilled.foul.is_some()) {
                let foul = Some("not tried, as it gave no answer in time in the drills before".into());
                results.push(Self { title: title.into(), foul });
                continue;
            }
            let foul = run();
            foul.as_ref().map_or(Ok(()), |foul| foul.fault.check_blame())?;
            stalls += usize::from(foul.as_ref().is_some_and(|foul| foul.cause == Cause::Timeout));
            results.push(Self::new(title, foul));
        }
        Ok(results)
    }

    /// `foul` is the first one in the drill.
    pub fn new(title: &str, foul: Option<Foul>) -> Self {
        Self { title: title.into(), foul: foul.map(|foul| foul.explanation) }
    }
}

#[test]
fn the_time_for_a_run_grows_with_its_games_and_its_timeout() {
    let is_left = |minutes: u64, games, timeout| {
        check_time(Duration::from_secs(60 * minutes), games, Duration::from_secs(timeout)).is_ok()
    };
    assert_eq!(
        [is_left(110, 1200, 1), is_left(111, 1200, 10), is_left(220, 1200, 20), is_left(11, 0, 10)],
        [true, false, true, false]
    );
}
