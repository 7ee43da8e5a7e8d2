//! `deduce-checker FILE`: the checker, with nothing of `deduce` around it.

use std::error::Error;
use std::io::IsTerminal;
use std::process::ExitCode;

fn check(path: &std::ffi::OsStr) -> Result<(), Box<dyn Error>> {
    let threads = std::thread::available_parallelism()?.get();
    let shows_progress = std::io::stderr().is_terminal();
    let theorem = deduce_checker::check(&std::fs::read_to_string(path)?, threads, |done, all| {
        if shows_progress {
            eprint!("{done} of {all} claims\r");
        }
    })?;
    println!("{theorem}");
    Ok(())
}

fn main() -> ExitCode {
    let [_, path] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        eprintln!("usage: deduce-checker FILE");
        return ExitCode::from(2);
    };
    match check(path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: nothing is proven by {}: {error}", path.display());
            ExitCode::FAILURE
        }
    }
}
