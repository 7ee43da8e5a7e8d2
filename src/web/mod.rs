//! The server behind the pages. It moves bytes: every rule is in `deduce-service`.

mod access;
mod api;
pub mod assets;
mod connections;
mod data;
mod folder;
mod headers;
mod health;
mod host;
mod lan;
mod lock;
mod public;
mod rations;
mod shares;
mod shelf;
mod token;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::{Router, middleware};
use deduce_clue::Board;
use deduce_service::{Host, Service};

use self::assets::{App, Pages};
use self::folder::TableFolder;
use self::host::{Keeper, Machine, Opening};
use self::lan::Lan;
pub use self::public::Address;
use self::public::Public;
use self::rations::Rations;
use self::shelf::{Room, Shelf};
use crate::interrupt;

/// Browsers keep what a page stores by its address, so the port is fixed.
pub const PORT: u16 = 7450;
const TIDYING: Duration = Duration::from_secs(60);
/// After a restart, every page comes back within a second.
const WAITING_CONNECTIONS: i32 = 4096;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on port {port}: {cause}")]
pub struct PortTaken {
    port: u16,
    cause: std::io::Error,
}

/// Who is let in.
pub enum Audience {
    ThisMachine,
    Lan,
    Public { address: Address, bind: IpAddr, proxies: Vec<IpAddr>, app: Option<PathBuf> },
}

/// Where tables are stored.
pub enum Storage {
    Nowhere,
    /// In the user's data folder, unless another is given.
    Lasting(Option<PathBuf>),
}

/// A listening server that has not begun to answer.
pub struct Site {
    listener: TcpListener,
    machine: Machine,
    app: Option<Arc<App>>,
    pub service: Arc<Service>,
}

fn listen(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = socket2::Socket::new(socket2::Domain::for_address(address), socket2::Type::STREAM, None)?;
    // On Windows that would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.bind(&address.into())?;
    socket.listen(WAITING_CONNECTIONS)?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}

impl Site {
    /// With a `seed`, every table gets the same cards and dice.
    pub fn bind(
        port: u16,
        audience: Audience,
        storage: Storage,
        board: Board,
        seed: Option<u64>,
    ) -> Result<Self> {
        let host = match audience {
            Audience::ThisMachine => Ipv4Addr::LOCALHOST.into(),
            Audience::Lan => Ipv4Addr::UNSPECIFIED.into(),
            Audience::Public { bind, .. } => bind,
        };
        let listener = listen((host, port).into()).map_err(|cause| PortTaken { port, cause })?;
        let port = listener.local_addr()?.port();
        let (opening, app) = match audience {
            Audience::ThisMachine => (None, None),
            Audience::Lan => (Some(Opening::Lan(Lan::open(port)?)), None),
            Audience::Public { address, proxies, app, .. } => {
                let public = Public { address, proxies, has_app: app.is_some() };
                (
                    Some(Opening::Public(public.into())),
                    app.as_deref().map(App::read).transpose()?.map(Arc::new),
                )
            }
        };
        let keeper = match (storage, &opening) {
            (Storage::Nowhere, _) => Keeper::Nobody,
            // Apart from the user's own, which strangers must not reach, and which never expire.
            (Storage::Lasting(path), Some(Opening::Public(_))) => {
                let path = path.map_or_else(|| data::folder().map(|data| data.join("public-tables")), Ok)?;
                Keeper::Shelf(Shelf::new(TableFolder::claim(path)?, Room::USUAL).into())
            }
            (Storage::Lasting(path), _) => {
                Keeper::Folder(path.map_or_else(|| TableFolder::of_port(port), TableFolder::claim)?.into())
            }
        };
        let machine = Machine::new(keeper, opening, seed);
        Ok(Self { listener, service: Service::new(board, machine.clone()).into(), machine, app })
    }

    /// Says where `page` is, and opens it if asked to.
    pub fn announce(&self, page: &str, open: bool) -> Result<()> {
        let own = self.listener.local_addr()?;
        let lan = match &self.machine.opening {
            Some(Opening::Public(public)) => {
                interrupt::catch()?;
                note!("Serving {} to anybody, for a proxy that forwards to {own}", public.address);
                return Ok(());
            }
            Some(Opening::Lan(lan)) => Some(lan),
            None => None,
        };
        let query = lan.map_or(String::new(), |lan| format!("/?{}", lan.token.query()));
        let url = format!("http://127.0.0.1:{}{query}{page}", own.port());
        note!("Serving until Ctrl-C at {url}");
        lan.map_or(Ok(()), Lan::show_links)?;
        if open && open::that_detached(&url).is_err() {
            note!("No browser could be started: open that address yourself.");
        }
        Ok(())
    }

    fn routes(&self, rations: Arc<Rations>, is_https: bool) -> Router {
        let address = match &self.machine.opening {
            Some(Opening::Public(public)) => Some(public.address.to_string()),
            _ => None,
        };
        let pages = Pages { app: self.app.clone(), reach: self.machine.reach(), address };
        let door = access::Door { opening: self.machine.opening.clone(), rations: rations.clone() };
        api::routes(self.service.clone(), self.machine.clone(), rations)
            .fallback_service(axum::routing::any(assets::serve).with_state(pages))
            .layer(middleware::from_fn_with_state(door, access::guard))
            .route("/healthz", health::route(self.machine.keeper.clone()))
            .layer(middleware::map_response_with_state(is_https, headers::add))
    }

    /// A public server returns after a stop, once every change under way has been stored.
    pub fn serve(self) -> Result<()> {
        if let Keeper::Folder(folder) = &self.machine.keeper {
            folder.restore_all(&self.service);
        }
        let public = if let Some(Opening::Public(public)) = &self.machine.opening {
            Some(public.clone())
        } else {
            None
        };
        if let Keeper::Shelf(shelf) = &self.machine.keeper {
            shelf.tidy(&self.service, Instant::now());
        }
        let rations = Arc::<Rations>::default();
        let routes = self.routes(
            rations.clone(),
            public.as_ref().is_some_and(|public| public.address.origin.starts_with("https")),
        );
        let Self { listener, machine, service, .. } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener).context("cannot listen")?;
            let Keeper::Shelf(shelf) = machine.keeper else {
                connections::serve(listener, routes, None).await
            };
            tokio::spawn(connections::serve(listener, routes, public));
            let keep_house = move || {
                while !interrupt::is_stopped() {
                    interrupt::sleep(TIDYING);
                    shelf.tidy(&service, Instant::now());
                    rations.tidy(Instant::now());
                }
            };
            Ok(tokio::task::spawn_blocking(keep_house).await?)
        })
    }
}
