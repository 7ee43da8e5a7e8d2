//! Seeing a tournament of either game through: its log, its progress, and what it has to tell.

use std::path::Path;

use anyhow::{Result, bail};
use deduce_answers::english::count;
use deduce_files::log::{LogLines, Logged};
use deduce_grading::report::Report;
use deduce_grading::{Contest, Dossier, Failure, Ranking, Record, Resumed, Tournament, sheet};

use crate::cli::Seed;
use crate::cli::log::{LogFlag, note_cut_off};
use crate::terminal;

/// Where the games go, and whether the run goes on from those that are there.
#[derive(Clone, Copy)]
pub struct Logging<'a> {
    pub flag: &'a LogFlag,
    pub resumes: bool,
    /// It takes only the seed from the log, and plays every game again.
    pub is_regrade: bool,
}

impl Logging<'_> {
    fn log_to_resume(&self) -> Option<&Path> {
        self.flag.path().filter(|log| self.resumes && log.exists())
    }

    /// Unless one is given, a run has the seed of the last game of the log that it resumes, or of the report that it amends.
    pub fn seed<G: Logged>(self, given: &Seed, report: Option<&Report<'_>>) -> Result<u64> {
        let mut logged = report.and_then(Report::seed).filter(|_| given.seed.is_none());
        if let Some(log) = self.log_to_resume().filter(|_| given.seed.is_none()) {
            let mut lines = LogLines::<G>::open(log, |_| {})?;
            while let Some(game) = lines.next_game()? {
                logged = Some(game.seed());
            }
        }
        logged.map_or_else(|| given.get(), Ok)
    }

    /// `settings` names what else has to be the same for a log to be resumed, beside the players and the seed.
    pub fn play<C: Contest>(self, tournament: &mut Tournament<C>, settings: &str) -> Result<()> {
        if let Some(log) = self.flag.open()? {
            tournament.log_to(log);
        }
        let bar = terminal::progress::bar(tournament.matches(), "games");
        if let Some(log) = self.log_to_resume().filter(|_| !self.is_regrade) {
            let Resumed { logged, of_this_run, unchecked, restored } =
                tournament.resume(log, note_cut_off)?;
            if of_this_run == 0 && logged > 0 {
                let (log, same) = (deduce_files::name(log), format!("the same players, {settings} and seed"));
                bail!("{log} does not hold the start of this run; to resume, give {same} as before");
            }
            if logged > 0 {
                note!("Resuming after {}.", count(restored, "logged game"));
            }
            if unchecked > 0 {
                note!(
                    "An earlier release logged {} of them, which are kept even if their submissions have changed.",
                    unchecked
                );
            }
            bar.inc(tournament.counted());
        }
        tournament.play(&|games| bar.inc(games), &mut |_| Ok(()))?;
        bar.set_length(bar.position());
        bar.finish_and_clear();
        Ok(())
    }
}

pub fn note_if_stopped(done: u64, wanted: u64, what: &str) {
    if done < wanted {
        note!("Stopped after {} of {wanted}.", count(done, what));
    }
}

/// Tells what went wrong: all of it for a single game, and otherwise a note. `commands` gives those that play
/// a failure again or show it, and is told the entrant's place in the list.
pub fn tell<'a>(
    records: &'a [Record],
    is_single_game: bool,
    commands: impl Fn(usize, &Failure) -> Vec<String>,
) -> Vec<Dossier<'a>> {
    let dossier = |(entrant, record): (usize, &'a Record)| {
        let commands = record.evidence.failures.iter().map(|failure| commands(entrant, failure)).collect();
        let dossier = Dossier { record, drills: Vec::new(), commands };
        let text =
            if is_single_game && dossier.has_news() { Some(dossier.text(&[])) } else { dossier.note() };
        text.inspect(|text| note!("{text}"));
        dossier
    };
    records.iter().enumerate().map(dossier).collect()
}

/// As a table, unless one of the two is asked for.
pub fn print(ranking: &Ranking, as_json: bool, as_csv: bool) -> Result<()> {
    if as_json {
        say!("{}", ranking.json);
    } else if as_csv {
        say!("{}", sheet::csv(&ranking.rows())?.trim_end());
    } else {
        let header =
            ["player"].iter().chain(&ranking.columns).chain(&["rank"]).map(|&heading| heading.into());
        let rows = ranking.placings.iter().map(|placing| {
            [&[short_name(&placing.name)][..], &placing.cells, &[placing.rank.to_string()]].concat()
        });
        let table = terminal::columns(header.collect(), rows);
        say!("{}", format!("{}\n{table}\n\n{}", ranking.heading(), ranking.remarks.join("\n")).trim_end());
    }
    Ok(())
}

/// On a narrow screen, only the end of a command, which is where two programs mostly differ.
fn short_name(name: &str) -> String {
    const OTHER_COLUMNS: usize = 66;
    let name = name.trim_start_matches("exec:").trim_start_matches("stdio:").replace(" {host} {port}", "");
    let width = usize::from(console::Term::stdout().size().1).saturating_sub(OTHER_COLUMNS).max(20);
    match name.chars().count().saturating_sub(width) {
        excess @ 1.. if crate::output::is_screen() => {
            format!("…{}", name.chars().skip(excess + 1).collect::<String>())
        }
        _ => name,
    }
}
