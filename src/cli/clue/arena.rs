//! `clue arena`: a tournament.

use anyhow::Result;
use clap::Args;
use deduce_answers::english::join;
use deduce_clue::BotKind;
use deduce_grading::Tournament;
use deduce_grading::class::Competitor;
use deduce_grading::clue::Field;
use deduce_grading::report::GameSetting;
use deduce_play::Match;

use super::conditions::{Conditions, SETTINGS, player, refusal};
use crate::cli::grading::run::{self, Logging};
use crate::cli::grading::{Again, Class, Grades};
use crate::cli::wrong_call;

#[derive(Args)]
pub struct Arena {
    /// A built-in bot (random, sensible, champion; planner in the race; leech, bluffer and tracker with cards),
    /// "stdio:COMMAND", or "exec:COMMAND" with {host}, {port} and {name} filled in. NAME=PLAYER names it. In a
    /// race, sensible fills the table up to six
    #[arg(required = true, value_name = "PLAYER", value_parser = player)]
    players: Vec<Competitor<BotKind>>,
    #[command(flatten)]
    conditions: Conditions,
    /// Print the result as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Continue a run from the games in --log
    #[arg(long, requires = "log", conflicts_with = "only")]
    resume: bool,
    #[command(flatten)]
    class: Class,
    /// Each student's bot plays the same games separately, against the other PLAYERs
    #[arg(long)]
    gauntlet: bool,
}

impl Arena {
    pub fn run(self) -> Result<()> {
        let (conditions, class) = (&self.conditions, &self.class);
        let is_gauntlet = self.gauntlet || class.has_marks();
        class.check_only(conditions.games)?;
        if class.entrant.is_some() && !is_gauntlet {
            return Err(wrong_call(
                "--entrant needs --gauntlet: otherwise the class are each other's rivals",
            ));
        }
        let (references, rivals) = (class.references(player)?, conditions.entrants(&self.players[1..])?);
        let mut arena = conditions.arena(0)?;
        let entered = class.enter(&self.players[0], conditions.run(&arena))?;
        let tested = conditions.entrants(entered.players.iter().chain(&references))?;
        let (logging, report) = (
            Logging { flag: &conditions.log, resumes: self.resume, is_regrade: class.entrant.is_some() },
            class.report()?,
        );
        arena.seed = logging.seed::<Match>(&conditions.seed, report.as_ref())?;
        class.note_if_guessable(arena.seed);
        let field = if is_gauntlet {
            Field::gauntlet(&arena, &tested, &rivals)
        } else {
            Field::open(&arena, &[&tested[..], &rivals].concat())
        };
        let mut field = field.map_err(refusal)?;
        (field.class_size, field.only) = (entered.members().len(), class.only);
        let names = self.players[1..].iter().map(|player| player.name.as_str());
        let games = class.games(GameSetting::clue(&arena, is_gauntlet, names), arena.games, &references);

        let mut tournament = Tournament::new(field).of_submissions(entered.contents(0, &references));
        let grades = Grades::begin(&entered, report, (games, arena.seed), &tournament)?;
        logging.play(&mut tournament, SETTINGS)?;
        let (results, is_single_game) = (tournament.results(), class.only.is_some());
        run::note_if_stopped(results.games, if is_single_game { 1 } else { arena.games }, "game");
        // A regraded student with nothing to run still gets a row.
        if class.entrant.is_none() || !grades.has_report() {
            results.check_started(entered.players.len() + if is_gauntlet { 0 } else { rivals.len() })?;
        }

        let again = Again::new(arena.seed, is_gauntlet, class.is_given());
        let dossiers = run::tell(tournament.records(), is_single_game, |entrant, failure| {
            [entered.again(&again, entrant, failure.number)]
                .into_iter()
                .chain(conditions.replay_command(failure))
                .collect()
        });
        let mut ranking = results.ranking();
        if is_single_game {
            ranking.remarks.clear();
        }
        grades.mark(&mut ranking, tournament.records(), results.games == arena.games)?;
        run::print(&ranking, conditions.json, self.csv)?;
        if is_gauntlet {
            let rivals = join(results.rivals.iter().map(|rival| &rival.name), ", ");
            ranking.remarks.insert(0, format!("Each played the same games on its own, against {rivals}."));
        }
        grades.write(&ranking, dossiers)?;
        Ok(tournament.finish()?)
    }
}
