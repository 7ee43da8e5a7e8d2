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
use cpu_time::ThreadTime;
use deduce_service::clue::{Arrangement, Arranging, LONGEST_WAIT};
use deduce_service::{Grant, Limits, Refusal, Request, Response, Service};
use tokio::time::{Instant, timeout, timeout_at};

use super::access::Access;
use super::assets::BUILD;
use super::connections::PATIENCE;
use super::host::{Keeper, Machine};
use super::rations::{Ration, Rations};
use super::shares::{Allowance, GUEST, OWNER, Share, Shares};

/// A page has seven at most: the host's, and one for each chair.
const MOST_KEYS: usize = 8;

struct Desk {
    service: Arc<Service>,
    machine: Machine,
    shares: Shares,
    rations: Arc<Rations>,
}

/// Who asks.
struct Asker {
    share: Share,
    allowance: &'static Allowance,
    /// The address whose rations pay, on a public server.
    payer: Option<IpAddr>,
}

pub fn routes(service: Arc<Service>, machine: Machine, rations: Arc<Rations>) -> Router {
    Router::new()
        .route("/api/ask", post(ask))
        .layer(middleware::from_fn(refuse_other_builds))
        .with_state(Arc::new(Desk { service, machine, shares: Shares::new(), rations }))
}

/// A page that was left open through an upgrade would misread the answers.
async fn refuse_other_builds(request: axum::extract::Request, next: Next) -> axum::response::Response {
    if request.headers().get("deduce-build").is_some_and(|build| build != BUILD.as_str()) {
        return StatusCode::CONFLICT.into_response();
    }
    next.run(request).await
}

async fn ask(
    State(desk): State<Arc<Desk>>,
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
    let _place = share.place().ok_or(StatusCode::TOO_MANY_REQUESTS)?;
    let _space = timeout(PATIENCE, share.space(length)).await.map_err(|_| StatusCode::TOO_MANY_REQUESTS)?;
    let bytes = timeout(PATIENCE, to_bytes(body, length)).await.ok().and_then(Result::ok);
    let request: Request =
        bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok()).ok_or(StatusCode::BAD_REQUEST)?;
    if let Err(refusal) = desk.admit(&request, &access, address) {
        return Ok(Json(Response::Refused(refusal)));
    }
    let asker =
        Asker { share, allowance, payer: matches!(access, Access::Stranger { .. }).then_some(address) };
    let Request::ClueTable(look) = request else {
        return desk.answer(request, &asker).await.map(Json);
    };
    if look.visitor.keys.len() > MOST_KEYS {
        return Err(StatusCode::BAD_REQUEST);
    }
    // A page that follows a table is kept waiting until there is news, so that it hears of it at once.
    let deadline = Instant::now() + LONGEST_WAIT;
    loop {
        // Listening begins before looking, so that no change falls between the two.
        let news = desk.machine.bells.of(look.table()).notified();
        let response = desk.answer(Request::ClueTable(look.clone()), &asker).await?;
        if !response.is_old_news(look.revision) || Instant::now() >= deadline {
            return Ok(Json(response));
        }
        drop(response);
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
    /// The id of a table that is gone opens only the news of that.
    fn is_invited(&self, grant: &Grant, request: &Request) -> bool {
        let is_gone = matches!(grant, Grant::Table(id) if !self.service.has_table(id));
        grant.allows(request) && (!is_gone || request.table().is_some())
    }

    fn admit(&self, request: &Request, access: &Access, address: IpAddr) -> Result<(), Refusal> {
        let take = |ration, amount| {
            let is_left = self.rations.take(address, ration, amount, Instant::now().into());
            if is_left { Ok(()) } else { Err(Refusal::OpenedTooMany) }
        };
        match (access, request, &self.machine.keeper) {
            (_, Request::Ping(()), _) => Ok(()),
            (Access::Guest(grants), ..) if !grants.iter().any(|grant| self.is_invited(grant, request)) => {
                Err(Refusal::NotInvited)
            }
            (&Access::Stranger { has_app }, ..) if !request.is_for_strangers(has_app) => {
                Err(Refusal::NotOnThisServer)
            }
            (_, Request::ClueNew(new), Keeper::Shelf(shelf)) if !shelf.has(&new.table) => {
                if shelf.is_full() {
                    return Err(Refusal::ServerFull);
                }
                take(Ration::Bytes, 0.0).and_then(|()| take(Ration::Tables, 1.0))
            }
            (_, Request::ClueArrange(Arranging { change: Arrangement::Deal { .. }, .. }), _) => {
                take(Ration::Bytes, 0.0)
            }
            _ => Ok(()),
        }
    }

    fn work(&self, request: Request, limits: &Limits, payer: Option<IpAddr>) -> Response {
        let (Keeper::Shelf(shelf), Some(payer)) = (&self.machine.keeper, payer) else {
            return self.service.answer(request, limits);
        };
        let (started, id) = (ThreadTime::now(), request.table().unwrap_or_default().to_owned());
        let bytes_before = shelf.bytes_of(&id);
        let response = shelf
            .fetch(&id, &self.service)
            .map_or_else(Response::Refused, |()| self.service.answer(request, limits));
        let (growth, now) = (shelf.bytes_of(&id).saturating_sub(bytes_before), Instant::now().into());
        self.rations.charge(payer, Ration::Bytes, growth as f64, now);
        self.rations.charge(payer, Ration::Work, started.elapsed().as_secs_f64(), now);
        response
    }

    async fn answer(self: &Arc<Self>, request: Request, asker: &Asker) -> Result<Response, StatusCode> {
        let turn = asker.share.turn(request.workload()).await;
        if asker
            .payer
            .is_some_and(|payer| !self.rations.take(payer, Ration::Work, 0.0, Instant::now().into()))
        {
            return Err(StatusCode::TOO_MANY_REQUESTS);
        }
        let wanted = Wanted(Limits::of_memory(asker.allowance.memory));
        let (desk, limits, payer) = (self.clone(), wanted.0.clone(), asker.payer);
        // The work holds the turn, as it takes a moment to stop.
        let mut work = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            desk.work(request, &limits, payer)
        });
        let ended = match timeout(asker.allowance.time, &mut work).await {
            Ok(ended) => ended,
            Err(_) => {
                drop(wanted);
                work.await
            }
        };
        ended.map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
    }
}
