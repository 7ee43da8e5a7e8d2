//! Unpacking a zip file, within limits and only into its own folder.

use std::fs::{self, File};
use std::io::{BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::Context;
use zip::ZipArchive;

use super::Handed;

/// What may still be unpacked.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    files: usize,
    bytes: u64,
    in_words: &'static str,
}

impl Limits {
    pub(super) const CLASS: Self =
        Self { files: 50_000, bytes: 512 << 20, in_words: "50,000 files and 512 MiB" };
    pub(super) const SUBMISSION: Self =
        Self { files: 5000, bytes: 64 << 20, in_words: "5,000 files and 64 MiB" };

    /// Counts one more file.
    pub(super) fn take(&mut self, bytes: u64) -> Result<(), String> {
        let left = self.files.checked_sub(1).zip(self.bytes.checked_sub(bytes));
        (self.files, self.bytes) = left.ok_or(format!("it is over the limit of {}", self.in_words))?;
        Ok(())
    }
}

/// Links are left out. Nothing is written if the archive says that it is over the `limits`.
pub(super) fn unpack(archive: &Path, folder: &Path, limits: &mut Limits) -> Handed<()> {
    let file = File::open(archive).with_context(|| format!("cannot read {}", archive.display()))?;
    let damaged = |error: &dyn std::fmt::Display| format!("it is not a sound zip file ({error})");
    let listed =
        ZipArchive::new(BufReader::new(file)).map_err(|error| damaged(&error)).and_then(|mut zip| {
            let mut wanted = Vec::new();
            for index in 0..zip.len() {
                let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
                limits.take(entry.size())?;
                // Some programs write UTF-8 without saying so, and some write backslashes.
                let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name());
                let name = name.map_err(|error| damaged(&error))?.replace('\\', "/");
                let path = Path::new(&name);
                if !path.components().all(|part| {
                    matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir)
                }) {
                    return Err(format!("its file {name:?} would lie outside its folder"));
                } else if !entry.is_symlink() {
                    wanted.push((index, folder.join(path), name.ends_with('/'), entry.size()));
                }
            }
            Ok((zip, wanted))
        });
    let (mut zip, wanted) = match listed {
        Ok(listed) => listed,
        Err(flaw) => return Ok(Err(flaw)),
    };
    fs::create_dir_all(folder)?;
    for (index, path, is_folder, size) in wanted {
        let mut bytes = Vec::new();
        let read = zip.by_index(index).and_then(|mut entry| {
            Ok(entry.by_ref().take(size + 1).read_to_end(&mut bytes).map(|_| entry.unix_mode())?)
        });
        let written = match read {
            Err(error) => return Ok(Err(damaged(&error))),
            Ok(_) if bytes.len() as u64 > size => return Ok(Err(damaged(&"a file is larger than it says"))),
            Ok(_) if is_folder => fs::create_dir_all(&path),
            Ok(mode) => {
                fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| write(&path, &bytes, mode))
            }
        };
        use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
        match written {
            Err(error)
                if [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory]
                    .contains(&error.kind()) =>
            {
                return Ok(Err(damaged(&error)));
            }
            written => written.with_context(|| deduce_files::cannot_write(&path))?,
        }
    }
    Ok(Ok(()))
}

/// A program that was executable stays so.
#[cfg_attr(not(unix), allow(unused_variables, reason = "only Unix has modes"))]
fn write(path: &Path, bytes: &[u8], mode: Option<u32>) -> std::io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600 | mode.unwrap_or(0) & 0o100);
    std::io::Write::write_all(&mut options.write(true).create_new(true).open(path)?, bytes)
}
