//! Who chooses the guesses in `hint`, `solve` and the arena: a named strategy, or a saved one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use deduce_mastermind::{Code, Solver, Strategy};

use super::optimize::{SearchFlags, refusal};
use super::setup::Setup;
use crate::cli::wrong_call;
use crate::terminal::progress::doing;

#[derive(Clone)]
pub enum Source {
    Named(Strategy),
    Saved(PathBuf),
}

pub fn source(text: OsString) -> Result<Source, String> {
    match text.to_string_lossy().parse() {
        Ok(name) => Ok(Source::Named(name)),
        Err(_) if Path::new(&text).exists() => Ok(Source::Saved(text.into())),
        Err(_) => Err(format!("there is no such file, and the names are {}", Strategy::listed())),
    }
}

#[derive(Args)]
pub struct StrategyFlags {
    /// How to guess: a name, as for `strategy`, or a file that it has saved
    #[arg(long, value_name = "NAME|FILE", default_value = "auto", value_parser = OsStringValueParser::new().try_map(source))]
    strategy: Source,
    #[command(flatten)]
    search: SearchFlags,
}

impl StrategyFlags {
    pub fn is_saved(&self) -> bool {
        matches!(self.strategy, Source::Saved(_))
    }

    /// As `--json` gives it.
    pub fn name(&self) -> &'static str {
        match self.strategy {
            Source::Named(name) => name.as_str(),
            Source::Saved(_) => "saved",
        }
    }

    /// Reads `texts` as codes, for a game that may have begun. A saved strategy brings its own rules.
    pub fn solver(&self, setup: &Setup, texts: &[&str], has_begun: bool) -> Result<(Solver, Vec<Code>)> {
        match &self.strategy {
            Source::Named(name) => {
                let (rules, codes) = setup.read(texts)?;
                Ok((self.search.solver(rules, *name, has_begun)?, codes))
            }
            Source::Saved(path) => {
                let saved = doing("Reading the strategy", || deduce_files::load_strategy(path))?;
                let rules = saved.rules();
                self.search.job(rules, Strategy::Auto).check().map_err(|misfit| refusal(misfit.into()))?;
                let codes = setup
                    .read_for(rules, texts)
                    .with_context(|| format!("{} is for {rules}", path.display()))?;
                Ok((Solver::following(saved, Strategy::Auto).map_err(wrong_call)?, codes))
            }
        }
    }
}
