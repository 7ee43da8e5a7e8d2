//! Reading files as people save them, and saving without ever damaging one.

pub mod log;
mod stored;

use std::fs::File;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use atomic_write_file::AtomicWriteFile;
use deduce_json::decode;

pub use self::stored::{load_checkpoint, load_notepad, load_strategy, read_proof, save_proof};

const MOST_LINKS: usize = 40;

/// A path for a message. It is somebody's text, and may hold escape codes.
pub fn name(path: &Path) -> String {
    deduce_words::printable(&path.to_string_lossy(), 4096)
}

/// Opens a text file as UTF-8, whether it was saved with a byte order mark or as UTF-16.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode::as_utf8(file))
}

/// As UTF-8, but unchecked.
pub fn read_bytes(path: &Path, most_kib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(most_kib * 1024 + 1).read_to_end(&mut bytes);
    if read.with_context(|| format!("cannot read {}", path.display()))? as u64 > most_kib * 1024 {
        bail!("{} is too large: the limit for this kind of file is {most_kib} KiB", path.display());
    }
    Ok(bytes)
}

/// Refuses a file that is larger, or is not text.
pub fn read_text(path: &Path, most_kib: u64) -> Result<String> {
    decode::text(read_bytes(path, most_kib)?).map_err(|error| anyhow::anyhow!("{}, {error}", path.display()))
}

/// Refuses to replace what a later release wrote.
fn keep_later_version(path: &Path) -> Result<()> {
    match deduce_json::version(&mut serde_json::Deserializer::from_reader(BufReader::new(open(path)?))) {
        Some(2) if stored::is_of_other_rules(path) => Ok(()),
        Some(version @ 2..) => {
            bail!("{} has version {version}, from a later release; name another file", path.display())
        }
        _ => Ok(()),
    }
}

/// Where a file is or would be, past every link, whether or not it exists.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut target = std::path::absolute(path).with_context(|| cannot_write(path))?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else { return Ok(target) };
        let Ok(folder) = folder.canonicalize() else {
            bail!("{}: its folder does not exist", cannot_write(path))
        };
        match target.read_link() {
            Ok(next) => target = folder.join(next),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    bail!("{}: its links go round in a circle", cannot_write(path))
}

/// A file being saved. What was there before stays whole until [`Draft::commit`].
pub struct Draft<'a> {
    path: &'a Path,
    file: AtomicWriteFile,
}

impl<'a> Draft<'a> {
    /// Fails at once if the file cannot be saved there.
    pub fn new(path: &'a Path) -> Result<Self> {
        if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) {
            bail!("{}: that names a folder, and a file is needed", cannot_write(path));
        }
        // A link stays a link, and what it points to is replaced.
        let target = resolve(path)?;
        if target.is_file() {
            keep_later_version(path)?;
        } else if path.exists() {
            bail!("{}: it is not an ordinary file", cannot_write(path));
        }
        Ok(Self { path, file: AtomicWriteFile::open(target).with_context(|| cannot_write(path))? })
    }

    /// Adds to the end.
    pub fn write(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).with_context(|| cannot_write(self.path))
    }

    /// Gives the file that is about to be replaced a free name beside it, such as `best.kept-1.json`.
    pub fn move_old_file_aside(&self) -> Result<PathBuf> {
        let old = resolve(self.path)?;
        let ending = old.extension().map_or(String::new(), |ending| format!(".{}", ending.to_string_lossy()));
        let aside = claim_free_name(
            |kept| old.with_extension(format!("{kept}{ending}")),
            |path| File::create_new(path),
        );
        let moved = aside.and_then(|aside| std::fs::rename(&old, &aside).map(|()| aside));
        moved.with_context(|| format!("cannot move {} aside", self.path.display()))
    }

    /// Saves `text` as the whole file. One that was there is moved aside, unless it is empty or `is_redundant`, which
    /// is given as much of it as `text` is long, and one byte more. Gives its new name.
    pub(crate) fn save_keeping(
        mut self,
        text: &str,
        is_redundant: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<PathBuf>> {
        self.write(text)?;
        let mut old = Vec::new();
        let read =
            File::open(self.path).and_then(|file| file.take(text.len() as u64 + 1).read_to_end(&mut old));
        let is_worth_keeping =
            self.path.exists() && (read.is_err() || !old.is_empty() && !is_redundant(&old));
        let kept = is_worth_keeping.then(|| self.move_old_file_aside()).transpose()?;
        self.commit().map(|()| kept)
    }

    /// Puts it in place of what was there.
    pub fn commit(self) -> Result<()> {
        self.file.commit().with_context(|| cannot_write(self.path))
    }
}

/// Replaces the file whole, or not at all.
pub fn save(path: &Path, text: &str) -> Result<()> {
    let mut draft = Draft::new(path)?;
    draft.write(text)?;
    draft.commit()
}

/// As [`save`], but a file that holds anything else is moved aside. Gives its new name.
pub fn save_keeping(path: &Path, text: &str) -> Result<Option<PathBuf>> {
    Draft::new(path)?.save_keeping(text, |old| old == text.as_bytes())
}

/// Makes the first of `kept-1`, `kept-2` and so on that is free. Making it claims the name, even against another run.
pub fn claim_free_name<T>(
    path_for: impl Fn(&str) -> PathBuf,
    make: impl Fn(&Path) -> std::io::Result<T>,
) -> std::io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let path = path_for(&format!("kept-{number}"));
        match make(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| path),
        }
    }
}

/// How an error about writing begins.
pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
