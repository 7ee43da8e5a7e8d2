//! The server behind the pages. It moves bytes: every rule is in `deduce-service`.

mod access;
mod api;
pub mod assets;
mod connections;
mod data;
mod host;
mod lan;
mod shares;
mod tables;
mod token;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use axum::middleware;
use deduce_clue::Board;
use deduce_service::Service;

use self::host::{Bells, Machine};
use self::lan::Lan;
use self::tables::TableFolder;

/// Browsers keep what a page stores by its address, so the port is fixed.
pub const PORT: u16 = 7450;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on port {port}: {cause}")]
pub struct PortTaken {
    port: u16,
    cause: std::io::Error,
}

/// A listening server that has not begun to answer.
pub struct Site {
    listener: TcpListener,
    port: u16,
    lan: Option<Lan>,
    bells: Arc<Bells>,
}

impl Site {
    pub fn bind(port: u16, lan: bool) -> Result<Self> {
        let host = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = TcpListener::bind((host, port)).map_err(|cause| PortTaken { port, cause })?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let lan = lan.then(|| Lan::open(port)).transpose()?;
        Ok(Self { listener, port, lan, bells: Arc::new(Bells::new()) })
    }

    /// A service whose tables outlast the program, with those that earlier runs have stored.
    /// With a `seed`, every table gets the same cards and dice.
    pub fn lasting_service(&self, board: Board, seed: Option<u64>) -> Arc<Service> {
        let folder = TableFolder { port: self.port };
        let service = self.service(board, Some(folder), seed);
        folder.restore(&service);
        service
    }

    /// A service that stores nothing.
    pub fn passing_service(&self, board: Board) -> Arc<Service> {
        self.service(board, None, None)
    }

    fn service(&self, board: Board, folder: Option<TableFolder>, seed: Option<u64>) -> Arc<Service> {
        let machine = Machine {
            started: Instant::now(),
            bells: self.bells.clone(),
            folder,
            lan: self.lan.clone(),
            seed,
        };
        Arc::new(Service::new(board, machine))
    }

    /// Says where `page` is, and opens it if asked to.
    pub fn announce(&self, page: &str, open: bool) -> Result<()> {
        let query = self.lan.as_ref().map_or(String::new(), |lan| format!("/?{}", lan.token.query()));
        let url = format!("http://127.0.0.1:{}{query}{page}", self.port);
        note!("Serving until Ctrl-C at {url}");
        if let Some(lan) = &self.lan {
            lan.show_links()?;
        }
        if open && open::that_detached(&url).is_err() {
            note!("No browser could be started: open that address yourself.");
        }
        Ok(())
    }

    pub fn serve(self, service: Arc<Service>) -> Result<()> {
        let door = access::Door { token: self.lan.map(|lan| lan.token), service: service.clone() };
        let routes = api::routes(service, self.bells)
            .fallback(assets::serve)
            .layer(middleware::from_fn_with_state(door, access::guard));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener).context("cannot listen")?;
            connections::serve(listener, routes).await
        })
    }
}
