//! `mastermind check`, and the file of `--proof` that it checks.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use deduce_answers::english::count;
use deduce_files::{self as files, Draft};
use deduce_mastermind::internal::{Rules, check_provable, write_proof};
use deduce_mastermind::{Optimizer, Outcome, Plan};
use serde_json::json;

use crate::cli::{Threads, wrong_call};
use crate::{interrupt, terminal};

const MOST_KIB: u64 = 8 << 20;
const FIRST_WORD: &str = "deduce-proof ";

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
        let text = files::read_text(&self.file, MOST_KIB)?;
        let theorem = deduce_checker::check(&text, self.threads.count(), claims_bar())
            .with_context(|| format!("nothing is proven by {}", files::name(&self.file)))?;
        let deduce_checker::Theorem { rules, first, max_guesses, total, claims } = &theorem;
        let deduce_checker::Rules { pegs, colors, repeats, replies, hard, free_guesses } = *rules;
        if self.json {
            let mut value = json!({"pegs": pegs, "colors": colors, "repeats": repeats, "first": first,
                "max_guesses": max_guesses, "total": total, "claims": claims});
            if replies != deduce_checker::Replies::Counts || hard || free_guesses {
                value["replies"] = format!("{replies:?}").to_lowercase().into();
                value["hard"] = hard.into();
                value["free_guesses"] = free_guesses.into();
            }
            say!("{value}");
        } else {
            say!("{theorem}\nChecked: {}.", count(*claims, "claim"));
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

    pub fn write(mut self, optimizer: &Optimizer, outcome: &Outcome) -> Result<()> {
        let text = write_proof(optimizer, outcome, &claims_bar());
        interrupt::check().with_context(|| format!("{} is not written", files::name(self.path)))?;
        self.draft.write(&text?)?;
        if !files::is_empty_or_begins_with(self.path, FIRST_WORD) {
            note!("What was there is now {}.", files::name(&self.draft.move_old_file_aside()?));
        }
        self.draft.commit()?;
        note!("The proof is in {0}. `deduce mastermind check {0}` checks it.", files::name(self.path));
        Ok(())
    }
}
