//! Who may ask: this machine's own pages, or with `--lan`, those who have the token.

use std::net::IpAddr;

use anyhow::{Context, Result, anyhow, ensure};
use axum::extract::{Request, State};
use axum::http::header::{COOKIE, HOST, LOCATION, ORIGIN, SET_COOKIE};
use axum::http::{HeaderName, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use serde_json::{Value, json};
use subtle::ConstantTimeEq;

use crate::files::{self, Draft};
use crate::output::{join, paint};

/// Read from the user's own folder, or made and saved there, so that a phone's link outlasts a restart.
pub fn token() -> Result<String> {
    let folder =
        dirs::data_local_dir().context("there is no home folder to keep the token in")?.join("deduce");
    let path = folder.join("lan-token.json");
    if path.exists() {
        let saved: Value = files::read_text(&path, 4)?.parse().unwrap_or_default();
        let token = saved["token"]
            .as_str()
            .filter(|token| token.len() >= 32 && token.chars().all(|c| c.is_ascii_hexdigit()));
        ensure!(
            saved["version"] == 1 && token.is_some(),
            "{} is damaged or from a later release; delete it for a new token",
            path.display()
        );
        return Ok(token.unwrap_or_default().into());
    }
    let mut bytes = [0u8; 16];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gave no random number: {error}"))?;
    let token = join(bytes.map(|byte| format!("{byte:02x}")), "");
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&folder).with_context(|| files::cannot_write(&folder))?;
    let mut draft = Draft::new(&path)?;
    draft.write(&json!({"version": 1, "token": token}).to_string())?;
    draft.commit().map(|()| token)
}

pub fn show_phone_urls(rest: &str) -> Result<()> {
    let mut addresses: Vec<_> = if_addrs::get_if_addrs()?
        .into_iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if !address.is_loopback() => Some(address),
            _ => None,
        })
        .collect();
    // Home networks are mostly 192.168.x.x, and containers' bridges are not.
    addresses.sort_by_key(|address| address.octets()[0] != 192);
    let Some(first) = addresses.first() else {
        note!("This machine has no network address that a phone could use.");
        return Ok(());
    };
    let code = QrCode::new(format!("http://{first}{rest}"))?.render::<Dense1x2>().build();
    let black_on_white = anstyle::Ansi256Color(16).on(anstyle::Ansi256Color(231));
    note!("{}", join(code.lines().map(|line| paint(black_on_white, line)), "\n"));
    addresses.iter().for_each(|address| note!("On a phone in the same network: http://{address}{rest}"));
    Ok(())
}

pub async fn guard(State(token): State<Option<String>>, request: Request, next: Next) -> Response {
    match refusal(token.as_deref(), &request) {
        Some(response) => response,
        None => next.run(request).await,
    }
}

fn refusal(token: Option<&str>, request: &Request) -> Option<Response> {
    let refuse = |why: &'static str| Some((StatusCode::FORBIDDEN, why).into_response());
    let header = |name: HeaderName| request.headers().get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = header(HOST).unwrap_or("");
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    // Any other name could be a foreign site's, pointed at this machine.
    let is_ours = name == "localhost"
        || name.parse().is_ok_and(|address: IpAddr| token.is_some() || address.is_loopback());
    if !is_ours || header(ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return refuse("Deduce answers only its own pages. Open the address that it printed.");
    }
    let token = token?;
    let holds = |text: Option<&str>, key: &str| {
        let mut values =
            text.unwrap_or("").split([';', '&']).filter_map(|pair| pair.trim().strip_prefix(key));
        values.any(|value| value.as_bytes().ct_eq(token.as_bytes()).into())
    };
    if holds(request.uri().query(), "token=") {
        let cookie = format!("deduce={token}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax");
        return Some((StatusCode::SEE_OTHER, [(SET_COOKIE, cookie), (LOCATION, "/".into())]).into_response());
    }
    if holds(header(COOKIE), "deduce=") {
        None
    } else {
        refuse("Open the whole address that `deduce web --lan` printed, with its token.")
    }
}
