//! A file's bytes as text.

use std::io::Read;

use deduce_words::Phrase;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Reads UTF-8, whether or not it has a byte order mark, and UTF-16 with one.
pub fn as_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).bom_override(true).utf8_passthru(true).build(bytes)
}

/// A file in another encoding.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.phrase())]
pub struct NotUtf8 {
    /// From 1.
    pub line: usize,
}

impl NotUtf8 {
    /// What to say of it, in any language.
    pub fn phrase(&self) -> Phrase {
        Phrase::new("refusal.not_utf8").number("line", self.line)
    }
}

/// Checks what [`as_utf8`] gave.
pub fn text(bytes: Vec<u8>) -> Result<String, NotUtf8> {
    String::from_utf8(bytes).map_err(|error| {
        let sound = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        NotUtf8 { line: 1 + sound.iter().filter(|&&byte| byte == b'\n').count() }
    })
}
