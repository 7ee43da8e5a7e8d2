//! Accepts connections, and sees to it that neither idle ones nor one client's many lock others out.

use std::collections::{BTreeMap, HashMap};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio_io_timeout::TimeoutWriter;

use super::lock::lock;
use super::public::{Public, household};

/// How long a connection may be idle, or take over the head of a request or over its body, or leave an answer unread.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// A browser opens up to six.
const MOST_OF_ONE_ADDRESS: usize = 900;
const MOST_CONNECTIONS: u64 = 100_000;
/// The open files that are kept for tables and the like.
const SPARE_FILES: u64 = 200;
/// The most that a connection holds of a request before that has its share, and so the longest head.
const BUFFER_BYTES: usize = 32 << 10;

/// By address, and then by number, which puts the oldest first.
#[derive(Default)]
struct Open {
    by_address: HashMap<IpAddr, BTreeMap<u64, JoinHandle<()>>>,
    count: usize,
}

impl Open {
    fn remove(&mut self, address: IpAddr, number: Option<u64>) -> Option<JoinHandle<()>> {
        let connections = self.by_address.get_mut(&address)?;
        let removed = connections.remove(&number.or(connections.keys().next().copied())?)?;
        if connections.is_empty() {
            self.by_address.remove(&address);
        }
        self.count -= 1;
        Some(removed)
    }

    fn greediest(&self) -> Option<IpAddr> {
        self.by_address.iter().max_by_key(|(_, connections)| connections.len()).map(|(&address, _)| address)
    }
}

/// Raises the limit on open files as far as that helps, and gives how many connections it allows.
fn room_for_connections() -> usize {
    #[cfg(unix)]
    let files = {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let wanted = maximum.unwrap_or(u64::MAX).min(MOST_CONNECTIONS + SPARE_FILES);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
        getrlimit(Resource::Nofile).current.unwrap_or(wanted)
    };
    #[cfg(not(unix))]
    let files = MOST_CONNECTIONS;
    files.saturating_sub(SPARE_FILES).max(files / 2) as usize
}

/// Each request is given its sender's [`IpAddr`] as an extension.
pub async fn serve(listener: TcpListener, routes: Router, public: Option<Arc<Public>>) -> ! {
    let (open, most) = (Arc::new(Mutex::new(Open::default())), room_for_connections());
    let mut number = 0;
    loop {
        let accepted = listener.accept().await;
        // A failure most likely means that we may open no more files. A page whose connection is dropped
        // makes another.
        let oldest = {
            let mut open = lock(&open);
            let is_over = |address: &IpAddr| {
                open.by_address.get(address).is_some_and(|own| own.len() >= MOST_OF_ONE_ADDRESS)
            };
            let peer = accepted.as_ref().ok().map(|(_, sender)| sender.ip());
            let direct = peer.filter(|&peer| public.as_ref().is_none_or(|public| !public.is_proxy(peer)));
            let is_full = accepted.is_err() || open.count >= most;
            let greedy =
                direct.map(household).filter(is_over).or_else(|| is_full.then(|| open.greediest())?);
            greedy.and_then(|address| open.remove(address, None))
        };
        if let Some(oldest) = oldest {
            oldest.abort();
            let _ = oldest.await;
        } else if accepted.is_err() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        let Ok((stream, sender)) = accepted else { continue };
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(PATIENCE));
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(BUFFER_BYTES);
        let routes = TowerToHyperService::new(routes.clone());
        let service = service_fn(move |mut request: hyper::Request<_>| {
            request.extensions_mut().insert(sender.ip());
            routes.call(request)
        });
        number += 1;
        let (address, all) = (household(sender.ip()), open.clone());
        let mut open = lock(&open);
        let connection = tokio::spawn(async move {
            let _ = http.serve_connection(TokioIo::new(Box::pin(stream)), service).await;
            lock(&all).remove(address, Some(number));
        });
        open.by_address.entry(address).or_default().insert(number, connection);
        open.count += 1;
    }
}
