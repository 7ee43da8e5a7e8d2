//! The server behind the pages. Its `/api` routes serve the pages of the same build, and nothing else.

mod access;
mod assets;
mod clue;
mod frames;
mod lan;
mod mastermind;
mod notepad;
mod tables;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use axum::{Json, Router, middleware};
use deduce_clue::Board;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

pub use self::tables::Tables;

/// Browsers keep what a page stores by its address, so the port is fixed.
pub const PORT: u16 = 7450;
const LARGEST_BODY: usize = 5 << 20;
/// Questions worked on at once. Each has a budget of its own, so a heavy one leaves room for the rest.
const WORKERS: usize = 6;

struct App {
    board: Board,
    tables: Arc<Tables>,
    workers: Semaphore,
}

/// A route whose answer is worked out off the server's thread.
fn question<Q: DeserializeOwned + Send + 'static>(
    answer: fn(&App, Q) -> Result<Value>,
) -> MethodRouter<Arc<App>> {
    post(async move |State(app): State<Arc<App>>, Json(question): Json<Q>| -> Response {
        let runtime = tokio::runtime::Handle::current();
        // The permit is held by the work itself, which goes on even if the page has left.
        let work = move || {
            runtime
                .block_on(app.workers.acquire())
                .map_err(Into::into)
                .and_then(|_permit| answer(&app, question))
        };
        respond(tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| Err(error.into())))
    })
}

fn respond(answer: Result<Value>) -> Response {
    match answer {
        Ok(value) => Json(value).into_response(),
        Err(error) => (StatusCode::BAD_REQUEST, Json(json!({"error": format!("{error:#}")}))).into_response(),
    }
}

/// A listening server that has not begun to answer.
pub struct Site {
    listener: TcpListener,
    token: Option<String>,
}

impl Site {
    pub fn bind(port: u16, lan: bool) -> Result<Self> {
        let host = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((host, port)).map_err(|error| {
            anyhow!(
                "cannot listen on port {port}: {error}\nIs `deduce web` running already? --port N takes \
                 another port, but a browser keeps saved games and notepads for each port apart."
            )
        })?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, token: lan.then(lan::token).transpose()? })
    }

    /// Says where `page` is, and opens it if asked to.
    pub fn announce(&self, page: &str, open: bool) -> Result<()> {
        let port = self.listener.local_addr()?.port();
        let query = self.token.as_ref().map_or(String::new(), |token| format!("/?token={token}"));
        let url = format!("http://127.0.0.1:{port}{query}{page}");
        note!("Serving until Ctrl-C at {url}");
        if self.token.is_some() {
            lan::show_phone_urls(&format!(":{port}{query}"))?;
        }
        if open && open::that_detached(&url).is_err() {
            note!("No browser could be started: open that address yourself.");
        }
        Ok(())
    }

    pub fn serve(self, board: Board, tables: Arc<Tables>) -> Result<()> {
        let routes = Router::new()
            .route("/api/mastermind/game", question(mastermind::game))
            .route("/api/mastermind/hint", question(mastermind::hint))
            .route("/api/mastermind/review", question(mastermind::review))
            .route("/api/notepad/editions", question(notepad::editions))
            .route("/api/notepad/import", question(notepad::import))
            .route("/api/notepad/analyse", question(notepad::analyse))
            .route("/api/notepad/why", question(notepad::why))
            .route("/api/clue/lobby", question(clue::lobby))
            .route("/api/clue/new", question(clue::new))
            .route("/api/clue/replay", question(clue::replay))
            .route("/api/clue/table", question(clue::table))
            .route("/api/clue/act", question(clue::act))
            .fallback(assets::serve)
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .layer(middleware::from_fn_with_state(self.token, access::guard))
            .with_state(Arc::new(App { board, tables, workers: Semaphore::new(WORKERS) }));
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(32).build()?;
        let served = runtime
            .block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await });
        served.context("the web server stopped")
    }
}
