//! The referee's end of the room race.

use std::time::Duration;

use deduce_clue::{Action, Prompt, View};

use super::{farewell, read_action, write_prompt};
use crate::wire::Wire;
use crate::{Fault, Seat};

pub(crate) struct RaceSeat(pub(crate) Wire);

impl RaceSeat {
    /// For a client whose name is still to come.
    pub(crate) fn greet(mut wire: Wire) -> Result<Self, Fault> {
        wire.line().map_err(|fault| Fault::new(fault.cause(), format!("{fault}, when its name was due")))?;
        wire.slowest = Duration::ZERO;
        Ok(Self(wire))
    }
}

impl Seat for RaceSeat {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        self.0.send(&write_prompt(view, prompt))?;
        read_action(&self.0.line()?, prompt)
    }

    fn dismiss(&mut self, reason: &str) {
        self.0.close(&farewell(reason));
    }

    fn slowest_reply(&self) -> Option<Duration> {
        Some(self.0.slowest)
    }
}
