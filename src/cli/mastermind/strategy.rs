//! `mastermind strategy`: a whole tree.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::count;
use deduce_files as files;
use deduce_mastermind::internal::Name;
use deduce_mastermind::{Board, Code, Lengths, Optimizer, Outcome, Part, Plan, Step, Strategy};

use super::lengths::{Claim, report, report_none};
use super::optimize::SearchFlags;
use super::out::Out;
use super::parts::Parts;
use super::setup::Setup;
use crate::cli::{Threads, wrong_call};
use crate::output::aside_if;
use crate::{interrupt, terminal};

/// From here on, a classic strategy takes minutes.
const SLOW_CODES: u64 = 500_000;

#[derive(Args)]
pub struct Build {
    /// How to guess
    #[arg(default_value = "auto", ignore_case = true, value_parser = super::name::parser())]
    name: Name,
    /// Find every secret within this many guesses. Optimal and search plan for it; the others only check
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    max_guesses: Option<u8>,
    /// Start with this guess. A proof is then of the best strategy that does
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    /// Save the strategy as JSON; - is stdout. A file that is better, or is something else, is moved aside
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    parts: Parts,
}

/// Takes a tree's steps as they come, counting them and saving them.
struct Sink<'a> {
    lengths: Lengths,
    out: Option<Out<'a>>,
}

impl Sink<'_> {
    fn take(&mut self, steps: &[Step]) -> Result<()> {
        self.lengths.add(steps);
        self.out.as_mut().map_or(Ok(()), |out| out.add(steps))
    }

    fn finish(self) -> Result<Lengths> {
        if let Some(out) = self.out {
            out.finish(&self.lengths)?;
        }
        Ok(self.lengths)
    }
}

impl Build {
    pub fn run(self) -> Result<()> {
        self.search.check(self.name)?;
        if self.parts.is_given() && self.name != Name::Optimal {
            return Err(wrong_call("--part and --merge are only for the strategy `optimal`"));
        }
        let (board, plan) = self.job()?;
        if let (Some(out), Some(checkpoint)) = (&self.out, &self.search.checkpoint)
            && files::resolve(out)? == files::resolve(checkpoint)?
        {
            return Err(wrong_call("--checkpoint needs another file than --out"));
        }
        self.threads.start()?;
        if let Some(part) = plan.part {
            return self.do_part(board, plan, part);
        }
        let (first, max_guesses) = (plan.first, plan.max_guesses);
        let claim = |is_proven| Claim {
            is_proven,
            first: first.map(|first| self.setup.palette().digits(first)),
            max_guesses,
        };
        let stdout_is_taken = self.out.as_deref().is_some_and(crate::cli::paths::is_standard_stream);
        let out = self.out.as_deref().map(|path| Out::new(path, board)).transpose()?;
        let mut sink = Sink { lengths: Lengths::default(), out };
        let is_proven = if self.name.plans_ahead() {
            let outcome = self.optimize(board, plan)?;
            let Some(steps) = outcome.steps else {
                interrupt::check()?;
                return aside_if(stdout_is_taken, || report_none(board, &claim(outcome.proven), self.json));
            };
            steps.chunks(1 << 16).try_for_each(|steps| sink.take(steps))?;
            outcome.proven
        } else {
            self.walk(board, first, &mut sink).map(|()| false)?
        };
        let lengths = sink.finish()?;
        aside_if(stdout_is_taken, || report(board, &lengths, Some(&claim(is_proven)), self.json));
        Ok(())
    }

    /// What the flags ask for. A merge takes what they leave open from its first part.
    fn job(&self) -> Result<(Board, Plan)> {
        let first = self.first.as_deref();
        let (board, mut plan, firsts) = match self.parts.job()? {
            Some((board, plan)) if !self.setup.is_given() => {
                (board, plan, self.setup.read_for(board, first.as_slice())?)
            }
            merged => {
                let (board, firsts) = self.setup.read(first.as_slice())?;
                (board, merged.map_or_else(Plan::default, |(_, plan)| plan), firsts)
            }
        };
        plan.first = firsts.first().copied().or(plan.first);
        plan.max_guesses = self.max_guesses.or(plan.max_guesses);
        plan.part = self.parts.part;
        Ok((board, plan))
    }

    fn do_part(&self, board: Board, plan: Plan, part: Part) -> Result<()> {
        interrupt::catch()?;
        if !self.search.watch(&self.search.optimizer(board, self.name, plan)?, Optimizer::run_part)? {
            return Err(interrupt::Interrupted.into());
        }
        match self.json {
            true => say!("{}", serde_json::json!({"part": part.to_string(), "finished": true})),
            false => say!("Part {part} of the proof for {board} is finished."),
        }
        Ok(())
    }

    fn optimize(&self, board: Board, plan: Plan) -> Result<Outcome> {
        interrupt::catch()?;
        let optimizer = self.search.optimizer(board, self.name, plan)?;
        self.parts.merge_into(&optimizer)?;
        self.search.watch(&optimizer, Optimizer::run)
    }

    fn walk(&self, board: Board, first: Option<Code>, sink: &mut Sink<'_>) -> Result<()> {
        let solver = self.name.solver(board, first).map_err(wrong_call)?;
        if board.secrets() > SLOW_CODES
            && !matches!(self.name, Name::Solver(Strategy::Auto | Strategy::FirstConsistent))
        {
            note!(
                "This strategy tries all {} at every step, which takes minutes. `auto` is far quicker.",
                count(board.secrets(), "code")
            );
        }
        // With a file, a stop is caught so that the unfinished one is removed.
        let stop = if sink.out.is_some() { interrupt::catch()? } else { Default::default() };
        let bar = terminal::progress(board.secrets(), "secrets");
        let mut take = |steps: &[Step]| {
            sink.take(steps)?;
            bar.set_position(sink.lengths.secrets());
            match self.max_guesses.map(usize::from).filter(|&most| sink.lengths.max() > most) {
                Some(most) => bail!(
                    "this strategy needs more than {} for some secrets; `optimal` plans for a limit",
                    count(most, "guess")
                ),
                None => Ok(()),
            }
        };
        let mut result = Ok(());
        solver.walk_until(&[], &stop, &mut |steps| {
            result = take(steps);
            result.is_ok()
        })?;
        let is_whole = sink.lengths.secrets() == board.secrets();
        if is_whole { result } else { result.and(interrupt::check()) }
    }
}
