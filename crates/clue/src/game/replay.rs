//! Playing a recorded event again.
//!
//! An event tells what came of some actions, and passes leave no event at all. So replaying one means
//! working out those actions, playing them under the usual rules, and checking that the same event results.

use super::Game;
use crate::{Action, Event, Illegal, Roll};

/// The actions that give an event.
struct Actions {
    seat: usize,
    first: Action,
    /// The move after a declaration, or the card that is shown after a suggestion.
    second: Option<Action>,
    roll: Roll,
}

impl Game {
    /// Plays a recorded event, checking it as if its actions had just been sent. Passes are not
    /// recorded, so any that must have come before it are played too. After an error, what was played stays played.
    /// Gives each action that was played, with its seat.
    pub fn replay(&mut self, event: Event) -> Result<Vec<(usize, Action)>, Illegal> {
        let cause = match event {
            Event::Moved { seat, roll, to } => {
                let first = if roll == Roll::NONE { Action::NoRoll } else { Action::Roll };
                Actions { seat, first, second: Some(Action::Move(to)), roll }
            }
            Event::Suggested { by, theory, shown, .. } => Actions {
                seat: by,
                first: Action::Suggest(theory),
                second: shown.map(Action::Show),
                roll: Roll::NONE,
            },
            Event::Accused { by, theory, .. } => {
                Actions { seat: by, first: Action::Accuse(theory), second: None, roll: Roll::NONE }
            }
            Event::Forfeited { seat } if seat < self.players() && self.can_forfeit(seat) => {
                self.forfeit(seat);
                return Ok(Vec::new());
            }
            Event::Forfeited { .. } => return Err(Illegal::OutOfTurn),
        };
        let position = self.events().len();
        let mut played = Vec::new();
        while !self.is_ready_for(cause.seat, cause.first) {
            played.push(self.play_awaited(Action::Pass, cause.roll).map_err(|_| Illegal::OutOfTurn)?);
        }
        played.push(self.play_awaited(cause.first, cause.roll)?);
        // A holder without a choice has had its card shown already, which completes the event.
        let is_complete = self.events().len() > position;
        if let Some(second) = cause.second.filter(|_| !is_complete) {
            played.push(self.play_awaited(second, cause.roll)?);
        }
        if self.events().get(position) == Some(&event) { Ok(played) } else { Err(Illegal::OtherOutcome) }
    }

    /// Whether the game waits for this kind of action from `seat`: any other kind is `OutOfTurn`. The action may still break a rule.
    fn is_ready_for(&self, seat: usize, action: Action) -> bool {
        self.awaited.is_some_and(|(awaited, prompt)| {
            awaited == seat && self.view(seat).check(prompt, action) != Err(Illegal::OutOfTurn)
        })
    }

    fn play_awaited(&mut self, action: Action, roll: Roll) -> Result<(usize, Action), Illegal> {
        let (seat, _) = self.awaited.ok_or(Illegal::OutOfTurn)?;
        self.apply(action, || roll)?;
        Ok((seat, action))
    }
}
