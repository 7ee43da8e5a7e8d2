//! The optimum as a baseline for solvers.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use deduce_mastermind::{Lengths, Optimizer, Plan, Rules};

/// How long the optimum is waited for.
const PROOF_TIME: Duration = Duration::from_secs(10);

/// The least total over all secrets, if it can be proven in a few seconds.
pub(super) fn optimum(rules: Rules, interrupt: &AtomicBool) -> Option<u64> {
    let plan = Plan::default();
    let stop = plan.stop.clone();
    let optimizer = Optimizer::new(rules, plan).ok()?;
    let (searching, finished) = mpsc::channel::<()>();
    // The search stays on this thread, and so in the caller's pool of threads.
    let outcome = std::thread::scope(|scope| {
        scope.spawn(move || {
            let tick = Duration::from_millis(100);
            let mut ticks =
                (0..PROOF_TIME.div_duration_f64(tick) as u32).take_while(|_| !interrupt.load(Relaxed));
            ticks.any(|_| finished.recv_timeout(tick) == Err(mpsc::RecvTimeoutError::Disconnected));
            stop.store(true, Relaxed);
        });
        let outcome = optimizer.run();
        drop(searching);
        outcome
    });
    Some(Lengths::of(&outcome.nodes.filter(|_| outcome.proven)?).total())
}
