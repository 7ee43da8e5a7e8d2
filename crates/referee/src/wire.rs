//! A connection whose reads and writes have a deadline and a limit of size.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::transcript::Recorder;
use crate::{Cause, Fault};

/// The longest line that a player may send, in bytes.
pub(crate) const LONGEST_LINE: usize = 1024;

/// How often a wait looks up to see whether it should stop.
pub(crate) const STOP_CHECK: Duration = Duration::from_millis(100);

/// After this much silence, a message with no terminator is taken to be all there.
const PAUSE: Duration = Duration::from_millis(500);

pub(crate) struct Wire {
    stream: TcpStream,
    unread: Vec<u8>,
    longest: usize,
    timeout: Option<Duration>,
    stop: Option<Arc<AtomicBool>>,
    pub(crate) slowest: Duration,
    /// Sends each message in several packets, to test the reader.
    pub(crate) in_pieces: bool,
    pub(crate) recorder: Option<Recorder>,
}

impl Wire {
    /// `unread` holds what has been received already.
    pub(crate) fn new(stream: TcpStream, unread: Vec<u8>, longest: usize, timeout: Option<Duration>) -> Self {
        // These fail only on a dead socket, which the first read reports.
        let _ = stream.set_nonblocking(false);
        let _ = stream.set_nodelay(true);
        let _ = stream.set_write_timeout(timeout);
        Self {
            stream,
            unread,
            longest,
            timeout,
            stop: None,
            slowest: Duration::ZERO,
            in_pieces: false,
            recorder: None,
        }
    }

    /// Stops waiting once `stop` is set.
    pub(crate) fn until(self, stop: &Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    pub(crate) fn send(&mut self, text: &str) -> Result<(), Fault> {
        if let Some(recorder) = &self.recorder {
            recorder.sent(text.as_bytes());
        }
        for piece in text.as_bytes().chunks(if self.in_pieces { text.len().div_ceil(4) } else { usize::MAX })
        {
            if self.in_pieces {
                std::thread::sleep(STOP_CHECK / 3);
            }
            self.stream.write_all(piece).map_err(|error| self.fault(&error))?;
        }
        Ok(())
    }

    pub(crate) fn line(&mut self) -> Result<String, Fault> {
        self.line_or(|_| false)
    }

    /// A line, which needs no newline if it `is_whole` without one.
    pub(crate) fn line_or(&mut self, is_whole: impl Fn(&str) -> bool) -> Result<String, Fault> {
        let started = Instant::now();
        loop {
            match self.unread.iter().position(|&byte| byte == b'\n') {
                Some(end) => return self.take(end + 1, started),
                None if self.unread.len() > self.longest
                    || str::from_utf8(&self.unread).is_ok_and(&is_whole) =>
                {
                    return self.take(self.unread.len(), started);
                }
                None => self.fill(started, None).map_err(|error| self.fault(&error))?,
            };
        }
    }

    /// A message with no terminator: all that has come once it is `whole`, or once no more is coming.
    pub(crate) fn burst(&mut self, whole: impl Fn(&str) -> bool) -> Result<String, Fault> {
        let started = Instant::now();
        while self.unread.len() <= self.longest && !whole(&String::from_utf8_lossy(&self.unread)) {
            let begun = self.has_unread();
            if !self.fill(started, begun.then_some(PAUSE)).map_err(|error| self.fault(&error))? && begun {
                break;
            }
        }
        self.take(self.unread.len(), started)
    }

    fn take(&mut self, length: usize, started: Instant) -> Result<String, Fault> {
        if let Some(recorder) = &self.recorder {
            recorder.received(&self.unread[..length]);
        }
        if length > self.longest {
            return Err(Fault::new(Cause::Nonsense, format!("sent a line of over {} bytes", self.longest)));
        }
        self.slowest = self.slowest.max(started.elapsed());
        String::from_utf8(self.unread.drain(..length).collect())
            .map(|line| line.trim_start_matches('\u{feff}').into())
            .map_err(|_| Fault::new(Cause::Nonsense, "sent a line that is not UTF-8 text"))
    }

    /// Whether a silent peer speaks once it is sent a newline.
    pub(crate) fn waits_for_newline(&mut self) -> bool {
        !self.has_unread()
            && self.send("\n").is_ok()
            && self.fill(Instant::now(), Some(PAUSE)).unwrap_or(false)
    }

    /// What was sent of a line that never ended.
    pub(crate) fn rest(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    pub(crate) fn has_unread(&self) -> bool {
        self.unread.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace())
    }

    /// Sends last words and hangs up, without ever waiting.
    pub(crate) fn close(&mut self, farewell: &str) {
        let _ = self.stream.set_nonblocking(true);
        let _ = self.stream.write_all(farewell.as_bytes());
        let _ = self.stream.shutdown(Shutdown::Write);
        // Closing with unread input resets the connection, which can discard the farewell.
        let _ = io::copy(&mut (&self.stream).take(1 << 16), &mut io::sink());
    }

    /// Reads once, and says whether anything came. One deadline, from `started`, covers a whole message.
    fn fill(&mut self, started: Instant, patience: Option<Duration>) -> io::Result<bool> {
        let left = self.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        if left == Some(Duration::ZERO) || self.is_stopped() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(
            left.into_iter().chain(patience.or(self.stop.as_ref().map(|_| STOP_CHECK))).min(),
        )?;
        let mut chunk = [0; 512];
        match self.stream.read(&mut chunk) {
            Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => self.unread.write_all(&chunk[..count]).map(|()| true),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::Interrupted | ErrorKind::WouldBlock | ErrorKind::TimedOut
                ) =>
            {
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }

    fn fault(&self, error: &io::Error) -> Fault {
        match (error.kind(), self.timeout) {
            _ if self.is_stopped() => Fault::new(Cause::Timeout, "the referee was stopped"),
            (ErrorKind::WouldBlock | ErrorKind::TimedOut, Some(timeout)) => {
                let hint = if self.has_unread() { " (a line was begun and not ended)" } else { "" };
                Fault::new(Cause::Timeout, format!("gave no answer within {} s{hint}", timeout.as_secs_f64()))
            }
            _ => Fault::new(Cause::Disconnected, "closed the connection"),
        }
    }
}
