//! The engines' own files.

use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result};
use deduce_clue::Notepad;
use deduce_mastermind::SavedStrategy;

const LARGEST_NOTEPAD_KIB: u64 = 1024;

/// It is not verified.
pub fn load_strategy(path: &Path) -> Result<SavedStrategy> {
    serde_json::from_reader(BufReader::new(crate::open(path)?))
        .with_context(|| format!("{} cannot be read as a strategy", path.display()))
}

/// It is not analysed.
pub fn load_notepad(path: &Path) -> Result<Notepad> {
    let text = crate::read_text(path, LARGEST_NOTEPAD_KIB)?;
    text.parse().with_context(|| format!("{} cannot be read as a notepad", path.display()))
}
