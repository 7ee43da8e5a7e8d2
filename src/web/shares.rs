//! What one client may take of the server at a time, so that there is always some left for the others.
//!
//! A request that is over its sender's share waits, and holds up nobody else meanwhile.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use deduce_service::Workload;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock::lock;

/// A body up to this size needs no space. So those who send large ones slowly hold up no game.
const SMALL_BODY: usize = 1 << 10;

/// So many requests, so many bytes of large ones, and so many of each workload at work.
struct Capacity {
    requests: usize,
    bytes: usize,
    slight: usize,
    moderate: usize,
    heavy: usize,
}

/// Slight work mostly waits for the disk. Connections are limited where they are accepted.
const SERVER: Capacity = Capacity { requests: 0, bytes: 64 << 20, slight: 64, moderate: 6, heavy: 2 };

/// What one kind of client is allowed.
pub struct Allowance {
    at_once: Capacity,
    pub largest_body: usize,
    /// For the count of a notepad's deals.
    pub memory: usize,
    /// For the work on one request. A page waits 20 seconds.
    pub time: Duration,
}

pub const OWNER: Allowance = Allowance {
    at_once: Capacity { requests: 2000, bytes: 10 << 20, slight: 12, moderate: 3, heavy: 1 },
    largest_body: 5 << 20,
    memory: 100 << 20,
    time: Duration::from_secs(15),
};

/// The longest game that a table can hold has a notepad of about 130 KB.
pub const GUEST: Allowance = Allowance {
    at_once: Capacity { requests: 500, bytes: 1 << 20, slight: 4, moderate: 2, heavy: 1 },
    largest_body: 256 << 10,
    memory: 25 << 20,
    time: Duration::from_secs(4),
};

struct Pools {
    requests: Arc<Semaphore>,
    bytes: Arc<Semaphore>,
    slight: Arc<Semaphore>,
    moderate: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
}

impl Pools {
    fn new(&Capacity { requests, bytes, slight, moderate, heavy }: &Capacity) -> Arc<Self> {
        let [requests, bytes, slight, moderate, heavy] =
            [requests, bytes, slight, moderate, heavy].map(Semaphore::new).map(Arc::new);
        Arc::new(Self { requests, bytes, slight, moderate, heavy })
    }
}

/// An address, and whether its requests have the owner's rights.
pub type Client = (IpAddr, bool);

pub struct Shares {
    server: Arc<Pools>,
    /// A client's pools last as long as any of its requests.
    clients: Mutex<HashMap<Client, Weak<Pools>>>,
}

/// A client's own pools, and then the server's.
#[derive(Clone)]
pub struct Share([Arc<Pools>; 2]);

/// Gives back what was taken when it is dropped.
pub struct Taken {
    _permits: Vec<OwnedSemaphorePermit>,
    _share: Share,
}

impl Shares {
    pub fn new() -> Self {
        Self { server: Pools::new(&SERVER), clients: Mutex::default() }
    }

    pub fn of(&self, client: Client, allowance: &Allowance) -> Share {
        let mut clients = lock(&self.clients);
        let own = clients.get(&client).and_then(Weak::upgrade).unwrap_or_else(|| {
            if clients.len() == clients.capacity() {
                clients.retain(|_, pools| pools.strong_count() > 0);
                // So that the next sweep is as far off as this one was long.
                let in_use = clients.len();
                clients.reserve(in_use);
            }
            let pools = Pools::new(&allowance.at_once);
            clients.insert(client, Arc::downgrade(&pools));
            pools
        });
        Share([own, self.server.clone()])
    }
}

impl Share {
    async fn take(&self, amount: usize, pool: impl Fn(&Pools) -> &Arc<Semaphore>) -> Taken {
        let mut permits = Vec::new();
        for pools in &self.0 {
            let permit = pool(pools).clone().acquire_many_owned(amount as u32).await;
            permits.push(permit.expect("a pool is never closed"));
        }
        Taken { _permits: permits, _share: self.clone() }
    }

    /// A place among its client's open requests, if one is free. Each page that follows a table has one.
    pub fn place(&self) -> Option<Taken> {
        let permit = self.0[0].requests.clone().try_acquire_owned().ok()?;
        Some(Taken { _permits: vec![permit], _share: self.clone() })
    }

    /// Waits for space for a request of at most [`Allowance::largest_body`].
    pub async fn space(&self, bytes: usize) -> Taken {
        if bytes <= SMALL_BODY {
            return Taken { _permits: Vec::new(), _share: self.clone() };
        }
        self.take(bytes, |pools| &pools.bytes).await
    }

    /// Waits for a turn. Each kind of work has its own queue, so that no request waits behind a slower kind.
    pub async fn turn(&self, workload: Workload) -> Taken {
        self.take(1, |pools| match workload {
            Workload::Slight => &pools.slight,
            Workload::Moderate => &pools.moderate,
            Workload::Heavy => &pools.heavy,
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    fn at_once(taking: impl Future<Output = Taken>) -> Option<Taken> {
        match pin!(taking).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(taken) => Some(taken),
            Poll::Pending => None,
        }
    }

    #[test]
    fn a_client_that_takes_all_it_can_leaves_some_of_everything() {
        for (greedy, other) in [(&GUEST, &OWNER), (&OWNER, &GUEST), (&GUEST, &GUEST)] {
            let shares = Shares::new();
            let share = |number, allowance| shares.of((IpAddr::from([192, 0, 2, number]), false), allowance);
            for workload in [Workload::Slight, Workload::Moderate, Workload::Heavy] {
                let held: Vec<_> = std::iter::from_fn(|| at_once(share(1, greedy).turn(workload))).collect();
                assert!(!held.is_empty() && at_once(share(2, other).turn(workload)).is_some());
            }
            let held: Vec<_> =
                std::iter::from_fn(|| at_once(share(1, greedy).space(greedy.largest_body))).collect();
            assert!(!held.is_empty() && at_once(share(2, other).space(other.largest_body)).is_some());
        }
    }
}
