//! `/healthz`: whether tables can be stored.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get};

use super::host::Keeper;

/// When the disk was last tried, and with what result.
type LastCheck = tokio::sync::Mutex<Option<(Instant, bool)>>;

pub fn route(keeper: Keeper) -> MethodRouter {
    get(health).with_state(Arc::new((keeper, LastCheck::default())))
}

/// Anybody may ask, so the disk is tried at most once a second.
async fn health(State(checker): State<Arc<(Keeper, LastCheck)>>) -> (StatusCode, &'static str) {
    let mut last = checker.1.lock().await;
    if last.is_none_or(|(when, _)| when.elapsed() > Duration::from_secs(1)) {
        // Set first, so that a sender who hangs up cannot have it tried again.
        *last = Some((Instant::now(), last.is_some_and(|(_, can_store)| can_store)));
        let keeper = checker.0.clone();
        *last = Some((
            Instant::now(),
            tokio::task::spawn_blocking(move || keeper.can_store()).await.unwrap_or(false),
        ));
    }
    if last.is_some_and(|(_, can_store)| can_store) {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "Tables cannot be stored.\n")
    }
}
