//! The `deduce` command.

fn main() -> std::process::ExitCode {
    deduce::run(std::env::args_os().collect()).into()
}
