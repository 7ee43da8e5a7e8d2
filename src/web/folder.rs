//! Tables of Clue on disk, a file for each.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use deduce_answers::english::count;
use deduce_files as files;
use deduce_service::Service;

use super::data;

const ENDING: &str = "jsonl";
const LARGEST_KIB: u64 = 64 << 10;

/// No two servers ever share one.
pub struct TableFolder {
    path: PathBuf,
    _lock: Option<File>,
}

impl TableFolder {
    /// Each port has its own, as it has its own storage in a browser. It is made when the first table is stored.
    pub fn of_port(port: u16) -> Result<Self> {
        Ok(Self { path: data::folder()?.join("tables").join(port.to_string()), _lock: None })
    }

    /// Fails if it cannot be written, or if another server has it.
    pub fn claim(path: PathBuf) -> Result<Self> {
        data::make_folder(&path)?;
        let lock = File::create(path.join(".lock")).with_context(|| files::cannot_write(&path))?;
        if lock.try_lock().is_err() {
            bail!(
                "another server keeps its tables in {}; name another folder with --data",
                files::name(&path)
            );
        }
        Ok(Self { path, _lock: Some(lock) })
    }

    fn file(&self, id: &str) -> PathBuf {
        self.path.join(format!("{id}.{ENDING}"))
    }

    pub fn store(&self, id: &str, text: &str) -> Result<()> {
        data::save(&self.file(id), text)
    }

    pub fn delete(&self, id: &str) -> Result<()> {
        let file = self.file(id);
        match std::fs::remove_file(&file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.with_context(|| format!("cannot delete {}", file.display())),
        }
    }

    /// Whether a file can be stored just now.
    pub fn is_writable(&self) -> bool {
        data::save(&self.path.join(".health"), "ok\n").is_ok()
    }

    /// The ids of its tables with their files' sizes and dates, the longest unchanged first. Call it before any is stored.
    pub fn list(&self) -> Vec<(String, std::fs::Metadata)> {
        let entries = std::fs::read_dir(&self.path).into_iter().flatten().flatten();
        let is_table = |file: &PathBuf| file.extension().is_some_and(|ending| ending == ENDING);
        let (tables, others): (Vec<PathBuf>, Vec<PathBuf>) =
            entries.map(|entry| entry.path()).partition(is_table);
        others.iter().filter(|file| is_draft(file)).for_each(|draft| drop(std::fs::remove_file(draft)));
        let about =
            |file: &PathBuf| Some((file.file_stem()?.to_string_lossy().into_owned(), file.metadata().ok()?));
        let mut tables: Vec<_> = tables.iter().filter_map(about).collect();
        tables.sort_by_cached_key(|(_, about)| about.modified().ok());
        tables
    }

    /// Gives the number of its earlier games that are lost.
    pub fn restore(&self, id: &str, service: &Service) -> Result<usize> {
        let file = self.file(id);
        service.restore_table(id, &files::read_text(&file, LARGEST_KIB)?).with_context(|| files::name(&file))
    }

    /// One that cannot be read is named and left alone.
    pub fn restore_all(&self, service: &Service) {
        for (id, _) in self.list() {
            match self.restore(&id, service) {
                Ok(0) => {}
                Ok(lost) => {
                    let (file, games) = (files::name(&self.file(&id)), count(lost, "earlier game"));
                    note!("{file} is cut off or damaged. It opens without {games}.");
                }
                Err(error) => note!("A table is not opened, and is left as it is: {error:#}"),
            }
        }
    }
}

/// What a kill leaves of a table that was being saved: `.ID.jsonl.` and some random letters.
fn is_draft(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.starts_with('.') && stem.ends_with(&format!(".{ENDING}"))
}
