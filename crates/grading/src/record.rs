//! What is kept of every entrant, in either game.

use std::collections::BTreeMap;
use std::time::Duration;

use deduce_play::{Cause, Foul};
use deduce_referee::Transcript;

use crate::evidence::Evidence;

/// One entrant's matches so far.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// Safe to show.
    pub name: String,
    /// Those that it sat in.
    pub games: u64,
    /// How many for each cause.
    pub forfeits: BTreeMap<Cause, u64>,
    /// `None` if it was never timed.
    pub slowest_reply: Option<Duration>,
    /// What went wrong.
    pub evidence: Evidence,
}

impl Record {
    pub(crate) fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    pub(crate) fn add(
        &mut self,
        number: u64,
        outing: Outing,
        log_line: Option<u64>,
        draw: impl FnOnce(usize) -> String,
    ) {
        self.games += 1;
        self.slowest_reply = self.slowest_reply.max(outing.slowest_reply);
        if let Some(foul) = &outing.foul {
            *self.forfeits.entry(foul.cause).or_default() += 1;
        }
        self.evidence.has_moved |= outing.has_moved;
        self.evidence.is_retired |= outing.is_retired;
        self.evidence.add(number, outing.foul, outing.transcript, log_line, draw);
    }

    /// Whether it gave no answer in time in any of its games.
    pub(crate) fn has_always_stalled(&self) -> bool {
        self.forfeits.get(&Cause::Timeout) == Some(&self.games)
    }
}

/// How one entrant fared in one match.
#[derive(Default)]
pub struct Outing {
    /// Its place in the list of entrants.
    pub entrant: usize,
    pub foul: Option<Box<Foul>>,
    pub has_moved: bool,
    /// Whether it forfeited without being started, for having stalled before.
    pub is_retired: bool,
    /// Neither this nor the transcript is in a log.
    pub slowest_reply: Option<Duration>,
    pub transcript: Option<Box<Transcript>>,
}
