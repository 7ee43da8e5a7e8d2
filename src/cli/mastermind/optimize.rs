//! The flags of `optimal` and `search`, and what is shown while they run.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::sync::Once;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use deduce_answers::english::{count, grouped};
use deduce_mastermind::{
    Board, MOST_PROVEN_CODES, Optimizer, ProofError, Rules, SolveError, Solver, Strategy,
};
use deduce_study::{Job, Misfit, Progress};

use crate::cli::paths::lasting_path;
use crate::cli::quantity::bytes;
use crate::cli::wrong_call;
use crate::interrupt;

/// On such boards a hint follows the very tree that `strategy optimal` gives, where guesses are equally good.
const QUICKLY_PROVEN_CODES: u64 = 1296;
/// A proof whose time could not be foreseen is warned of once it has run so long.
const LONG_PROOF: Duration = Duration::from_secs(60);
const WAYS_OUT: &str = "--part shares it among machines, --checkpoint lets it resume, and `search` finds a strategy \
                        nearly as good in minutes.";

#[derive(Args, Default)]
#[command(next_help_heading = "For optimal, search and least-worst-case")]
pub struct SearchFlags {
    /// How many guesses `search` tries in each position. Doubling it takes about eight times as long [default: 3]
    #[arg(long, value_name = "N")]
    effort: Option<NonZeroU16>,
    /// The most memory to use, in MiB or with a unit, such as 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
    /// Save progress here every 15 seconds, or up to 5 minutes apart if saving is slow, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_parser = lasting_path())]
    pub checkpoint: Option<PathBuf>,
}

fn status(optimizer: &Optimizer) -> String {
    if let Some(most) = optimizer.best_worst_case() {
        return format!("{} are enough, and {} may be", count(most, "guess"), most - 1);
    }
    match (optimizer.lower_bound(), optimizer.best_total()) {
        (Some(lowest), Some(best)) => {
            format!(
                "the optimum is from {} to {}, a gap of {}",
                grouped(lowest),
                grouped(best),
                grouped(best - lowest)
            )
        }
        (_, Some(best)) => format!("best total {}", grouped(best)),
        (_, None) => "no whole strategy yet".into(),
    }
}

/// The CPU time of a proof in words, if it is hours or more. `docs/benchmarks.md` gives the growth. It may be off by a factor of ten.
fn time_to_prove(board: Board) -> Option<String> {
    const SECONDS_AT_5X7: f64 = 100.0;
    const CODES_AT_5X7: f64 = 16_807.0;
    const POWER_OF_CODES: i32 = 8;
    const FACTOR_FOR_A_PEG: f64 = 3.0;
    let growth = (board.secrets() as f64 / CODES_AT_5X7).powi(POWER_OF_CODES)
        * FACTOR_FOR_A_PEG.powi(board.pegs() as i32 - 5);
    match SECONDS_AT_5X7 * growth / 3600.0 {
        ..2.0 => None,
        hours @ ..48.0 => Some(format!("hours: roughly {hours:.0}")),
        hours => Some(format!("days: roughly {}", grouped((hours / 24.0) as u64))),
    }
}

/// Only the times of the usual proof are known well enough: classic rules, with repeats and no limit.
fn foreseen_time(job: &Job) -> Option<String> {
    let is_usual = job.rules.variant().is_classic() && job.rules.board().repeats() && job.limit.is_none();
    let is_whole =
        job.merge.is_empty() && job.shard.is_none() && job.rules.board().secrets() <= MOST_PROVEN_CODES;
    time_to_prove(job.rules.board()).filter(|_| job.strategy == Strategy::Optimal && is_usual && is_whole)
}

pub fn warn_if_long(job: &Job) {
    if let Some(time) = foreseen_time(job) {
        note!("A proof for {} takes {time} on one core, and perhaps far more. {WAYS_OUT}", job.rules);
    }
}

/// Shows how a search goes: on a terminal all the time, and otherwise now and then.
pub fn watch(job: &Job) -> impl Fn(Progress<'_>) + Sync + use<> {
    let (spinner, warning) = (indicatif::ProgressBar::new_spinner(), Once::new());
    let ways_out = match job.strategy {
        Strategy::Optimal if foreseen_time(job).is_none() && job.shard.is_none() => Some(WAYS_OUT),
        Strategy::LeastWorstCase => Some("Ctrl-C stops it, and keeps the best strategy so far."),
        _ => None,
    };
    move |progress| {
        let so_far =
            |optimizer| format!("{}: {}", indicatif::FormattedDuration(spinner.elapsed()), status(optimizer));
        match progress {
            Progress::Resumed { path, is_advice_only } => {
                note!("Resuming from {}.", deduce_files::name(path));
                if is_advice_only {
                    note!(
                        "It is from an earlier release, so its bounds only guide the search, and are proven again."
                    );
                }
            }
            Progress::Searching(optimizer) => {
                spinner.set_message(so_far(optimizer) + "; Ctrl-C keeps the best");
                if let Some(ways_out) = ways_out.filter(|_| spinner.elapsed() > LONG_PROOF) {
                    let warn =
                        || note!("This proof has run for a minute, and may take far longer. {ways_out}");
                    warning.call_once(|| spinner.suspend(warn));
                }
            }
            Progress::Milestone(optimizer) if spinner.is_hidden() => note!("{}", so_far(optimizer)),
            Progress::Milestone(_) => {}
            Progress::NotSaved(error) => crate::output::report(&error),
            Progress::Ended(optimizer) => {
                spinner.finish_and_clear();
                spinner.reset();
                if interrupt::is_stopped() {
                    note!("Stopped early: {}.", status(optimizer));
                }
            }
        }
    }
}

/// Tells a job that cannot be done from one that went wrong.
pub fn refusal(error: anyhow::Error) -> anyhow::Error {
    match (error.downcast_ref::<SolveError>(), error.downcast_ref::<Misfit>()) {
        (Some(SolveError::OutOfMemory { .. }), _) => anyhow!("{error}; give less with --memory"),
        (Some(SolveError::Memory { .. }), _) => wrong_call(format!("{error}; give more with --memory")),
        (_, Some(misfit)) => wrong_call(misfit.in_flags()),
        _ if error.is::<SolveError>() || error.is::<ProofError>() => wrong_call(error),
        _ => error,
    }
}

impl SearchFlags {
    pub fn job(&self, rules: Rules, strategy: Strategy) -> Job {
        Job {
            effort: self.effort.map(Into::into),
            memory: self.memory,
            checkpoint: self.checkpoint.clone(),
            stop: interrupt::flag(),
            ..Job::new(rules, strategy)
        }
    }

    /// A strategy that plans ahead first works out its tree, but in the middle of a game `optimal` needs none.
    pub fn solver(&self, rules: Rules, strategy: Strategy, has_begun: bool) -> Result<Solver> {
        let job = self.job(rules, strategy);
        job.check().map_err(|misfit| refusal(misfit.into()))?;
        let is_quick = rules.variant().is_classic() && rules.board().secrets() <= QUICKLY_PROVEN_CODES;
        if strategy == Strategy::Optimal && has_begun && !is_quick && self.checkpoint.is_none() {
            return Solver::new(rules, strategy).map_err(wrong_call);
        }
        warn_if_long(&job);
        job.solver(&watch(&job)).map_err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use deduce_mastermind::{ReplyKind, Variant};

    use super::*;

    #[test]
    fn only_a_long_proof_is_announced_and_in_a_fitting_unit() {
        let time = |pegs, colors| time_to_prove(Board::new(pegs, colors, true).unwrap());
        assert_eq!([time(4, 10), time(5, 7), time(6, 5), time(7, 4)], [None, None, None, None]);
        assert!(time(5, 8).unwrap().starts_with("hours") && time(6, 6).unwrap().starts_with("days"));
        let job = |board, variant| Job::new(Rules::new(board, variant).unwrap(), Strategy::Optimal);
        let (board, black) =
            (Board::new(5, 8, true).unwrap(), Variant { replies: ReplyKind::Black, ..Variant::default() });
        assert!(
            foreseen_time(&job(board, Variant::default())).is_some()
                && foreseen_time(&job(board, black)).is_none()
        );
    }
}
