//! Writes the files that tell the pages about the service. `npm run types` runs it.

fn main() -> std::io::Result<()> {
    deduce_service::generated_files().into_iter().try_for_each(|(path, text)| std::fs::write(path, text))
}
