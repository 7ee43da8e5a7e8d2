//! One solver through a run, a game at a time.
//!
//! One process plays all the games, so it could learn which secrets are left. To make that useless, a solver's
//! first guess after some rows stands for the whole run. When the rows are new, no earlier secret fits them,
//! or that game would have reached them. So the earlier games say nothing about the secret there.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use deduce_mastermind::{Branch, Code, Game, Row, SavedStrategy, Status};
use deduce_play::{Cause, Fault, Foul};
use deduce_referee::{Message, Program, Runner, Transcript, quoted};
use serde_json::json;

use super::conditions::Conditions;
use super::log::LoggedGame;
use crate::evidence::{self, STALLS_BEFORE_RETIRING, STDERR_LINES_KEPT, TRANSCRIPTS_KEPT};
use crate::record::Outing;

/// Gives the guess that follows some rows.
pub type Guesser = Box<dyn Fn(&[Row]) -> Result<Code, String> + Send + Sync>;

/// A solver in the arena.
pub enum Codebreaker {
    /// It plays inside this process, and is asked once for each position.
    Inside(Guesser),
    /// A program on stdio.
    Program(Program),
}

impl Codebreaker {
    /// Plays the guesses of `tree` and no others, so it forfeits a game that the tree lacks.
    pub fn saved(tree: Arc<SavedStrategy>) -> Self {
        let lacking = || "has no guess for these rows".to_string();
        Self::Inside(Box::new(move |rows| tree.after(rows).map(Branch::guess).ok_or_else(lacking)))
    }
}

pub(super) struct SolverRun<'a> {
    conditions: &'a Conditions,
    name: &'a str,
    seated: Seated<'a>,
    first_guesses: HashMap<Vec<Row>, Code>,
    games: u64,
    /// Those of its first games in which it gave no answer in time.
    early_stalls: u64,
    /// How much evidence it has handed in.
    transcripts: usize,
    stderr_lines: usize,
    /// If it is one of a class, the games that its time is for.
    pub(super) timed_games: Option<u64>,
    time_spent: Duration,
}

enum Seated<'a> {
    Inside(&'a Guesser),
    Program(Box<Runner>),
}

/// A game under way.
struct Attempt {
    game: Game,
    slowest_reply: Duration,
    changes_of_mind: u64,
}

impl Attempt {
    /// `guess` is told the guess that stands after the rows, if there is one.
    fn play(
        &mut self,
        Conditions { turns, palette, .. }: &Conditions,
        first_guesses: &mut HashMap<Vec<Row>, Code>,
        mut guess: impl FnMut(&[Row], Option<Code>) -> Result<Code, Fault>,
    ) -> Result<(), Fault> {
        while self.game.status() == Status::Playing {
            let rows = self.game.rows();
            let (first, turn) = (first_guesses.get(rows).copied(), rows.len());
            let started = Instant::now();
            let answer = guess(rows, first)?;
            self.slowest_reply = self.slowest_reply.max(started.elapsed());
            self.changes_of_mind += u64::from(first.is_some_and(|first| first != answer));
            let played = first.unwrap_or(answer);
            self.game.guess(played).map_err(|rule| {
                Fault::new(Cause::Illegal, format!("sent {}: {rule}", palette.digits(played)))
            })?;
            if first.is_none() {
                first_guesses.insert(self.game.rows()[..turn].to_vec(), played);
            }
        }
        match self.game.status() {
            Status::Won => Ok(()),
            _ => Err(Fault::new(Cause::Illegal, format!("did not find the secret in {turns} guesses"))),
        }
    }
}

impl<'a> SolverRun<'a> {
    pub(super) fn new(conditions: &'a Conditions, name: &'a str, codebreaker: &'a Codebreaker) -> Self {
        let seated = match codebreaker {
            Codebreaker::Inside(guesser) => Seated::Inside(guesser),
            Codebreaker::Program(program) => {
                Seated::Program(Runner::new(program, conditions.timeout, &conditions.stop).into())
            }
        };
        let first_guesses = HashMap::new();
        Self {
            conditions,
            name,
            seated,
            first_guesses,
            games: 0,
            early_stalls: 0,
            transcripts: 0,
            stderr_lines: 0,
            timed_games: None,
            time_spent: Duration::ZERO,
        }
    }

    fn is_retired(&self) -> bool {
        self.early_stalls == STALLS_BEFORE_RETIRING
    }

    /// Ends its process, and forgets its guesses.
    pub(super) fn leave(&mut self) {
        self.first_guesses = HashMap::new();
        if let Seated::Program(runner) = &self.seated {
            runner.close();
        }
    }

    pub(super) fn play(&mut self, number: u64, secret: Code) -> (LoggedGame, Outing) {
        let Conditions { rules, turns, seed, ref palette, .. } = *self.conditions;
        let game = Game::new(rules, secret, Some(turns)).expect("the secret is one of the board's");
        let mut attempt = Attempt { game, slowest_reply: Duration::ZERO, changes_of_mind: 0 };
        let in_time = self
            .timed_games
            .map_or(Ok(()), |games| evidence::check_time(self.time_spent, games, self.conditions.timeout));
        let started = Instant::now();
        let (result, transcript) =
            if in_time.is_ok() { self.attempt(&mut attempt, number) } else { (in_time, None) };
        self.time_spent += started.elapsed();
        let foul = result.err().map(|fault| {
            Box::new(Foul::new(0, format!("{fault}. The secret was {}", palette.digits(secret)), fault))
        });
        let transcript =
            transcript.filter(|transcript| self.is_evidence(transcript, foul.is_some())).map(Box::new);
        let Attempt { game, slowest_reply, changes_of_mind } = attempt;
        let logged =
            LoggedGame { seed, number, player: self.name.into(), turns, game, foul, changes_of_mind };
        let outing = Outing { slowest_reply: Some(slowest_reply), transcript, ..self.count(&logged) };
        (logged, outing)
    }

    fn attempt(&mut self, attempt: &mut Attempt, number: u64) -> (Result<(), Fault>, Option<Transcript>) {
        let conditions = self.conditions;
        let runner = match &self.seated {
            Seated::Program(_) if self.is_retired() => return (Err(evidence::retired()), None),
            Seated::Program(runner) => runner,
            Seated::Inside(guesser) => {
                let ask = |rows: &[Row]| guesser(rows).map_err(|why| Fault::new(Cause::Illegal, why));
                let guess = |rows: &[Row], first: Option<Code>| first.map_or_else(|| ask(rows), Ok);
                return (attempt.play(conditions, &mut self.first_guesses, guess), None);
            }
        };
        let mut session = match runner.session() {
            Ok(session) => session,
            Err(fault) => return (Err(fault), None),
        };
        let result = attempt.play(conditions, &mut self.first_guesses, |rows, _| {
            let read = |answer: &str| conditions.palette.read(answer, conditions.rules.guesses());
            let answer = session.ask(conditions.question(number, rows), |answer| read(answer).is_ok())?;
            read(&answer)
                .map_err(|why| Fault::new(Cause::Illegal, format!("sent {}: {why}", quoted(&answer))))
        });
        if let Err(fault) = &result {
            session.dismiss(&fault.to_string());
        }
        let guesses = result.is_ok().then(|| attempt.game.rows().len());
        let secret = conditions.palette.digits(attempt.game.secret());
        let told = json!({"number": number, "won": result.is_ok(), "guesses": guesses, "secret": secret});
        session.tell(&Message::new("result", told));
        (result, Some(runner.release(session)))
    }

    /// A solver's games may wait long for their turn to be counted, so they carry only what will be kept.
    fn is_evidence(&mut self, transcript: &Transcript, is_forfeit: bool) -> bool {
        if is_forfeit {
            self.transcripts += 1;
            return self.transcripts <= TRANSCRIPTS_KEPT;
        }
        let lines = if self.stderr_lines < STDERR_LINES_KEPT { transcript.stderr().len() } else { 0 };
        self.stderr_lines += lines;
        lines > 0
    }

    /// Takes a logged game as its own, unless a guess in it is not the one that stands.
    pub(super) fn restore(&mut self, logged: &LoggedGame) -> Option<Outing> {
        let rows = logged.game.rows();
        let guesses = || rows.iter().enumerate().map(|(turn, row)| (&rows[..turn], row.guess));
        if guesses()
            .any(|(before, guess)| self.first_guesses.get(before).is_some_and(|&first| first != guess))
        {
            return None;
        }
        self.first_guesses.extend(guesses().map(|(before, guess)| (before.to_vec(), guess)));
        Some(self.count(logged))
    }

    fn count(&mut self, LoggedGame { game, foul, .. }: &LoggedGame) -> Outing {
        let is_retired = self.is_retired();
        self.games += 1;
        let has_stalled = foul.as_ref().is_some_and(|foul| foul.cause == Cause::Timeout);
        self.early_stalls += u64::from(has_stalled && self.games <= STALLS_BEFORE_RETIRING);
        Outing { foul: foul.clone(), has_moved: !game.rows().is_empty(), is_retired, ..Outing::default() }
    }
}
