//! Accepts connections, and sees to it that neither idle ones nor one client's many lock others out.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

/// How long a connection may be idle, or take over the head of a request, or over its body.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 900;
/// The most that a connection holds of a request before that has its share, and so the longest head.
const BUFFER_BYTES: usize = 32 << 10;

/// Each request is given its sender's [`IpAddr`] as an extension.
pub async fn serve(listener: TcpListener, routes: Router) -> ! {
    // For each address, the oldest first.
    let mut open: HashMap<IpAddr, VecDeque<JoinHandle<_>>> = HashMap::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|_, connections| {
            connections.retain(|connection| !connection.is_finished());
            !connections.is_empty()
        });
        // A failure most likely means that we may open no more files. A page whose connection is dropped
        // makes another.
        if accepted.is_err() || open.values().map(VecDeque::len).sum::<usize>() >= MOST_CONNECTIONS {
            match open.values_mut().max_by_key(|connections| connections.len()).and_then(VecDeque::pop_front)
            {
                Some(oldest) => {
                    oldest.abort();
                    let _ = oldest.await;
                }
                None => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        if let Ok((stream, sender)) = accepted {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(BUFFER_BYTES);
            let routes = TowerToHyperService::new(routes.clone());
            let service = service_fn(move |mut request: hyper::Request<_>| {
                request.extensions_mut().insert(sender.ip());
                routes.call(request)
            });
            let connection = tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            open.entry(sender.ip()).or_default().push_back(connection);
        }
    }
}
