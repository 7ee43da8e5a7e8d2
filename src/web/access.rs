//! Who may ask: this machine's own pages, or with `--lan`, those who have the token. A guest has only the id of a
//! table or the pass to a page, which opens that and nothing else. With `--public` everybody is a stranger.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, LOCATION, ORIGIN, RETRY_AFTER, SET_COOKIE};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use deduce_service::Grant;

use super::host::Opening;
use super::public::Public;
use super::rations::{Ration, Rations};
use super::token::Token;

const TOKEN_COOKIE: &str = "deduce";
/// Followed by a table's id.
const GUEST_COOKIE: &str = "deduce-guest-";
/// Followed by a pass.
const PASS_COOKIE: &str = "deduce-pass-";

const FOREIGN: &str = "Deduce answers only its own pages. Open the address that it printed.";

#[derive(Clone)]
pub struct Door {
    pub opening: Option<Opening>,
    pub rations: Arc<Rations>,
}

/// How far a request has been let in.
#[derive(Clone)]
pub enum Access {
    Everything,
    Guest(Vec<Grant>),
    Stranger { has_app: bool },
}

/// Gives a request its [`Access`]. Behind a proxy, its [`IpAddr`] becomes that of the visitor.
pub async fn guard(State(door): State<Door>, mut request: Request, next: Next) -> Response {
    let admitted = match &door.opening {
        Some(Opening::Public(public)) => admit_stranger(public, &door.rations, &mut request),
        Some(Opening::Lan(lan)) => admit(Some(&lan.token), &request),
        None => admit(None, &request),
    };
    match admitted {
        Ok(access) => {
            request.extensions_mut().insert(access);
            next.run(request).await
        }
        Err(response) => *response,
    }
}

fn refuse(why: &'static str) -> Result<Access, Box<Response>> {
    Err(Box::new((StatusCode::FORBIDDEN, why).into_response()))
}

/// Nobody has rights by cookie or by address here, so it does not matter under which name the server was reached.
fn admit_stranger(
    public: &Public,
    rations: &Rations,
    request: &mut Request,
) -> Result<Access, Box<Response>> {
    let peer = *request.extensions().get::<IpAddr>().expect("each request is given its sender");
    let client = public.client(peer, request.headers());
    request.extensions_mut().insert(client);
    if !rations.take(client, Ration::Requests, 1.0, Instant::now()) {
        return Err(Box::new((StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, "1")]).into_response()));
    } else if request.headers().get(ORIGIN).is_some_and(|origin| *origin != public.address.origin) {
        return refuse(FOREIGN);
    }
    Ok(Access::Stranger { has_app: public.has_app })
}

/// Trades the secret in an address for a cookie, so that it does not stay on show.
fn welcome(name: String, value: &str, days: i64) -> Box<Response> {
    let cookie = Cookie::build((name, value))
        .path("/")
        .max_age(Duration::days(days))
        .http_only(true)
        .same_site(SameSite::Lax);
    Box::new(
        (StatusCode::SEE_OTHER, [(SET_COOKIE, cookie.to_string()), (LOCATION, "/".into())]).into_response(),
    )
}

/// Such as `kitchen.local`, which only this network can answer for.
fn is_own_local_name(name: &str) -> bool {
    let own = gethostname::gethostname().to_string_lossy().into_owned();
    name.trim_end_matches('.')
        .eq_ignore_ascii_case(&format!("{}.local", own.split('.').next().unwrap_or_default()))
}

/// The error is the whole response.
fn admit(token: Option<&Token>, request: &Request) -> Result<Access, Box<Response>> {
    let header = |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = header(HOST).unwrap_or("");
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    // Any other name could be a foreign site's, pointed at this machine.
    let is_ours = name == "localhost"
        || name.parse().is_ok_and(|address: IpAddr| token.is_some() || address.is_loopback())
        || token.is_some() && is_own_local_name(name);
    if !is_ours || header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return refuse(FOREIGN);
    }
    let Some(token) = token else { return Ok(Access::Everything) };
    for (key, value) in form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes()) {
        match &*key {
            "token" if token.is(&value) => return Err(welcome(TOKEN_COOKIE.into(), &value, 365)),
            // Even if the table has closed: the page can say that in the guest's language.
            "table"
                if value.len() <= 64
                    && Grant::of_page(&format!("#/clue/{value}"))
                        == Some(Grant::Table(value.to_string())) =>
            {
                return Err(welcome(format!("{GUEST_COOKIE}{value}"), "1", 30));
            }
            "pass" if token.grant_of(&value).is_some() => {
                return Err(welcome(format!("{PASS_COOKIE}{value}"), "1", 30));
            }
            _ => {}
        }
    }
    let cookies: Vec<Cookie<'_>> = Cookie::split_parse(header(COOKIE).unwrap_or("")).flatten().collect();
    if cookies.iter().any(|cookie| cookie.name() == TOKEN_COOKIE && token.is(cookie.value())) {
        return Ok(Access::Everything);
    }
    let grant = |cookie: &Cookie<'_>| match cookie.name().strip_prefix(GUEST_COOKIE) {
        Some(table) => Some(Grant::Table(table.into())),
        None => token.grant_of(cookie.name().strip_prefix(PASS_COOKIE)?),
    };
    let grants: Vec<Grant> = cookies.iter().filter_map(grant).collect();
    if grants.is_empty() {
        return refuse(
            "Open the full address that `deduce web --lan` printed, with its token, or ask the host of a game for its link.",
        );
    }
    Ok(Access::Guest(grants))
}
