//! The arena of Mastermind: every solver gets the same secrets.
//!
//! One process plays all the games, so it could learn which secrets are left. To make that useless, a solver's
//! first guess in a position stands for the whole run. When a position is new, no earlier secret fits its
//! rows, or that game would have reached it. So the earlier games say nothing about the secret there.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use deduce_clue::Rng;
use deduce_mastermind::{Board, Code, Game, Palette, Row, Status};
use serde_json::{Value, json};

use crate::drill::Drilled;
use crate::evidence::{self, Evidence, STALLS_BEFORE_RETIRING};
use crate::program::{Runner, Transcript};
use crate::ranks::HeadToHead;
use crate::stdio::{Message, Session};
use crate::text::quoted;
use crate::workers::Workers;
use crate::{Cause, Fault, Program};

/// Gives the guess that follows some rows.
pub type Guesser = Box<dyn Fn(&[Row]) -> Result<Code, String> + Send + Sync>;

/// A solver in the arena.
pub enum Codebreaker {
    /// It plays inside this process, and is asked once for each position.
    Inside(Guesser),
    /// A program on stdio.
    Program(Program),
}

/// The conditions of a run.
pub struct Contest {
    /// The size of the game.
    pub board: Board,
    /// How codes are written for programs.
    pub palette: Palette,
    /// A game that is not won in so many guesses is forfeited.
    pub turns: usize,
    /// Settles the secrets and their order.
    pub seed: u64,
    /// How many solvers play at once.
    pub threads: usize,
    /// A program's time for each guess.
    pub timeout: Duration,
    /// Setting this ends the run early.
    pub stop: Arc<AtomicBool>,
}

/// One solver's results.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// By game. A forfeit counts one more than the limit, so that it never pays.
    pub guesses: Vec<usize>,
    /// Its forfeits.
    pub forfeits: BTreeMap<Cause, u64>,
    /// Its slowest guess.
    pub slowest: Duration,
    /// How often it answered a position otherwise than the first time.
    pub changes_of_mind: u64,
    /// 1 plus the number of solvers that are better beyond chance.
    pub rank: usize,
    /// What went wrong.
    pub evidence: Evidence,
}

impl Score {
    /// The guesses of all games.
    pub fn total(&self) -> usize {
        self.guesses.iter().sum()
    }
}

/// One solver in the middle of a run.
struct Attempt<'a> {
    contest: &'a Contest,
    first_guesses: HashMap<Vec<Row>, Code>,
    score: Score,
}

impl Contest {
    /// `count` different secrets in a drawn order, or all if there are no more, each with its game's number.
    pub fn secrets(&self, count: u64) -> Vec<(u64, Code)> {
        let secrets: Vec<Code> = if count.saturating_mul(2) > self.board.secrets() {
            let mut all: Vec<Code> = self.board.codes().collect();
            Rng::new(self.seed, 0).shuffle(&mut all);
            all
        } else {
            let mut seen = HashSet::new();
            let drawn = (0..).map(|game| self.board.secret(self.seed, game));
            drawn.filter(|&secret| seen.insert(secret)).take(count as usize).collect()
        };
        (0..count).zip(secrets).collect()
    }

    /// Calls `progress` after each game. After a stop, gives those that had finished, from the first on.
    pub fn run(
        &self,
        solvers: &[Codebreaker],
        secrets: &[(u64, Code)],
        progress: &(dyn Fn() + Sync),
    ) -> io::Result<Vec<Score>> {
        let mut scores = Vec::new();
        let play = |solver: u64| Ok(self.play_all(&solvers[solver as usize], secrets, progress));
        Workers { threads: self.threads.max(1), batch: 1, stop: &self.stop }.run(
            0..solvers.len() as u64,
            play,
            |score| {
                scores.push(score);
                Ok(())
            },
        )?;
        let quicker = |a: usize, b: usize| {
            scores[a].guesses.iter().zip(&scores[b].guesses).filter(|(a, b)| a < b).count()
        };
        let head_to_head = HeadToHead::new(scores.len(), |a, b| quicker(a, b) as u64);
        let ranks = head_to_head.ranks(|better, worse| scores[better].total() < scores[worse].total());
        Ok(scores.into_iter().zip(ranks).map(|(score, rank)| Score { rank, ..score }).collect())
    }

    fn play_all(&self, solver: &Codebreaker, secrets: &[(u64, Code)], progress: &dyn Fn()) -> Score {
        let mut attempt = Attempt::new(self);
        let secrets =
            secrets.iter().take_while(|_| !self.stop.load(Ordering::Relaxed)).inspect(|_| progress());
        match solver {
            Codebreaker::Inside(guesser) => {
                secrets.for_each(|&(number, secret)| attempt.play_inside(guesser, number, secret))
            }
            Codebreaker::Program(program) => {
                let runner = Runner::new(program, self.timeout, &self.stop);
                secrets.for_each(|&(number, secret)| attempt.play_program(&runner, number, secret));
            }
        }
        attempt.score
    }

    /// Takes a program through the secrets that solvers most often get wrong, each with a new process.
    pub fn drill(&self, program: &Program, goes_on_after_stall: bool) -> Vec<Drilled> {
        let (pegs, colors) = (self.board.pegs() as u8, self.board.colors() as u8);
        let code = |color: &dyn Fn(u8) -> u8| Code::new(&(0..pegs).map(color).collect::<Vec<_>>());
        let drills = [
            ("the first colour on every peg", code(&|_| 0)),
            ("the last colour on every peg", code(&|_| colors - 1)),
            ("colours in rising order", code(&|peg| peg % colors)),
            ("colours in falling order", code(&|peg| colors - 1 - peg % colors)),
            ("two colours in turn", code(&|peg| (colors - 1) * (peg % 2))),
        ];
        let possible = drills.into_iter().filter_map(|(title, secret)| {
            Some((title, vec![secret.ok().filter(|&secret| self.board.check(secret).is_ok())?]))
        });
        let in_a_row =
            ("three games in one process", (0..3).map(|game| self.board.secret(0, game)).collect());
        let mut results = Vec::new();
        for (title, secrets) in possible.chain([in_a_row]) {
            let secrets: Vec<_> = (0..).zip(secrets).collect();
            let score = self.play_all(&Codebreaker::Program(program.clone()), &secrets, &|| {});
            let foul = score.evidence.failures.first().map(|failure| failure.explanation.clone());
            results.push(Drilled { title: title.into(), foul });
            if !goes_on_after_stall && score.forfeits.contains_key(&Cause::Timeout) {
                break;
            }
        }
        results
    }

    fn question(&self, number: u64, rows: &[Row]) -> Value {
        let row = |row: &Row| json!({"guess": self.palette.digits(row.guess), "correct": row.reply.correct, "misplaced": row.reply.misplaced});
        json!({
            "game": "mastermind",
            "number": number,
            "seed": Rng::new(self.seed, 1).seed_for_program(),
            "pegs": self.board.pegs(),
            "colors": self.board.colors(),
            "repeats": self.board.repeats(),
            "digits": &(if self.palette.counts_from_zero() { "0123456789" } else { "1234567890" })[..self.board.colors()],
            "turns": self.turns,
            "rows": rows.iter().map(row).collect::<Value>(),
        })
    }
}

impl<'a> Attempt<'a> {
    fn new(contest: &'a Contest) -> Self {
        Self { contest, first_guesses: HashMap::new(), score: Score::default() }
    }

    /// Gives the number of guesses. `guess` is told the guess that stands in the position, if there is one.
    fn play(
        &mut self,
        secret: Code,
        mut guess: impl FnMut(&[Row], Option<Code>) -> Result<Code, Fault>,
    ) -> Result<usize, Fault> {
        let Contest { board, turns, palette, .. } = self.contest;
        let mut game = Game::new(*board, secret, Some(*turns)).expect("the secret is one of the board's");
        while game.status() == Status::Playing {
            let position = game.rows().to_vec();
            let standing = self.first_guesses.get(&position).copied();
            let started = Instant::now();
            let answer = guess(&position, standing)?;
            self.score.slowest = self.score.slowest.max(started.elapsed());
            self.score.changes_of_mind += u64::from(standing.is_some_and(|first| first != answer));
            let played = standing.unwrap_or(answer);
            game.guess(played).map_err(|rule| {
                Fault::new(Cause::Illegal, format!("sent {}: {rule}", palette.digits(played)))
            })?;
            self.first_guesses.insert(position, played);
            self.score.evidence.has_moved = true;
        }
        match game.status() {
            Status::Won => Ok(game.rows().len()),
            _ => Err(Fault::new(Cause::Illegal, format!("did not find the secret in {turns} guesses"))),
        }
    }

    fn play_inside(&mut self, guesser: &Guesser, number: u64, secret: Code) {
        let ask = |rows: &[Row]| guesser(rows).map_err(|why| Fault::new(Cause::Illegal, why));
        let played = self.play(secret, |rows, standing| standing.map_or_else(|| ask(rows), Ok));
        self.count(number, secret, played, None);
    }

    fn play_program(&mut self, runner: &Runner, number: u64, secret: Code) {
        let session =
            if self.score.evidence.is_retired { Err(evidence::retired()) } else { runner.session() };
        let mut session = match session {
            Ok(session) => session,
            Err(fault) => return self.count(number, secret, Err(fault), None),
        };
        let contest = self.contest;
        let played = self.play(secret, |rows, _| ask_program(contest, &mut session, number, rows));
        if let Err(fault) = &played {
            session.dismiss(&fault.to_string());
        }
        let (won, guesses) = (played.is_ok(), played.as_ref().ok());
        let result = json!({"number": number, "won": won, "guesses": guesses, "secret": contest.palette.digits(secret)});
        session.tell(&Message::new("result", result));
        self.count(number, secret, played, Some(runner.release(session)));
    }

    fn count(
        &mut self,
        number: u64,
        secret: Code,
        played: Result<usize, Fault>,
        transcript: Option<Transcript>,
    ) {
        let score = &mut self.score;
        let secret = self.contest.palette.digits(secret);
        let foul = played.as_ref().err().map(|fault| format!("{fault}. The secret was {secret}"));
        score.evidence.add(number, foul.as_deref(), transcript);
        if let Err(fault) = &played {
            *score.forfeits.entry(fault.cause()).or_default() += 1;
        }
        score.guesses.push(played.unwrap_or(self.contest.turns + 1));
        if score.guesses.len() as u64 == STALLS_BEFORE_RETIRING {
            score.evidence.is_retired = score.forfeits.get(&Cause::Timeout) == Some(&STALLS_BEFORE_RETIRING);
        }
    }
}

fn ask_program(contest: &Contest, session: &mut Session, number: u64, rows: &[Row]) -> Result<Code, Fault> {
    let answer = session.ask(contest.question(number, rows))?;
    let code = contest.palette.read(&answer, contest.board);
    code.map_err(|why| Fault::new(Cause::Illegal, format!("sent {}: {why}", quoted(&answer))))
}
