//! The one route of `/api`, which hands a request to the service.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use deduce_play::service::{Effort, Request, Response, Service};
use tokio::sync::Semaphore;
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::connections::PATIENCE;

const LARGEST_BODY: usize = 5 << 20;

/// Each kind of work has its own queue, so that no request waits behind a slower kind.
#[derive(Clone)]
struct Desk {
    service: Arc<Service>,
    slight: Arc<Semaphore>,
    moderate: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
}

pub fn routes(service: Arc<Service>) -> Router {
    let at_once = |requests| Arc::new(Semaphore::new(requests));
    Router::new()
        .route("/api/ask", post(ask))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(RequestBodyTimeoutLayer::new(PATIENCE))
        .with_state(Desk { service, slight: at_once(16), moderate: at_once(6), heavy: at_once(2) })
}

async fn ask(State(desk): State<Desk>, Json(request): Json<Request>) -> Result<Json<Response>, StatusCode> {
    let queue = match request.effort() {
        Effort::Slight => desk.slight,
        Effort::Moderate => desk.moderate,
        Effort::Heavy => desk.heavy,
    };
    let permit = queue.acquire_owned().await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    // The work holds the permit, as it goes on even if the page has left.
    let work = move || {
        let _permit = permit;
        desk.service.answer(request)
    };
    tokio::task::spawn_blocking(work).await.map(Json).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
