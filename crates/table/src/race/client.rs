//! The player's end of the room race.

use deduce_clue::{Action, Board, Follower, Prompt, Roll, View};

use super::read_turn;
use crate::client::{broken, connect};
use crate::text::quoted;
use crate::wire::Wire;
use crate::{Cause, Client, ClientError, printable};
use deduce_play::Stream;

/// How a race went for the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RaceOutcome {
    /// Whether it visited all nine rooms before the server ended the game.
    pub won: bool,
    /// The turns that it played.
    pub turns: u32,
    /// The rooms that it visited.
    pub rooms: usize,
}

fn unreadable(line: &str, why: impl std::fmt::Display) -> ClientError {
    ClientError::Unreadable(format!("sent {}, which cannot be read: {why}", quoted(line)))
}

/// The server's next line that is not blank, or `None` if it has hung up between lines.
fn next_line(wire: &mut Wire) -> Result<Option<String>, ClientError> {
    loop {
        match wire.line() {
            Err(fault) if fault.cause() == Cause::Disconnected && !wire.has_unread() => return Ok(None),
            line => match line.map_err(broken)?.trim() {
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
    /// Connects and plays one room race, number `game` from 0. `moved` sees the position after each
    /// of its moves.
    pub fn race(
        &self,
        (host, port): (&str, u16),
        board: &Board,
        game: u64,
        moved: &mut dyn FnMut(&View<'_>, Roll),
    ) -> Result<RaceOutcome, ClientError> {
        let mut wire = connect(host, port)?;
        wire.send(&format!("{}\n", self.name)).map_err(|_| ClientError::NoGame)?;
        let mut bot = self.kind.bot(Stream::Bot(0).of(self.seed, game));
        let mut follower = None;
        let mut turns = 0;
        while let Some(line) = next_line(&mut wire)? {
            let (mut state, seat) = read_turn(&line).map_err(|why| unreadable(&line, why))?;
            let follower = follower.get_or_insert_with(|| Follower::race(board.clone(), seat));
            if follower.view().seat() != seat {
                return Err(unreadable(&line, "our player number has changed"));
            }
            follower.see_state(state).map_err(ClientError::OtherMap)?;
            wire.send(&format!("{}\n", bot.act(&follower.view(), Prompt::Declare))).map_err(broken)?;
            let line = next_line(&mut wire)?.ok_or(ClientError::Cut)?;
            let roll: Roll = line.parse().map_err(|why| unreadable(&line, why))?;
            let action = bot.act(&follower.view(), Prompt::Move(roll));
            wire.send(&format!("{action}\n")).map_err(broken)?;
            if let Action::Move(to) = action {
                state.0[seat] = to;
            }
            follower.see_state(state).map_err(ClientError::OtherMap)?;
            turns += 1;
            moved(&follower.view(), roll);
        }
        let follower = follower.ok_or(ClientError::NoGame)?;
        let rooms = follower.view().rooms_visited(follower.view().seat()).count();
        Ok(RaceOutcome { won: rooms == board.rooms().count(), turns, rooms })
    }
}
