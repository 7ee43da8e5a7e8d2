//! `clue arena`: a tournament.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::join;
use deduce_clue::BotKind;
use deduce_grading::class::Player;
use deduce_grading::clue::{Entrant, Field};
use deduce_grading::{Tournament, report};
use deduce_play::Match;

use super::conditions::{Conditions, SETTINGS, player, refusal};
use crate::cli::grading::run::{self, Logging};
use crate::cli::grading::{Again, Class};
use crate::cli::wrong_call;

#[derive(Args)]
pub struct Arena {
    /// A built-in bot (random, sensible, champion; planner in the race; leech, bluffer and tracker with cards),
    /// "stdio:COMMAND", or "exec:COMMAND" with {host}, {port} and {name} filled in. NAME=PLAYER names it. In a
    /// race, sensible fills the table up to six
    #[arg(required = true, value_name = "PLAYER", value_parser = player)]
    players: Vec<Player<BotKind>>,
    #[command(flatten)]
    conditions: Conditions,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Go on from the games that --log holds
    #[arg(long, requires = "log", conflicts_with = "only")]
    resume: bool,
    #[command(flatten)]
    class: Class,
    /// Each of the class plays the same games on its own, with the other PLAYERs as rivals
    #[arg(long)]
    gauntlet: bool,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let conditions = &self.conditions;
        let members = self.class.members(self.players[0].clone())?;
        let entrants: Vec<Entrant> =
            members.iter().chain(&self.players[1..]).map(|player| conditions.entrant(player)).collect();
        self.class.check_only(conditions.games)?;
        if self.class.entrant.is_some() && !self.gauntlet {
            return Err(wrong_call(
                "--entrant needs --gauntlet: otherwise the class are each other's rivals",
            ));
        }
        let logging = Logging { flag: &conditions.log, resumes: self.resume };
        let arena = conditions.arena(logging.seed::<Match>(&conditions.seed)?)?;
        let (tested, rivals) = entrants.split_at(members.len());
        let field = if self.gauntlet {
            Field::gauntlet(&arena, tested, rivals)
        } else {
            Field::open(&arena, &entrants)
        };
        let mut field = field.map_err(refusal)?;
        (field.retires_stallers, field.only) = (self.class.is_given(), self.class.only);
        self.class.report.as_deref().map(report::prepare).transpose()?;

        let mut tournament = Tournament::new(field);
        logging.play(&mut tournament, SETTINGS)?;
        let (results, is_single_game) = (tournament.results(), self.class.only.is_some());
        run::note_if_stopped(results.games, if is_single_game { 1 } else { arena.games }, "game");
        results.check_started(if self.gauntlet { members.len() } else { entrants.len() })?;

        let again = Again::new(arena.seed, self.gauntlet && self.class.is_given());
        let dossiers = run::tell(tournament.records(), is_single_game, |entrant, failure| {
            let member = members.get(entrant).map(|member| member.name.as_str());
            [again.command(failure.number, member)]
                .into_iter()
                .chain(conditions.replay_command(failure))
                .collect()
        });
        let mut ranking = results.ranking();
        if is_single_game {
            ranking.remarks.clear();
        }
        run::print(&ranking, conditions.json, self.csv)?;
        if let Some(folder) = &self.class.report {
            if self.gauntlet {
                let rivals = join(results.rivals.iter().map(|rival| &rival.name), ", ");
                ranking
                    .remarks
                    .insert(0, format!("Each played the same games on its own, against {rivals}."));
            }
            run::write_report(folder, &tournament, &ranking, dossiers)?;
        }
        Ok(tournament.finish()?)
    }
}
