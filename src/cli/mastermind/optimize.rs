//! The long runs behind `optimal` and `search`: progress, checkpoints and Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use deduce_answers::english::grouped;
use deduce_files as files;
use deduce_mastermind::internal::{MOST_PROVEN_CODES, Name, Player, Replies, Rules, strategy_of};
use deduce_mastermind::{Board, Optimizer, Outcome, Plan, SolveError};

use crate::cli::paths::lasting_path;
use crate::cli::quantity::bytes;
use crate::cli::wrong_call;

/// On such boards a hint follows the very tree that `strategy optimal` gives, where guesses are equally good.
const QUICKLY_PROVEN_CODES: u64 = 1296;
/// Under other rules, the time of a larger proof is not known.
const QUICK_BLACK_CODES: u64 = 1296;
const QUICK_OTHER_CODES: u64 = 16_807;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(15);
/// Saving a memo of gigabytes takes seconds, so the run works at least this many times as long in between.
const WORK_PER_CHECKPOINT: u32 = 30;
/// But a save that a busy machine held up must not put the next one off for long.
const LONGEST_UNSAVED: Duration = Duration::from_secs(300);

#[derive(Args, Default)]
#[command(next_help_heading = "For optimal and search")]
pub struct SearchFlags {
    /// Guesses that search tries in each position; time grows about with its cube [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    effort: Option<u16>,
    /// The most memory to use, in MiB or with a unit, such as 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
    /// Save progress here every 15 seconds, or up to 5 minutes apart if saving is slow, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_parser = lasting_path())]
    pub checkpoint: Option<PathBuf>,
}

fn save(optimizer: &Optimizer, path: &Path) -> Result<()> {
    files::save(path, &serde_json::to_string(&optimizer.checkpoint())?)
}

fn wait_after_saving(took: Duration) -> Duration {
    (took * WORK_PER_CHECKPOINT).clamp(CHECKPOINT_EVERY, LONGEST_UNSAVED)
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

pub fn warn_if_long(rules: Rules, name: Name) {
    let board = rules.board();
    let time = match rules.variant() {
        variant if variant.is_classic() => time_to_prove(board),
        variant => {
            let quick = if variant.replies == Replies::Black { QUICK_BLACK_CODES } else { QUICK_OTHER_CODES };
            (rules.guesses().secrets() > quick).then(|| "what may be hours".into())
        }
    };
    if let Some(time) =
        time.filter(|_| name == Name::Optimal && rules.guesses().secrets() <= MOST_PROVEN_CODES)
    {
        note!(
            "A proof for {rules} takes {time} on one core, and perhaps far more. --part shares it \
             among machines, --checkpoint lets it resume, and `search` finds a strategy nearly as good in minutes."
        );
    }
}

impl SearchFlags {
    /// Refuses flags that `name` would ignore.
    pub fn check(&self, name: Name) -> Result<()> {
        self.plan(name)?;
        if (self.memory.is_some() || self.checkpoint.is_some()) && !name.plans_ahead() {
            Err(wrong_call("--memory and --checkpoint are only for the strategies `optimal` and `search`"))
        } else {
            Ok(())
        }
    }

    fn plan(&self, name: Name) -> Result<Plan> {
        name.plan(self.effort.map(usize::from), None).map_err(|error| wrong_call(format!("--{error}")))
    }

    /// A strategy that plans ahead first works out its tree, but in the middle
    /// of a game `optimal` needs none.
    pub fn player(&self, rules: Rules, name: Name, has_begun: bool) -> Result<Player> {
        let is_quick = rules.variant().is_classic() && rules.board().secrets() <= QUICKLY_PROVEN_CODES;
        let needs_no_tree = name == Name::Optimal && has_begun && !is_quick && self.checkpoint.is_none();
        let planned = (name.plans_ahead() && !needs_no_tree).then(|| self.run(rules, name)).transpose()?;
        Player::new(rules, name, planned.and_then(|outcome| strategy_of(rules, &outcome))).map_err(wrong_call)
    }

    fn run(&self, rules: Rules, name: Name) -> Result<Outcome> {
        let optimizer = self.optimizer(rules, name, Plan::default())?;
        warn_if_long(rules, name);
        self.watch(&optimizer, Optimizer::run)
    }

    pub fn optimizer(&self, rules: Rules, name: Name, mut plan: Plan) -> Result<Optimizer> {
        plan.effort = self.plan(name)?.effort;
        plan.stop = crate::interrupt::flag();
        plan.memory = self.memory.unwrap_or(plan.memory);
        Optimizer::under(rules, plan).map_err(|error| match error {
            SolveError::OutOfMemory { .. } => anyhow!("{error}; give less with --memory"),
            SolveError::Memory { .. } => wrong_call(format!("{error}; give more with --memory")),
            _ => wrong_call(error),
        })
    }

    /// Does `work` with checkpoints, and shows how it goes.
    pub fn watch<T: Send>(&self, optimizer: &Optimizer, work: fn(&Optimizer) -> T) -> Result<T> {
        if let Some(path) = &self.checkpoint {
            if path.exists() {
                let resume = |checkpoint| Ok(optimizer.resume(&checkpoint).map(|()| checkpoint)?);
                let checkpoint = files::load_checkpoint(path).and_then(resume).with_context(|| {
                    format!("cannot resume from {}; name another file to start afresh", path.display())
                })?;
                note!("Resuming from {}.", files::name(path));
                if checkpoint.is_advice_only() {
                    note!(
                        "It is from an earlier release, so its bounds only guide the search, and are proven again."
                    );
                }
            }
            save(optimizer, path)?;
        }
        // A full disk must not cost the strategy that is being found.
        let checkpoint = || {
            if let Some(Err(error)) = self.checkpoint.as_ref().map(|path| save(optimizer, path)) {
                crate::output::report(&error);
            }
        };
        let spinner = indicatif::ProgressBar::new_spinner();
        let progress =
            || format!("{}: {}", indicatif::FormattedDuration(spinner.elapsed()), status(optimizer));
        let (sender, finished) = mpsc::channel();
        let mut next_save = Instant::now() + CHECKPOINT_EVERY;
        let outcome = std::thread::scope(|scope| {
            scope.spawn(move || sender.send(work(optimizer)));
            loop {
                match finished.recv_timeout(Duration::from_millis(500)) {
                    Err(RecvTimeoutError::Timeout) => {
                        spinner.set_message(progress() + "; Ctrl-C keeps the best")
                    }
                    ended => return ended.map_err(|_| anyhow!("the search failed")),
                }
                let now = Instant::now();
                if now > next_save {
                    checkpoint();
                    next_save = Instant::now() + wait_after_saving(now.elapsed());
                    if spinner.is_hidden() {
                        note!("{}", progress());
                    }
                }
            }
        });
        spinner.finish_and_clear();
        if let Some(contradiction) = optimizer.contradiction() {
            let error = SolveError::Contradiction(contradiction);
            bail!(
                "{error}. If it took in a checkpoint or parts, one of them is false: start afresh without it"
            );
        }
        checkpoint();
        if crate::interrupt::check().is_err() {
            note!("Stopped early: {}.", status(optimizer));
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_save_puts_the_next_one_off_but_not_for_long() {
        let waits = [0, 2, 60].map(|seconds| wait_after_saving(Duration::from_secs(seconds)).as_secs());
        assert_eq!(waits, [15, 60, 300]);
    }

    #[test]
    fn only_a_long_proof_is_announced_and_in_a_fitting_unit() {
        let time = |pegs, colors| time_to_prove(Board::new(pegs, colors, true).unwrap());
        assert_eq!([time(4, 10), time(5, 7), time(6, 5), time(7, 4)], [None, None, None, None]);
        assert!(time(5, 8).unwrap().starts_with("hours") && time(6, 6).unwrap().starts_with("days"));
        let without_repeats = |pegs, colors| time_to_prove(Board::new(pegs, colors, false).unwrap());
        assert!(without_repeats(7, 7).unwrap().contains("hours") && without_repeats(4, 10).is_none());
    }
}
