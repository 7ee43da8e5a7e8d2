//! A seat that is played by a program's process.

use std::io;
use std::time::Duration;

use deduce_clue::{Action, Prompt, Variant, View};

use crate::program::Process;
use crate::race::RaceSeat;
use crate::speed::SpeedSeat;
use crate::{Arena, Fault, Program, Seat};

pub(super) struct ProgramSeat {
    /// Dropped before the process, which so sees its connection close and can leave by itself.
    remote: Result<Box<dyn Seat>, Fault>,
    process: Process,
}

impl ProgramSeat {
    pub(super) fn start(program: &Program, name: &str, arena: &Arena) -> io::Result<Self> {
        let mut process = program.start(name)?;
        let remote = process.connect(arena.timeout, &arena.stop).and_then(|wire| match arena.variant {
            Variant::Speed => Ok(Box::new(SpeedSeat::greet(wire)?) as Box<dyn Seat>),
            _ => Ok(Box::new(RaceSeat::greet(wire)?) as _),
        });
        Ok(Self { remote, process })
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&mut dyn Seat) -> Result<T, Fault>) -> Result<T, Fault> {
        let remote = self.remote.as_deref_mut().map_err(|fault| fault.clone());
        remote.and_then(|remote| ask(&mut *remote)).map_err(|fault| self.process.with_last_words(fault))
    }
}

impl Seat for ProgramSeat {
    fn act(&mut self, view: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        self.ask(|remote| remote.act(view, prompt))
    }

    fn observe(&mut self, view: &View<'_>) -> Result<(), Fault> {
        self.ask(|remote| remote.observe(view))
    }

    fn dismiss(&mut self, reason: &str) {
        if let Ok(remote) = &mut self.remote {
            remote.dismiss(reason);
        }
    }

    fn slowest_reply(&self) -> Option<Duration> {
        self.remote.as_ref().ok()?.slowest_reply()
    }
}
