//! A report: a folder with a page, a sheet for the gradebook, and a file for each entrant.

mod page;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deduce_files as files;

use crate::dossier::Dossier;
use crate::ranking::Ranking;
use crate::sheet;

const PAGE: &str = "index.html";
const SHEET: &str = "results.csv";
const EVIDENCE: &str = "entrants";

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
fn evidence_file(position: usize, name: &str) -> String {
    let safe: String = name.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{EVIDENCE}/{:03}-{safe}.txt", position + 1)
}

/// `dossiers` go with the ranking's placings. Gives the page's path.
pub fn write(folder: &Path, ranking: &Ranking, dossiers: &[Dossier<'_>]) -> Result<PathBuf> {
    let evidence = folder.join(EVIDENCE);
    std::fs::create_dir_all(&evidence).with_context(|| files::cannot_write(&evidence))?;
    let (mut rows, mut entries) = (Vec::new(), Vec::new());
    for (position, (placing, dossier)) in ranking.placings.iter().zip(dossiers).enumerate() {
        let file = evidence_file(position, &placing.name);
        // The byte order mark tells a browser that the file is UTF-8.
        files::save(&folder.join(&file), &format!("\u{feff}{}", dossier.text()))?;
        let mut row = placing.row.clone();
        row["drills"] = dossier.drills.len().into();
        row["drills_passed"] = dossier.drills.iter().filter(|drilled| drilled.foul.is_none()).count().into();
        rows.push(row);
        entries.push(page::Entry { position, placing, dossier, file });
    }
    files::save(&folder.join(SHEET), &sheet::csv(&rows)?)?;
    files::save(&folder.join(PAGE), &page::draw(ranking, entries))?;
    Ok(folder.join(PAGE))
}
