//! The Mastermind arena, with Python functions among its solvers.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use deduce_grading::Tournament;
use deduce_grading::mastermind::{Codebreaker, Conditions, Field, MOST_SECRETS, USUAL_SECRETS};
use deduce_mastermind::{Palette, Row};
use pyo3::prelude::*;

use crate::rules::{Size, rules, told};
use crate::strategy::Tree;
use crate::threads::{interruptibly, pool};
use crate::{refusal, to_json};

/// An exception in the function ends the run, and is kept in `failure`.
fn function(guess: Py<PyAny>, conditions: &Conditions, failure: &Arc<OnceLock<PyErr>>) -> Codebreaker {
    let (stop, failure, board) = (conditions.stop.clone(), failure.clone(), conditions.rules.guesses());
    Codebreaker::Inside(Box::new(move |rows: &[Row]| {
        let rows: Vec<_> = rows.iter().map(|row| (row.guess.to_string(), told(row.reply))).collect();
        let answer = (!stop.load(Ordering::Relaxed))
            .then(|| Python::attach(|py| guess.call1(py, (rows,))?.extract::<String>(py)));
        let answer = answer.ok_or("the run was stopped")?.map_err(|error| {
            drop(failure.set(error));
            stop.store(true, Ordering::Relaxed);
            "it raised an exception"
        })?;
        Palette::default().read(&answer, board).map_err(|why| format!("sent {answer:?}: {why}"))
    }))
}

fn built_in(py: Python<'_>, name: &str, conditions: &Conditions) -> PyResult<Codebreaker> {
    let (job, pool) = (deduce_study::Job::new(conditions.rules, name.parse().map_err(refusal)?), pool(py)?);
    let solver = crate::strategy::run(py, &job, |watch| job.solver(watch))?;
    Ok(Codebreaker::Inside(Box::new(move |rows| {
        pool.install(|| solver.guess(rows)).map_err(|error| error.to_string())
    })))
}

/// A player is a name, and a tree or a function unless the name is that of a strategy.
#[pyfunction]
pub fn mastermind_arena(
    py: Python<'_>,
    size: Size,
    players: Vec<(String, Option<Py<PyAny>>)>,
    secrets: Option<u64>,
    turns: Option<usize>,
    seed: u64,
) -> PyResult<String> {
    let rules = rules(size)?;
    let (secrets, turns) = (secrets.unwrap_or(USUAL_SECRETS), turns.unwrap_or(2 * rules.usual_turns()));
    if players.is_empty() || !(1..=MOST_SECRETS).contains(&secrets) || !(1..=100).contains(&turns) {
        return Err(refusal(format!(
            "an arena has at least one player, 1 to {MOST_SECRETS} secrets and 1 to 100 turns"
        )));
    }
    let conditions = Conditions {
        rules,
        palette: Palette::default(),
        turns,
        seed,
        threads: 1,
        timeout: Duration::MAX,
        stop: Arc::default(),
    };
    let (failure, pool) = (Arc::new(OnceLock::new()), pool(py)?);
    let entrant = |(name, guess): (String, Option<Py<PyAny>>)| {
        let codebreaker = match guess {
            None => built_in(py, &name, &conditions)?,
            Some(player) => match player.cast_bound::<Tree>(py).ok().map(|tree| tree.get().saved.clone()) {
                Some(tree) if tree.rules() == rules => Codebreaker::saved(tree),
                Some(tree) => {
                    return Err(refusal(format!(
                        "a strategy is for {}, and the arena for {rules}",
                        tree.rules()
                    )));
                }
                None => function(player, &conditions, &failure),
            },
        };
        Ok((name, codebreaker))
    };
    let entrants = players.into_iter().map(entrant).collect::<PyResult<Vec<_>>>()?;
    let run = || {
        let mut tournament = Tournament::new(Field::new(&conditions, &entrants, conditions.secrets(secrets)));
        tournament.play(&|_| {}, &mut |_| Ok(())).map(|()| pool.install(move || tournament.ranking().rows()))
    };
    let rows = interruptibly(py, &conditions.stop, run)?.map_err(refusal)?;
    failure.get().map_or(Ok(to_json(&rows)), |error| Err(error.clone_ref(py)))
}
