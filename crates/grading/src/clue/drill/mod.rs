//! Takes a program through the positions that bots most often get wrong.

mod cards;
mod race;

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use deduce_clue::{Action, Board, Prompt, Variant, View};
use deduce_play::{Fault, Foul, Seat};
use deduce_referee::{Program, ProgramSeat, Runner};

use self::cards::Scenario;
use self::race::Position;
use crate::evidence::Drilled;

/// One awkward position, or a game with awkward rivals.
#[derive(Clone, Debug)]
pub struct Drill {
    variant: Variant,
    kind: Exercise,
}

#[derive(Clone, Debug)]
enum Exercise {
    Race(Position),
    Cards(Box<Scenario>),
}

pub(crate) fn check_protocol(program: &Program, variant: Variant) -> io::Result<()> {
    if variant == Variant::Full && !program.is_stdio() {
        let why = "over TCP, programs can play the race and speed games only; for the full game, use stdio:";
        return Err(io::Error::new(io::ErrorKind::InvalidInput, why));
    }
    Ok(())
}

fn ask(seat: &mut ProgramSeat, view: &View<'_>, prompt: Prompt) -> Result<Action, Foul> {
    let checked =
        |action| view.check(prompt, action).map(|()| action).map_err(|rule| Fault::illegal(action, rule));
    let answer = seat.act(view, prompt).and_then(checked).map_err(|fault| fault.into_foul(view, prompt));
    answer.inspect_err(|foul| seat.dismiss(&foul.explanation))
}

impl Drill {
    /// The drills of a game. In the race, they are those that `board` has a place for.
    pub fn for_game(variant: Variant, board: &Board) -> Vec<Self> {
        let kinds: Vec<Exercise> = match variant {
            Variant::Race => Position::all(board).into_iter().map(Exercise::Race).collect(),
            _ => Scenario::all(variant, board).into_iter().map(Box::new).map(Exercise::Cards).collect(),
        };
        kinds.into_iter().map(|kind| Self { variant, kind }).collect()
    }

    /// What it tests.
    pub fn title(&self) -> &str {
        match &self.kind {
            Exercise::Race(position) => position.title,
            Exercise::Cards(scenario) => scenario.title,
        }
    }

    /// Runs `program`. Gives its first foul, or `None` if it passes. A program that cannot be started is an error.
    pub fn run(
        &self,
        program: &Program,
        timeout: Duration,
        stop: &Arc<AtomicBool>,
    ) -> io::Result<Option<Foul>> {
        check_protocol(program, self.variant)?;
        match self.run_with(&Runner::new(program, timeout, stop)) {
            Some(foul) if foul.fault.is_unstarted() => {
                Err(io::Error::new(io::ErrorKind::NotFound, foul.fault.to_string()))
            }
            Some(foul) => foul.fault.check_blame().map(|()| Some(foul)),
            None => Ok(None),
        }
    }

    fn run_with(&self, runner: &Runner) -> Option<Foul> {
        match &self.kind {
            Exercise::Race(position) => position.run(runner),
            Exercise::Cards(scenario) => scenario.run(runner),
        }
    }

    pub(crate) fn run_all(drills: &[Self], runner: &Runner) -> io::Result<Vec<Drilled>> {
        let results = Drilled::run_all(drills.iter().map(|drill| (drill.title(), || drill.run_with(runner))));
        runner.close();
        results
    }
}
