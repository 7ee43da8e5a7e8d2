//! Rebuilds the program when a page changes, as the pages are embedded in it.

fn main() {
    println!("cargo::rerun-if-changed=web");
}
