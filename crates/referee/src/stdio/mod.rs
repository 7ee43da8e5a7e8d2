//! The protocol of JSON lines on a program's standard input and output. `docs/protocols.md` has the messages.

mod clue;

use std::io::{Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};

pub use self::clue::{ClueGame, ClueResult, Seen, read_action};
use crate::program::{Process, Talk, our_trouble};
use crate::text::quoted;
use crate::transcript::Recorder;
use crate::wire::{LONGEST_LINE, STOP_CHECK};
use crate::{Cause, Fault, Heard, Program};

const VERSION: u32 = 1;
/// More than this are waiting only if the program answers without reading.
const MOST_UNREAD_MESSAGES: usize = 64;
/// How long a stalled program has, once its input is closed, to show that it had an answer all along.
const FLUSH_TIME: Duration = Duration::from_millis(250);
const DEBUG_ADVICE: &str = "Stdout is for one answer to each ask, so print anything else to stderr";

/// A line for the program. `body` has the keys that its `kind` adds.
#[derive(Serialize)]
pub struct Message<T> {
    #[serde(rename = "type")]
    kind: &'static str,
    version: u32,
    #[serde(flatten)]
    body: T,
}

impl<T> Message<T> {
    /// `kind` is its `type`.
    pub fn new(kind: &'static str, body: T) -> Self {
        Self { kind, version: VERSION, body }
    }
}

/// One process. Threads do its reading and writing, so that it can never block the referee.
pub struct Session {
    /// Dropped before the process, which so sees its input end and can leave by itself.
    input: Option<SyncSender<Vec<u8>>>,
    output: Receiver<Vec<u8>>,
    process: Process,
    program: Program,
    unread: Vec<u8>,
    timeout: Duration,
    stop: Arc<AtomicBool>,
    has_answered: bool,
    has_fouled: bool,
    /// Whether it had an answer when its time ran out, and had not flushed or ended it.
    was_unfinished: bool,
    /// Whether it was kept from an earlier game, and has not answered since.
    is_kept: bool,
    pub(crate) slowest: Duration,
}

impl Session {
    pub(crate) fn start(program: &Program, timeout: Duration, stop: &Arc<AtomicBool>) -> Result<Self, Fault> {
        let mut process = Process::start(program, Talk::Stdio)?;
        let (mut stdin, mut stdout) = process.take_pipes().expect("a stdio program has pipes");
        let (input, to_write) = mpsc::sync_channel::<Vec<u8>>(MOST_UNREAD_MESSAGES);
        // With no buffer to spare, a program that floods its output is made to wait.
        let (was_read, output) = mpsc::sync_channel(1);
        let write = move || to_write.iter().try_for_each(|line| stdin.write_all(&line));
        let read = move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = stdout.read(&mut chunk)
                && was_read.send(chunk[..count].to_vec()).is_ok()
            {}
        };
        let threads =
            std::thread::Builder::new().spawn(write).and_then(|_| std::thread::Builder::new().spawn(read));
        threads.map_err(|error| our_trouble(&error))?;
        Ok(Self {
            input: Some(input),
            output,
            process,
            program: program.clone(),
            unread: Vec::new(),
            timeout,
            stop: stop.clone(),
            has_answered: false,
            has_fouled: false,
            was_unfinished: false,
            is_kept: false,
            slowest: Duration::ZERO,
        })
    }

    pub(crate) fn recorder(&self) -> Recorder {
        self.process.recorder.clone()
    }

    /// If so, its answers may be out of step with the asks, and it must not play again.
    pub(crate) fn has_fouled(&self) -> bool {
        self.has_fouled
    }

    /// A program that has gone, or does not read, shows that when it is next asked.
    pub fn tell(&mut self, message: &Message<impl Serialize>) {
        let Some(input) = &self.input else { return };
        let mut line = serde_json::to_vec(message).expect("plain data");
        line.push(b'\n');
        self.process.recorder.sent(&line);
        let _ = input.try_send(line);
    }

    /// Tells the program of its foul.
    pub fn dismiss(&mut self, reason: &str) {
        self.has_fouled = true;
        self.tell(&Message::new("foul", json!({"reason": reason})));
    }

    /// Pauses it until its next game.
    pub(crate) fn rest(&mut self) {
        self.is_kept = true;
        self.process.set_paused(true);
    }

    /// Every answer is a JSON string. A process that printed or left on its last result is replaced by a fresh one, as
    /// that is no foul of this game. `is_sound` tells an answer from such a print.
    pub fn ask(
        &mut self,
        question: impl Serialize,
        is_sound: impl Fn(&str) -> bool,
    ) -> Result<String, Fault> {
        if std::mem::take(&mut self.is_kept) {
            self.process.set_paused(false);
            match self.ask_once(&question) {
                Ok(answer) if is_sound(&answer) => return Ok(answer),
                Err(fault) if fault.cause() == Cause::Timeout => return Err(fault),
                _ => {
                    *self = Self {
                        slowest: self.slowest,
                        ..Self::start(&self.program, self.timeout, &self.stop)?
                    }
                }
            }
        }
        self.ask_once(&question)
    }

    pub(crate) fn hear(mut self, question: &Value) -> Heard {
        match self.ask_once(question) {
            Ok(_) => Heard::Clearly,
            // One that prints how to call it also ends at once.
            Err(fault) if fault.cause() == Cause::Nonsense && self.process.wait_briefly().is_none() => {
                Heard::Badly
            }
            Err(_) if self.was_unfinished => Heard::Badly,
            Err(fault) => Heard::Nothing(fault),
        }
    }

    fn ask_once(&mut self, question: &impl Serialize) -> Result<String, Fault> {
        self.tell(&Message::new("ask", question));
        let started = Instant::now();
        let start_time = if self.has_answered { Duration::ZERO } else { Process::START_TIME };
        let line = self.line(started + self.timeout.saturating_add(start_time))?;
        self.has_answered = true;
        self.slowest = self.slowest.max(started.elapsed());
        let why = match serde_json::from_str(&line) {
            Ok(Value::String(answer)) => return Ok(answer),
            Ok(_) => "an answer is a JSON string, in double quotes",
            Err(_) => "that is not JSON, where an answer is a string in double quotes",
        };
        Err(Fault::new(
            Cause::Nonsense,
            format!("sent {}: {why}. Is it a stray debug print? {DEBUG_ADVICE}", quoted(&line)),
        ))
    }

    /// The next line that is not blank.
    fn line(&mut self, deadline: Instant) -> Result<String, Fault> {
        loop {
            let end = self.unread.iter().position(|&byte| byte == b'\n');
            if end.unwrap_or(self.unread.len()) > LONGEST_LINE {
                self.process.recorder.received(&self.unread[..LONGEST_LINE]);
                let detail = format!("sent a line of over {LONGEST_LINE} bytes. {DEBUG_ADVICE}");
                return Err(Fault::new(Cause::Nonsense, detail));
            }
            let Some(end) = end else {
                self.read_more(deadline)?;
                continue;
            };
            let line: Vec<u8> = self.unread.drain(..=end).collect();
            let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
            if !line.trim_ascii().is_empty() {
                self.process.recorder.received(line);
                return Ok(String::from_utf8_lossy(line).into_owned());
            }
        }
    }

    fn read_more(&mut self, deadline: Instant) -> Result<(), Fault> {
        let left = deadline.saturating_duration_since(Instant::now());
        if self.stop.load(Ordering::Relaxed) {
            return Err(Fault::new(Cause::Timeout, "the referee was stopped"));
        } else if left.is_zero() {
            return Err(self.explain_silence());
        }
        match self.output.recv_timeout(left.min(STOP_CHECK)) {
            Ok(bytes) => self.unread.extend(bytes),
            // A child of the program may hold its output open after it has ended.
            Err(RecvTimeoutError::Timeout) if !self.process.has_ended() => {}
            Err(_) => {
                return Err(self.process.explain(Fault::new(Cause::Disconnected, "ended without answering")));
            }
        }
        Ok(())
    }

    /// Ends the program's input. If an answer comes out as the program ends, it was sitting in a buffer.
    fn explain_silence(&mut self) -> Fault {
        let late = format!("gave no answer within {} s", self.timeout.as_secs_f64());
        self.dismiss(&late);
        self.input = None;
        self.was_unfinished = true;
        let cause = if !self.unread.trim_ascii().is_empty() {
            self.process.recorder.received(&self.unread);
            "it began a line, and did not end it with a newline"
        } else if self.output.recv_timeout(FLUSH_TIME).is_ok_and(|bytes| !bytes.trim_ascii().is_empty()) {
            "one came as soon as its input ended, so most likely its output was never flushed. \
             In Python, use print(…, flush=True)"
        } else {
            self.was_unfinished = false;
            "it may be too slow or in a loop, or may not flush its output"
        };
        Fault::new(Cause::Timeout, format!("{late}: {cause}"))
    }
}
