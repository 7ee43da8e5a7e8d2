//! The flags of `optimal` and `search`, and what is shown while they run.

use std::num::NonZeroU16;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use deduce_answers::english::grouped;
use deduce_mastermind::{
    Board, MOST_PROVEN_CODES, Optimizer, ProofError, ReplyKind, Rules, SolveError, Solver, Strategy,
};
use deduce_study::{Job, Misfit, Progress};

use crate::cli::paths::lasting_path;
use crate::cli::quantity::bytes;
use crate::cli::wrong_call;
use crate::interrupt;

/// On such boards a hint follows the very tree that `strategy optimal` gives, where guesses are equally good.
const QUICKLY_PROVEN_CODES: u64 = 1296;
/// Under other rules, the time of a larger proof is not known.
const QUICK_BLACK_CODES: u64 = 1296;
const QUICK_OTHER_CODES: u64 = 16_807;

#[derive(Args, Default)]
#[command(next_help_heading = "For optimal and search")]
pub struct SearchFlags {
    /// Guesses that search tries in each position; time grows about with its cube [default: 3]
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
        // Nearly all colours are in every code, so replies tell little, and games are long.
        ..2.0 if !board.repeats() && board.pegs() >= 5 && board.secrets() >= 5040 => {
            Some("what may be hours".into())
        }
        ..2.0 => None,
        hours @ ..48.0 => Some(format!("hours: roughly {hours:.0}")),
        hours => Some(format!("days: roughly {}", grouped((hours / 24.0) as u64))),
    }
}

pub fn warn_if_long(rules: Rules, strategy: Strategy) {
    let board = rules.board();
    let time = match rules.variant() {
        variant if variant.is_classic() => time_to_prove(board),
        variant => {
            let quick =
                if variant.replies == ReplyKind::Black { QUICK_BLACK_CODES } else { QUICK_OTHER_CODES };
            (rules.guesses().secrets() > quick).then(|| "what may be hours".into())
        }
    };
    if let Some(time) =
        time.filter(|_| strategy == Strategy::Optimal && rules.guesses().secrets() <= MOST_PROVEN_CODES)
    {
        note!(
            "A proof for {rules} takes {time} on one core, and perhaps far more. --part shares it \
             among machines, --checkpoint lets it resume, and `search` finds a strategy nearly as good in minutes."
        );
    }
}

/// Shows how a search goes: on a terminal all the time, and otherwise now and then.
pub fn watch() -> impl Fn(Progress<'_>) + Sync {
    let spinner = indicatif::ProgressBar::new_spinner();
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
                spinner.set_message(so_far(optimizer) + "; Ctrl-C keeps the best")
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
        warn_if_long(rules, strategy);
        job.solver(&watch()).map_err(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_proof_is_announced_and_in_a_fitting_unit() {
        let time = |pegs, colors| time_to_prove(Board::new(pegs, colors, true).unwrap());
        assert_eq!([time(4, 10), time(5, 7), time(6, 5), time(7, 4)], [None, None, None, None]);
        assert!(time(5, 8).unwrap().starts_with("hours") && time(6, 6).unwrap().starts_with("days"));
        let without_repeats = |pegs, colors| time_to_prove(Board::new(pegs, colors, false).unwrap());
        assert!(without_repeats(7, 7).unwrap().contains("hours") && without_repeats(4, 10).is_none());
    }
}
