//! The one route of `/api`, which hands a request to the service.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Extension, Json, Router};
use deduce_service::clue::LONGEST_WAIT;
use deduce_service::{Limits, Refusal, Request, Response, Service};
use tokio::time::{Instant, timeout, timeout_at};

use super::access::Access;
use super::assets::BUILD;
use super::connections::PATIENCE;
use super::host::Bells;
use super::shares::{Allowance, GUEST, OWNER, Share, Shares};

/// What a request is charged beside its body, so that small ones are limited too.
const BYTES_PER_REQUEST: usize = 4 << 10;

#[derive(Clone)]
struct Desk {
    service: Arc<Service>,
    bells: Arc<Bells>,
    shares: Arc<Shares>,
}

pub fn routes(service: Arc<Service>, bells: Arc<Bells>) -> Router {
    Router::new()
        .route("/api/ask", post(ask))
        .layer(middleware::from_fn(refuse_other_builds))
        .with_state(Desk { service, bells, shares: Arc::new(Shares::new()) })
}

/// A page that was left open through an upgrade would misread the answers.
async fn refuse_other_builds(request: axum::extract::Request, next: Next) -> axum::response::Response {
    if request.headers().get("deduce-build").is_some_and(|build| build != BUILD.as_str()) {
        return StatusCode::CONFLICT.into_response();
    }
    next.run(request).await
}

async fn ask(
    State(desk): State<Desk>,
    Extension(access): Extension<Access>,
    Extension(address): Extension<IpAddr>,
    body: Body,
) -> Result<Json<Response>, StatusCode> {
    let is_owner = matches!(access, Access::Everything);
    let allowance = if is_owner { &OWNER } else { &GUEST };
    let length = body.size_hint().exact().map_or(allowance.largest_body, |length| length as usize);
    if length > allowance.largest_body {
        return Err(StatusCode::PAYLOAD_TOO_LARGE);
    }
    let share = desk.shares.of((address, is_owner), allowance);
    let _space = timeout(PATIENCE, share.space(length + BYTES_PER_REQUEST))
        .await
        .map_err(|_| StatusCode::TOO_MANY_REQUESTS)?;
    let bytes = timeout(PATIENCE, to_bytes(body, length)).await.ok().and_then(Result::ok);
    let request: Request =
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).ok_or(StatusCode::BAD_REQUEST)?;
    if matches!(&access, Access::Guest(grants) if !grants.iter().any(|grant| grant.allows(&request))) {
        return Ok(Json(Response::Refused(Refusal::NotInvited)));
    }
    let Request::ClueTable(look) = request else {
        return desk.answer(request, &share, allowance).await.map(Json);
    };
    // A page that follows a table is kept waiting until there is news, so that it hears of it at once.
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        // Listening begins before looking, so that no change falls between the two.
        let news = desk.bells.of(look.table()).notified();
        let response = desk.answer(Request::ClueTable(look.clone()), &share, allowance).await?;
        if !response.is_old_news(look.revision) || Instant::now() >= deadline {
            return Ok(Json(response));
        }
        let _ = timeout_at(deadline, news).await;
    }
}

/// Stops the work when it is dropped, as it is when the request's sender hangs up.
struct Wanted(Limits);

impl Drop for Wanted {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Desk {
    async fn answer(
        &self,
        request: Request,
        share: &Share,
        allowance: &Allowance,
    ) -> Result<Response, StatusCode> {
        let turn = share.turn(request.workload()).await;
        let wanted = Wanted(Limits::of_memory(allowance.memory));
        let (service, limits) = (self.service.clone(), wanted.0.clone());
        // The work holds the turn, as it takes a moment to stop.
        let mut work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            service.answer(request, &limits)
        });
        let ended = match timeout(allowance.time, &mut work).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(wanted);
                work.await
            }
        };
        ended.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
}
