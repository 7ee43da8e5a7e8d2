//! The server behind the pages. It moves bytes: every rule is in `deduce-play`'s service.

mod access;
mod api;
mod assets;
mod connections;
mod lan;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use axum::middleware;
use deduce_clue::Board;
use deduce_play::service::Service;

/// Browsers keep what a page stores by its address, so the port is fixed.
pub const PORT: u16 = 7450;

pub fn service(board: Board) -> Arc<Service> {
    Arc::new(Service::new(board, || crate::random::word().map_err(|error| error.to_string())))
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

    pub fn serve(self, service: Arc<Service>) -> Result<()> {
        let routes = api::routes(service)
            .fallback(assets::serve)
            .layer(middleware::from_fn_with_state(self.token, access::guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).context("cannot listen")?;
            connections::serve(listener, routes).await
        })
    }
}
