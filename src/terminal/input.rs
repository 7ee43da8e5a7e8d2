//! Questions and answers: line editing on a terminal, plain lines through a pipe.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

const LONGEST_LINE: u64 = 4096;

pub struct Input {
    editor: Option<DefaultEditor>,
}

impl Input {
    pub fn new() -> Self {
        let interactive = std::io::stdin().is_terminal() && super::is_screen();
        Self { editor: interactive.then(DefaultEditor::new).and_then(Result::ok) }
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The answer, trimmed and in lowercase, or `None` on `quit`, Ctrl-C or the end of input.
    pub fn ask(&mut self, question: &str) -> Result<Option<String>> {
        let line = match &mut self.editor {
            Some(editor) => match editor.readline(&format!("{question} ")) {
                Ok(line) => editor.add_history_entry(line.trim()).map(|_| Some(line))?,
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
                Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                    Some("\u{fffd}".into())
                }
                Err(error) => return Err(error).context("cannot read from the terminal"),
            },
            None => {
                say!("{question}");
                plain_line().context("cannot read the input")?
            }
        };
        let answer = line.map(|line| line.trim_start_matches('\u{feff}').trim().to_lowercase());
        Ok(answer.filter(|answer| !matches!(answer.as_str(), "quit" | "exit" | "q")))
    }

    /// Asks until `read` accepts the answer, showing each refusal.
    pub fn choose<T>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        while let Some(answer) = self.ask(question)? {
            match read(&answer) {
                Ok(choice) => return Ok(Some(choice)),
                Err(advice) => say!("{advice}"),
            }
        }
        Ok(None)
    }
}

fn plain_line() -> std::io::Result<Option<String>> {
    let mut stdin = std::io::stdin().lock();
    let mut line = Vec::new();
    let length = stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).into_owned()))
}
