//! Results to stdout and everything else to stderr, with colour only where it is wanted.

use std::cell::Cell;
use std::fmt::{self, Display};
use std::io::{ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

thread_local!(static ASIDE: Cell<bool> = const { Cell::new(false) });

/// Runs `talk` with its lines sent to stderr if `aside`, which leaves stdout to one JSON value.
pub fn aside_if<T>(aside: bool, talk: impl FnOnce() -> T) -> T {
    ASIDE.set(aside);
    let result = talk();
    ASIDE.set(false);
    result
}

/// Whether results go to a screen that can be redrawn.
pub fn is_screen() -> bool {
    !ASIDE.get()
        && std::io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Prints a line of results.
macro_rules! say {
    () => { say!("") };
    ($($text:tt)*) => { $crate::output::write(format_args!("{}\n", format_args!($($text)*))) };
}

/// Prints sentences among the results. On a terminal they wrap between words.
macro_rules! tell {
    ($($text:tt)*) => { say!("{}", $crate::output::wrapped(format!($($text)*), $crate::output::is_screen())) };
}

/// Prints a line of progress or advice.
macro_rules! note {
    ($($text:tt)*) => { $crate::output::write_note(format_args!($($text)*)) };
}

/// Ends the program if stdout fails: quietly for a closed pipe, whose reader has all that it wants.
pub fn write(text: fmt::Arguments<'_>) {
    if ASIDE.get() {
        return drop(anstream::stderr().write_all(text.to_string().as_bytes()));
    }
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            report(&anyhow::anyhow!("cannot write the output: {error}"));
            std::process::exit(1)
        }
    }
}

pub fn write_note(text: fmt::Arguments<'_>) {
    let text = wrapped(text.to_string(), std::io::stderr().is_terminal());
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Indented lines and long words stay whole, as they are commands, paths and addresses that may be copied.
pub fn wrapped(text: String, is_for_a_terminal: bool) -> String {
    let size = || console::Term::stdout().size_checked().or_else(|| console::Term::stderr().size_checked());
    let Some((_, columns)) = is_for_a_terminal.then(size).flatten() else { return text };
    let options = textwrap::Options::new(columns.into())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let wrap = |line: &str| {
        let stays = line.starts_with(' ') || console::measure_text_width(line) <= columns.into();
        if stays { line.into() } else { textwrap::fill(line, &options) }
    };
    text.split('\n').map(wrap).collect::<Vec<String>>().join("\n")
}

/// Errors quote what users and their files said, so they are made safe here, in one place.
pub fn report(error: &anyhow::Error) {
    let lines: Vec<String> =
        format!("{error:#}").lines().map(|line| deduce_words::printable(line, 4096)).collect();
    note!("{} {}", paint(AnsiColor::Red.on_default().bold(), "error:"), lines.join("\n"));
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Prints the one value that `--json` promises.
pub fn say_json(value: &impl serde::Serialize) {
    say!("{}", serde_json::to_string(value).expect("plain data"));
}
