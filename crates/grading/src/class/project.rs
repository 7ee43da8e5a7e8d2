//! The source files of a submission, and the folder that a program among them expects to start in.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::Regex;

use super::{file_name, files_in, has_ending, pattern, source};

/// Folders of other people's code, and of what was built from the student's.
const FOREIGN: [&str; 3] = ["site-packages", "node_modules", "CMakeFiles"];

pub(super) struct Source {
    pub(super) path: PathBuf,
    pub(super) text: String,
}

pub(super) struct Project<'a> {
    /// Our copy.
    pub(super) folder: &'a Path,
    pub(super) sources: Vec<Source>,
    is_source: fn(&Path) -> bool,
}

/// Interpreters read neither UTF-16 nor a script with CRLF. A file in another encoding may say so itself, and is left.
pub(super) fn tidy(folder: &Path, is_source: fn(&Path) -> bool) -> Result<()> {
    for Source { path, text } in Project::read(folder, is_source).sources {
        if !text.is_empty() && !text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
            fs::write(path, text)?;
        }
    }
    Ok(())
}

impl Source {
    pub(super) fn name(&self) -> String {
        file_name(&self.path)
    }

    pub(super) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    /// The first group of the first match.
    pub(super) fn find(&self, regex: &str) -> Option<String> {
        Some(pattern(regex).captures(&self.text)?[1].into())
    }

    pub(super) fn is_test(&self) -> bool {
        static TEST: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"^[Tt]ests?([^a-z]|$)|[^a-zA-Z]tests?$|Tests?$"));
        TEST.is_match(&self.stem())
    }
}

impl<'a> Project<'a> {
    pub(super) fn read(folder: &'a Path, is_source: fn(&Path) -> bool) -> Self {
        let is_foreign = |path: &Path| path.iter().any(|part| FOREIGN.iter().any(|name| part == *name));
        let paths = files_in(folder).filter(|path| is_source(path));
        let own = paths.filter(|path| !path.strip_prefix(folder).is_ok_and(is_foreign));
        Self { folder, sources: own.map(|path| Source { text: source(&path), path }).collect(), is_source }
    }

    pub(super) fn with_ending(&self, endings: &'a [&str]) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| has_ending(&source.path, endings))
    }

    /// The names that its sources import, but for its tests.
    pub(super) fn imported(&self) -> BTreeSet<&str> {
        let lines =
            self.sources.iter().filter(|source| !source.is_test()).flat_map(|source| source.text.lines());
        let import = pattern(r"^\s*(import|from) |^[^;#/]*(require\(|\(require )");
        let imports =
            lines.filter(|line| import.is_match(line)).map(|line| line.split('#').next().unwrap_or(line));
        imports.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))).collect()
    }

    /// From the folder of `source` up to the copy.
    pub(super) fn folders_above<'s>(&self, source: &'s Source) -> impl Iterator<Item = &'s Path> {
        source.folder().ancestors().take_while(|folder| folder.starts_with(self.folder))
    }

    /// The folder from which most of the files that its sources name can be found. Failing that, the one that has `src`.
    pub(super) fn root_for<'s>(&self, start: &'s Source) -> &'s Path {
        let quoted = pattern(r#"["']((?:\.\.?/)*\w[\w./ -]{0,99})["']"#);
        let named: BTreeSet<&str> =
            (self.sources.iter().flat_map(|source| quoted.captures_iter(&source.text)))
                .filter_map(|found| Some(found.get(1)?.as_str()))
                .collect();
        let is_data = |path: &PathBuf| path.exists() && !(self.is_source)(path);
        let fit = |folder: &&Path| {
            let found = named.iter().map(|name| folder.join(name)).filter(is_data).count();
            (found, start.path.starts_with(folder.join("src")), folder.components().count())
        };
        self.folders_above(start).max_by_key(fit).unwrap_or(start.folder())
    }
}

/// The way from the folder `from` to `to`, which no program takes for a flag.
pub(super) fn way(from: &Path, to: &Path) -> String {
    let (ups, rest) = (from.ancestors().enumerate())
        .find_map(|(ups, shared)| Some((ups, to.strip_prefix(shared).ok()?)))
        .unwrap_or((0, to));
    let way = format!("{}{}", if ups == 0 { "./".into() } else { "../".repeat(ups) }, rest.display());
    way.trim_end_matches('/').into()
}
