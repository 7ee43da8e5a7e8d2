//! The one route of `/api`, which hands a request to the service.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::REFERER;
use axum::middleware::{self, Next};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Extension, Json, Router};
use deduce_service::clue::LONGEST_WAIT;
use deduce_service::{Refusal, Request, Response, Service, Workload};
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout_at};
use tower_http::timeout::RequestBodyTimeoutLayer;

use super::access::Access;
use super::assets::BUILD;
use super::connections::PATIENCE;
use super::host::Bells;

const LARGEST_BODY: usize = 5 << 20;

/// Each kind of work has its own queue, so that no request waits behind a slower kind.
#[derive(Clone)]
struct Desk {
    service: Arc<Service>,
    bells: Arc<Bells>,
    slight: Arc<Semaphore>,
    moderate: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
}

pub fn routes(service: Arc<Service>, bells: Arc<Bells>) -> Router {
    let at_once = |requests| Arc::new(Semaphore::new(requests));
    Router::new()
        .route("/api/ask", post(ask))
        .layer(middleware::from_fn(refuse_other_builds))
        .layer(DefaultBodyLimit::max(LARGEST_BODY))
        .layer(RequestBodyTimeoutLayer::new(PATIENCE))
        .with_state(Desk { service, bells, slight: at_once(16), moderate: at_once(6), heavy: at_once(2) })
}

/// A page that was left open through an upgrade would misread the answers. Those of earlier releases name no build, and
/// show this text.
async fn refuse_other_builds(request: axum::extract::Request, next: Next) -> axum::response::Response {
    let headers = request.headers();
    if headers.get("deduce-build").map_or(headers.contains_key(REFERER), |build| build != BUILD.as_str()) {
        return (StatusCode::CONFLICT, "Deduce has been upgraded, so reload this page").into_response();
    }
    next.run(request).await
}

async fn ask(
    State(desk): State<Desk>,
    Extension(access): Extension<Access>,
    Json(request): Json<Request>,
) -> Result<Json<Response>, StatusCode> {
    if matches!(&access, Access::Tables(tables) if !request.is_for_a_guest_of(tables)) {
        return Ok(Json(Response::Refused(Refusal::NotInvited)));
    }
    let Request::ClueTable(look) = request else { return desk.answer(request).await.map(Json) };
    // A page that follows a table is kept waiting until there is news, so that it hears of it at once.
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        // Listening begins before looking, so that no change falls between the two.
        let news = desk.bells.of(&look.visitor.table).notified();
        let response = desk.answer(Request::ClueTable(look.clone())).await?;
        if !response.is_old_news(look.revision) || Instant::now() >= deadline {
            return Ok(Json(response));
        }
        let _ = timeout_at(deadline, news).await;
    }
}

impl Desk {
    async fn answer(&self, request: Request) -> Result<Response, StatusCode> {
        let queue = match request.workload() {
            Workload::Slight => &self.slight,
            Workload::Moderate => &self.moderate,
            Workload::Heavy => &self.heavy,
        };
        let permit = queue.clone().acquire_owned().await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
        let service = self.service.clone();
        // The work holds the permit, as it goes on even if the page has left.
        let work = move || {
            let _permit = permit;
            service.answer(request)
        };
        tokio::task::spawn_blocking(work).await.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
}
