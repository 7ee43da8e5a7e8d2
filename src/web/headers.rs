//! The headers that keep a page to itself, on every response.

use axum::extract::State;
use axum::http::HeaderValue;
use axum::response::Response;

const ALWAYS: [(&str, &str); 7] = [
    (
        "content-security-policy",
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'; form-action 'none'; frame-ancestors 'none'; base-uri 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
    ("cache-control", "no-store"),
];
const FOR_HTTPS: [(&str, &str); 2] =
    [("strict-transport-security", "max-age=31536000"), ("cross-origin-opener-policy", "same-origin")];

/// A header that the response has already stays.
pub async fn add(State(is_https): State<bool>, mut response: Response) -> Response {
    for (name, value) in ALWAYS.into_iter().chain(FOR_HTTPS.into_iter().filter(|_| is_https)) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
