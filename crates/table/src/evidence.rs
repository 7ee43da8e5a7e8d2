//! What a teacher needs in order to explain a grade.

use crate::program::Transcript;

const FAILURES_KEPT: usize = 100;
const TRANSCRIPTS_KEPT: usize = 5;
const STDERR_LINES_KEPT: usize = 200;

/// A program that times out in each of its first so many games is taken to be in a loop.
pub(crate) const STALLS_BEFORE_RETIRING: u64 = 10;

pub(crate) fn retired() -> crate::Fault {
    let detail = format!(
        "was not started again, as it gave no answer in time in its first {STALLS_BEFORE_RETIRING} games"
    );
    crate::Fault::new(crate::Cause::Timeout, detail)
}

/// A game that was forfeited.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The game's number, from 0.
    pub number: u64,
    /// Why.
    pub explanation: String,
    /// Kept for the first few, unless the game was read from a log.
    pub transcript: Option<Transcript>,
}

/// One entrant's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The first hundred.
    pub failures: Vec<Failure>,
    /// The first lines that it wrote to stderr in the games that it did not forfeit.
    pub stderr: Vec<String>,
    /// Whether it made a move in any game.
    pub has_moved: bool,
    /// Whether it was given up for stalling.
    pub is_retired: bool,
}

impl Evidence {
    /// Takes in one game. `foul` is the explanation, if it was forfeited.
    pub(crate) fn add(&mut self, number: u64, foul: Option<&str>, transcript: Option<Transcript>) {
        match (foul, transcript) {
            (Some(explanation), transcript) if self.failures.len() < FAILURES_KEPT => {
                let kept = self.failures.iter().filter(|failure| failure.transcript.is_some()).count();
                let transcript = transcript.filter(|_| kept < TRANSCRIPTS_KEPT);
                self.failures.push(Failure { number, explanation: explanation.into(), transcript });
            }
            (None, Some(transcript)) if self.stderr.len() < STDERR_LINES_KEPT => {
                self.stderr.extend(transcript.stderr().iter().map(|line| crate::printable(line, 400)));
                self.stderr.truncate(STDERR_LINES_KEPT);
            }
            _ => {}
        }
    }
}

/// A foul's explanation without the position, for a fault that has nothing to do with it.
pub fn cause_alone(explanation: &str) -> &str {
    let starts = [". State ", ". Player ", ". The secret was "];
    let position = starts.iter().filter_map(|start| explanation.rfind(start)).max();
    &explanation[..position.unwrap_or(explanation.len())]
}
