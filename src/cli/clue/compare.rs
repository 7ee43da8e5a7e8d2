//! `clue compare`: two players on the same luck.

use anyhow::Result;
use clap::Args;
use deduce_clue::BotKind;

use super::conditions::{Clerk, Conditions, player, refusal};
use super::results;
use crate::cli::class::Player;

#[derive(Args)]
pub struct Compare {
    /// A player, as for `arena`
    #[arg(value_parser = player)]
    first: Player<BotKind>,
    /// The player to compare it with
    #[arg(value_parser = player)]
    second: Player<BotKind>,
    /// The others at the table. In a race, sensible fills it up to six
    #[arg(value_name = "RIVAL", value_parser = player)]
    rivals: Vec<Player<BotKind>>,
    #[command(flatten)]
    conditions: Conditions,
}

impl Compare {
    pub fn run(self) -> Result<()> {
        let conditions = &self.conditions;
        let pair = [&self.first, &self.second].map(|player| conditions.entrant(player));
        let rivals: Vec<_> = self.rivals.iter().map(|player| conditions.entrant(player)).collect();
        let arena = conditions.arena(conditions.seed.get()?)?;
        let mut clerk = Clerk::new(&arena, &conditions.log, 2 * arena.games)?;
        let comparison = arena.compare(&pair, &rivals, &mut |table| clerk.add(table)).map_err(refusal)?;
        let games = comparison.standings[0].games;
        clerk.close_bar(games, arena.games);
        comparison.standings.iter().for_each(|standing| clerk.dossier(standing, None).note());
        results::comparison(&comparison, &results::Run { games, seed: arena.seed }, conditions.json);
        clerk.finish()
    }
}
