//! Reading files as people save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Opens a text file as UTF-8, whether it was saved with a byte order mark or as UTF-16.
pub fn open(path: &Path) -> Result<impl Read + use<>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(DecodeReaderBytesBuilder::new().strip_bom(true).bom_override(true).utf8_passthru(true).build(file))
}

pub fn read_bytes(path: &Path, most_kib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path)?.take(most_kib * 1024 + 1).read_to_end(&mut bytes);
    if read.with_context(|| format!("cannot read {}", path.display()))? as u64 > most_kib * 1024 {
        bail!("{} is too large: the limit for this kind of file is {most_kib} KiB", path.display());
    }
    Ok(bytes)
}
