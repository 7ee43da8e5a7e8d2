//! `mastermind strategy`: a whole tree.

use std::num::NonZeroU8;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;
use deduce_answers::english::count;
use deduce_files as files;
use deduce_mastermind::{Node, Plan, Shard, Solver, Strategy};
use deduce_study::{Found, Job, Limit, job_of_parts};

use super::lengths::{Claim, Goal, report, report_none};
use super::optimize::{SearchFlags, refusal, warn_if_long, watch};
use super::out::Out;
use super::proof::claims_bar;
use super::setup::Setup;
use crate::cli::paths::{is_standard_stream, lasting_path, note_kept};
use crate::cli::{Threads, wrong_call};
use crate::output::aside_if;
use crate::{interrupt, terminal};

/// From here on, a classic strategy takes long enough to be worth a word.
const SLOW_CODES: u64 = 500_000;

fn limit(text: &str) -> Result<Limit, &'static str> {
    match text.parse() {
        Ok(guesses) => Ok(Limit::Guesses(guesses)),
        _ if text == "fewest" => Ok(Limit::Fewest),
        _ => Err("give a number from 1 to 255, or `fewest`"),
    }
}

#[derive(Args)]
pub struct Build {
    /// How to guess
    #[arg(default_value = "auto", ignore_case = true, value_parser = super::name::parser())]
    name: Strategy,
    /// Find every secret within this many guesses. Optimal, search and least-worst-case plan for it; the others only check.
    /// With `fewest`, optimal finds the least limit that can be met
    #[arg(long, value_name = "N|fewest", value_parser = limit)]
    max_guesses: Option<Limit>,
    /// Start with this guess. A proof is then of the best strategy that does
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    /// Save the strategy as JSON; - is stdout. A file that is better, or is something else, is moved aside
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// With optimal or least-worst-case: also write a proof, for `deduce mastermind check`
    #[arg(long, value_name = "FILE", conflicts_with = "part", value_parser = lasting_path())]
    proof: Option<PathBuf>,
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

#[derive(Args)]
#[command(next_help_heading = "For a proof on a cluster")]
struct Parts {
    /// Do share K of N of the proof, from 1, and keep it in --checkpoint. It needs no other part
    #[arg(long, value_name = "K/N", requires = "checkpoint", conflicts_with_all = ["merge", "out"])]
    part: Option<Shard>,
    /// Finish the proof from the checkpoints of all its parts. They also give the board
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let job = self.job()?;
        self.threads.start()?;
        // Otherwise a stop simply ends the program. With a file, the unfinished one has to be removed.
        if self.name.plans_ahead() || self.out.is_some() {
            interrupt::catch()?;
        }
        if let Some(part) = job.shard {
            return self.do_part(&job, part);
        }
        let mut out = self.out.as_deref().map(|path| Out::new(path, job.rules)).transpose()?;
        let mut found = self.find(&job, &mut out)?;
        match (&found.lengths, out) {
            (Some(lengths), Some(out)) => out.finish(lengths)?,
            (Some(_), None) => {}
            (None, _) => interrupt::check()?,
        }
        if let Some(path) = &self.proof {
            let (saved, name) = (found.save_proof(&claims_bar()), files::name(path));
            let stopped =
                |error| interrupt::check().with_context(|| format!("{name} is not written")).and(Err(error));
            note_kept(saved.or_else(stopped)?);
            note!("The proof is in {name}. `deduce mastermind check {name}` checks it.");
        }
        let claim = Claim {
            is_proven: found.is_proven,
            first: job.first.map(|first| self.setup.palette().digits(first)),
            max_guesses: found.max_guesses,
            goal: match (job.strategy, job.limit) {
                (Strategy::LeastWorstCase, _) => Goal::WorstCase,
                (_, Some(Limit::Fewest)) => Goal::Both,
                _ => Goal::Total,
            },
        };
        aside_if(self.out.as_deref().is_some_and(is_standard_stream), || match &found.lengths {
            Some(lengths) => {
                report(job.rules, lengths, Some(&claim), self.json);
                Ok(())
            }
            None if !job.strategy.plans_ahead() => bail!(
                "this strategy needs more than {} for some secrets; `optimal` plans for a limit",
                count(found.max_guesses.unwrap_or(u8::MAX), "guess")
            ),
            None => report_none(job.rules, &claim, self.json),
        })
    }

    /// What the flags ask for. A merge takes what they leave open from its first part.
    fn job(&self) -> Result<Job> {
        let first = self.first.as_deref();
        let merged = if self.name == Strategy::Optimal { job_of_parts(&self.parts.merge)? } else { None };
        let (rules, firsts) = match &merged {
            Some((rules, _)) if !self.setup.is_given() => {
                (*rules, self.setup.read_for(*rules, first.as_slice())?)
            }
            _ => self.setup.read(first.as_slice())?,
        };
        let plan = merged.map_or_else(Plan::default, |(_, plan)| plan);
        let job = Job {
            first: firsts.first().copied().or(plan.first),
            limit: self.max_guesses.or(plan.max_guesses.and_then(NonZeroU8::new).map(Limit::Guesses)),
            shard: self.parts.part,
            merge: self.parts.merge.clone(),
            proof: self.proof.clone(),
            ..self.search.job(rules, self.name)
        };
        job.check().map_err(|misfit| refusal(misfit.into()))?;
        let place = |path: &Option<PathBuf>| path.as_deref().map(files::resolve).transpose();
        for (flag, path) in [("--checkpoint", &job.checkpoint), ("--proof", &job.proof)] {
            if path.is_some() && place(path)? == place(&self.out)? {
                return Err(wrong_call(format!("{flag} needs another file than --out")));
            }
        }
        Ok(job)
    }

    fn do_part(&self, job: &Job, part: Shard) -> Result<()> {
        if !job.run_shard(&watch(job)).map_err(refusal)? {
            return Err(interrupt::Interrupted.into());
        }
        match self.json {
            true => say!("{}", serde_json::json!({"part": part.to_string(), "finished": true})),
            false => say!("Part {part} of the proof for {} is finished.", job.rules),
        }
        Ok(())
    }

    fn find<'a>(&self, job: &'a Job, out: &mut Option<Out<'_>>) -> Result<Found<'a>> {
        let secrets = job.rules.board().secrets();
        let is_classic = !job.strategy.plans_ahead()
            && !matches!(job.strategy, Strategy::Auto | Strategy::FirstConsistent);
        warn_if_long(job);
        if is_classic && secrets > SLOW_CODES && Solver::new(job.rules, job.strategy).is_ok() {
            note!(
                "This strategy tries all {} at every step, which can take minutes.",
                count(secrets, "code")
            );
        }
        let bar = (!job.strategy.plans_ahead()).then(|| terminal::progress::bar(secrets, "secrets"));
        let mut take = |nodes: &[Node]| {
            bar.iter().for_each(|bar| bar.inc(nodes.iter().filter(|node| node.can_win()).count() as u64));
            out.as_mut().map_or(Ok(()), |out| out.add(nodes))
        };
        let mut run = || job.run(&mut take, &watch(job)).map_err(refusal);
        match &bar {
            Some(bar) => terminal::progress::ticking(bar, run),
            None => run(),
        }
    }
}
