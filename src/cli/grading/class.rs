//! The flags for a class, and entering one.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use deduce_answers::english::{count, join};
use deduce_grading::class::{self, ClassError, Competitor, CompetitorKind, Submission};
use deduce_grading::report::{Extent, GameSetting, Games, Report};

use crate::cli::wrong_call;

pub const NO_CLASS_TO_DETECT: &str = "detect is only for the first PLAYER, with --class";

#[derive(Args)]
#[command(next_help_heading = "For a class")]
pub struct Class {
    /// A folder or zip file of submissions, also from Moodle, Canvas or GitHub Classroom. The first PLAYER says how to
    /// run each: detect, or a command
    #[arg(long, value_name = "PATH")]
    class: Option<PathBuf>,
    /// Give marks, from 0 at one built-in player's result to 100 at another's, such as random:planner. It implies --gauntlet
    #[arg(long, value_name = "LOW:HIGH")]
    marks: Option<String>,
    /// Write index.html, results.csv, any gradebook, and each entrant's evidence and feedback to this folder
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
    /// Play only the game with this number, from 0, and show programs' stderr and fouls in full. It needs the run's --seed
    #[arg(long, value_name = "N", requires = "seed")]
    pub only: Option<u64>,
    /// Enter only this one of the class, by name or id. In a report of the class, only its row is replaced
    #[arg(long, value_name = "NAME", requires = "class")]
    pub entrant: Option<String>,
}

/// The class, or the first PLAYER alone if there is none.
pub struct Entered<T> {
    pub players: Vec<Competitor<T>>,
    /// Its programs may need its temporary files for as long as they play.
    class: Option<class::Class>,
}

impl<T> Entered<T> {
    pub fn submissions(&self) -> Vec<Submission> {
        self.class.iter().flat_map(|class| &class.members).map(|member| member.submission.clone()).collect()
    }

    pub fn contents(&self) -> Vec<String> {
        self.submissions().into_iter().map(|submission| submission.contents).collect()
    }

    pub fn name_of(&self, entrant: usize) -> Option<&str> {
        self.players.get(entrant).map(|player| player.name.as_str())
    }
}

impl Class {
    /// What a report is of, for a run of so many `games`.
    pub fn games<B>(&self, setting: GameSetting, games: u64, references: &[Competitor<B>]) -> Games {
        let marks = references.iter().map(|player| player.name.clone()).collect();
        Games { setting, extent: self.only.map_or(Extent::Games(games), Extent::Only), marks }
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

    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// The low and the high reference, or none. One game gives no marks.
    pub fn references<T>(
        &self,
        read: fn(&str) -> Result<Competitor<T>, String>,
    ) -> Result<Vec<Competitor<T>>> {
        let Some(marks) = self.marks.as_ref().filter(|_| self.only.is_none()) else { return Ok(Vec::new()) };
        let players = marks
            .split(':')
            .map(read)
            .collect::<Result<Vec<_>, _>>()
            .map_err(|why| wrong_call(format!("in --marks: {why}")))?;
        if players.len() != 2
            || !players.iter().all(|player| matches!(player.kind, CompetitorKind::BuiltIn(_)))
        {
            return Err(wrong_call("--marks takes two built-in players, as LOW:HIGH"));
        }
        Ok(players)
    }

    /// Lists what will run for whom. `keyword` is a key of the game's asks.
    pub fn enter<T: Clone>(&self, first: &Competitor<T>, keyword: &str) -> Result<Entered<T>> {
        let Some(path) = &self.class else {
            return Ok(Entered { players: vec![first.clone()], class: None });
        };
        crate::interrupt::catch()?;
        let class = class::Class::read(path, &first.kind, keyword, self.entrant.as_deref())
            .map_err(|error| if error.is::<ClassError>() { wrong_call(error) } else { error })?;
        let mut players = Vec::new();
        note!("{}:", count(class.members.len(), "submission"));
        for class::Member { submission, program, plan } in &class.members {
            note!("  {}: {plan}", submission.student.name);
            players.push(Competitor {
                name: submission.student.name.clone(),
                kind: CompetitorKind::Program(program.clone()),
            });
        }
        if !class.strays.is_empty() {
            note!("Nobody's, and left out: {}.", join(&class.strays, ", "));
        }
        Ok(Entered { players, class: Some(class) })
    }
}
