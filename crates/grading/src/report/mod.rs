//! A report: a folder with a page and sheets for the teacher, and two files for each entrant.

mod book;
mod feedback;
mod games;
mod gradebook;
mod page;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deduce_files as files;

use self::book::{Book, BookEntry};
pub use self::games::{Extent, GameSetting, Games};
use crate::class::Submission;
use crate::dossier::Dossier;
use crate::ranking::{Ranking, rank_by_scores};
use crate::{REPORT_MARK, sheet};

const PAGE: &str = "index.html";
const SHEET: &str = "results.csv";
const EVIDENCE: &str = "entrants";
const FEEDBACK: &str = "feedback";

/// A report that is yet to be written.
pub struct Report<'a> {
    folder: &'a Path,
    /// Whether a whole run's report is there.
    pub was_finished: bool,
    /// That report. Those of the first releases have no book.
    old: Option<Book>,
    /// Whether only some of its rows are to be replaced.
    amends: bool,
}

/// What a run has to report.
pub struct RunResults<'a> {
    /// Its results.
    pub ranking: &'a Ranking,
    /// One for each placing.
    pub dossiers: &'a [Dossier<'a>],
    /// For the first placings, which are a class.
    pub submissions: &'a [Submission],
    /// The likeness of each starter.
    pub starters: &'a [String],
    /// All that settles the games but the seed.
    pub conditions: &'a Games,
    /// That of the games.
    pub seed: u64,
    /// Whether it was not stopped early.
    pub is_whole: bool,
}

impl<'a> Report<'a> {
    /// Fails before the games, rather than after them, if the report cannot be written. With `amends`, the rows of
    /// other entrants are to stay.
    pub fn prepare(folder: &'a Path, amends: bool) -> Result<Self> {
        let Some(old) = fs::read_to_string(folder.join(PAGE)).ok().filter(|page| page.contains(REPORT_MARK))
        else {
            let mut names = [PAGE, SHEET, EVIDENCE, book::FILE].into_iter().chain(gradebook::FILES);
            if let Some(taken) = names.find(|name| folder.join(name).exists()) {
                bail!("{} has {taken} already, and is not a report; name another folder", folder.display());
            }
            fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
            files::save(&folder.join(PAGE), &page::unfinished())?;
            return Ok(Self { folder, was_finished: false, old: None, amends });
        };
        files::Draft::new(&folder.join(PAGE))?;
        let book = Book::read(folder)?;
        let was_finished = !old.contains(page::UNFINISHED) && book.as_ref().is_none_or(|book| book.is_whole);
        if amends && was_finished && book.is_none() {
            bail!(
                "{} is from an earlier release, and cannot take one new row; grade the whole class once",
                folder.display()
            );
        }
        Ok(Self { folder, was_finished, old: book.filter(|_| was_finished), amends })
    }

    fn amended(&self) -> Option<&Book> {
        self.old.as_ref().filter(|_| self.amends)
    }

    /// That of the report that is amended.
    pub fn seed(&self) -> Option<u64> {
        self.amended().map(|book| book.seed)
    }

    /// Fails if the rows that stay are of other games.
    pub fn check_games(&self, conditions: &Games, seed: u64) -> Result<()> {
        match self.amended().filter(|book| (&book.conditions, book.seed) != (conditions, seed)) {
            Some(Book { conditions: then, seed: then_seed, .. }) => bail!(
                "{} is of other games, so one row of it cannot be replaced. It has\n  {then}, seed {then_seed}\nand this run has\n  {conditions}, seed {seed}",
                self.folder.display()
            ),
            None => Ok(()),
        }
    }

    /// Gives the page's path, and the folder that a finished report of other games or entrants was moved to.
    pub fn write(mut self, findings: &RunResults<'_>) -> Result<(PathBuf, Option<PathBuf>)> {
        let RunResults { ranking, seed, is_whole, .. } = *findings;
        let amended = self.old.take_if(|_| self.amends);
        let is_amended = amended.is_some();
        let mut book = amended.unwrap_or_else(|| Book::new(findings.conditions, seed, is_whole));
        let mut new_files = Vec::new();
        for (place, (placing, dossier)) in ranking.placings.iter().zip(findings.dossiers).enumerate() {
            let entry = book.put(
                BookEntry::new(placing, dossier, findings.submissions.get(place), findings.starters),
                is_amended,
            );
            // The byte order mark tells a browser that the file is UTF-8.
            new_files.push((entry.evidence_file(), format!("\u{feff}{}", dossier.text())));
            new_files.extend(
                entry
                    .feedback_file()
                    .filter(|_| is_whole)
                    .map(|file| (file, feedback::draw(ranking, entry, dossier))),
            );
        }
        if is_amended {
            rank_by_scores(&mut book.entries.iter_mut().map(|entry| &mut entry.placing).collect::<Vec<_>>());
        }
        new_files.push((SHEET.into(), sheet::csv(&book.rows())?));
        new_files.extend(gradebook::sheets(&book)?);
        new_files.push((book::FILE.into(), serde_json::to_string(&book)?));
        new_files.push((PAGE.into(), page::draw(ranking, &book)));
        let kept = book
            .entries
            .iter()
            .filter(|_| is_amended)
            .flat_map(|entry| entry.feedback_file().into_iter().chain([entry.evidence_file()]));
        let is_redundant = is_amended || !self.was_finished || self.old.is_some_and(|old| book.covers(&old));
        let moved = replace(self.folder, &new_files, &kept.collect::<Vec<_>>(), !is_redundant)
            .with_context(|| files::cannot_write(self.folder))?;
        Ok((self.folder.join(PAGE), moved))
    }
}

/// Those of a report's files whose names vary. A teacher's own files are left alone.
fn entrants_files(folder: &Path) -> Vec<String> {
    let listed = |(inner, ending): (&'static str, &'static str)| {
        let names = fs::read_dir(folder.join(inner))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|file| file.file_name().into_string().ok());
        let is_ours = move |name: &String| {
            name.ends_with(ending)
                && name
                    .split_once('-')
                    .is_some_and(|(number, _)| number.len() >= 3 && number.parse::<u32>().is_ok())
        };
        names.filter(is_ours).map(move |name| format!("{inner}/{name}"))
    };
    [(EVIDENCE, ".txt"), (FEEDBACK, ".html")].into_iter().flat_map(listed).collect()
}

/// Everything is written aside first, so a full disk changes nothing. While the files are moved in, the page says that
/// there is no report, and the real one comes last. Gives the folder with the old report, if it `keeps_old`.
fn replace(
    folder: &Path,
    new_files: &[(String, String)],
    kept: &[String],
    keeps_old: bool,
) -> Result<Option<PathBuf>> {
    let aside = tempfile::Builder::new().prefix(".new-").tempdir_in(folder)?;
    for (number, (name, text)) in new_files.iter().enumerate() {
        fs::create_dir_all(folder.join(name).parent().unwrap_or(folder))?;
        fs::write(aside.path().join(number.to_string()), text)?;
    }
    let gradebooks =
        gradebook::FILES.map(String::from).into_iter().filter(|_| folder.join(book::FILE).exists());
    let stale: Vec<String> = entrants_files(folder)
        .into_iter()
        .chain(gradebooks)
        .filter(|name| !kept.contains(name) && folder.join(name).exists())
        .collect();
    let old = stale.iter().map(String::as_str).chain([PAGE, SHEET, book::FILE]);
    let copy = keeps_old.then(|| copy_to_free_folder(folder, old)).transpose()?;
    files::save(&folder.join(PAGE), &page::unfinished())?;
    stale.iter().try_for_each(|name| fs::remove_file(folder.join(name)))?;
    for (number, (name, _)) in new_files.iter().enumerate() {
        fs::rename(aside.path().join(number.to_string()), folder.join(name))?;
    }
    Ok(copy)
}

fn copy_to_free_folder<'a>(folder: &Path, names: impl Iterator<Item = &'a str>) -> Result<PathBuf> {
    let copy = files::claim_free_name(|kept| folder.join(kept), |path| fs::create_dir(path))?;
    for name in names.filter(|name| folder.join(name).exists()) {
        fs::create_dir_all(copy.join(name).parent().unwrap_or(&copy))?;
        fs::copy(folder.join(name), copy.join(name))?;
    }
    Ok(copy)
}
