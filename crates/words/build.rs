//! Rebuilds the crate when a language is changed or added, as they are embedded in it.

fn main() {
    println!("cargo::rerun-if-changed=locales");
}
