//! The long runs behind `optimal` and `search`: progress, checkpoints and Ctrl-C.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use clap::Args;
use deduce_mastermind::{Board, Optimizer, Outcome, Plan};

use super::name::Name;
use crate::cli::quantity::bytes;
use crate::cli::wrong_call;
use crate::files;
use crate::output::grouped;

const USUAL_EFFORT: usize = 3;
const CHECKPOINT_EVERY: Duration = Duration::from_secs(15);

#[derive(Args, Default)]
#[command(next_help_heading = "For optimal and search")]
pub struct Effort {
    /// Guesses that search tries in each position; time grows about with its cube [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    effort: Option<u16>,
    /// The most memory to use, in MiB or with a unit, such as 4G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
    /// Save progress here every 15 seconds, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_parser = files::lasting_path())]
    pub checkpoint: Option<PathBuf>,
}

fn save(optimizer: &Optimizer, path: &Path) -> Result<()> {
    files::save(path, &serde_json::to_string(&optimizer.checkpoint())?)
}

fn status(optimizer: &Optimizer) -> String {
    let best = optimizer.best_total().map_or("none yet".into(), grouped);
    format!(
        "best total {best}{}",
        optimizer.lower_bound().map_or(String::new(), |bound| format!(", lower bound {}", grouped(bound)))
    )
}

impl Effort {
    /// Refuses flags that `name` would ignore.
    pub fn check(&self, name: Name) -> Result<()> {
        if self.effort.is_some() && name != Name::Search {
            Err(wrong_call("--effort is only for the strategy `search`"))
        } else if (self.memory.is_some() || self.checkpoint.is_some()) && !name.plans_ahead() {
            Err(wrong_call("--memory and --checkpoint are only for the strategies `optimal` and `search`"))
        } else {
            Ok(())
        }
    }

    pub fn run(&self, board: Board, name: Name, mut plan: Plan) -> Result<Outcome> {
        plan.effort = (name == Name::Search).then(|| self.effort.map_or(USUAL_EFFORT, usize::from));
        plan.memory = self.memory.unwrap_or(plan.memory);
        let optimizer = Optimizer::new(board, plan).map_err(wrong_call)?;
        if let Some(path) = &self.checkpoint {
            if path.exists() {
                let resume = || {
                    anyhow::Ok(optimizer.resume(&serde_json::from_str(&files::read_text(path, 64 * 1024)?)?)?)
                };
                resume().with_context(|| {
                    format!("cannot resume from {}; name another file to start afresh", path.display())
                })?;
                note!("Resuming from {}.", files::name(path));
            }
            save(&optimizer, path)?;
        }
        // A full disk must not cost the strategy that is being found.
        let checkpoint = || {
            if let Some(Err(error)) = self.checkpoint.as_ref().map(|path| save(&optimizer, path)) {
                crate::output::report(&error);
            }
        };
        let spinner = indicatif::ProgressBar::new_spinner();
        let (sender, finished) = mpsc::channel();
        let mut saved = Instant::now();
        let outcome = std::thread::scope(|scope| {
            let optimizer = &optimizer;
            scope.spawn(move || sender.send(optimizer.run()));
            loop {
                match finished.recv_timeout(Duration::from_millis(500)) {
                    Err(RecvTimeoutError::Timeout) => {
                        spinner.set_message(status(optimizer) + "; Ctrl-C keeps the best")
                    }
                    ended => return ended.map_err(|_| anyhow!("the search failed")),
                }
                if saved.elapsed() > CHECKPOINT_EVERY {
                    checkpoint();
                    saved = Instant::now();
                    if spinner.is_hidden() {
                        note!("{} s: {}", spinner.elapsed().as_secs(), status(optimizer));
                    }
                }
            }
        });
        spinner.finish_and_clear();
        checkpoint();
        if crate::interrupt::check().is_err() {
            note!("Stopped early: {}.", status(&optimizer));
        }
        outcome
    }
}
