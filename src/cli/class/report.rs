//! `--report`: a folder with a page, a sheet for the gradebook, and a file for each entrant.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::{Dossier, page, sheet};
use crate::files;

const PAGE: &str = "index.html";
const SHEET: &str = "results.csv";
const EVIDENCE: &str = "entrants";

pub struct Report<'a> {
    pub title: String,
    /// Sentences on how to read it.
    pub remarks: Vec<String>,
    /// What the drawing shows.
    pub measure: &'static str,
    /// The table's headings, from the name on.
    pub columns: Vec<String>,
    pub entries: Vec<Entry<'a>>,
}

pub struct Entry<'a> {
    pub rank: usize,
    /// Orders those of one rank: lower comes first.
    pub order: f64,
    /// The measure, between the ends of its interval.
    pub interval: [f64; 3],
    pub cells: Vec<String>,
    /// As in `--json`.
    pub row: Value,
    pub dossier: Dossier<'a>,
}

/// Whether we wrote it, and so may write over it.
pub fn is_report(folder: &Path) -> bool {
    std::fs::read_to_string(folder.join(PAGE)).is_ok_and(|page| page.contains(page::MARK))
}

/// Fails before the games, rather than after them, if the report cannot be written.
pub fn prepare(folder: &Path) -> Result<()> {
    if is_report(folder) {
        return files::Draft::new(&folder.join(PAGE)).map(drop);
    }
    if let Some(taken) = [PAGE, SHEET, EVIDENCE].iter().find(|name| folder.join(name).exists()) {
        bail!("{} has {taken} already, and is not a report; name another folder", folder.display());
    }
    std::fs::create_dir_all(folder).with_context(|| files::cannot_write(folder))?;
    files::save(&folder.join(PAGE), &page::unfinished())
}

/// Its position keeps apart names that differ only in what a file's name cannot hold.
pub(super) fn evidence_file(position: usize, name: &str) -> String {
    let safe: String = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{EVIDENCE}/{:03}-{safe}.txt", position + 1)
}

impl Report<'_> {
    pub fn write(&self, folder: &Path) -> Result<()> {
        let evidence = folder.join(EVIDENCE);
        std::fs::create_dir_all(&evidence).with_context(|| files::cannot_write(&evidence))?;
        let mut rows = Vec::new();
        for (position, Entry { row, dossier, .. }) in self.entries.iter().enumerate() {
            // The byte order mark tells a browser that the file is UTF-8.
            files::save(
                &folder.join(evidence_file(position, dossier.name)),
                &format!("\u{feff}{}", dossier.text()),
            )?;
            let mut row = row.clone();
            row["drills"] = dossier.drills.len().into();
            row["drills_passed"] =
                dossier.drills.iter().filter(|drilled| drilled.foul.is_none()).count().into();
            rows.push(row);
        }
        files::save(&folder.join(SHEET), &sheet::csv(&rows)?)?;
        files::save(&folder.join(PAGE), &page::draw(self))?;
        note!("The report is {}.", files::name(&folder.join(PAGE)));
        Ok(())
    }
}
