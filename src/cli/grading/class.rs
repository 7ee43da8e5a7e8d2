//! The flags for a class, and entering one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_grading::class::{
    self, CannotConfine, Choice, ClassError, Competitor, CompetitorKind, Confinement, Member, Terms, Trial,
};
use deduce_grading::report::{EarlierChoices, Extent, GameSetting, Games, Gradebook, Report};

use super::{Again, Memory};
use crate::cli::wrong_call;
use crate::interrupt;

pub const NO_CLASS_TO_DETECT: &str = "detect is only for the first PLAYER, with --class";

#[derive(Args)]
#[command(next_help_heading = "For a class")]
pub struct Class {
    /// A folder or archive of submissions, also from Moodle or Canvas. The first PLAYER says how to run each: detect, or
    /// a command
    #[arg(long, value_name = "PATH")]
    class: Option<PathBuf>,
    /// Give marks, from 0 at a built-in player's result to 100 at another player's, such as random:planner or
    /// "random:stdio:python3 solution.py". It implies --gauntlet
    #[arg(long, value_name = "LOW:HIGH")]
    marks: Option<String>,
    /// Give this much of the mark for legal play in the drills, and the rest for winning [default: 0]
    #[arg(long, value_name = "PERCENT", requires = "marks", value_parser = percent)]
    legal_share: Option<u8>,
    /// Write index.html, results.csv, any gradebook, and each entrant's evidence and feedback to this folder
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
    /// Moodle's grading worksheet, or Canvas's gradebook export. The report gets it back as gradebook.csv, with the marks
    #[arg(long, value_name = "FILE", requires_all = ["class", "marks", "report"])]
    gradebook: Option<PathBuf>,
    /// Which column of the gradebook gets the marks, if there are several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// A CSV file of student,command for any student whose program detect gets wrong. The report remembers them
    #[arg(long, value_name = "FILE", requires = "class")]
    commands: Option<PathBuf>,
    /// Let submissions read this file or folder too, such as the course's data or a toolchain. It may be repeated
    #[arg(long, value_name = "PATH", requires = "class")]
    allow: Vec<PathBuf>,
    /// Run submissions with your own rights, so that they can read and change your files
    #[arg(long, requires = "class")]
    unconfined: bool,
    /// Play only the game with this number, from 0, and show programs' stderr and fouls in full. It needs the run's --seed
    #[arg(long, value_name = "N", requires = "seed")]
    pub only: Option<u64>,
    /// Grade only this student, by name or id. In the class's report, only their row is replaced
    #[arg(long, value_name = "NAME", requires = "class")]
    pub entrant: Option<String>,
}

fn percent(text: &str) -> Result<u8, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|&share| share <= 100)
        .ok_or("expected a whole number from 0 to 100")
}

/// The class, or the first PLAYER alone if there is none.
pub struct Entered<T> {
    pub players: Vec<Competitor<T>>,
    /// How the class is run: `detect`, or a command.
    pub player: String,
    pub gradebook: Option<Gradebook>,
    /// Its programs need its temporary files for as long as they play.
    class: Option<class::Class>,
}

impl<T> Entered<T> {
    pub fn members(&self) -> &[Member] {
        self.class.as_ref().map_or(&[], |class| &class.members)
    }

    /// By entrant, what its logged games have to be of. So many `others` come between the class and its `references`.
    pub fn contents(&self, others: usize, references: &[Competitor<T>]) -> Vec<String> {
        let hash = |reference: &Competitor<T>| match &reference.kind {
            CompetitorKind::Program(program) => class::hash_of_command(program),
            _ => String::new(),
        };
        let class = self.members().iter().map(|member| member.submission.contents.clone());
        let all = class.chain(vec![String::new(); others]).chain(references.iter().map(hash));
        all.filter(|_| self.class.is_some()).collect()
    }

    /// The command that plays an entrant's game of that `number` again.
    pub fn again(&self, again: &Again, entrant: usize, number: u64) -> String {
        let submission = self.members().get(entrant).map(|member| &member.submission);
        let choice = submission.and_then(|submission| submission.choice.as_deref());
        again.command(number, submission.map(|submission| submission.student.name.as_str()), choice)
    }
}

/// What a class needs to know of the run that it enters.
pub struct Run<'a> {
    pub trial: Trial,
    pub memory: &'a Memory,
    pub timeout: Duration,
    pub threads: usize,
    pub log: Option<&'a Path>,
}

impl Run<'_> {
    /// `hidden` stays out of reach, whatever is `allowed`.
    pub fn terms(self, allowed: &[PathBuf], hidden: Vec<PathBuf>) -> Result<Terms> {
        for path in allowed {
            path.metadata().with_context(|| format!("cannot allow {}", deduce_files::name(path)))?;
        }
        let hidden = hidden.into_iter().chain(self.log.map(Into::into)).collect();
        Ok(Terms {
            command: None,
            choices: Vec::new(),
            confinement: Some(Confinement { allowed: allowed.into(), hidden }),
            trial: self.trial,
            memory: self.memory.bytes(),
            timeout: self.timeout,
            threads: self.threads,
            stop: interrupt::catch()?,
        })
    }
}

fn with_ways_forward(error: anyhow::Error) -> anyhow::Error {
    if error.is::<CannotConfine>() {
        let ways = "Grade on Linux 5.13 or later, or in WSL 2 on Windows. Or add --unconfined, which lets every submission read and change your files";
        anyhow::anyhow!("{error}. {ways}")
    } else if error.is::<ClassError>() {
        wrong_call(error)
    } else {
        error
    }
}

impl Class {
    /// What a report is of, for a run of so many `games`.
    pub fn games<B>(&self, setting: GameSetting, games: u64, references: &[Competitor<B>]) -> Games {
        let marks = references.iter().map(|player| player.name.clone()).collect();
        let extent = self.only.map_or(Extent::Games(games), Extent::Only);
        Games { setting, extent, marks, legal_share: self.legal_share.unwrap_or(0) }
    }

    pub fn is_given(&self) -> bool {
        self.class.is_some()
    }

    /// Fails unless the game that `--only` names is one of so many.
    pub fn check_only(&self, games: u64) -> Result<()> {
        match self.only {
            Some(number) if number >= games => {
                Err(wrong_call(format!("--only counts from 0, and the run has {}", count(games, "game"))))
            }
            _ => Ok(()),
        }
    }

    pub fn report(&self) -> Result<Option<Report<'_>>> {
        self.report.as_deref().map(|folder| Report::prepare(folder, self.entrant.is_some())).transpose()
    }

    /// From one secret or a few dice, a program can find a short seed, and so all the others.
    pub fn note_if_guessable(&self, seed: u64) {
        if self.is_given() && self.has_marks() && seed < 1 << 32 {
            note!("A program can guess a seed as short as {seed}. For marks that count, leave --seed out.");
        }
    }

    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The low and the high reference, or none. One game gives no marks.
    pub fn references<T>(
        &self,
        read: fn(&str) -> Result<Competitor<T>, String>,
    ) -> Result<Vec<Competitor<T>>> {
        let Some(marks) = self.marks.as_ref().filter(|_| self.only.is_none()) else { return Ok(Vec::new()) };
        let form =
            || wrong_call("--marks takes LOW:HIGH: a built-in player, and a built-in player or a command");
        let read = |player| read(player).map_err(|why| wrong_call(format!("in --marks: {why}")));
        let (low, high) =
            marks.split_once(':').filter(|_| class::program(marks).is_none()).ok_or_else(form)?;
        match [read(low)?, read(high)?] {
            [Competitor { kind: CompetitorKind::Detect, .. }, _]
            | [_, Competitor { kind: CompetitorKind::Detect, .. }] => Err(form()),
            players => Ok(players.into()),
        }
    }

    /// Those of `--commands`, then that of a regrade, then those that the report remembers.
    fn choices(&self, player: &str) -> Result<Vec<Choice>> {
        let mut choices = self.commands.as_deref().map_or(Ok(Vec::new()), Choice::read_all)?;
        let earlier = self.report.as_deref().map_or(Ok(EarlierChoices::default()), EarlierChoices::read)?;
        if let Some(name) =
            self.entrant.as_ref().filter(|_| player != "detect" && earlier.player.as_deref() != Some(player))
        {
            choices.push(Choice::named(name, player, "--entrant".into())?);
        }
        Ok(choices.into_iter().chain(earlier.choices).collect())
    }

    /// Builds and tries each submission, and lists what will run for whom.
    pub fn enter<T: Clone>(&self, first: &Competitor<T>, run: Run<'_>) -> Result<Entered<T>> {
        let Some(path) = &self.class else {
            return Ok(Entered {
                players: vec![first.clone()],
                player: first.name.clone(),
                gradebook: None,
                class: None,
            });
        };
        let (command, player) = match &first.kind {
            CompetitorKind::Program(program) => (
                Some(program.clone()),
                format!("{}:{}", if program.is_stdio() { "stdio" } else { "exec" }, program.command()),
            ),
            CompetitorKind::Detect => (None, "detect".into()),
            CompetitorKind::BuiltIn(_) => {
                return Err(wrong_call(
                    "with --class, the first PLAYER is how to run a submission: detect, or \"stdio:python3 bot.py\"",
                ));
            }
        };
        let gradebook = self
            .gradebook
            .as_deref()
            .map(|path| Gradebook::read(path, self.column.as_deref()))
            .transpose()?;
        let hidden = [&self.report, &self.gradebook, &self.commands].into_iter().flatten().cloned().collect();
        let mut terms = Terms { command, choices: self.choices(&player)?, ..run.terms(&self.allow, hidden)? };
        terms.confinement.take_if(|_| self.unconfined);
        let class = class::Class::read(path, self.entrant.as_deref(), &terms).map_err(with_ways_forward)?;
        interrupt::check()?;
        list(&class);
        if let Some(gradebook) = &gradebook {
            let students: Vec<_> = class.members.iter().map(|member| &member.submission.student).collect();
            let mismatches = gradebook.mismatches(&students)?;
            mismatches.iter().filter(|_| self.entrant.is_none()).for_each(|sentence| note!("{sentence}"));
        }
        let player_of = |Member { submission, program, .. }: &Member| Competitor {
            name: submission.student.name.clone(),
            kind: CompetitorKind::Program(program.clone()),
        };
        Ok(Entered {
            players: class.members.iter().map(player_of).collect(),
            player,
            gradebook,
            class: Some(class),
        })
    }
}

/// Those that did not answer come first.
fn list(class: &class::Class) {
    note!("{}:", count(class.members.len(), "submission"));
    let mut members: Vec<&Member> = class.members.iter().collect();
    members.sort_by_key(|member| member.trouble.is_none());
    for Member { submission, plan, trouble, .. } in members {
        let chosen = if submission.choice.is_some() { " (your choice)" } else { "" };
        let trouble = trouble.as_ref().map_or(String::new(), |trouble| format!(": {trouble}"));
        let doubt = submission.doubt.as_ref().map_or(String::new(), |doubt| format!(". Ambiguous: {doubt}"));
        note!("  {}: {plan}{chosen}{trouble}{doubt}", submission.student.name);
    }
    if !class.strays.is_empty() {
        note!("These files belong to no student, and were left out: {}.", join(&class.strays, ", "));
    }
}
