//! Unpacking a zip or a tar file, within limits and only into its own folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use zip::ZipArchive;

use super::{file_name, is_clutter};

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// File systems take 255, and we may add a little.
const LONGEST_NAME_IN_BYTES: usize = 240;

/// What may still be unpacked or copied.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    files: usize,
    folders: usize,
    bytes: u64,
    in_words: &'static str,
}

impl Limits {
    pub(super) const CLASS: Self =
        Self { files: 200_000, folders: 200_000, bytes: 2 << 30, in_words: "200,000 files and 2 GiB" };
    pub(super) const SUBMISSION: Self =
        Self { files: 5000, folders: 5000, bytes: 64 << 20, in_words: "5,000 files and 64 MiB" };

    /// Counts one more file of that size, or a folder.
    pub(super) fn take(&mut self, size: Option<u64>) -> Result<()> {
        let count = if size.is_some() { &mut self.files } else { &mut self.folders };
        let left = count.checked_sub(1).zip(self.bytes.checked_sub(size.unwrap_or(0)));
        (*count, self.bytes) = left.with_context(|| format!("it is over the limit of {}", self.in_words))?;
        Ok(())
    }

    /// For an archive, which gives way to what it holds.
    pub(super) fn give_back(&mut self, size: u64) {
        (self.files, self.bytes) = (self.files + 1, self.bytes + size);
    }
}

/// Its name without the ending, if it is an archive.
pub(super) fn stem(path: &Path) -> Option<String> {
    let name = file_name(path);
    let ending = ENDINGS.iter().find(|ending| name.to_ascii_lowercase().ends_with(*ending))?;
    Some(name[..name.len() - ending.len()].into())
}

/// A file or a folder in an archive.
pub(super) struct Entry<'a> {
    /// Made safe to write.
    pub(super) path: PathBuf,
    /// Its name, if that leads out of the folder.
    escape: Option<String>,
    /// A folder has none.
    pub(super) size: Option<u64>,
    mode: u32,
    contents: io::Result<&'a mut dyn Read>,
}

/// Both ends of a name tell whose and what it is, so the middle goes.
fn shortened(name: &str) -> String {
    if name.len() <= LONGEST_NAME_IN_BYTES {
        return name.into();
    }
    let half = LONGEST_NAME_IN_BYTES / 2;
    [&name[..name.floor_char_boundary(half)], &name[name.ceil_char_boundary(name.len() - half)..]].concat()
}

impl<'a> Entry<'a> {
    /// Gives `None` for clutter.
    fn new(name: &str, size: Option<u64>, mode: u32, contents: io::Result<&'a mut dyn Read>) -> Option<Self> {
        // Some programs write backslashes.
        let (slashed, mut path, mut escape) = (name.replace('\\', "/"), PathBuf::new(), None);
        for part in Path::new(&slashed).components() {
            match part {
                Component::Normal(part) if is_clutter(&part.to_string_lossy()) => return None,
                Component::Normal(part) => path.push(shortened(&part.to_string_lossy())),
                Component::CurDir => {}
                _ => escape = Some(name.into()),
            }
        }
        let size = size.filter(|_| !slashed.ends_with('/'));
        Some(Self { path, escape, size, mode, contents })
    }

    pub(super) fn write_to(self, folder: &Path) -> Result<()> {
        if let Some(name) = self.escape {
            return Err(anyhow!("its file {name:?} would lie outside its folder"));
        }
        let path = folder.join(&self.path);
        let Some(size) = self.size else { return Ok(make_folder(&path)?) };
        let mut file = create(&path, self.mode)?;
        let copied = self.contents.and_then(|contents| io::copy(&mut contents.take(size + 1), &mut file));
        let context = || format!("its file {:?} cannot be unpacked", self.path);
        ensure!(copied.with_context(context)? <= size, "{}: it is larger than it says", context());
        Ok(())
    }
}

/// An archive can have a file and a folder of the same name. The folder keeps it.
fn beside(path: &Path) -> PathBuf {
    path.with_file_name(format!("(file) {}", file_name(path)))
}

fn make_folder(folder: &Path) -> io::Result<()> {
    if let Some(file) = folder.ancestors().find(|path| path.exists()).filter(|path| path.is_file()) {
        fs::rename(file, beside(file))?;
    }
    fs::create_dir_all(folder)
}

/// A program that was executable stays so.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
pub(super) fn create(path: &Path, mode: u32) -> io::Result<File> {
    path.parent().map_or(Ok(()), make_folder)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600 | mode & 0o100);
    options.write(true).create(true).truncate(true).open(if path.is_dir() {
        beside(path)
    } else {
        path.into()
    })
}

/// Hands over each entry but links and clutter.
pub(super) fn read(archive: &Path, take: &mut dyn FnMut(Entry<'_>) -> Result<()>) -> Result<()> {
    let file = BufReader::new(File::open(archive)?);
    match file_name(archive).to_ascii_lowercase().rsplit('.').next() {
        Some("tar") => read_tar(file, take),
        Some("gz" | "tgz") => read_tar(flate2::bufread::MultiGzDecoder::new(file), take),
        _ => read_zip(file, take),
    }
}

fn read_zip(file: BufReader<File>, take: &mut dyn FnMut(Entry<'_>) -> Result<()>) -> Result<()> {
    let damaged = |error| anyhow!("it is not a valid zip file ({error})");
    let mut zip = ZipArchive::new(file).map_err(damaged)?;
    for index in 0..zip.len() {
        let raw = zip.by_index_raw(index).map_err(damaged)?;
        // Some programs write UTF-8 without saying so.
        let name = str::from_utf8(raw.name_raw()).map(Into::into).or_else(|_| raw.name()).map_err(damaged)?;
        let (name, size, mode, is_link) = (name.into_owned(), raw.size(), raw.unix_mode(), raw.is_symlink());
        drop(raw);
        let mut opened = zip.by_index(index);
        let contents =
            opened.as_mut().map(|file| file as _).map_err(|error| io::Error::other(error.to_string()));
        Entry::new(&name, Some(size), mode.unwrap_or(0), contents)
            .filter(|_| !is_link)
            .map_or(Ok(()), &mut *take)?;
    }
    Ok(())
}

fn read_tar(file: impl Read, take: &mut dyn FnMut(Entry<'_>) -> Result<()>) -> Result<()> {
    let damaged = |error| anyhow!("it is not a valid tar file ({error})");
    // What is passed over has to be inflated too.
    let mut tar = tar::Archive::new(file.take(Limits::CLASS.bytes));
    for entry in tar.entries().map_err(damaged)? {
        let mut entry = entry.map_err(damaged)?;
        let (kind, mode) = (entry.header().entry_type(), entry.header().mode().unwrap_or(0));
        let (name, size) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
        let entry = Entry::new(&name, kind.is_file().then_some(size), mode, Ok(&mut entry));
        entry.filter(|_| kind.is_file() || kind.is_dir()).map_or(Ok(()), &mut *take)?;
    }
    Ok(())
}
