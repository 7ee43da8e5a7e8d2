//! The referee's end of Speed Clue.

use std::time::Duration;

use deduce_clue::{Action, Event, Prompt, View};

use super::{read_action, receive, write_cards};
use crate::wire::Wire;
use crate::{Cause, Fault, Seat};

pub(crate) struct SpeedSeat {
    wire: Wire,
    /// How many events it has been told, once it has its hand.
    told: Option<usize>,
}

impl SpeedSeat {
    pub(crate) fn greet(mut wire: Wire) -> Result<Self, Fault> {
        receive(&mut wire, "`NAME alive`", |words| matches!(words, [_, .., "alive"]).then_some(()))?;
        wire.slowest = Duration::ZERO;
        Ok(Self { wire, told: None })
    }

    fn tell(&mut self, message: &str) -> Result<(), Fault> {
        self.wire.send(message)?;
        receive(&mut self.wire, "`ok`", |words| (words == ["ok"]).then_some(()))
    }

    fn explain_first_silence(&mut self, fault: Fault) -> Fault {
        if fault.cause() != Cause::Timeout || !self.wire.waits_for_newline() {
            return fault;
        }
        let cause = "it waits for a newline, and Speed Clue's messages have none. Take what one read of the socket gives";
        Fault::new(Cause::Timeout, format!("{fault}: {cause}"))
    }
}

impl Seat for SpeedSeat {
    fn act(&mut self, _: &View<'_>, prompt: Prompt) -> Result<Action, Fault> {
        let (question, expected) = match prompt {
            Prompt::Suggest(_) => ("suggest".into(), "one like `suggest Pl Kn Li`"),
            Prompt::Show { to, theory } => {
                (format!("disprove {to} {}", write_cards(&theory.cards())), "one like `show Re`")
            }
            _ => ("accuse".into(), "`-`, or one like `accuse Mu Ro St`"),
        };
        self.wire.send(&question)?;
        receive(&mut self.wire, expected, read_action)
    }

    fn observe(&mut self, view: &View<'_>) -> Result<(), Fault> {
        if self.told.is_none() {
            let reset = format!("reset {} {} {}", view.players(), view.seat(), write_cards(view.hand()));
            self.tell(&reset).map_err(|fault| self.explain_first_silence(fault))?;
        }
        for event in view.events().skip(self.told.replace(view.events().count()).unwrap_or(0)) {
            match event {
                Event::Suggested { by, theory, refuted_by, shown } => {
                    let refuter = refuted_by.map_or("-".into(), |seat| seat.to_string());
                    self.tell(
                        format!(
                            "suggestion {by} {} {refuter} {}",
                            write_cards(&theory.cards()),
                            write_cards(shown.as_slice())
                        )
                        .trim_end(),
                    )?;
                }
                Event::Accused { by, theory, correct } => {
                    self.tell(&format!(
                        "accusation {by} {} {}",
                        write_cards(&theory.cards()),
                        if correct { '+' } else { '-' }
                    ))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn slowest_reply(&self) -> Option<Duration> {
        Some(self.wire.slowest)
    }
}

impl Drop for SpeedSeat {
    fn drop(&mut self) {
        self.wire.close("done");
    }
}
