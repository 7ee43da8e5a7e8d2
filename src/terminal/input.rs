//! Questions and answers: line editing on a terminal, plain lines through a pipe.

use std::io::{BufRead, IsTerminal, Read};

use anyhow::{Context, Result};
use deduce_answers::english::grouped;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

const LONGEST_LINE: usize = 4096;

pub struct Input {
    editor: Option<DefaultEditor>,
}

impl Input {
    pub fn new() -> Self {
        let interactive = std::io::stdin().is_terminal() && crate::output::is_screen();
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
            None => plain_line(question).context("cannot read the input")?,
        };
        Ok(line.as_deref().and_then(answer))
    }

    /// As [`Self::ask`], but a terminal does not show what is typed, and no history keeps it.
    pub fn ask_unseen(&mut self, question: &str) -> Result<Option<String>> {
        if !self.is_terminal() {
            return self.ask(question);
        }
        say!("{question}");
        match rpassword::read_password() {
            Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Ok(None),
            line => Ok(answer(&line.context("cannot read from the terminal")?)),
        }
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
                Err(advice) => tell!("{advice}"),
            }
        }
        Ok(None)
    }
}

fn answer(line: &str) -> Option<String> {
    let answer = line.trim_start_matches('\u{feff}').trim().to_lowercase();
    (!matches!(answer.as_str(), "quit" | "exit" | "q")).then_some(answer)
}

/// Asks again after a line that is too long, of which nothing is used.
fn plain_line(question: &str) -> std::io::Result<Option<String>> {
    let mut stdin = std::io::stdin().lock();
    loop {
        say!("{question}");
        let mut line = Vec::new();
        stdin.by_ref().take((LONGEST_LINE + "\r\n".len()) as u64).read_until(b'\n', &mut line)?;
        let text =
            line.strip_suffix(b"\n").map_or(&line[..], |text| text.strip_suffix(b"\r").unwrap_or(text));
        if text.len() <= LONGEST_LINE {
            return Ok((!line.is_empty()).then(|| String::from_utf8_lossy(text).into_owned()));
        }
        if !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
        }
        tell!(
            "That line is too long, and was not used: the limit is {} bytes.",
            grouped(LONGEST_LINE as u64)
        );
    }
}
