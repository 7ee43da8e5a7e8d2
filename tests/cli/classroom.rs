//! What the tests of a class share.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::stdio::bot;
use crate::support::Scratch;

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn column(result: &Value, key: &str) -> Value {
    result["players"].as_array().unwrap().iter().map(|player| player[key].clone()).collect()
}

pub fn files(scratch: &Scratch, folder: &str) -> Vec<String> {
    let listed = std::fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<String> =
        listed.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// It enters a new room when it can.
pub fn seeker() -> String {
    bot(
        "say(next((c for c in m['choices'] if c[1].isupper() and c not in m['visited'][m['seat']]), m['choices'][m['seed'] % len(m['choices'])]))",
    )
}

/// A `run` script that plays the first choice of the race, and so needs only a shell.
pub const FIRST_CHOICE: &str = r#"while read -r line; do case $line in *'"choices":['*)
rest=${line##*'"choices":["'}; echo "\"${rest%%\"*}\"";; esac; done
"#;

pub fn names_in(scratch: &Scratch, zip: &str) -> Vec<String> {
    let zip = zip::ZipArchive::new(std::fs::File::open(scratch.path(zip)).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into()).collect()
}
