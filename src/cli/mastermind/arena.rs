//! `mastermind arena`: solvers on the same secrets.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use deduce_answers::english::count;
use deduce_grading::Tournament;
use deduce_grading::class::{Competitor, CompetitorKind};
use deduce_grading::mastermind::{Codebreaker, Conditions, Field, LoggedGame, MOST_SECRETS, USUAL_SECRETS};
use deduce_grading::report::GameSetting;
use deduce_mastermind::{Rules, SavedStrategy, Strategy};
use deduce_referee::Program;

use super::optimize::SearchFlags;
use super::player::{Source, source};
use super::setup::Setup;
use crate::cli::grading::run::{self, Logging};
use crate::cli::grading::{Again, Class, Grades, Memory, NO_CLASS_TO_DETECT, Run};
use crate::cli::log::LogFlag;
use crate::cli::{Seed, Threads, Timeout, wrong_call};
use crate::interrupt;

fn player(text: &str) -> Result<Competitor<Source>, String> {
    Competitor::read(text, |name| match source(name.into()) {
        Ok(named @ Source::Named(_)) => Ok((named, name.to_lowercase())),
        Ok(saved) => Ok((saved, name.into())),
        Err(_) => Err(format!(
            "a player is one of {}, a saved strategy's file, or \"stdio:COMMAND\"",
            Strategy::listed()
        )),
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
pub struct GameFlags {
    /// A game that is not won in this many guesses is forfeited, and a forfeit counts as one more [default: twice the usual limit, so 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    turns: Option<u8>,
    #[command(flatten)]
    setup: Setup,
}

impl GameFlags {
    pub fn conditions(&self, seed: u64, threads: usize, timeout: &Timeout) -> Result<Conditions> {
        self.conditions_under(self.setup.rules()?, seed, threads, timeout)
    }

    fn conditions_under(
        &self,
        rules: Rules,
        seed: u64,
        threads: usize,
        timeout: &Timeout,
    ) -> Result<Conditions> {
        Ok(Conditions {
            rules,
            palette: self.setup.palette(),
            turns: self.turns.map_or(2 * rules.usual_turns(), usize::from),
            seed,
            threads,
            timeout: timeout.timeout,
            stop: interrupt::catch()?,
        })
    }
}

#[derive(Args)]
pub struct Arena {
    /// A strategy's name, such as knuth, a file that `strategy --out` saved, or "stdio:COMMAND". NAME=PLAYER names it
    #[arg(required = true, value_name = "PLAYER", value_parser = player)]
    players: Vec<Competitor<Source>>,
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
    log: LogFlag,
    /// Continue a run from the games in --log
    #[arg(long, requires = "log", conflicts_with = "only")]
    resume: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    class: Class,
    /// Has no effect here, as every solver already plays the same secrets on its own
    #[arg(long)]
    gauntlet: bool,
}

/// The saved strategies among the players, by their files.
type Trees<'a> = Vec<(&'a Path, Arc<SavedStrategy>)>;

fn load<'a>(players: impl Iterator<Item = &'a Competitor<Source>>) -> Result<Trees<'a>> {
    let paths = players.filter_map(|player| match &player.kind {
        CompetitorKind::BuiltIn(Source::Saved(path)) => Some(path.as_path()),
        _ => None,
    });
    paths.map(|path| Ok((path, Arc::new(deduce_files::load_strategy(path)?)))).collect()
}

/// A saved strategy brings its own rules, which the flags and the other saved ones must not contradict.
fn rules(setup: &Setup, trees: &Trees<'_>) -> Result<Rules> {
    let Some((first, rules)) = trees.first().map(|(path, tree)| (deduce_files::name(path), tree.rules()))
    else {
        return setup.rules();
    };
    setup.read_for(rules, &[]).with_context(|| format!("{first} is for {rules}"))?;
    match trees.iter().find(|(_, tree)| tree.rules() != rules) {
        Some((path, other)) => Err(wrong_call(format!(
            "{first} is for {rules}, but {} is for {}",
            deduce_files::name(path),
            other.rules()
        ))),
        None => Ok(rules),
    }
}

fn codebreaker(rules: Rules, trees: &Trees<'_>, player: &Competitor<Source>) -> Result<Codebreaker> {
    match player.kind {
        CompetitorKind::Program(ref program) => {
            check_protocol(program).map(|()| Codebreaker::Program(program.clone()))
        }
        CompetitorKind::Detect => Err(wrong_call(NO_CLASS_TO_DETECT)),
        CompetitorKind::BuiltIn(Source::Saved(ref path)) => {
            let (_, tree) = trees.iter().find(|(loaded, _)| loaded == path).expect("every file was loaded");
            Ok(Codebreaker::saved(tree.clone()))
        }
        CompetitorKind::BuiltIn(Source::Named(name)) => {
            let solver = SearchFlags::default().solver(rules, name, false)?;
            interrupt::check()?;
            let guess = move |rows: &[_]| solver.guess(rows).map_err(|error| error.to_string());
            Ok(Codebreaker::Inside(Box::new(guess)))
        }
    }
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let logging =
            Logging { flag: &self.log, resumes: self.resume, is_regrade: self.class.entrant.is_some() };
        let references = self.class.references(player)?;
        let trees = load(self.players.iter().chain(&references))?;
        let mut conditions = self.game.conditions_under(
            rules(&self.game.setup, &trees)?,
            0,
            self.threads.count(),
            &self.timeout,
        )?;
        let Conditions { timeout, threads, .. } = conditions;
        let run =
            Run { trial: conditions.trial(), memory: &self.memory, timeout, threads, log: self.log.path() };
        let (entered, report) = (self.class.enter(&self.players[0], run)?, self.class.report()?);
        let seed = logging.seed::<LoggedGame>(&self.seed, report.as_ref())?;
        conditions.seed = seed;
        self.class.note_if_guessable(seed);
        self.threads.start()?;
        let mut secrets = conditions.secrets(self.secrets.unwrap_or(USUAL_SECRETS));
        self.class.check_only(secrets.len() as u64)?;
        secrets.retain(|&(number, _)| self.class.only.is_none_or(|only| only == number));
        let entrant = |player: &Competitor<Source>| {
            Ok((
                player.name.clone(),
                codebreaker(conditions.rules, &trees, &self.memory.limit_player(player))?,
            ))
        };
        let entrants = entered
            .players
            .iter()
            .chain(&self.players[1..])
            .chain(&references)
            .map(entrant)
            .collect::<Result<Vec<_>>>()?;
        let setting = GameSetting::Mastermind { rules: conditions.rules, turns: conditions.turns };
        let games = self.class.games(setting, secrets.len() as u64, &references);

        let mut tournament =
            Tournament::new(Field::new(&conditions, &entrants, secrets).with_class(entered.members().len()))
                .of_submissions(entered.contents(self.players.len() - 1, &references));
        let grades = Grades::begin(&entered, report, (games, seed), &tournament)?;
        logging.play(&mut tournament, "size, rules, --secrets, --turns")?;
        let mut ranking = tournament.ranking();
        let records = &tournament.records()[..ranking.placings.len()];
        run::note_if_stopped(records.len() as u64, entrants.len() as u64, "solver");

        let again = Again::new(seed, self.class.is_given(), self.class.is_given());
        let dossiers = run::tell(records, self.class.only.is_some(), |entrant, failure| {
            vec![entered.again(&again, entrant, failure.number)]
        });
        for (record, changes) in
            records.iter().zip(tournament.changes_of_mind()).filter(|&(_, times)| times > 0)
        {
            let (name, times) = (&record.name, count(changes, "time"));
            note!("{name} gave another guess for the same rows {times}. Its first one was played each time.");
        }
        grades.mark(&mut ranking, records, records.len() == entrants.len())?;
        run::print(&ranking, self.json, self.csv)?;
        grades.write(&ranking, dossiers)?;
        Ok(tournament.finish()?)
    }
}
