//! `mastermind strategy`: a whole tree.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use deduce_answers::english::count;
use deduce_files as files;
use deduce_mastermind::internal::{Name, Rules};
use deduce_mastermind::{Lengths, Optimizer, Outcome, Part, Plan, Step, Strategy};

use super::lengths::{Claim, report, report_none};
use super::optimize::{SearchFlags, warn_if_long};
use super::out::Out;
use super::parts::Parts;
use super::proof::ProofFile;
use super::setup::Setup;
use crate::cli::paths::lasting_path;
use crate::cli::{Threads, wrong_call};
use crate::output::aside_if;
use crate::{interrupt, terminal};

/// From here on, a classic strategy takes minutes.
const SLOW_CODES: u64 = 500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    Guesses(u8),
    Fewest,
}

fn limit(text: &str) -> Result<Limit, &'static str> {
    match text.parse() {
        Ok(guesses @ 1..) => Ok(Limit::Guesses(guesses)),
        _ if text == "fewest" => Ok(Limit::Fewest),
        _ => Err("give a number from 1 to 255, or `fewest`"),
    }
}

#[derive(Args)]
pub struct Build {
    /// How to guess
    #[arg(default_value = "auto", ignore_case = true, value_parser = super::name::parser())]
    name: Name,
    /// Find every secret within this many guesses. Optimal and search plan for it; the others only check.
    /// With `fewest`, optimal finds the least limit that can be met
    #[arg(long, value_name = "N|fewest", value_parser = limit)]
    max_guesses: Option<Limit>,
    /// Start with this guess. A proof is then of the best strategy that does
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    /// Save the strategy as JSON; - is stdout. A file that is better, or is something else, is moved aside
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// With optimal: also write a proof, for `deduce mastermind check`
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
        self.check_flags()?;
        let (rules, mut plan) = self.job()?;
        self.threads.start()?;
        if let Some(part) = plan.part {
            return self.do_part(rules, plan, part);
        }
        let claim = |is_proven, plan: &Plan| Claim {
            is_proven,
            first: plan.first.map(|first| self.setup.palette().digits(first)),
            max_guesses: plan.max_guesses,
            is_fewest: self.max_guesses == Some(Limit::Fewest),
        };
        let stdout_is_taken = self.out.as_deref().is_some_and(crate::cli::paths::is_standard_stream);
        let out = self.out.as_deref().map(|path| Out::new(path, rules)).transpose()?;
        let mut sink = Sink { lengths: Lengths::default(), out };
        let proof = self.proof.as_deref().map(|path| ProofFile::new(path, rules, &plan)).transpose()?;
        let mut searched = None;
        let is_proven = if self.name.plans_ahead() {
            let (optimizer, outcome) = self.optimize(rules, &mut plan)?;
            let Some(steps) = &outcome.steps else {
                interrupt::check()?;
                proof.map_or(Ok(()), |proof| proof.write(&optimizer, &outcome))?;
                return aside_if(stdout_is_taken, || {
                    report_none(rules, &claim(outcome.proven, &plan), self.json)
                });
            };
            steps.chunks(1 << 16).try_for_each(|steps| sink.take(steps))?;
            searched.insert((optimizer, outcome)).1.proven
        } else {
            self.walk(rules, &plan, &mut sink).map(|()| false)?
        };
        // The strategy is safe before the proof, which takes longer than the search did.
        let lengths = sink.finish()?;
        if let Some((proof, (optimizer, outcome))) = proof.zip(searched) {
            proof.write(&optimizer, &outcome)?;
        }
        aside_if(stdout_is_taken, || report(rules, &lengths, Some(&claim(is_proven, &plan)), self.json));
        Ok(())
    }

    fn check_flags(&self) -> Result<()> {
        self.search.check(self.name)?;
        let seeks_fewest = self.max_guesses == Some(Limit::Fewest);
        if self.name != Name::Optimal && self.parts.is_given() {
            return Err(wrong_call("--part and --merge are only for the strategy `optimal`"));
        } else if self.name != Name::Optimal && (self.proof.is_some() || seeks_fewest) {
            return Err(wrong_call("--proof and --max-guesses fewest are only for the strategy `optimal`"));
        } else if seeks_fewest && (self.parts.is_given() || self.search.checkpoint.is_some()) {
            return Err(wrong_call(
                "a checkpoint or a part is of one limit, so --max-guesses needs a number",
            ));
        }
        let mut taken = Vec::new();
        for (flag, path) in
            [("--out", &self.out), ("--checkpoint", &self.search.checkpoint), ("--proof", &self.proof)]
        {
            let Some(file) = path.as_deref().map(files::resolve).transpose()? else { continue };
            if let Some((other, _)) = taken.iter().find(|(_, other)| *other == file) {
                return Err(wrong_call(format!("{flag} needs another file than {other}")));
            }
            taken.push((flag, file));
        }
        Ok(())
    }

    /// What the flags ask for. A merge takes what they leave open from its first part.
    fn job(&self) -> Result<(Rules, Plan)> {
        let first = self.first.as_deref();
        let (rules, mut plan, firsts) = match self.parts.job()? {
            Some((rules, plan)) if !self.setup.is_given() => {
                (rules, plan, self.setup.read_for(rules, first.as_slice())?)
            }
            merged => {
                let (rules, firsts) = self.setup.read(first.as_slice())?;
                (rules, merged.map_or_else(Plan::default, |(_, plan)| plan), firsts)
            }
        };
        plan.first = firsts.first().copied().or(plan.first);
        plan.max_guesses = match self.max_guesses {
            Some(Limit::Guesses(most)) => Some(most),
            Some(Limit::Fewest) => Some(1),
            None => plan.max_guesses,
        };
        plan.part = self.parts.part;
        Ok((rules, plan))
    }

    fn do_part(&self, rules: Rules, plan: Plan, part: Part) -> Result<()> {
        interrupt::catch()?;
        if !self.search.watch(&self.search.optimizer(rules, self.name, plan)?, Optimizer::run_part)? {
            return Err(interrupt::Interrupted.into());
        }
        match self.json {
            true => say!("{}", serde_json::json!({"part": part.to_string(), "finished": true})),
            false => say!("Part {part} of the proof for {rules} is finished."),
        }
        Ok(())
    }

    /// For the fewest guesses, it raises the limit of `plan` for as long as that is proven too low.
    fn optimize(&self, rules: Rules, plan: &mut Plan) -> Result<(Optimizer, Outcome)> {
        interrupt::catch()?;
        if !self.parts.is_given() {
            warn_if_long(rules, self.name);
        }
        loop {
            let optimizer = self.search.optimizer(rules, self.name, plan.clone())?;
            self.parts.merge_into(&optimizer)?;
            let outcome = self.search.watch(&optimizer, Optimizer::run)?;
            if self.max_guesses != Some(Limit::Fewest) || !outcome.proven || outcome.steps.is_some() {
                return Ok((optimizer, outcome));
            }
            plan.max_guesses = plan.max_guesses.map(|most| most + 1);
        }
    }

    fn walk(&self, rules: Rules, plan: &Plan, sink: &mut Sink<'_>) -> Result<()> {
        let solver = self.name.solver(rules, plan.first).map_err(wrong_call)?;
        if rules.board().secrets() > SLOW_CODES
            && !matches!(self.name, Name::Solver(Strategy::Auto | Strategy::FirstConsistent))
        {
            note!(
                "This strategy tries all {} at every step, which takes minutes. `auto` is far quicker.",
                count(rules.board().secrets(), "code")
            );
        }
        // With a file, a stop is caught so that the unfinished one is removed.
        let stop = if sink.out.is_some() { interrupt::catch()? } else { Default::default() };
        let bar = terminal::progress(rules.board().secrets(), "secrets");
        let mut take = |steps: &[Step]| {
            sink.take(steps)?;
            bar.set_position(sink.lengths.secrets());
            match plan.max_guesses.map(usize::from).filter(|&most| sink.lengths.max() > most) {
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
        let is_whole = sink.lengths.secrets() == rules.board().secrets();
        if is_whole { result } else { result.and(interrupt::check()) }
    }
}
