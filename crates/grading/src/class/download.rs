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
use super::likeness::Snapshot;
use super::{LONGEST_NAME, file_name, files_in, is_clutter, languages, pattern};

/// A folder, or with "download submissions in folders" turned off, a file whose own name follows. The group of those
/// who are in no other has no id.
static MOODLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$"));
/// The student's id, and then that of the file. A text or a link that was handed in has no such second number.
static CANVAS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(.+?)_(LATE_|late_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$"));
/// Under anonymous grading an id has letters too.
static CANVAS_ANONYMOUS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(anon)_(LATE_|late_)?([[:alnum:]]+)_(?:\d+_(.+)|((?:text|link)\.html))$"));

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
    /// What Canvas put before the name of a file. Feedback whose name begins so reaches this student.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file_prefix: Option<String>,
    /// If this is a group whose members the download names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<Self>,
}

impl Student {
    fn named(name: &str) -> Self {
        Self { name: name.into(), id: None, is_late: false, file_prefix: None, members: Vec::new() }
    }

    /// By id, where there is one: a name changes when a namesake joins the class.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.id == other.id && (self.id.is_some() || self.name == other.name)
    }

    /// Its members, or else itself.
    pub(crate) fn people(&self) -> &[Self] {
        if self.members.is_empty() { std::slice::from_ref(self) } else { &self.members }
    }
}

pub(super) struct Found {
    pub(super) student: Student,
    /// Folders and files, each with the name that the student gave it.
    pub(super) parts: Vec<(PathBuf, String)>,
    /// Why not all of it came out of the download.
    pub(super) flaw: Option<String>,
}

/// By name, without clutter or our own reports.
fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| !is_clutter(&file_name(path)) && !is_report(path));
    paths.sort();
    Ok(paths)
}

/// A student may have handed one in too, beside a program.
fn is_report(path: &Path) -> bool {
    fs::read_to_string(path.join("index.html")).is_ok_and(|page| page.contains(crate::REPORT_MARK))
        && !files_in(path).any(|file| {
            languages::is_source(&file)
                || archive::stem(&file).is_some() && file_name(&file) != "feedback.zip"
        })
}

/// The student, and the file's own name.
fn on_a_platform(name: &str, is_file: bool) -> Option<(Student, String)> {
    if let Some(parts) = MOODLE.captures(name) {
        let id = parts.get(2).map(|id| (Platform::Moodle, id.as_str().into()));
        return Some((Student { id, ..Student::named(&parts[1]) }, parts[3].into()));
    }
    let parts = CANVAS_ANONYMOUS.captures(name).or_else(|| CANVAS.captures(name)).filter(|_| is_file)?;
    let student = Student {
        id: Some((Platform::Canvas, parts[3].into())),
        is_late: parts.get(2).is_some(),
        file_prefix: parts.get(4).map(|own| name[..own.start()].into()),
        ..Student::named(&parts[1])
    };
    Some((student, parts.get(4).or(parts.get(5))?.as_str().into()))
}

fn is_on_a_platform(path: &Path) -> bool {
    on_a_platform(&file_name(path), path.is_file()).is_some()
}

/// Those in a folder `ASSIGNMENT-submissions` are named `ASSIGNMENT-LOGIN`.
fn in_a_repository(path: &Path, folder_name: &str) -> Option<(Student, String)> {
    let name = file_name(path);
    let login = name.strip_prefix(folder_name.strip_suffix("submissions")?).filter(|_| path.is_dir())?;
    let student = Student { id: Some((Platform::Github, login.into())), ..Student::named(login) };
    folder_name.ends_with("-submissions").then_some((student, String::new()))
}

/// Whether the only folder of a download holds the class, and is not one student's.
fn is_wrapper(folder: &Path, was_packed: bool) -> Result<bool> {
    let inside = entries(folder)?;
    Ok(!is_on_a_platform(folder)
        && (file_name(folder).ends_with("-submissions")
            || inside.iter().any(|path| is_on_a_platform(path))
            || was_packed && inside.len() > 1))
}

/// The submissions of a folder or an archive in order of name, and the files that are nobody's. An archive is unpacked
/// into `folder`.
pub(super) fn read(path: &Path, folder: &Path) -> Result<(Vec<Found>, Vec<String>)> {
    if !path.is_file() {
        return submissions(path, false);
    }
    let flaws = unpack(path, folder)?;
    let (mut found, strays) = submissions(folder, true)?;
    for Found { parts, flaw, .. } in &mut found {
        let is_own = |path: &PathBuf| parts.iter().any(|(part, _)| path.starts_with(part));
        *flaw = flaws.iter().find(|(path, _)| is_own(path)).map(|(_, flaw)| flaw.clone());
    }
    Ok((found, strays))
}

/// Gives what went wrong, by the file or folder that it went wrong in. So one student's files cannot stop the others'.
fn unpack(download: &Path, folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut first_parts = std::collections::BTreeSet::new();
    archive::read(download, &mut |entry| {
        first_parts.extend(entry.path.iter().next().map(|part| part.to_string_lossy().into_owned()));
        Ok(())
    })?;
    let is_wrapped = first_parts.len() == 1 && first_parts.iter().all(|only| !MOODLE.is_match(only));
    let (mut in_all, mut limits, mut flaws) = (Limits::CLASS, BTreeMap::new(), BTreeMap::new());
    fs::create_dir_all(folder)?;
    archive::read(download, &mut |entry| {
        let depth = 1 + usize::from(is_wrapped);
        let owner = folder.join(entry.path.iter().take(depth).collect::<PathBuf>());
        let (size, is_loose) = (entry.size, entry.size.is_some() && entry.path.iter().count() <= depth);
        if flaws.contains_key(&owner) {
            return Ok(());
        }
        let mut written = limits.entry(owner.clone()).or_insert(Limits::SUBMISSION).take(size);
        if written.is_ok() {
            in_all.take(size)?;
            written = entry.write_to(folder);
        }
        if let Err(flaw) = written {
            // So that the student is still in the class.
            let _ = if is_loose { archive::create(&owner, 0).map(drop) } else { fs::create_dir_all(&owner) };
            flaws.insert(owner, format!("{flaw:#}"));
        }
        Ok(())
    })?;
    Ok(flaws)
}

fn submissions(root: &Path, was_packed: bool) -> Result<(Vec<Found>, Vec<String>)> {
    let paths = entries(root)?;
    if let [only] = &paths[..]
        && only.is_dir()
        && is_wrapper(only, was_packed)?
    {
        return submissions(only, false);
    }
    let root_name = file_name(&root.canonicalize()?);
    let is_own_layout = !paths.iter().any(|path| is_on_a_platform(path));
    let (mut by_student, mut strays) = (BTreeMap::new(), Vec::new());
    for path in paths {
        let name = file_name(&path);
        let stem = || {
            path.file_stem().filter(|_| languages::is_source(&path)).map(|stem| stem.to_string_lossy().into())
        };
        let (student, own_name) =
            match on_a_platform(&name, path.is_file()).or_else(|| in_a_repository(&path, &root_name)) {
                Some(found) => found,
                None if path.is_dir() => (Student::named(&name), String::new()),
                None => match archive::stem(&path).or_else(stem).filter(|_| is_own_layout) {
                    Some(stem) => (Student::named(&stem), name),
                    None => {
                        strays.push(printable(&name, LONGEST_NAME));
                        continue;
                    }
                },
            };
        let key = student.id.clone().ok_or(path.clone());
        let found = Found { student: student.clone(), parts: Vec::new(), flaw: None };
        let found = by_student.entry(key).or_insert(found);
        found.student.file_prefix = found.student.file_prefix.take().or(student.file_prefix);
        found.parts.push((path, own_name));
    }
    let mut found = join_groups(by_student.into_values().collect());
    tell_apart(&mut found);
    found.sort_by(|a, b| a.student.name.cmp(&b.student.name));
    Ok((found, strays))
}

/// Before version 4.1, Moodle gives each member of a group its own copy, under the name `GROUP-MEMBER`.
fn join_groups(found: Vec<Found>) -> Vec<Found> {
    let is_member = |Found { student, .. }: &Found| {
        matches!(student.id, Some((Platform::Moodle, _))) && student.name.contains('-')
    };
    if !found.iter().all(is_member) {
        return found;
    }
    let mut groups: BTreeMap<_, Vec<Found>> = BTreeMap::new();
    for member in found {
        let hash = |(path, _): &(PathBuf, String)| Snapshot::of(path).ok().map(|files| files.hash_with(None));
        let start = member.student.name.split('-').next().map(String::from);
        groups.entry((start, member.parts.iter().map(hash).collect::<Vec<_>>())).or_default().push(member);
    }
    let join = |mut group: Vec<Found>| {
        let members: Vec<Student> = group.iter().map(|member| member.student.clone()).collect();
        let first = &members[0].name;
        let is_shared = |&end: &usize| members.iter().all(|member| member.name.starts_with(&first[..=end]));
        let end = first.rmatch_indices('-').map(|(end, _)| end).find(is_shared).filter(|_| members.len() > 1);
        let Some(end) = end else { return group.swap_remove(0) };
        let member = |member: &Student| Student {
            name: printable(&member.name[end + 1..], LONGEST_NAME),
            ..member.clone()
        };
        let student =
            Student { members: members.iter().map(member).collect(), ..Student::named(&first[..end]) };
        Found { student, ..group.swap_remove(0) }
    };
    groups.into_values().map(join).collect()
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
    /// One student's file or folder, whatever its name.
    pub(super) fn upload(path: &Path) -> Self {
        let name = file_name(path);
        Self { student: Student::named(&name), parts: vec![(path.into(), name)], flaw: None }
    }

    /// By name, by id, or by the name of its folder. A group also answers to those of its members.
    pub(super) fn is_called(&self, wanted: &str) -> bool {
        let has = |student: &Student| {
            student.name == wanted || student.id.as_ref().is_some_and(|(_, id)| id == wanted)
        };
        has(&self.student)
            || self.student.members.iter().any(has)
            || self.parts.iter().any(|(path, _)| file_name(path) == wanted)
    }
}
