//! A built-in player as the client of any server that speaks the protocol.

use std::io;
use std::net::TcpStream;

use deduce_clue::{Action, Board, BotKind, Follower, Prompt, Roll, StateError, View};

use crate::race_wire::read_turn;
use crate::referee::Stream;
use crate::text::{printable, quoted};
use crate::wire::Wire;
use crate::{Cause, Fault};

/// A foul's explanation lists every legal move, so the server's lines may be long.
const LONGEST_SERVER_LINE: usize = 16 * 1024;

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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

impl ClientError {
    pub(crate) fn unreadable(line: &str, why: impl std::fmt::Display) -> Self {
        Self::Unreadable(format!("sent {}, which cannot be read: {why}", quoted(line)))
    }
}

impl From<Fault> for ClientError {
    fn from(fault: Fault) -> Self {
        if fault.cause == Cause::Disconnected { Self::Cut } else { Self::Unreadable(fault.detail) }
    }
}

/// How a race went for the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Whether it visited all nine rooms before the server ended the game.
    pub won: bool,
    /// The turns that it played.
    pub turns: u32,
    /// The rooms that it visited.
    pub rooms: usize,
}

/// A player that connects to a server.
#[derive(Clone, Debug)]
pub struct Client {
    pub(crate) name: String,
    pub(crate) kind: BotKind,
    pub(crate) seed: u64,
}

pub(crate) fn connect(host: &str, port: u16) -> Result<Wire, ClientError> {
    let address = format!("{}:{port}", printable(host, 255));
    let stream = TcpStream::connect((host, port)).map_err(|cause| ClientError::Connect { address, cause })?;
    Ok(Wire::new(stream, Vec::new(), LONGEST_SERVER_LINE, None))
}

/// The server's next line that is not blank, or `None` if it has hung up between lines.
fn next_line(wire: &mut Wire) -> Result<Option<String>, ClientError> {
    loop {
        match wire.line() {
            Err(fault) if fault.cause == Cause::Disconnected && !wire.has_unread() => return Ok(None),
            line => match line?.trim() {
                "" => {}
                line if line.starts_with(';') => {
                    return Err(ClientError::Dismissed(printable(line[1..].trim(), 4096)));
                }
                line => return Ok(Some(line.to_owned())),
            },
        }
    }
}

impl Client {
    /// `seed` settles the choices that `kind` makes at random.
    pub fn new(name: &str, kind: BotKind, seed: u64) -> Self {
        Self { name: printable(name.trim(), 200), kind, seed }
    }

    /// Connects and plays one room race, number `game` from 0. `moved` sees the position after each of its moves.
    pub fn race(
        &self,
        (host, port): (&str, u16),
        board: &Board,
        game: u64,
        moved: &mut dyn FnMut(&View<'_>, Roll),
    ) -> Result<Outcome, ClientError> {
        let mut wire = connect(host, port)?;
        wire.send(&format!("{}\n", self.name)).map_err(|_| ClientError::NoGame)?;
        let mut bot = self.kind.bot(Stream::Bot(0).of(self.seed, game));
        let mut follower = None;
        let mut turns = 0;
        while let Some(line) = next_line(&mut wire)? {
            let (mut state, seat) = read_turn(&line).map_err(|why| ClientError::unreadable(&line, why))?;
            let follower = follower.get_or_insert_with(|| Follower::race(board.clone(), seat));
            if follower.view().seat() != seat {
                return Err(ClientError::unreadable(&line, "our player number has changed"));
            }
            follower.see_state(state).map_err(ClientError::OtherMap)?;
            wire.send(&format!("{}\n", bot.act(&follower.view(), Prompt::Declare)))?;
            let line = next_line(&mut wire)?.ok_or(ClientError::Cut)?;
            let roll: Roll = line.parse().map_err(|why| ClientError::unreadable(&line, why))?;
            let action = bot.act(&follower.view(), Prompt::Move(roll));
            wire.send(&format!("{action}\n"))?;
            if let Action::Move(to) = action {
                state.0[seat] = to;
            }
            follower.see_state(state).map_err(ClientError::OtherMap)?;
            turns += 1;
            moved(&follower.view(), roll);
        }
        let follower = follower.ok_or(ClientError::NoGame)?;
        let rooms = follower.view().rooms_visited(follower.view().seat()).count();
        Ok(Outcome { won: rooms == board.rooms().count(), turns, rooms })
    }
}
