//! Hashes of a submission: one that any change alters, and one that white space and comments do not.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use deduce_referee::Program;
use regex_lite::Regex;
use sha2::{Digest, Sha256};

use super::{files_in, has_ending, source};

const WITH_HASH_COMMENTS: [&str; 3] = ["py", "rb", "sh"];
const WITH_SLASH_COMMENTS: [&str; 10] = ["java", "c", "cc", "cpp", "h", "cs", "go", "js", "kt", "rs"];

/// A comment, or else a string, which is the group: that may hold what only looks like a comment.
fn comment_or_string(comment: &str) -> Regex {
    Regex::new(&format!(r#"{comment}|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"#))
        .expect("the pattern is sound")
}

fn short(hasher: Sha256) -> String {
    format!("{:.32x}", hasher.finalize())
}

/// That of one source file, which is in Python unless it `has_slash_comments`.
pub fn likeness_of(text: &str, has_slash_comments: bool) -> String {
    static HASH: LazyLock<Regex> = LazyLock::new(|| comment_or_string(r#"#.*|(?ms:^\s*""".*?""")"#));
    static SLASH: LazyLock<Regex> = LazyLock::new(|| comment_or_string(r"//.*|(?s:/\*.*?\*/)"));
    let bare = if has_slash_comments { &SLASH } else { &HASH }.replace_all(text, "$1");
    short(Sha256::new_with_prefix(bare.split_whitespace().collect::<String>()))
}

/// The contents, and the likeness.
pub(super) fn hashes(folder: Option<&Path>, program: &Program) -> Result<(String, Option<String>)> {
    let (mut contents, mut sources) = (Sha256::new_with_prefix(program.words().join("\0")), Vec::new());
    for (file, folder) in
        folder.into_iter().flat_map(|folder| files_in(folder).map(move |file| (file, folder)))
    {
        contents.update(format!(
            "\0{}\0{}\0",
            file.path().strip_prefix(folder)?.display(),
            file.metadata()?.len()
        ));
        std::io::copy(&mut std::fs::File::open(file.path())?, &mut contents)?;
        let has_slash_comments = has_ending(file.path(), &WITH_SLASH_COMMENTS);
        if has_slash_comments || has_ending(file.path(), &WITH_HASH_COMMENTS) {
            sources.push(likeness_of(&source(file.path()), has_slash_comments));
        }
    }
    sources.retain(|likeness| *likeness != likeness_of("", false));
    sources.sort();
    let likeness = if sources.len() > 1 {
        Some(short(Sha256::new_with_prefix(sources.concat())))
    } else {
        sources.pop()
    };
    Ok((short(contents), likeness))
}
