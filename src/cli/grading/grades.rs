//! From a run's results to its marks and its report.

use anyhow::Result;
use deduce_answers::english::join;
use deduce_grading::class::Submission;
use deduce_grading::report::{Games, NOT_RUN_ADVICE, Report, RunResults};
use deduce_grading::{Contest, Dossier, Drilled, Ranking, Record, Tournament};

use super::class::Entered;
use crate::interrupt;

pub struct Grades<'a, T> {
    entered: &'a Entered<T>,
    report: Option<Report<'a>>,
    /// All that settles the games but the seed.
    conditions: Games,
    /// By entrant, if the marks or a report need them.
    drills: Vec<Vec<Drilled>>,
}

impl<'a, T> Grades<'a, T> {
    /// Comes before the games: it checks that the report can take them, and drills the programs.
    pub fn begin<C: Contest>(
        entered: &'a Entered<T>,
        report: Option<Report<'a>>,
        (conditions, seed): (Games, u64),
        tournament: &Tournament<C>,
    ) -> Result<Self> {
        if let Some(report) = &report {
            report.check_games(&conditions, seed)?;
            entered.gradebook.as_ref().map_or(Ok(()), |_| report.check_room_for_gradebook())?;
        }
        let drills =
            if report.is_some() || conditions.legal_share > 0 { tournament.drill()? } else { Vec::new() };
        Ok(Self { entered, report, conditions, drills })
    }

    pub fn has_report(&self) -> bool {
        self.report.is_some()
    }

    fn submissions(&self) -> Vec<Submission> {
        self.entered.members().iter().map(|member| member.submission.clone()).collect()
    }

    /// Gives any marks, if everybody `has_finished`.
    pub fn mark(&self, ranking: &mut Ranking, records: &[Record], has_finished: bool) -> Result<()> {
        let is_whole = has_finished && !interrupt::is_stopped();
        if is_whole && !self.conditions.marks.is_empty() {
            ranking.give_marks(self.conditions.legal_share, &self.drills)?;
        }
        if !self.entered.members().is_empty() {
            ranking.set_aside_unrun(self.entered.members(), records);
        }
        if let Some(report) = self.report.as_ref().filter(|_| is_whole) {
            report
                .keep_regrades(ranking, &self.submissions(), &self.conditions)
                .iter()
                .for_each(|sentence| note!("{sentence}"));
        }
        let unrun = ranking.placings.iter().filter(|placing| placing.not_run.is_some());
        let names = join(unrun.map(|placing| &placing.name), ", ");
        if !names.is_empty() {
            note!("Not run, and so not marked: {names}. {NOT_RUN_ADVICE}");
        }
        Ok(())
    }

    /// A run that is stopped leaves a finished report as it is.
    pub fn write(mut self, ranking: &Ranking, mut dossiers: Vec<Dossier<'_>>) -> Result<()> {
        let (Some(report), is_whole) = (self.report.take(), !interrupt::is_stopped()) else { return Ok(()) };
        if !is_whole && report.was_finished {
            note!("The run was stopped, so the earlier report stays.");
            return Ok(());
        }
        let submissions = self.submissions();
        dossiers.iter_mut().zip(self.drills).for_each(|(dossier, drills)| dossier.drills = drills);
        let (page, kept) = report.write(&RunResults {
            ranking,
            dossiers: &dossiers,
            submissions: &submissions,
            starters: &crate::cli::starter::likenesses(),
            conditions: &self.conditions,
            seed: ranking.seed,
            is_whole,
            player: &self.entered.player,
            gradebook: self.entered.gradebook.as_ref(),
        })?;
        crate::cli::paths::note_kept(kept);
        note!("The report is {}.", deduce_files::name(&page));
        Ok(())
    }
}
