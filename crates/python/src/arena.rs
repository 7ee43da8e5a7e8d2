//! The Clue arena, with Python functions among its players.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use deduce_clue::{Action, Board, Bot, Prompt};
use deduce_grading::clue::{Arena, Entrant, Standing};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::clue::{View, action, bot_kind, variant};
use crate::threads::interruptibly;
use crate::{refusal, to_json};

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

/// Each a name, and a function unless it is a built-in bot.
type Players = Vec<(String, Option<Py<PyAny>>)>;
/// The game, how many of it, the seed and the threads.
type Run = (String, u64, u64, usize);

fn hold(
    py: Python<'_>,
    players: Players,
    (game, games, seed, threads): Run,
    play: impl FnOnce(&Arena, &[Entrant]) -> std::io::Result<Value> + Send,
) -> PyResult<String> {
    let mut arena = Arena::new(Board::classic(), seed, games);
    arena.variant = variant(&game)?;
    arena.threads = threads;
    let failure = Arc::new(OnceLock::new());
    let entrant = |(name, choose): (String, Option<Py<PyAny>>)| {
        let Some(choose) = choose else { return bot_kind(&name, arena.variant).map(Entrant::built_in) };
        let function =
            Function { choose: Arc::new(choose), failure: failure.clone(), stop: arena.stop.clone() };
        Ok(Entrant::bot(&name, move |_| Box::new(function.clone())))
    };
    let entrants = players.into_iter().map(entrant).collect::<PyResult<Vec<_>>>()?;
    let result = interruptibly(py, &arena.stop, || play(&arena, &entrants))?.map_err(refusal)?;
    failure.get().map_or(Ok(to_json(&result)), |error| Err(error.clone_ref(py)))
}

#[pyfunction]
pub fn arena(py: Python<'_>, players: Players, run: Run) -> PyResult<String> {
    hold(py, players, run, |arena, entrants| {
        Ok(arena.run(entrants, &mut |_| Ok(()))?.iter().map(row).collect())
    })
}

/// The first two `players` are compared, and the others are their rivals.
#[pyfunction]
pub fn compare(py: Python<'_>, players: Players, run: Run) -> PyResult<String> {
    hold(py, players, run, |arena, entrants| {
        let (pair, rivals) =
            entrants.split_first_chunk().ok_or(std::io::Error::other("two players are needed"))?;
        let found = arena.compare(pair, rivals, &mut |_| Ok(()))?;
        Ok(json!({
            "players": found.standings.iter().map(row).collect::<Value>(),
            "difference": found.difference(),
            "interval": found.interval(),
            "won_alone": found.won_alone,
            "p_value": found.p_value(),
            "better": found.better(),
        }))
    })
}
