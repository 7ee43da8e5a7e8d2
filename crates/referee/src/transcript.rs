//! What passed between the referee and a program in one game. Only the end of it is kept.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::printable;

const TRAFFIC_KEPT: usize = 128 << 10;
const STDERR_KEPT: usize = 16 << 10;

#[derive(Clone, Debug, Default, PartialEq)]
struct Tail {
    bytes: VecDeque<u8>,
    /// With those that are left out.
    length: usize,
}

impl Tail {
    fn add(&mut self, bytes: &[u8], most: usize) {
        self.bytes.extend(bytes);
        let excess = self.bytes.len().saturating_sub(most);
        self.bytes.drain(..excess);
        self.length = self.length.saturating_add(bytes.len());
    }

    /// Safe to show: tabs become spaces, and other control characters are replaced.
    fn lines(&self) -> Vec<String> {
        let bytes = Vec::from(self.bytes.clone());
        let text = String::from_utf8_lossy(&bytes).replace('\t', "    ");
        let cut = (self.length > bytes.len()).then(|| "(the start is left out)".to_owned());
        cut.into_iter().chain(text.trim_end().lines().map(|line| printable(line, usize::MAX))).collect()
    }
}

/// The last 128 KiB of a game's messages, and the last 16 KiB of what the program wrote to stderr.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Transcript {
    traffic: Tail,
    stderr: Tail,
}

impl Transcript {
    /// A line that the program was sent begins with `>`, and one that it sent with `<`.
    pub fn traffic(&self) -> Vec<String> {
        self.traffic.lines()
    }

    /// The lines of stderr.
    pub fn stderr(&self) -> Vec<String> {
        // Java repeats the settings that we gave it.
        self.stderr
            .lines()
            .into_iter()
            .filter(|line| !line.starts_with("Picked up JAVA_TOOL_OPTIONS"))
            .collect()
    }

    /// How much it has written to stderr.
    pub fn stderr_bytes(&self) -> usize {
        self.stderr.length
    }

    /// The line of stderr that most likely says what went wrong. Stack traces indent all their others.
    pub(crate) fn last_words(&self) -> Option<String> {
        let lines = self.stderr();
        let is_flush_left = |line: &&String| line.starts_with(|c: char| !c.is_whitespace());
        Some(printable(lines.iter().rfind(is_flush_left).or(lines.last())?.trim(), 200))
    }
}

/// Shared by whatever reads from or writes to one process.
#[derive(Clone, Default)]
pub(crate) struct Recorder(Arc<Mutex<Transcript>>);

impl Recorder {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Transcript> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn sent(&self, message: &[u8]) {
        self.add_message(b"> ", message);
    }

    pub(crate) fn received(&self, message: &[u8]) {
        self.add_message(b"< ", message);
    }

    fn add_message(&self, mark: &[u8], message: &[u8]) {
        let mut transcript = self.lock();
        for part in [mark, message.trim_ascii_end(), b"\n"] {
            transcript.traffic.add(part, TRAFFIC_KEPT);
        }
    }

    pub(crate) fn stderr(&self, bytes: &[u8]) {
        self.lock().stderr.add(bytes, STDERR_KEPT);
    }

    /// Gives what has been recorded, and starts again.
    pub(crate) fn take(&self) -> Transcript {
        std::mem::take(&mut self.lock())
    }
}
