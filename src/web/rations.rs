//! What one address may take of a public server over time. Each ration refills steadily, up to its size.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Instant;

use super::lock::lock;

#[derive(Clone, Copy)]
pub enum Ration {
    /// A class of thirty that opens the app at once fetches about 4,000 files.
    Requests,
    /// Seconds of a core. A move takes about a thousandth.
    Work,
    Tables,
    /// By which its requests have made tables grow. A usual game takes 10 to 30 thousand.
    Bytes,
}

impl Ration {
    const ALL: [Self; 4] = [Self::Requests, Self::Work, Self::Tables, Self::Bytes];

    /// Its size, and what is added each second.
    fn terms(self) -> (f64, f64) {
        match self {
            Self::Requests => (10_000.0, 200.0),
            Self::Work => (10.0, 0.2),
            Self::Tables => (300.0, 200.0 / 86_400.0),
            Self::Bytes => (32e6, 4e6 / 86_400.0),
        }
    }
}

/// What has been taken of each ration, and has not been refilled.
struct Account {
    taken: [f64; 4],
    as_of: Instant,
}

impl Account {
    fn refill(&mut self, now: Instant) {
        let seconds = now.saturating_duration_since(self.as_of).as_secs_f64();
        self.taken =
            Ration::ALL.map(|ration| (self.taken[ration as usize] - seconds * ration.terms().1).max(0.0));
        self.as_of = self.as_of.max(now);
    }
}

#[derive(Default)]
pub struct Rations(Mutex<HashMap<IpAddr, Account>>);

impl Rations {
    fn with<T>(&self, client: IpAddr, now: Instant, change: impl FnOnce(&mut [f64; 4]) -> T) -> T {
        let mut accounts = lock(&self.0);
        let account = accounts.entry(client).or_insert(Account { taken: [0.0; 4], as_of: now });
        account.refill(now);
        change(&mut account.taken)
    }

    /// Takes `amount`, if so much is left.
    pub fn take(&self, client: IpAddr, ration: Ration, amount: f64, now: Instant) -> bool {
        self.with(client, now, |taken| {
            let is_left = taken[ration as usize] + amount <= ration.terms().0;
            taken[ration as usize] += if is_left { amount } else { 0.0 };
            is_left
        })
    }

    /// For what is known only afterwards. It may leave a debt.
    pub fn charge(&self, client: IpAddr, ration: Ration, amount: f64, now: Instant) {
        self.with(client, now, |taken| taken[ration as usize] += amount);
    }

    /// Forgets each address whose rations are whole again.
    pub fn tidy(&self, now: Instant) {
        lock(&self.0).retain(|_, account| {
            account.refill(now);
            account.taken != [0.0; 4]
        });
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_ration_runs_out_for_one_address_and_comes_back() {
        let (rations, start, [ann, bo]) =
            (Rations::default(), Instant::now(), [1, 2].map(|last| IpAddr::from([192, 0, 2, last])));
        let at = |seconds| start + Duration::from_secs(seconds);
        let all = |client, seconds| {
            (0..).take_while(|_| rations.take(client, Ration::Requests, 1.0, at(seconds))).count()
        };
        assert_eq!([all(ann, 0), all(ann, 2), all(bo, 2), all(ann, 9000)], [10_000, 400, 10_000, 10_000]);
        rations.charge(bo, Ration::Work, 12.0, at(9000));
        assert_eq!(
            [9009, 9011].map(|seconds| rations.take(bo, Ration::Work, 0.0, at(seconds))),
            [false, true]
        );
        rations.tidy(at(9100));
        assert!(rations.0.lock().unwrap().is_empty());
    }
}
