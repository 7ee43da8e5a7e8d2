//! `mastermind check`, and the file of `--proof` that it checks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use deduce_answers::english::count;
use deduce_files::{self as files, Draft};
use deduce_mastermind::internal::{Rules, check_provable, write_proof};
use deduce_mastermind::{Optimizer, Outcome, Plan};

use crate::cli::paths::note_kept;
use crate::cli::{Threads, wrong_call};
use crate::{interrupt, terminal};

#[derive(Args)]
pub struct Check {
    /// A proof written by `strategy optimal --proof`
    file: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// Shows how many claims are done, of how many.
fn claims_bar() -> impl Fn(usize, usize) {
    let bar = terminal::progress(0, "claims");
    move |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    }
}

impl Check {
    pub fn run(self) -> Result<()> {
        let text = files::read_proof(&self.file)?;
        let theorem = deduce_checker::check(&text, self.threads.count(), claims_bar())
            .with_context(|| format!("nothing is proven by {}", files::name(&self.file)))?;
        if self.json {
            say!("{}", deduce_answers::mastermind::proven(&theorem));
        } else {
            say!("{theorem}\nChecked: {}.", count(theorem.claims, "claim"));
        }
        Ok(())
    }
}

/// A proof that is yet to be written. It is begun before the search, so that a file that cannot be saved costs no time.
pub struct ProofFile<'a> {
    path: &'a Path,
    draft: Draft<'a>,
}

impl<'a> ProofFile<'a> {
    pub fn new(path: &'a Path, rules: Rules, plan: &Plan) -> Result<Self> {
        check_provable(rules, plan.max_guesses).map_err(wrong_call)?;
        Ok(Self { path, draft: Draft::new(path)? })
    }

    pub fn write(self, optimizer: &Optimizer, outcome: &Outcome) -> Result<()> {
        let text = write_proof(optimizer, outcome, &claims_bar());
        interrupt::check().with_context(|| format!("{} is not written", files::name(self.path)))?;
        note_kept(files::save_proof(self.draft, &text?)?);
        note!("The proof is in {0}. `deduce mastermind check {0}` checks it.", files::name(self.path));
        Ok(())
    }
}
