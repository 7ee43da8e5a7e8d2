//! Who handed in what, by the names that learning platforms give to folders and files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use deduce_words::printable;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use super::archive::{self, Limits};
use super::{Handed, LONGEST_NAME, files_in, has_ending, is_clutter};

/// So often may a submission be zipped again.
const DEEPEST_ZIP: usize = 3;

/// A folder, or with "download submissions in folders" turned off, a file whose own name follows.
static MOODLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(.+)_(\d+)_assignsubmission_[a-z]+_?(.*)$"));
/// The student's id, and then that of the file. A text or a link that was handed in has no such second number.
static CANVAS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$"));
/// What Canvas and browsers add to a name that they have met before.
static COPY_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:-\d+| ?\(\d+\))+(\.\w+)$"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is sound")
}

/// Where a download is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Platform {
    Moodle,
    Canvas,
    Github,
}

/// One of a class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Student {
    /// Safe to show, and that of no other in the class.
    pub name: String,
    /// What the platform knows them by.
    pub id: Option<(Platform, String)>,
    /// As far as the platform tells.
    pub is_late: bool,
}

pub(super) struct Found {
    pub(super) student: Student,
    /// Folders and files, each with the name that the student gave it.
    parts: Vec<(PathBuf, String)>,
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// By name, without clutter or our own reports.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(&file_name(path)) && !is_report(path));
    paths.sort();
    Ok(paths)
}

fn is_report(path: &Path) -> bool {
    fs::read_to_string(path.join("index.html")).is_ok_and(|page| page.contains(crate::REPORT_MARK))
}

/// The student, and the file's own name.
fn on_a_platform(path: &Path, classroom: Option<&str>) -> Option<(Student, String)> {
    let name = file_name(path);
    let student = |name: &str, platform, id: &str, is_late| Student {
        name: name.into(),
        id: Some((platform, id.into())),
        is_late,
    };
    if let Some(parts) = MOODLE.captures(&name) {
        Some((student(&parts[1], Platform::Moodle, &parts[2], false), parts[3].into()))
    } else if let Some(parts) = CANVAS.captures(&name).filter(|_| path.is_file()) {
        Some((
            student(&parts[1], Platform::Canvas, &parts[3], parts.get(2).is_some()),
            parts.get(4).or(parts.get(5))?.as_str().into(),
        ))
    } else {
        let login = name.strip_prefix(classroom?)?.strip_prefix('-').filter(|_| path.is_dir())?;
        Some((student(login, Platform::Github, login, false), String::new()))
    }
}

/// Whether the only folder of a download holds the class, and is not one student's.
fn is_wrapper(folder: &Path, was_zipped: bool) -> Result<bool> {
    let inside = entries(folder)?;
    Ok(on_a_platform(folder, None).is_none()
        && (file_name(folder).ends_with("-submissions")
            || inside.iter().any(|path| on_a_platform(path, None).is_some())
            || was_zipped && inside.len() > 1))
}

/// The submissions in order of name, and the files that are nobody's.
pub(super) fn submissions(root: &Path, was_zipped: bool) -> Result<(Vec<Found>, Vec<String>)> {
    let paths = entries(root)?;
    if let [only] = &paths[..]
        && only.is_dir()
        && is_wrapper(only, was_zipped)?
    {
        return submissions(only, false);
    }
    let root_name = file_name(&root.canonicalize()?);
    let classroom = root_name.strip_suffix("-submissions");
    let is_flat = paths.iter().all(|path| path.is_file() && on_a_platform(path, None).is_none());
    let (mut by_student, mut strays) = (BTreeMap::new(), Vec::new());
    for path in paths {
        let named = |name: String| Student { name, id: None, is_late: false };
        let (student, own_name) = match on_a_platform(&path, classroom) {
            Some(found) => found,
            None if path.is_dir() => (named(file_name(&path)), String::new()),
            None if is_flat && has_ending(&path, &["py", "java", "zip"]) => {
                (named(path.file_stem().unwrap_or_default().to_string_lossy().into()), file_name(&path))
            }
            None => {
                strays.push(printable(&file_name(&path), LONGEST_NAME));
                continue;
            }
        };
        let key = student.id.clone().ok_or(path.clone());
        by_student.entry(key).or_insert(Found { student, parts: Vec::new() }).parts.push((path, own_name));
    }
    let mut found: Vec<Found> = by_student.into_values().collect();
    tell_apart(&mut found);
    found.sort_by(|a, b| a.student.name.cmp(&b.student.name));
    Ok((found, strays))
}

/// Namesakes get their id, or else a number, after their name.
fn tell_apart(found: &mut [Found]) {
    let names: Vec<String> =
        found.iter().map(|found| printable(&found.student.name, LONGEST_NAME - 30)).collect();
    let mut given = Vec::new();
    for (Found { student, .. }, name) in found.iter_mut().zip(&names) {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        let labels = student
            .id
            .iter()
            .map(|(_, id)| printable(id, 20))
            .chain((1..).map(|number: u32| number.to_string()));
        let mut labelled = labels.map(|label| format!("{name} ({label})"));
        let free = labelled.find(|free| !names.contains(free) && !given.contains(free));
        student.name = free.filter(|_| is_shared).unwrap_or_else(|| name.clone());
        given.push(student.name.clone());
    }
}

impl Found {
    /// By name, by id, or by the name of its folder.
    pub(super) fn is_called(&self, wanted: &str) -> bool {
        self.student.name == wanted
            || self.student.id.as_ref().is_some_and(|(_, id)| id == wanted)
            || self.parts.iter().any(|(path, _)| file_name(path) == wanted)
    }

    /// The folder to run it in. That is its own, unless it has to be put together, unzipped or changed in `copy`.
    pub(super) fn gather(&self, copy: &Path, is_changed: bool) -> Handed<PathBuf> {
        let zips = |folder: &Path| {
            files_in(folder)
                .map(|file| file.into_path())
                .filter(|file| has_ending(file, &["zip"]))
                .collect::<Vec<_>>()
        };
        let has_program =
            |folder: &Path| files_in(folder).any(|file| has_ending(file.path(), &["py", "java"]));
        if let [(folder, _)] = &self.parts[..]
            && folder.is_dir()
            && !is_changed
            && (zips(folder).is_empty() || has_program(folder))
        {
            return Ok(Ok(folder.clone()));
        }
        let mut limits = Limits::SUBMISSION;
        fs::create_dir_all(copy)?;
        for (part, own_name) in &self.parts {
            for file in files_in(part) {
                let name =
                    if file.depth() == 0 { own_name.as_ref() } else { file.path().strip_prefix(part)? };
                if let Err(flaw) = limits.take(file.metadata()?.len()) {
                    return Ok(Err(flaw));
                }
                // A command names the file as the student did.
                let plain = copy.join(&*COPY_NUMBER.replace(&name.to_string_lossy(), "$1"));
                let is_alone = file.depth() == 0 && self.parts.len() == 1;
                let target = if is_alone { plain } else { copy.join(name) };
                if target.parent().is_some_and(|folder| folder.starts_with(copy)) && !target.is_dir() {
                    fs::create_dir_all(target.parent().unwrap_or(copy))?;
                    fs::copy(file.path(), target)?;
                }
            }
        }
        // A zip file beside a program is that program's data.
        for _ in (0..DEEPEST_ZIP).take_while(|_| !has_program(copy)) {
            for zip in zips(copy) {
                let flaw = archive::unpack(&zip, &zip.with_extension("unzipped"), &mut limits)?;
                if let Err(flaw) = flaw {
                    return Ok(Err(format!(
                        "{} cannot be unpacked: {flaw}",
                        printable(&file_name(&zip), LONGEST_NAME)
                    )));
                }
                fs::remove_file(zip)?;
            }
        }
        Ok(Ok(copy.into()))
    }
}
