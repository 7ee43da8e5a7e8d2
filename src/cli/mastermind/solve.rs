//! `mastermind solve`: the program guesses.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::count;
use deduce_answers::mastermind as report;
use deduce_mastermind::{Code, Row, Solver};
use serde_json::json;

use super::dialogue::Dialogue;
use super::player::StrategyFlags;
use super::setup::Setup;
use crate::terminal::pegs;
use crate::terminal::progress::doing;

#[derive(Args)]
pub struct Solve {
    /// The code to find; without it, you are asked for each reply
    #[arg(long, value_name = "CODE")]
    secret: Option<String>,
    /// Print the result as JSON; questions go to stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    strategy: StrategyFlags,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let (solver, codes) = self.strategy.solver(&self.setup, self.secret.as_deref().as_slice(), false)?;
        let palette = self.setup.palette();
        if let Some((&secret, text)) = codes.first().zip(self.secret.as_ref()) {
            self.setup.check_secret(solver.rules(), secret, text)?;
        }
        let rows = crate::output::aside_if(self.json, || match codes.first() {
            Some(&secret) => self.crack(&solver, secret),
            None => Dialogue::new(&solver, &palette).run(),
        })?;
        let solved = rows.last().is_some_and(|row| row.is_win());
        if self.json {
            say!(
                "{}",
                json!({"guesses": rows.iter().map(|row| report::RowJson::of(row, &palette)).collect::<Vec<_>>(), "solved": solved})
            );
        } else if solved {
            say!("Found in {}.", count(rows.len(), "guess"));
        }
        Ok(())
    }

    fn crack(&self, solver: &Solver, secret: Code) -> Result<Vec<Row>> {
        let (mut rows, turns): (Vec<Row>, _) = (Vec::new(), solver.rules().usual_turns());
        while !rows.last().is_some_and(|row| row.is_win()) {
            // On the last turn, even a sound tree is left for a guess that can win.
            if solver.has_left_its_tree(&rows) && rows.len() < turns {
                anyhow::bail!("the saved strategy has no guess for this game; `verify` says where it fails");
            }
            let hint = doing("Finding the best guess", || solver.hint(&rows, Some(turns)))?;
            let guess = hint.guess;
            rows.push(Row { guess, reply: solver.rules().reply(secret, guess) });
            if !self.json {
                say!("{}", pegs::row(&self.setup.palette(), rows.len(), rows[rows.len() - 1]));
                super::hint::explain(solver.rules(), &hint);
            }
        }
        Ok(rows)
    }
}
