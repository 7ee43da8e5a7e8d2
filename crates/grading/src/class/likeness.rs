//! Hashes of a submission: one that any change alters, and one that white space and comments do not.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use deduce_referee::Program;
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::archive::Limits;
use super::{files_in, has_ending, pattern, source};

/// By the endings of files, what matches a comment, or else a string, which is the group: that may hold what only looks
/// like a comment.
static COMMENTS: LazyLock<[(&[&str], Regex); 3]> = LazyLock::new(|| {
    let or_string =
        |comment: &str| pattern(&format!(r#"{comment}|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#));
    [
        (&["py", "rb", "sh"][..], or_string(r#"#.*|(?ms:^\s*""".*?""")"#)),
        (
            &["java", "c", "cc", "cpp", "cxx", "h", "hpp", "cs", "go", "js", "mjs", "cjs", "kt", "rs"],
            or_string(r"//.*|(?s:/\*.*?\*/)"),
        ),
        (&["rkt"], pattern(r#";.*|(?s:#\|.*?\|#)|("(?:\\.|[^"\\])*")"#)),
    ]
});

fn short(hasher: Sha256) -> String {
    format!("{:.32x}", hasher.finalize())
}

fn comments_in(path: &Path) -> Option<&'static Regex> {
    COMMENTS.iter().find(|(endings, _)| has_ending(path, endings)).map(|(_, comments)| comments)
}

/// That of a source file with this `name`, if it has any code.
pub fn likeness_of(text: &str, name: &Path) -> Option<String> {
    let bare: String = comments_in(name)?.replace_all(text, "$1").split_whitespace().collect();
    (!bare.is_empty()).then(|| short(Sha256::new_with_prefix(bare)))
}

/// The files as they were handed in, before any build has added to them.
#[derive(Default)]
pub(super) struct Snapshot {
    /// Each file's name, length and contents.
    bytes: Vec<u8>,
    pub(super) likeness: Option<String>,
}

impl Snapshot {
    pub(super) fn of(folder: &Path) -> Result<Self> {
        let (mut bytes, mut sources, mut limits) = (Vec::new(), Vec::new(), Limits::CLASS);
        for path in files_in(folder) {
            let length = path.metadata()?.len();
            limits.take(Some(length))?;
            bytes.extend(format!("\0{}\0{length}\0", path.strip_prefix(folder)?.display()).bytes());
            std::fs::File::open(&path)?.read_to_end(&mut bytes)?;
            sources.extend(comments_in(&path).and_then(|_| likeness_of(&source(&path), &path)));
        }
        sources.sort();
        let likeness = if sources.len() > 1 {
            Some(short(Sha256::new_with_prefix(sources.concat())))
        } else {
            sources.pop()
        };
        Ok(Self { bytes, likeness })
    }

    pub(super) fn hash_with(&self, program: Option<&Program>) -> String {
        let command = program.map_or(String::new(), |program| program.words().join("\0"));
        short(Sha256::new_with_prefix(command).chain_update(&self.bytes))
    }
}

/// That of a command of the teacher's own, with the files that it names.
pub fn hash_of_command(program: &Program) -> String {
    let named = program.words().iter().filter(|word| Path::new(word).is_file()).flat_map(std::fs::read);
    Snapshot { bytes: named.flatten().collect(), likeness: None }.hash_with(Some(program))
}
