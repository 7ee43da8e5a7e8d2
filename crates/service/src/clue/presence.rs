//! Who is at a table just now. None of it is stored.

use std::time::Duration;

use deduce_play::PromptId;

use super::chair::Key;
use super::table::Table;

/// The longest that an adapter keeps a page waiting for news. So a page that is open looks at least this often.
pub const LONGEST_WAIT: Duration = Duration::from_secs(8);
const AWAY_AFTER: Duration = LONGEST_WAIT.saturating_add(Duration::from_secs(4));
/// Somebody who has not answered by then may have walked away from an open page.
const SLOW_AFTER: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Presence {
    /// When the table was first looked at. Everybody has the benefit of the doubt from then.
    since: Option<Duration>,
    /// When each of the table's keys was last used.
    seen: Vec<(Key, Duration)>,
    /// The game and the prompt that a person was last asked, and since when.
    asked: Option<((u64, PromptId), Duration)>,
}

#[derive(Default)]
pub(super) struct Absences {
    /// By seat, whose pages have been silent for a while.
    pub(super) seats: [bool; 6],
    pub(super) host: bool,
    /// The awaited seat, if it has kept the others waiting.
    pub(super) slow: Option<usize>,
}

impl Presence {
    /// Notes that the people with these keys are there, and says who is not.
    pub(super) fn see(&mut self, table: &Table, keys: &[Key], now: Duration) -> Absences {
        let fits = |key: &Key| {
            table.host.as_ref() == Some(key) || !table.seats_of(std::slice::from_ref(key)).is_empty()
        };
        self.seen.retain(|(key, _)| !keys.contains(key) && fits(key));
        for key in keys.iter().filter(|key| fits(key)) {
            if self.seen.iter().all(|(known, _)| known != key) {
                self.seen.push((key.clone(), now));
            }
        }
        let awaited = table.awaited();
        let prompt = awaited.map(|awaited| (table.number(), awaited.id));
        if prompt != self.asked.map(|(prompt, _)| prompt) {
            self.asked = prompt.map(|prompt| (prompt, now));
        }
        let since = *self.since.get_or_insert(now);
        let is_away = |is_own: &dyn Fn(&[Key]) -> bool| {
            let seen = self.seen.iter().find(|(key, _)| is_own(std::slice::from_ref(key)));
            now > seen.map_or(since, |&(_, when)| when) + AWAY_AFTER
        };
        Absences {
            seats: std::array::from_fn(|seat| {
                table
                    .chairs
                    .get(seat)
                    .is_some_and(|chair| chair.is_person() && is_away(&|keys| chair.is_owned_by(keys)))
            }),
            host: is_away(&|keys| table.is_hosted_by(keys)),
            slow: awaited
                .zip(self.asked)
                .filter(|(_, (_, since))| now > *since + SLOW_AFTER)
                .map(|(awaited, _)| awaited.seat),
        }
    }
}
