//! The solvers of a tournament of Mastermind. Its matches are all the first solver's games, then the second's.

use std::io;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use deduce_mastermind::Code;

use super::conditions::Conditions;
use super::drill::drills;
use super::log::LoggedGame;
use super::solver::{Codebreaker, SolverRun};
use crate::contest::{Contest, Played};
use crate::evidence::Drilled;
use crate::record::Outing;
use crate::workers::{Stint, Workers};

/// A built-in solver has met most rows before, and then plays a game in about a microsecond.
const QUICK_BATCH: usize = 64;

/// Named solvers, and the secrets that each of them gets.
pub struct Field<'a> {
    pub(super) conditions: &'a Conditions,
    entrants: &'a [(String, Codebreaker)],
    /// Each with its game's number.
    pub(super) secrets: Vec<(u64, Code)>,
    solvers: Vec<Mutex<SolverRun<'a>>>,
}

/// One solver's games so far.
#[derive(Clone, Default)]
pub struct Score {
    /// By game. A forfeit counts one more than the limit, so that it never pays.
    pub(super) guesses: Vec<usize>,
    pub(super) changes_of_mind: u64,
}

impl<'a> Field<'a> {
    /// `secrets` are from [`Conditions::secrets`].
    pub fn new(
        conditions: &'a Conditions,
        entrants: &'a [(String, Codebreaker)],
        secrets: Vec<(u64, Code)>,
    ) -> Self {
        let solvers =
            entrants.iter().map(|(name, codebreaker)| SolverRun::new(conditions, name, codebreaker).into());
        Self { conditions, entrants, secrets, solvers: solvers.collect() }
    }

    /// The first so many entrants are a class, each of whom has only so much time for all its games.
    pub fn with_class(self, size: usize) -> Self {
        (0..size).for_each(|student| self.solver(student).timed_games = Some(self.secrets.len() as u64));
        self
    }

    /// Who plays, and which of the secrets.
    fn locate(&self, position: u64) -> (usize, usize) {
        (position as usize / self.secrets.len(), position as usize % self.secrets.len())
    }

    fn solver(&self, entrant: usize) -> MutexGuard<'_, SolverRun<'a>> {
        self.solvers[entrant].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn played(entrant: usize, game: LoggedGame, outing: Outing) -> Played<LoggedGame> {
    Played { number: game.number, game, outings: vec![Outing { entrant, ..outing }] }
}

impl Contest for Field<'_> {
    type Game = LoggedGame;
    type Tally = Vec<Score>;

    fn names(&self) -> Vec<String> {
        self.entrants.iter().map(|(name, _)| name.clone()).collect()
    }

    fn empty_tally(&self) -> Vec<Score> {
        vec![Score::default(); self.entrants.len()]
    }

    fn positions(&self) -> Range<u64> {
        0..(self.entrants.len() * self.secrets.len()) as u64
    }

    fn workers(&self) -> Workers<'_> {
        Workers { threads: self.conditions.threads, stop: &self.conditions.stop }
    }

    /// One thread plays all of a solver's games, as each depends on the guesses of those before.
    fn stint(&self, position: u64) -> Stint {
        let (entrant, secret) = self.locate(position);
        let batch = if matches!(self.entrants[entrant].1, Codebreaker::Inside(_)) { QUICK_BATCH } else { 1 };
        Stint { jobs: (self.secrets.len() - secret) as u64, batch }
    }

    fn play(&self, position: u64) -> io::Result<Played<LoggedGame>> {
        let (entrant, index) = self.locate(position);
        let ((number, secret), mut solver) = (self.secrets[index], self.solver(entrant));
        let (game, outing) = solver.play(number, secret);
        if index + 1 == self.secrets.len() {
            solver.leave();
        }
        Ok(played(entrant, game, outing))
    }

    fn position_of(&self, logged: &LoggedGame, from: u64) -> Option<u64> {
        let Conditions { seed, rules, turns, .. } = *self.conditions;
        let index = self.secrets.binary_search_by_key(&logged.number, |&(number, _)| number).ok()?;
        let is_ours = (logged.seed, logged.game.rules(), logged.turns, logged.game.secret())
            == (seed, rules, turns, self.secrets[index].1);
        let namesakes =
            (0..self.entrants.len()).filter(|&entrant| is_ours && self.entrants[entrant].0 == logged.player);
        namesakes
            .map(|entrant| (entrant * self.secrets.len() + index) as u64)
            .find(|&position| position >= from)
    }

    fn entrants_at(&self, position: u64) -> Vec<usize> {
        vec![self.locate(position).0]
    }

    fn restore(&self, position: u64, logged: LoggedGame) -> Option<Played<LoggedGame>> {
        let entrant = self.locate(position).0;
        let outing = self.solver(entrant).restore(&logged)?;
        Some(played(entrant, logged, outing))
    }

    fn count(&self, scores: &mut Vec<Score>, Played { game: logged, outings, .. }: &Played<LoggedGame>) {
        let score = &mut scores[outings[0].entrant];
        score.guesses.push(if logged.foul.is_some() { logged.turns + 1 } else { logged.game.rows().len() });
        score.changes_of_mind = score.changes_of_mind.saturating_add(logged.changes_of_mind);
    }

    fn drill(&self, entrant: usize) -> io::Result<Vec<Drilled>> {
        match &self.entrants[entrant].1 {
            Codebreaker::Program(program) => Drilled::run_all(drills(self.conditions, program)),
            Codebreaker::Inside(_) => Ok(Vec::new()),
        }
    }
}
