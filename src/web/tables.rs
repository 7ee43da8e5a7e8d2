//! Tables of Clue on disk, a file for each.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use deduce_answers::english::count;
use deduce_files as files;
use deduce_service::Service;

use super::data;

const ENDING: &str = "jsonl";
const LARGEST_KIB: u64 = 64 << 10;

/// Each port has its own, as it has its own storage in a browser. So no two servers ever share one.
#[derive(Clone, Copy)]
pub struct TableFolder {
    pub port: u16,
}

impl TableFolder {
    fn path(self) -> Result<PathBuf> {
        Ok(data::folder()?.join("tables").join(self.port.to_string()))
    }

    fn file(self, id: &str) -> Result<PathBuf> {
        Ok(self.path()?.join(format!("{id}.{ENDING}")))
    }

    pub fn store(self, id: &str, text: &str) -> Result<()> {
        data::save(&self.file(id)?, text)
    }

    pub fn delete(self, id: &str) -> Result<()> {
        let file = self.file(id)?;
        match std::fs::remove_file(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", file.display())),
        }
    }

    /// Opens every stored table, the longest unchanged first. One that cannot be read is named and left alone.
    pub fn restore(self, service: &Service) {
        // Until the first table is stored, there is no folder.
        let entries = self.path().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let is_table = |file: &PathBuf| file.extension().is_some_and(|ending| ending == ENDING);
        let (mut tables, others): (Vec<PathBuf>, Vec<PathBuf>) =
            entries.map(|entry| entry.path()).partition(is_table);
        // No other server has this folder, so nothing is still writing them.
        others.iter().filter(|file| is_draft(file)).for_each(|draft| drop(std::fs::remove_file(draft)));
        tables.sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
        for file in tables {
            if let Err(error) = restore_file(&file, service) {
                note!("A table is not opened, and is left as it is: {error:#}");
            }
        }
    }
}

/// What a kill leaves of a table that was being saved: `.ID.jsonl.` and some random letters.
fn is_draft(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with('.') && stem.ends_with(&format!(".{ENDING}"))
}

fn restore_file(file: &Path, service: &Service) -> Result<()> {
    let id = file.file_stem().unwrap_or_default().to_string_lossy();
    let lost = service
        .restore_table(&id, &files::read_text(file, LARGEST_KIB)?)
        .with_context(|| files::name(file))?;
    if lost > 0 {
        note!(
            "{} is cut off or damaged. It opens without {}.",
            files::name(file),
            count(lost, "earlier game")
        );
    }
    Ok(())
}
