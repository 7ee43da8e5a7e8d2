//! Who may ask: this machine's own pages, or with `--lan`, those who have the token.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, LOCATION, ORIGIN, SET_COOKIE};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use subtle::ConstantTimeEq;

const COOKIE_NAME: &str = "deduce";

pub async fn guard(State(token): State<Option<String>>, request: Request, next: Next) -> Response {
    match refusal(token.as_deref(), &request) {
        Some(response) => response,
        None => next.run(request).await,
    }
}

/// Such as `kitchen.local`, which only this network can answer for.
fn is_own_local_name(name: &str) -> bool {
    let own = gethostname::gethostname().to_string_lossy().into_owned();
    name.trim_end_matches('.')
        .eq_ignore_ascii_case(&format!("{}.local", own.split('.').next().unwrap_or_default()))
}

fn refusal(token: Option<&str>, request: &Request) -> Option<Response> {
    let refuse = |why: &'static str| Some((StatusCode::FORBIDDEN, why).into_response());
    let header = |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = header(HOST).unwrap_or("");
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    // Any other name could be a foreign site's, pointed at this machine.
    let is_ours = name == "localhost"
        || token.is_some() && is_own_local_name(name)
        || name.parse().is_ok_and(|address: IpAddr| token.is_some() || address.is_loopback());
    if !is_ours || header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return refuse("Deduce answers only its own pages. Open the address that it printed.");
    }
    let token = token?;
    let is_token = |value: &str| bool::from(value.as_bytes().ct_eq(token.as_bytes()));
    let mut query = form_urlencoded::parse(request.uri().query().unwrap_or("").as_bytes());
    if query.any(|(key, value)| key == "token" && is_token(&value)) {
        let cookie = Cookie::build((COOKIE_NAME, token))
            .path("/")
            .max_age(Duration::days(365))
            .http_only(true)
            .same_site(SameSite::Lax);
        let headers = [(SET_COOKIE, cookie.to_string()), (LOCATION, "/".into())];
        return Some((StatusCode::SEE_OTHER, headers).into_response());
    }
    let mut cookies = Cookie::split_parse(header(COOKIE).unwrap_or("")).flatten();
    if cookies.any(|cookie| cookie.name() == COOKIE_NAME && is_token(cookie.value())) {
        return None;
    }
    refuse("Open the whole address that `deduce web --lan` printed, with its token.")
}
