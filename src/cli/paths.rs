//! Files as flags name them.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

/// `-`, which by custom stands for stdin or stdout.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// For a flag whose file is read back, and so cannot be a stream.
pub fn lasting_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match is_standard_stream(&path) {
        true => Err("this has to be a file; write ./- for one named -"),
        false => Ok(path),
    })
}

/// Says where a file went, if saving has moved it aside.
pub fn note_kept(kept: Option<PathBuf>) {
    kept.inspect(|kept| note!("What was there is now {}.", deduce_files::name(kept)));
}
