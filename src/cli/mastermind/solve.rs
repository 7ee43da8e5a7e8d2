//! `mastermind solve`: the program guesses.

use anyhow::Result;
use clap::Args;
use deduce_mastermind::{Code, Plan, Row, Solver};
use deduce_play::service::mastermind as report;
use serde_json::json;

use super::dialogue::Dialogue;
use super::name::Name;
use super::optimize::Effort;
use super::player::Player;
use super::setup::Setup;
use crate::cli::wrong_call;
use crate::output::count;
use crate::terminal::pegs;

#[derive(Args)]
pub struct Solve {
    /// The code to find; without it, you are asked for each reply
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// How to guess
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    strategy: Name,
    /// Print the result as JSON; questions go to stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    effort: Effort,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        self.effort.check(self.strategy)?;
        let (board, codes) = self.setup.read(self.secret.as_deref().as_slice())?;
        let palette = self.setup.palette();
        let solver = Solver::new(board, self.strategy.solver()).map_err(wrong_call)?;
        let planned =
            self.strategy.plans_ahead().then(|| self.effort.run(board, self.strategy, Plan::default()));
        let solver = Player { solver, planned: planned.transpose()? };
        let rows = crate::output::aside_if(self.json, || match codes.first() {
            Some(&secret) => self.crack(&solver, secret),
            None => Dialogue::new(board, &solver, &palette).run(),
        })?;
        let solved = rows.last().is_some_and(|row| row.is_win());
        if self.json {
            say!(
                "{}",
                json!({"guesses": rows.iter().map(|row| report::Row::of(row, &palette)).collect::<Vec<_>>(), "solved": solved})
            );
        } else if solved {
            say!("Found in {}.", count(rows.len(), "guess"));
        }
        Ok(())
    }

    fn crack(&self, solver: &Player, secret: Code) -> Result<Vec<Row>> {
        let mut rows: Vec<Row> = Vec::new();
        while !rows.last().is_some_and(|row| row.is_win()) {
            let hint = solver.hint(&rows)?;
            let guess = hint.guess;
            rows.push(Row { guess, reply: secret.score(guess) });
            if !self.json {
                say!("{}", pegs::row(&self.setup.palette(), rows.len(), rows[rows.len() - 1]));
                super::hint::explain(&hint);
            }
        }
        Ok(rows)
    }
}
