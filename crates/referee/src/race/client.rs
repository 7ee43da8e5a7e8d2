//! The player's end of the room race.

use deduce_clue::{Action, Board, Bot, Follower, Prompt, Roll, State, StateError, View};
use deduce_play::Stream;

use super::read_turn;
use super::remark::Remark;
use crate::client::{broken, connect};
use crate::text::quoted;
use crate::wire::Wire;
use crate::{Cause, Client, ClientError, Notice, printable};

/// How a race went for the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// `state` with each rival that cannot be where it is on `board` put back on its start cell, where it
/// blocks nothing. Our own place has to fit. Also gives the first thing that did not.
fn fit_to_map(state: State, seat: usize, board: &Board) -> Result<(State, Option<StateError>), StateError> {
    let mut fitted = board.start();
    fitted.0[seat] = state[seat];
    board.check(&fitted)?;
    let mut first_misfit = None;
    for rival in (0..fitted.0.len()).filter(|&rival| rival != seat) {
        fitted.0[rival] = state[rival];
        if let Err(misfit) = board.check(&fitted) {
            fitted.0[rival] = board.start()[rival];
            first_misfit.get_or_insert(misfit);
        }
    }
    Ok((fitted, first_misfit))
}

/// One race in progress.
struct Racer<'a> {
    client: &'a Client,
    wire: Wire,
    board: &'a Board,
    /// From the first state on.
    follower: Option<Follower>,
    turns: u32,
    /// The server has said that the game is over.
    is_over: bool,
}

impl Racer<'_> {
    fn rooms(&self) -> usize {
        self.follower.as_ref().map(Follower::view).map_or(0, |view| view.rooms_visited(view.seat()).count())
    }

    fn has_won(&self) -> bool {
        self.rooms() == self.board.rooms().count()
    }

    /// The next line that `read` accepts, or `None` if the server ends the game first.
    fn receive<T>(&mut self, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, ClientError> {
        loop {
            let line = match self.wire.line_or(|begun| read(begun).is_ok()) {
                Err(fault) if fault.cause() == Cause::Disconnected && self.wire.has_unread() => {
                    self.wire.rest()
                }
                Err(fault) if fault.cause() == Cause::Disconnected => return Ok(None),
                line => line.map_err(broken)?,
            };
            let line = line.trim();
            let why_not = match read(line) {
                Ok(message) => return Ok(Some(message)),
                Err(_) if line.is_empty() => continue,
                Err(why) => why,
            };
            let words = printable(line.trim_start_matches(';').trim(), 4096);
            let has_begun = self.follower.is_some();
            let is_a_broken_message = line.replace(' ', "").starts_with("((") || line.parse::<i64>().is_ok();
            match Remark::of(line) {
                _ if !has_begun && line.starts_with(';') => return Err(ClientError::Dismissed(words)),
                // Before the game, strange words most likely come from another kind of server.
                _ if !has_begun || is_a_broken_message => return Err(unreadable(line, why_not)),
                Remark::Complaint => return Err(ClientError::Dismissed(words)),
                Remark::Chatter if !self.has_won() => (self.client.notify)(Notice::Remark(words)),
                Remark::Closing | Remark::Chatter => {
                    (self.client.notify)(Notice::Remark(words));
                    self.is_over = true;
                    return Ok(None);
                }
            }
        }
    }

    fn see(&mut self, state: State, seat: usize) -> Result<View<'_>, ClientError> {
        let follower = self.follower.get_or_insert_with(|| Follower::race(self.board.clone(), seat));
        if follower.view().seat() != seat {
            return Err(ClientError::Unreadable("changed our player number in the middle of a game".into()));
        }
        let (state, misfit) = fit_to_map(state, seat, self.board).map_err(ClientError::OtherMap)?;
        if let Some(misfit) = misfit {
            (self.client.notify)(Notice::RivalOffMap(misfit));
        }
        follower.see_state(state).map_err(ClientError::OtherMap)?;
        Ok(follower.view())
    }

    fn play(&mut self, bot: &mut dyn Bot, moved: &mut dyn FnMut(&View<'_>, Roll)) -> Result<(), ClientError> {
        while let Some((mut state, seat)) = self.receive(read_turn)? {
            let declaration = bot.act(&self.see(state, seat)?, Prompt::Declare);
            self.wire.send(&format!("{declaration}\n")).map_err(broken)?;
            let Some(roll) = self.receive(|line| line.parse::<Roll>().map_err(|why| why.to_string()))? else {
                return if self.is_over { Ok(()) } else { Err(ClientError::Cut) };
            };
            let action = bot.act(&self.see(state, seat)?, Prompt::Move(roll));
            self.wire.send(&format!("{action}\n")).map_err(broken)?;
            if let Action::Move(to) = action {
                state.0[seat] = to;
            }
            self.turns += 1;
            moved(&self.see(state, seat)?, roll);
        }
        if self.follower.is_some() { Ok(()) } else { Err(ClientError::NoGame) }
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
        self.kind.prepare_race(board);
        let mut wire = connect(host, port)?;
        wire.send(&format!("{}\n", self.name)).map_err(|_| ClientError::NoGame)?;
        let mut racer = Racer { client: self, wire, board, follower: None, turns: 0, is_over: false };
        match racer.play(self.kind.bot(Stream::Bot(0).of(self.seed, game)).as_mut(), moved) {
            // A server may show the final state before it hangs up.
            Err(ClientError::Cut) if racer.has_won() => {}
            played => played?,
        }
        Ok(RaceOutcome { won: racer.has_won(), turns: racer.turns, rooms: racer.rooms() })
    }
}
