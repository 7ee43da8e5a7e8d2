//! A built-in player as the client of any server that speaks the protocol.

use std::io;
use std::net::TcpStream;

use deduce_clue::{BotKind, StateError};

use crate::wire::Wire;
use crate::{Cause, Fault, printable};

/// A foul's explanation lists every legal move, so the server's lines may be long.
const LONGEST_SERVER_LINE: usize = 16 * 1024;

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum ClientError {
    #[error("cannot connect to {address}: {cause}")]
    Connect { address: String, cause: io::Error },
    #[error("the server closed the connection before the game began")]
    NoGame,
    #[error("the server closed the connection in the middle of a turn")]
    Cut,
    #[error("the server {0}")]
    Unreadable(String),
    #[error("the server's state does not fit our map: {0}")]
    OtherMap(StateError),
    #[error("the server sent us away: {0}")]
    Dismissed(String),
}

pub(crate) fn broken(fault: Fault) -> ClientError {
    if fault.cause() == Cause::Disconnected {
        ClientError::Cut
    } else {
        ClientError::Unreadable(fault.to_string())
    }
}

/// Something that a client has met and played on through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// A rival is where our map does not allow, and is ignored. It may be told many times.
    RivalOffMap(StateError),
    /// The server sent these words, which are no part of the protocol.
    Remark(String),
}

/// A player that connects to a server.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) name: String,
    pub(crate) kind: BotKind,
    pub(crate) seed: u64,
    pub(crate) notify: fn(Notice),
}

pub(crate) fn connect(host: &str, port: u16) -> Result<Wire, ClientError> {
    let address = format!("{}:{port}", printable(host, 255));
    let stream = TcpStream::connect((host, port)).map_err(|cause| ClientError::Connect { address, cause })?;
    Ok(Wire::new(stream, Vec::new(), LONGEST_SERVER_LINE, None))
}

impl Client {
    /// `seed` settles the choices that `kind` makes at random.
    pub fn new(name: &str, kind: BotKind, seed: u64) -> Self {
        Self { name: printable(name.trim(), 200), kind, seed, notify: drop }
    }

    /// Has it call `notify` with each notice.
    pub fn notifying(self, notify: fn(Notice)) -> Self {
        Self { notify, ..self }
    }
}
