//! `clue arena`: a tournament.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use deduce_clue::BotKind;
use deduce_table::grading::{Results, Tournament};
use deduce_table::{Entrant, Standing};

use super::conditions::{Clerk, Conditions, player, refusal};
use super::log::LogLines;
use super::results;
use crate::cli::class::report::{self, Entry, Report};
use crate::cli::class::{Again, Class, Dossier, Player, sheet};
use crate::cli::wrong_call;
use crate::output::count;
use crate::{files, interrupt};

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
        if self.class.only.is_some_and(|number| number >= conditions.games) {
            return Err(wrong_call(format!(
                "--only counts from 0, and the run has {}",
                count(conditions.games, "game")
            )));
        }
        if self.class.entrant.is_some() && !self.gauntlet {
            return Err(wrong_call(
                "--entrant needs --gauntlet: otherwise the class are each other's rivals",
            ));
        }
        let arena = conditions.arena(self.seed()?)?;
        let (tested, rivals) = entrants.split_at(members.len());
        let tournament = if self.gauntlet {
            Tournament::gauntlet(&arena, tested, rivals)
        } else {
            Tournament::open(&arena, &entrants)
        };
        let mut tournament = tournament.map_err(refusal)?;
        tournament.retires_stallers = self.class.is_given();
        self.class.report.as_deref().map(report::prepare).transpose()?;

        let mut clerk = Clerk::new(&arena, &conditions.log, tournament.matches())?;
        if let Some(log) = self.log_to_resume() {
            resume(log, &mut tournament, &mut clerk)?;
        }
        match self.class.only {
            Some(number) => tournament.play_only(number, &mut |table| clerk.add(table))?,
            None => tournament.play(&mut |table| clerk.add(table))?,
        }
        let results = tournament.results();
        clerk.close_bar(results.games, if self.class.only.is_some() { 1 } else { arena.games });
        results.check_started(if self.gauntlet { members.len() } else { entrants.len() })?;

        let again = Again::new(arena.seed, self.gauntlet && self.class.is_given());
        let everybody = results.standings.iter().chain(&results.rivals).enumerate();
        let dossiers: Vec<_> = everybody
            .map(|(position, standing)| clerk.dossier(standing, Some((&again, position < members.len()))))
            .collect();
        dossiers.iter().for_each(|dossier| dossier.tell(self.class.only.is_some()));
        let run = results::Run { games: results.games, seed: arena.seed };
        self.print(&results, &run)?;
        if let Some(folder) = &self.class.report {
            let drilled = if interrupt::is_stopped() { Vec::new() } else { tournament.drill()? };
            let drills = drilled.into_iter().chain(std::iter::repeat_with(Vec::new));
            let dossiers =
                dossiers.into_iter().zip(drills).map(|(dossier, drills)| Dossier { drills, ..dossier });
            self.report(&results, &run, dossiers).write(folder)?;
        }
        clerk.finish()
    }

    fn log_to_resume(&self) -> Option<&Path> {
        self.conditions.log.path().filter(|log| self.resume && log.exists())
    }

    /// A run that is resumed has the seed of the log's last game, unless one is given.
    fn seed(&self) -> Result<u64> {
        let mut logged = None;
        if let Some(log) = self.log_to_resume().filter(|_| self.conditions.seed.seed.is_none()) {
            let mut lines = LogLines::open(log)?;
            while let Some(game) = lines.next_game()? {
                logged = Some(game.seed());
            }
        }
        logged.map_or_else(|| self.conditions.seed.get(), Ok)
    }

    fn print(&self, results: &Results, run: &results::Run) -> Result<()> {
        if self.conditions.json {
            let mut value = results::json(&results.standings, run);
            value["rivals"] = results.rivals.iter().map(results::row).collect();
            value["visible_gap"] = results.visible_gap.into();
            value["games_needed"] = results::games_needed(results).into();
            say!("{value}");
        } else if self.csv {
            let rows: Vec<_> = results.standings.iter().map(results::row).collect();
            say!("{}", sheet::csv(&rows)?.trim_end());
        } else {
            results::table(&results.standings, run);
            if let Some(noise) = results::noise(results).filter(|_| self.class.only.is_none()) {
                say!("\n{noise}");
            }
        }
        Ok(())
    }

    fn report<'a>(
        &self,
        results: &'a Results,
        run: &results::Run,
        dossiers: impl Iterator<Item = Dossier<'a>>,
    ) -> Report<'a> {
        let entry = |(standing, dossier): (&Standing, Dossier<'a>)| {
            let (low, high) = standing.interval();
            Entry {
                rank: standing.rank,
                order: -standing.win_rate(),
                interval: [low, standing.win_rate(), high],
                cells: results::cells(standing),
                row: results::row(standing),
                dossier,
            }
        };
        let rivals: Vec<&str> = results.rivals.iter().map(|rival| rival.name.as_str()).collect();
        let gauntlet = self
            .gauntlet
            .then(|| format!("Each played the same games on its own, against {}.", rivals.join(", ")));
        Report {
            title: format!(
                "Clue, {}: {}, seed {}",
                self.conditions.game.name(),
                count(run.games, "game"),
                run.seed
            ),
            remarks: gauntlet.into_iter().chain(results::noise(results)).collect(),
            measure: "win rate, with its 95% interval",
            columns: results::COLUMNS.map(String::from).to_vec(),
            entries: results.standings.iter().zip(dossiers).map(entry).collect(),
        }
    }
}

fn resume(log: &Path, tournament: &mut Tournament<'_>, clerk: &mut Clerk<'_>) -> Result<()> {
    let mut lines = LogLines::open(log)?;
    let (mut logged, mut restored) = (0u64, 0u64);
    while let Some(game) = lines.next_game()? {
        logged += 1;
        if tournament.restore(&game) {
            restored += 1;
            clerk.count(&game, lines.number);
        }
    }
    if restored == 0 && logged > 0 {
        let same = "the same players, game, map and seed";
        bail!("{} does not hold the start of this run; to resume, give {same} as before", files::name(log));
    }
    note!("Resuming after {}.", count(restored, "logged game"));
    Ok(())
}
