//! The one route of `/api`, which hands a request to the service.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::routing::post;
use axum::{Json, Router};
use deduce_play::service::{Request, Response, Service};
use tokio::sync::Semaphore;

const LARGEST_BODY: usize = 5 << 20;
/// Questions worked on at once. Each has a budget of its own, so a heavy one leaves room for the rest.
const WORKERS: usize = 6;

#[derive(Clone)]
struct Desk {
    service: Arc<Service>,
    workers: Arc<Semaphore>,
}

pub fn routes(service: Arc<Service>) -> Router {
    Router::new()
        .route("/api/ask", post(ask))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .with_state(Desk { service, workers: Arc::new(Semaphore::new(WORKERS)) })
}

async fn ask(State(desk): State<Desk>, Json(request): Json<Request>) -> Result<Json<Response>, StatusCode> {
    let permit = desk.workers.acquire_owned().await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    // The work holds the permit, as it goes on even if the page has left.
    let work = move || {
        let _permit = permit;
        desk.service.answer(request)
    };
    tokio::task::spawn_blocking(work).await.map(Json).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
