//! Who chooses the guesses in `hint`, `solve` and the arena: a named strategy, or a saved one.

use std::ffi::OsString;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use deduce_mastermind::{Board, Code, Hint, Outcome, Plan, Row, SavedStrategy, SolveError, Solver};

use super::name::Name;
use super::optimize::Effort;
use super::setup::Setup;
use crate::cli::wrong_call;
use crate::files;

pub fn load(path: &Path) -> Result<SavedStrategy> {
    serde_json::from_reader(BufReader::new(files::open(path)?))
        .with_context(|| format!("{} cannot be read as a strategy", path.display()))
}

#[derive(Clone)]
enum Source {
    Named(Name),
    Saved(PathBuf),
}

fn source(text: OsString) -> Result<Source, String> {
    match Name::from_str(&text.to_string_lossy(), true) {
        Ok(name) => Ok(Source::Named(name)),
        Err(_) if Path::new(&text).exists() => Ok(Source::Saved(text.into())),
        Err(_) => Err(format!("there is no such file, and the names are {}", Name::listed())),
    }
}

#[derive(Args)]
pub struct StrategyFlags {
    /// How to guess: a name, as for `strategy`, or a file that it has saved
    #[arg(long, value_name = "NAME|FILE", default_value = "auto", value_parser = OsStringValueParser::new().try_map(source))]
    strategy: Source,
    #[command(flatten)]
    effort: Effort,
}

impl StrategyFlags {
    pub fn is_saved(&self) -> bool {
        matches!(self.strategy, Source::Saved(_))
    }

    /// Reads `texts` as codes. A saved strategy brings its own board.
    pub fn player(&self, setup: &Setup, texts: &[&str]) -> Result<(Player, Vec<Code>)> {
        match &self.strategy {
            Source::Named(name) => {
                self.effort.check(*name)?;
                let (board, codes) = setup.read(texts)?;
                Ok((Player::named(board, *name, &self.effort)?, codes))
            }
            Source::Saved(path) => {
                self.effort.check(Name::Auto)?;
                let saved = load(path)?;
                let board = saved.board();
                let codes = setup
                    .read_for(board, texts)
                    .with_context(|| format!("{} is for {board}", path.display()))?;
                let player = Player::named(board, Name::Auto, &self.effort)?;
                Ok((Player { tree: Some(Tree::Saved(saved)), ..player }, codes))
            }
        }
    }
}

enum Tree {
    Planned(Outcome),
    Saved(SavedStrategy),
}

/// A solver, and any whole strategy to follow for as long as the game stays on it.
pub struct Player {
    pub board: Board,
    solver: Solver,
    tree: Option<Tree>,
}

impl Player {
    pub fn named(board: Board, name: Name, effort: &Effort) -> Result<Self> {
        let solver = Solver::new(board, name.solver()).map_err(wrong_call)?;
        let planned = name.plans_ahead().then(|| effort.run(board, name, Plan::default())).transpose()?;
        Ok(Self { board, solver, tree: planned.map(Tree::Planned) })
    }

    fn guess_of_tree(&self, rows: &[Row]) -> Option<Code> {
        match self.tree.as_ref()? {
            Tree::Planned(outcome) => outcome.step_after(rows).map(|step| step.guess()),
            Tree::Saved(saved) => saved.after(rows).map(|branch| branch.guess()),
        }
        // A damaged file may hold any code, or the same one over and over.
        .filter(|&guess| self.board.check(guess).is_ok() && rows.iter().all(|row| row.guess != guess))
    }

    /// Whether there is a tree, and it does not have this game. `auto` then takes over.
    pub fn has_left_its_tree(&self, rows: &[Row]) -> bool {
        self.tree.is_some() && self.guess_of_tree(rows).is_none() && !rows.iter().any(|row| row.is_win())
    }

    pub fn hint(&self, rows: &[Row]) -> Result<Hint, SolveError> {
        self.solver.hint(rows).map(|hint| self.follow_tree(hint, rows))
    }

    /// The last guess is always one that can win.
    pub fn hint_within(&self, rows: &[Row], turns: Option<usize>) -> Result<Hint, SolveError> {
        let hint = self.solver.hint_within(rows, turns)?;
        let planned = self.follow_tree(hint.clone(), rows);
        Ok(if turns == Some(rows.len() + 1) && !planned.can_win { hint } else { planned })
    }

    fn follow_tree(&self, mut hint: Hint, rows: &[Row]) -> Hint {
        if let Some(guess) = self.guess_of_tree(rows) {
            hint.guess = guess;
            hint.can_win = rows.iter().all(|row| row.allows(guess));
        }
        hint
    }
}
