//! Who may ask: this machine's own pages, or with `--lan`, those who have the token. A guest has only the id of a
//! table or the pass to a page, which opens that and nothing else.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, LOCATION, ORIGIN, SET_COOKIE};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use deduce_service::{Grant, Service};

use super::token::Token;

const TOKEN_COOKIE: &str = "deduce";
/// Followed by a table's id.
const GUEST_COOKIE: &str = "deduce-guest-";
/// Followed by a pass.
const PASS_COOKIE: &str = "deduce-pass-";

#[derive(Clone)]
pub struct Door {
    pub token: Option<Token>,
    pub service: Arc<Service>,
}

/// How far a request has been let in.
#[derive(Clone)]
pub enum Access {
    Everything,
    Guest(Vec<Grant>),
}

pub async fn guard(State(door): State<Door>, mut request: Request, next: Next) -> Response {
    match door.admit(&request) {
        Ok(access) => {
            request.extensions_mut().insert(access);
            next.run(request).await
        }
        Err(response) => *response,
    }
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

impl Door {
    /// The error is the whole response.
    fn admit(&self, request: &Request) -> Result<Access, Box<Response>> {
        let refuse = |why: &'static str| Err(Box::new((StatusCode::FORBIDDEN, why).into_response()));
        let header =
            |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
        let host = header(HOST).unwrap_or("");
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        // Any other name could be a foreign site's, pointed at this machine.
        let is_ours = name == "localhost"
            || name.parse().is_ok_and(|address: IpAddr| self.token.is_some() || address.is_loopback())
            || self.token.is_some() && is_own_local_name(name);
        if !is_ours || header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return refuse("Deduce answers only its own pages. Open the address that it printed.");
        }
        let Some(token) = &self.token else { return Ok(Access::Everything) };
        for (key, value) in form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes()) {
            match &*key {
                "token" if token.is(&value) => return Err(welcome(TOKEN_COOKIE.into(), &value, 365)),
                "table" if self.service.has_table(&value) => {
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
        if grants.iter().all(|grant| matches!(grant, Grant::Table(id) if !self.service.has_table(id))) {
            return refuse(
                "Open the whole address that `deduce web --lan` printed, with its token, or ask the host of a game for its link.",
            );
        }
        Ok(Access::Guest(grants))
    }
}
