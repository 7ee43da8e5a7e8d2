//! The rules engine: a game waits for one action at a time, and a refused action changes nothing.

use crate::map::RoomSet;
use crate::view::Scene;
use crate::{Action, Board, Event, Illegal, Prompt, Roll, Room, State, View};

/// A game has no winner after this many rounds.
const ROUND_LIMIT: u32 = 1000;

/// A game of Clue.
#[derive(Clone, Debug)]
pub struct Game {
    scene: Scene,
    events: Vec<Event>,
    out: [bool; 6],
    turns: [u32; 6],
    round: u32,
    awaited: Option<(usize, Prompt)>,
    winner: Option<usize>,
}

impl Game {
    /// A race of six tokens to visit all nine rooms.
    pub fn race(board: Board) -> Self {
        Self {
            scene: Scene::new(board),
            events: Vec::with_capacity(96),
            out: [false; 6],
            turns: [0; 6],
            round: 1,
            awaited: Some((0, Prompt::Declare)),
            winner: None,
        }
    }

    /// The seat that must act and what it is asked, or `None` once the game is over.
    pub fn awaited(&self) -> Option<(usize, Prompt)> {
        self.awaited
    }

    /// Plays the awaited seat's action. `dice` is called if it rolls.
    pub fn apply(&mut self, action: Action, dice: impl FnOnce() -> Roll) -> Result<(), Illegal> {
        let (seat, prompt) = self.awaited.ok_or(Illegal::OutOfTurn)?;
        self.view(seat).check(prompt, action)?;
        match (prompt, action) {
            (Prompt::Move(roll), Action::Move(to)) => {
                let scene = &mut self.scene;
                scene.state.0[seat] = to;
                scene.visited[seat] = scene.visited[seat].with(scene.board.spot_of(to));
                self.events.push(Event::Moved { seat, roll, to });
                self.turns[seat] += 1;
                if scene.visited[seat] == RoomSet::ALL {
                    (self.awaited, self.winner) = (None, Some(seat));
                } else {
                    self.pass_turn(seat);
                }
            }
            (_, Action::Roll) => self.awaited = Some((seat, Prompt::Move(dice()))),
            _ => self.awaited = Some((seat, Prompt::Move(Roll::NONE))),
        }
        Ok(())
    }

    /// Plays a recorded event, checking it as if its actions had just been sent.
    pub fn replay(&mut self, event: Event) -> Result<(), Illegal> {
        match event {
            Event::Moved { seat, roll, to } if self.awaited == Some((seat, Prompt::Declare)) => {
                self.view(seat).check(Prompt::Move(roll), Action::Move(to))?;
                self.apply(if roll == Roll::NONE { Action::NoRoll } else { Action::Roll }, || roll)?;
                self.apply(Action::Move(to), || roll)
            }
            Event::Forfeited { seat } if self.awaited.is_some() && self.out.get(seat) == Some(&false) => {
                self.forfeit(seat);
                Ok(())
            }
            _ => Err(Illegal::OutOfTurn),
        }
    }

    /// Puts `seat` out. Its token stays where it is, and the game goes on.
    pub fn forfeit(&mut self, seat: usize) {
        let Some((awaited, _)) = self.awaited else { return };
        self.out[seat] = true;
        self.events.push(Event::Forfeited { seat });
        if awaited == seat {
            self.pass_turn(seat);
        }
    }

    fn pass_turn(&mut self, from: usize) {
        let next = (1..=6).map(|step| (from + step) % 6).find(|&seat| !self.out[seat]);
        let round = self.round + u32::from(next.is_some_and(|next| next <= from));
        self.awaited = next.filter(|_| round <= ROUND_LIMIT).map(|seat| (seat, Prompt::Declare));
        self.round = round.min(ROUND_LIMIT);
    }

    /// What `seat` can see.
    ///
    /// # Panics
    /// If there is no such seat.
    pub fn view(&self, seat: usize) -> View<'_> {
        assert!(seat < 6, "no such seat");
        View { scene: &self.scene, seat }
    }

    /// The map.
    pub fn board(&self) -> &Board {
        &self.scene.board
    }

    /// Where the tokens stand.
    pub fn state(&self) -> State {
        self.scene.state
    }

    /// The rooms that `seat` has been in.
    pub fn rooms_visited(&self, seat: usize) -> impl Iterator<Item = Room> + '_ {
        self.view(seat).rooms_visited(seat)
    }

    /// All that has happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether `seat` takes no more turns.
    pub fn is_out(&self, seat: usize) -> bool {
        self.out[seat]
    }

    /// How many turns `seat` has played.
    pub fn turns(&self, seat: usize) -> u32 {
        self.turns[seat]
    }

    /// The round being played, from 1.
    pub fn round(&self) -> u32 {
        self.round
    }

    /// Who won, if anybody has.
    pub fn winner(&self) -> Option<usize> {
        self.winner
    }
}
