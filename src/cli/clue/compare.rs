//! `clue compare`: two players on the same luck.

use anyhow::Result;
use clap::Args;
use deduce_clue::BotKind;
use deduce_grading::Tournament;
use deduce_grading::class::Competitor;
use deduce_grading::clue::Field;

use super::conditions::{Conditions, SETTINGS, player, refusal};
use crate::cli::grading::run::{self, Logging};

#[derive(Args)]
pub struct Compare {
    /// A player, as for `arena`
    #[arg(value_parser = player)]
    first: Competitor<BotKind>,
    /// The player to compare it with
    #[arg(value_parser = player)]
    second: Competitor<BotKind>,
    /// The others at the table. In a race, sensible fills it up to six
    #[arg(value_name = "RIVAL", value_parser = player)]
    rivals: Vec<Competitor<BotKind>>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let conditions = &self.conditions;
        let pair = conditions.entrants([&self.first, &self.second])?;
        let rivals = conditions.entrants(&self.rivals)?;
        let arena = conditions.arena(conditions.seed.get()?)?;
        let mut tournament = Tournament::new(Field::gauntlet(&arena, &pair, &rivals).map_err(refusal)?);
        Logging { flag: &conditions.log, resumes: false, is_regrade: false }
            .play(&mut tournament, SETTINGS)?;
        let (comparison, results) = (tournament.comparison()?, tournament.results());
        run::note_if_stopped(results.games, arena.games, "game");
        let compared = &tournament.records()[..pair.len()];
        run::tell(compared, false, |_, failure| conditions.replay_command(failure).into_iter().collect());
        run::print(&results.compared(&comparison), conditions.json, false)?;
        Ok(tournament.finish()?)
    }
}
