//! The user's data folder, which holds the LAN token and the tables of Clue.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use deduce_files as files;

pub fn folder() -> Result<PathBuf> {
    Ok(dirs::data_local_dir().context("there is no home folder to keep data in")?.join("deduce"))
}

/// Any folder that is made is the user's alone.
pub fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = std::fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).with_context(|| files::cannot_write(folder))
}

/// Saves a file that holds secrets.
pub fn save(path: &Path, text: &str) -> Result<()> {
    path.parent().map_or(Ok(()), make_folder)?;
    files::save(path, text)
}
