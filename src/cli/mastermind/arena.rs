//! `mastermind arena`: solvers on the same secrets.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum};
use deduce_mastermind::{Board, Lengths, Optimizer, Plan};
use deduce_table::Program;
use deduce_table::grading::{Codebreaker, Contest};

use super::grades::Grades;
use super::name::Name;
use super::optimize::Effort;
use super::setup::Setup;
use crate::cli::class::{Again, Class, Dossier, Kind, Memory, Player, report};
use crate::cli::{Seed, Threads, Timeout, wrong_call};
use crate::output::count;
use crate::{interrupt, terminal};

const USUAL_SECRETS: u64 = 10_000;
const MOST_SECRETS: u64 = 1_000_000;
/// How long the optimum is waited for.
const PROOF_TIME: Duration = Duration::from_secs(10);

fn player(text: &str) -> Result<Player<Name>, String> {
    Player::read(text, |name| {
        let refusal = |_| format!("a player is one of {}, or \"stdio:COMMAND\"", Name::listed());
        let strategy = Name::from_str(name, true).map_err(refusal)?;
        Ok((strategy, name.to_lowercase()))
    })
}

pub fn check_protocol(program: &Program) -> Result<()> {
    if program.is_stdio() {
        Ok(())
    } else {
        Err(wrong_call("Mastermind is not played over TCP; use \"stdio:COMMAND\""))
    }
}

#[derive(Args)]
pub struct Rules {
    /// A game that is not won in this many guesses is forfeited, and a forfeit counts as one more
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u8).range(1..=100))]
    turns: u8,
    #[command(flatten)]
    setup: Setup,
}

impl Rules {
    pub fn contest(&self, seed: u64, threads: usize, timeout: &Timeout) -> Result<Contest> {
        Ok(Contest {
            board: self.setup.board()?,
            palette: self.setup.palette(),
            turns: self.turns.into(),
            seed,
            threads,
            timeout: timeout.timeout,
            stop: interrupt::catch()?,
        })
    }
}

#[derive(Args)]
pub struct Arena {
    /// A strategy's name, such as knuth, or "stdio:COMMAND". NAME=PLAYER names it
    #[arg(required = true, value_name = "PLAYER", value_parser = player)]
    players: Vec<Player<Name>>,
    /// Secrets to play, drawn at random [default: all, up to 10,000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_SECRETS))]
    secrets: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    timeout: Timeout,
    #[command(flatten)]
    memory: Memory,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    class: Class,
    /// Changes nothing: every solver plays the same secrets on its own
    #[arg(long)]
    gauntlet: bool,
}

fn codebreaker(board: Board, player: &Player<Name>) -> Result<Codebreaker> {
    match player.kind {
        Kind::Program(ref program) => check_protocol(program).map(|()| Codebreaker::Program(program.clone())),
        Kind::BuiltIn(name) => {
            let player = super::player::Player::named(board, name, &Effort::default())?;
            interrupt::check()?;
            let guess =
                move |rows: &[_]| player.hint(rows).map(|hint| hint.guess).map_err(|error| error.to_string());
            Ok(Codebreaker::Inside(Box::new(guess)))
        }
    }
}

/// The least total over all secrets, if it can be proven in a few seconds.
fn optimum(board: Board) -> Option<u64> {
    let plan = Plan::default();
    let stop = plan.stop.clone();
    let optimizer = Optimizer::new(board, plan).ok()?;
    let (sender, finished) = mpsc::channel();
    let outcome = std::thread::scope(|scope| {
        scope.spawn(|| sender.send(optimizer.run()));
        let tick = Duration::from_millis(100);
        let mut ticks =
            (0..PROOF_TIME.div_duration_f64(tick) as u32).take_while(|_| !interrupt::is_stopped());
        let outcome = ticks.find_map(|_| finished.recv_timeout(tick).ok());
        stop.store(true, std::sync::atomic::Ordering::Relaxed);
        outcome
    });
    let mut lengths = Lengths::default();
    lengths.add(&outcome.filter(|outcome| outcome.proven)?.steps?);
    Some(lengths.total())
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let contest = self.rules.contest(self.seed.get()?, self.threads.count(), &self.timeout)?;
        self.threads.start()?;
        let members = self.class.members(self.players[0].clone())?;
        let players: Vec<_> =
            members.iter().chain(&self.players[1..]).map(|player| self.memory.limit_player(player)).collect();
        let mut secrets = contest.secrets(self.secrets.unwrap_or(USUAL_SECRETS));
        if let Some(only) = self.class.only {
            let games = count(secrets.len(), "game");
            let secret = secrets.iter().find(|&&(number, _)| number == only);
            secrets = vec![
                *secret
                    .ok_or_else(|| wrong_call(format!("--only counts from 0, and the run has {games}")))?,
            ];
        }
        let solvers =
            players.iter().map(|player| codebreaker(contest.board, player)).collect::<Result<Vec<_>>>()?;
        self.class.report.as_deref().map(report::prepare).transpose()?;

        let bar = terminal::progress((secrets.len() * solvers.len()) as u64, "games");
        let scores = contest.run(&solvers, &secrets, &|| bar.inc(1))?;
        bar.finish_and_clear();
        if scores.len() < solvers.len() {
            note!("Stopped after {} of {}.", count(scores.len(), "solver"), solvers.len());
        }
        let is_whole_board =
            secrets.len() as u64 == contest.board.secrets() && secrets.len() as u64 <= USUAL_SECRETS;
        let optimum = is_whole_board.then(|| optimum(contest.board)).flatten();

        let again = Again::new(contest.seed, self.class.is_given());
        let mut dossiers = Vec::new();
        for (position, (Player { name, .. }, score)) in players.iter().zip(&scores).enumerate() {
            let member = (position < members.len()).then_some(name.as_str());
            let commands =
                score.evidence.failures.iter().map(|failure| vec![again.command(failure.number, member)]);
            let dossier = Dossier {
                name,
                games: score.guesses.len() as u64,
                forfeits: score.forfeits.values().sum(),
                evidence: &score.evidence,
                drills: Vec::new(),
                commands: commands.collect(),
            };
            dossier.tell(self.class.only.is_some());
            if score.changes_of_mind > 0 {
                let times = count(score.changes_of_mind, "time");
                note!(
                    "{name} gave another guess for the same rows {times}. Its first one was played each time."
                );
            }
            dossiers.push(dossier);
        }
        let names = players.iter().map(|player| player.name.as_str());
        let grades = Grades {
            contest: &contest,
            secrets: secrets.len(),
            optimum,
            scores: names.zip(&scores).collect(),
        };
        grades.print(self.json, self.csv)?;
        let Some(folder) = &self.class.report else { return Ok(()) };
        for (dossier, solver) in dossiers.iter_mut().zip(&solvers) {
            if let Codebreaker::Program(program) = solver
                && !interrupt::is_stopped()
            {
                dossier.drills = contest.drill(program, false);
            }
        }
        grades.report(dossiers).write(folder)
    }
}
