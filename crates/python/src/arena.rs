//! The Clue arena, with Python functions among its players.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use deduce_clue::{Action, Board, Bot, Prompt};
use deduce_grading::clue::{Arena, Entrant, Standing};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::clue::{View, action, bot_kind, variant};
use crate::{interruptibly, refusal, to_json};

/// An exception in a function ends the run, and is raised again from it.
#[derive(Clone)]
struct Function {
    choose: Arc<Py<PyAny>>,
    failure: Arc<OnceLock<PyErr>>,
    stop: Arc<AtomicBool>,
}

impl Bot for Function {
    fn act(&mut self, view: &deduce_clue::View<'_>, prompt: Prompt) -> Action {
        let ask = |py: Python<'_>| {
            action(
                &self
                    .choose
                    .call1(py, (View::of(view, Some((view.seat(), prompt))),))?
                    .extract::<String>(py)?,
            )
        };
        if !self.stop.load(Ordering::Relaxed) {
            match Python::attach(ask) {
                Ok(action) => return action,
                Err(error) => drop(self.failure.set(error)),
            }
            self.stop.store(true, Ordering::Relaxed);
        }
        // The game is dropped, so any answer will do that soon ends it.
        view.choices(prompt)[0]
    }
}

fn row(standing: &Standing) -> Value {
    let mut row = standing.row();
    row["first_foul"] = json!(standing.first_foul.as_ref().map(|(_, foul)| &foul.explanation));
    row
}

/// A player is a name, and a function unless it is a built-in bot.
#[pyfunction]
pub fn arena(
    py: Python<'_>,
    game: &str,
    players: Vec<(String, Option<Py<PyAny>>)>,
    games: u64,
    seed: u64,
    threads: usize,
) -> PyResult<String> {
    let mut arena = Arena::new(Board::classic(), seed, games);
    arena.variant = variant(game)?;
    arena.threads = threads;
    let failure = Arc::new(OnceLock::new());
    let entrant = |(name, choose): (String, Option<Py<PyAny>>)| {
        let Some(choose) = choose else { return bot_kind(&name, arena.variant).map(Entrant::built_in) };
        let function =
            Function { choose: Arc::new(choose), failure: failure.clone(), stop: arena.stop.clone() };
        Ok(Entrant::bot(&name, move |_| Box::new(function.clone())))
    };
    let entrants = players.into_iter().map(entrant).collect::<PyResult<Vec<_>>>()?;
    let standings =
        interruptibly(py, &arena.stop, || arena.run(&entrants, &mut |_| Ok(())))?.map_err(refusal)?;
    match failure.get() {
        Some(error) => Err(error.clone_ref(py)),
        None => Ok(to_json(&standings.iter().map(row).collect::<Vec<_>>())),
    }
}
