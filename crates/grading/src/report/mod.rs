//! A report: a folder with a page and sheets for the teacher, and two files for each entrant.

mod book;
mod feedback;
mod games;
mod gradebook;
mod page;
mod uploads;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deduce_files as files;

use self::book::{Book, BookEntry};
pub use self::games::{Extent, GameSetting, Games};
pub use self::gradebook::Gradebook;
use crate::class::{Choice, Student, Submission};
use crate::dossier::Dossier;
use crate::ranking::{Ranking, rank_by_scores};
use crate::{REPORT_MARK, sheet};

/// What a teacher can do for a student whose program was not run.
pub const NOT_RUN_ADVICE: &str = "Install what is missing, let programs read it with --allow, or give a command in --commands. Then regrade with --entrant, or mark by hand.";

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
    /// How the class was run: `detect`, or a command.
    pub player: &'a str,
    /// One to fill in. Otherwise that of the report's last run stays.
    pub gradebook: Option<&'a Gradebook>,
}

/// How the class of an earlier run was entered.
#[derive(Default)]
pub struct EarlierChoices {
    /// For all of it.
    pub player: Option<String>,
    /// For single students.
    pub choices: Vec<Choice>,
}

impl EarlierChoices {
    /// Those of the report in `folder`, if there is one.
    pub fn read(folder: &Path) -> Result<Self> {
        let Some(book) = Book::read(folder)? else { return Ok(Self::default()) };
        let submissions = book.entries.iter().flat_map(|entry| &entry.submission);
        let choices = submissions.filter_map(|own| Some(Choice::earlier(&own.student, own.choice.as_ref()?)));
        Ok(Self { choices: choices.collect::<Result<_>>()?, player: book.player })
    }
}

/// An entry, and the texts of its files.
struct Filed {
    entry: BookEntry,
    evidence: Option<String>,
    feedback: Option<String>,
}

impl<'a> Report<'a> {
    /// Fails before the games, rather than after them, if the report cannot be written. With `amends`, the rows of
    /// other entrants are to stay.
    pub fn prepare(folder: &'a Path, amends: bool) -> Result<Self> {
        let Some(old) = fs::read_to_string(folder.join(PAGE)).ok().filter(|page| page.contains(REPORT_MARK))
        else {
            let mut names =
                [PAGE, SHEET, EVIDENCE, book::FILE, uploads::MARKS, uploads::GRADEBOOK, uploads::FEEDBACK]
                    .into_iter();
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

    /// Fails if filling in a gradebook would replace a file of the teacher's own.
    pub fn check_room_for_gradebook(&self) -> Result<()> {
        let path = self.folder.join(uploads::GRADEBOOK);
        if path.exists() && !self.old_uploads().contains(&uploads::GRADEBOOK) {
            bail!("{} is not from this report, and would be replaced; give it another name", path.display());
        }
        Ok(())
    }

    /// Fails if the rows that stay are of other games.
    pub fn check_games(&self, conditions: &Games, seed: u64) -> Result<()> {
        match self.amended().filter(|book| !book.is_of(conditions, seed)) {
            Some(Book { conditions: then, seed: then_seed, .. }) => bail!(
                "{} is for different games, so one row of it cannot be replaced. It has\n  {then}, seed {then_seed}\nand this run has\n  {conditions}, seed {seed}",
                self.folder.display()
            ),
            None => Ok(()),
        }
    }

    /// Puts back the results of students who have been regraded from other files than this run has. Gives a sentence
    /// on each, and on each such regrade that cannot stay.
    pub fn keep_regrades(
        &self,
        ranking: &mut Ranking,
        submissions: &[Submission],
        conditions: &Games,
    ) -> Vec<String> {
        let Some(old) = self.old.as_ref().filter(|_| !self.amends) else { return Vec::new() };
        let (mut notes, is_same) = (Vec::new(), old.is_of(conditions, ranking.seed));
        for (placing, submission) in ranking.placings.iter_mut().zip(submissions) {
            let Some(regraded) = old.entries.iter().find(|entry| entry.overrules(submission)) else {
                continue;
            };
            let name = &submission.student.name;
            if is_same {
                *placing = regraded.placing.clone();
                notes.push(format!(
                    "{name} keeps the result of a regrade from other files. --entrant replaces it."
                ));
            } else {
                notes.push(format!(
                    "{name} was regraded from other files, but on other games. Regrade again with --entrant."
                ));
            }
        }
        if is_same && !notes.is_empty() {
            rank_by_scores(&mut ranking.placings.iter_mut().collect::<Vec<_>>());
            ranking.refresh_json();
        }
        notes
    }

    fn filed(&self, entry: &BookEntry) -> Filed {
        let read = |file: String| fs::read_to_string(self.folder.join(file)).ok();
        Filed {
            entry: entry.clone(),
            evidence: read(entry.evidence_file()),
            feedback: entry.feedback_file().and_then(read),
        }
    }

    /// This run's entries, with those of the last that stay.
    fn merged(&self, findings: &RunResults<'_>) -> Vec<Filed> {
        let RunResults { ranking, submissions, .. } = *findings;
        let old = self
            .old
            .iter()
            .filter(|old| old.is_of(findings.conditions, findings.seed))
            .flat_map(|old| &old.entries);
        let old: Vec<&BookEntry> = old.collect();
        let file = |(place, (placing, dossier)): (usize, (_, &Dossier<'_>))| {
            // A regrade from a plain folder has only a name for somebody whom the platform has given an id.
            let as_known = |own: &Submission| {
                let known =
                    old.iter().filter_map(|old| old.student()).find(|known| known.name == own.student.name);
                let student =
                    known.filter(|_| self.amends && own.student.id.is_none()).unwrap_or(&own.student);
                Submission { student: student.clone(), ..own.clone() }
            };
            let submission = submissions.get(place).map(as_known);
            let submission = submission.as_ref();
            let entry = BookEntry::new(placing, dossier, submission, findings.starters);
            let entry = match old.iter().find(|old| old.is_same_entrant(&entry)) {
                old if self.amends && submission.is_some() => entry.in_place_of(old.copied()),
                Some(old) if submission.is_some_and(|submission| old.overrules(submission)) => {
                    return self.filed(old);
                }
                Some(old) if old.replaces.is_some() => entry.in_place_of(Some(old)),
                _ => entry,
            };
            // The byte order mark tells a browser that the file is UTF-8.
            let evidence = Some(format!("\u{feff}{}", dossier.text(&entry.provenance())));
            let feedback =
                (findings.is_whole && submission.is_some()).then(|| feedback::draw(ranking, &entry, dossier));
            Filed { entry, evidence, feedback }
        };
        let mut new: Vec<Filed> =
            ranking.placings.iter().zip(findings.dossiers).enumerate().map(file).collect();
        let place_of =
            |old: &BookEntry, new: &[Filed]| new.iter().position(|new| new.entry.is_same_entrant(old));
        if self.amends {
            let replaced = |old: &&BookEntry| {
                place_of(old, &new).map_or_else(|| self.filed(old), |place| new.remove(place))
            };
            let mut all: Vec<Filed> = old.iter().map(replaced).collect();
            all.append(&mut new);
            return all;
        }
        // A student who was added by a regrade may not be in this download.
        let added = old.iter().filter(|old| old.replaces.is_some() && place_of(old, &new).is_none());
        let added: Vec<Filed> = added.map(|old| self.filed(old)).collect();
        new.into_iter().chain(added).collect()
    }

    /// Gives the page's path, and the folder that a finished report of other games or entrants was moved to.
    pub fn write(self, findings: &RunResults<'_>) -> Result<(PathBuf, Option<PathBuf>)> {
        let RunResults { ranking, seed, is_whole, .. } = *findings;
        let (mut book, mut pages) = (Book::new(findings.conditions, seed, is_whole), Vec::new());
        let mut new_files: Vec<(String, Vec<u8>)> = Vec::new();
        for (number, Filed { entry, evidence, feedback }) in (1..).zip(self.merged(findings)) {
            let entry = BookEntry { number, ..entry };
            let texts =
                [Some(entry.evidence_file()).zip(evidence), entry.feedback_file().zip(feedback.clone())];
            new_files.extend(texts.into_iter().flatten().map(|(name, text)| (name, text.into())));
            book.entries.push(entry);
            pages.push(feedback);
        }
        if book.entries.iter().any(|entry| entry.replaces.is_some()) {
            rank_by_scores(&mut book.entries.iter_mut().map(|entry| &mut entry.placing).collect::<Vec<_>>());
        }
        book.player = self.amended().map_or(Some(findings.player.into()), |old| old.player.clone());
        let students: Vec<&Student> = book.entries.iter().filter_map(BookEntry::student).collect();
        let earlier = self
            .old
            .as_ref()
            .and_then(|old| old.gradebook.as_ref())
            .filter(|_| !book.conditions.marks.is_empty());
        let checked = findings
            .gradebook
            .into_iter()
            .chain(earlier)
            .find_map(|gradebook| Some((gradebook, gradebook.mismatches(&students).ok()?)));
        let (gradebook, mismatches) =
            checked.map_or((None, Vec::new()), |(gradebook, notes)| (Some(gradebook.clone()), notes));
        book.gradebook = gradebook;
        let uploads = uploads::all(&book, &pages)?;
        let page = page::draw(ranking, &book, &mismatches, uploads.iter().map(|(name, _)| name.as_str()));
        new_files.extend(uploads);
        new_files.push((SHEET.into(), sheet::csv(&book.rows())?.into()));
        new_files.push((book::FILE.into(), serde_json::to_vec(&book)?));
        new_files.push((PAGE.into(), page.into()));
        let is_redundant = self.amended().is_some()
            || !self.was_finished
            || self.old.as_ref().is_some_and(|old| book.covers(old));
        let moved = replace(self.folder, &new_files, &self.old_uploads(), !is_redundant)
            .with_context(|| files::cannot_write(self.folder))?;
        Ok((self.folder.join(PAGE), moved))
    }

    /// Those that the last run wrote. The teacher's own downloads may have such names too.
    fn old_uploads(&self) -> Vec<&'static str> {
        let is_ours = |&(name, start): &(&str, &str)| {
            fs::read(self.folder.join(name))
                .is_ok_and(|bytes| bytes.starts_with(format!("\u{feff}{start}").as_bytes()))
        };
        // Earlier releases wrote the last two, whose marks must not outlast a regrade.
        let sheets = [
            (uploads::MARKS, "name,"),
            ("moodle.csv", "Identifier,Full name,Grade,"),
            ("canvas.csv", "Student,ID,SIS User ID,SIS Login ID,Section,Deduce\n"),
        ];
        let has_gradebook = self.old.as_ref().is_some_and(|old| old.gradebook.is_some());
        let others = [uploads::FEEDBACK].into_iter().chain(has_gradebook.then_some(uploads::GRADEBOOK));
        sheets.into_iter().filter(is_ours).map(|(name, _)| name).chain(others).collect()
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
    new_files: &[(String, Vec<u8>)],
    old_uploads: &[&str],
    keeps_old: bool,
) -> Result<Option<PathBuf>> {
    let aside = tempfile::Builder::new().prefix(".new-").tempdir_in(folder)?;
    for (number, (name, text)) in new_files.iter().enumerate() {
        fs::create_dir_all(folder.join(name).parent().unwrap_or(folder))?;
        fs::write(aside.path().join(number.to_string()), text)?;
    }
    let stale = entrants_files(folder).into_iter().chain(old_uploads.iter().map(|&name| name.into()));
    let stale: Vec<String> = stale.filter(|name| folder.join(name).exists()).collect();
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
