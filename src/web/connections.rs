//! Accepts connections, and sees to it that idle ones never lock others out.

use std::collections::VecDeque;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;

/// How long a connection may be idle, or take over the head of a request, or over its body.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 900;

pub async fn serve(listener: TcpListener, routes: Router) -> ! {
    // Oldest first.
    let mut open: VecDeque<JoinHandle<_>> = VecDeque::new();
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.is_finished());
        // A failure most likely means that we may open no more files. A page whose connection is dropped
        // makes another.
        if accepted.is_err() || open.len() >= MOST_CONNECTIONS {
            match open.pop_front() {
                Some(oldest) => {
                    oldest.abort();
                    let _ = oldest.await;
                }
                None => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
        if let Ok((stream, _)) = accepted {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
            let service = TowerToHyperService::new(routes.clone());
            open.push_back(tokio::spawn(http.serve_connection(TokioIo::new(stream), service)));
        }
    }
}
