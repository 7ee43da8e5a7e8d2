//! `deduce-checker FILE`: the checker, with nothing of `deduce` around it.

use std::error::Error;
use std::io::IsTerminal;
use std::process::ExitCode;

fn check(path: &std::ffi::OsStr) -> Result<deduce_checker::Theorem, Box<dyn Error>> {
    let (text, threads) = (std::fs::read_to_string(path)?, std::thread::available_parallelism()?.get());
    let show = |done, all| std::io::stderr().is_terminal().then(|| eprint!("{done} of {all} claims\r"));
    Ok(deduce_checker::check(&text, threads, |done, all| show(done, all).unwrap_or(()))?)
}

fn main() -> ExitCode {
    let [_, path] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        eprintln!("usage: deduce-checker FILE");
        return ExitCode::from(2);
    };
    let result = check(path);
    match &result {
        Ok(theorem) => println!("{theorem}"),
        Err(error) => eprintln!("error: nothing is proven by {}: {error}", path.display()),
    }
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
